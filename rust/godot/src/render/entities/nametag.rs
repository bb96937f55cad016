//! The nodes of a nametag.

use std::collections::HashMap;

use godot::classes::base_material_3d::{Flags, ShadingMode, Transparency};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::label_3d::DrawFlags;
use godot::classes::node::AutoTranslateMode;
use godot::classes::{Label3D, MeshInstance3D, QuadMesh, StandardMaterial3D, ThemeDb};
use godot::global::{HorizontalAlignment, VerticalAlignment};
use godot::prelude::*;
use overseer_entities::Nametag;
use overseer_world::Rgba;

use super::camera::ViewCamera;
use crate::axes;
use crate::owned::Owned;

/// Over water, glass, and a planning view's orders, caps and figures. The fog hides a name whole or not at all.
const PRIORITY: i32 = 112;
/// Pixels beside the text.
const MARGIN: f32 = 2.0;
/// A label is drawn no farther off than about this, where there is no fog yet.
const NEAR: f32 = 8.0;
/// Seen from above: how far from its actor's middle a label begins, in nodes.
const PLAN_CLEARANCE: f32 = 0.55;
/// Seen from above, where a label tries to go: over its actor, under it, then a line farther out.
const PLAN_PLACES: [(f32, f32); 4] = [(1.0, 0.5), (-1.0, 0.5), (1.0, 1.5), (-1.0, 1.5)];
const SPARE_BACKGROUNDS: usize = 64;

/// A square in each colour that labels have had behind them.
#[derive(Default)]
pub struct Backgrounds(HashMap<Rgba, Gd<QuadMesh>>);

/// A nametag laid out in pixels, around its middle.
pub struct NametagNodes {
    pub tag: Nametag,
    pub for_plan: bool,
    node: Gd<Node3D>,
    _owned: Owned<Node3D>,
    size: Vector2,
    placed: Option<Transform3D>,
}

impl NametagNodes {
    /// `for_plan` makes it outlined, to be read on any ground.
    pub fn new(
        tag: Nametag,
        for_plan: bool,
        backgrounds: &mut Backgrounds,
        actor: &mut Gd<Node3D>,
    ) -> Self {
        let mut node = Node3D::new_alloc();
        node.set_name("Nametag");
        node.set_as_top_level(true);
        node.hide();
        let size = write(&tag, for_plan, &mut node);
        if tag.background[3] > 0 {
            node.add_child(&backgrounds.make(tag.background, size));
        }
        let _owned = Owned::new(node.clone());
        actor.add_child(&node);
        Self {
            tag,
            for_plan,
            node,
            _owned,
            size,
            placed: None,
        }
    }

    pub fn is_whole(&self) -> bool {
        self.node.is_instance_valid()
    }

    /// Shows it on whole pixels, over an actor at this position. In a planning view it keeps clear of
    /// the pixels that are `taken` and adds its own, or hides where there is no room.
    pub fn place(&mut self, position: Vector3, eye: Option<&ViewCamera>, taken: &mut Vec<Rect2>) {
        let placed = eye.and_then(|eye| self.transform(position, eye, taken));
        self.show(placed);
    }

    /// Shows it under a figure in a planning view, or else over it or beside it, as [`Self::place`]
    /// does. `body` is the figure's pixels, and `whole` takes in its sign.
    pub fn place_by(
        &mut self,
        [body, whole]: [Rect2; 2],
        depth: f32,
        eye: &ViewCamera,
        taken: &mut Vec<Rect2>,
    ) {
        let (half, middle) = (self.half_room(eye) + Vector2::splat(0.5), body.center());
        let places = [
            Vector2::new(middle.x, body.position.y - half.y),
            Vector2::new(middle.x, whole.end().y + half.y),
            Vector2::new(body.position.x - half.x, middle.y),
            Vector2::new(whole.end().x + half.x, middle.y),
        ];
        let middle = self.take_room(places, eye, taken);
        self.show(
            middle.and_then(|middle| self.laid_at(middle, 1.0, depth, eye.pixel_at(depth), eye)),
        );
    }

    pub fn is_shown(&self) -> bool {
        self.placed.is_some()
    }

    fn show(&mut self, placed: Option<Transform3D>) {
        let before = std::mem::replace(&mut self.placed, placed);
        if let Some(transform) = placed.filter(|_| placed != before) {
            self.node.set_transform(transform);
        }
        if placed.is_some() != before.is_some() {
            self.node.set_visible(placed.is_some());
        }
    }

    fn transform(
        &self,
        position: Vector3,
        eye: &ViewCamera,
        taken: &mut Vec<Rect2>,
    ) -> Option<Transform3D> {
        let seen = eye.view * (position + axes::point(self.tag.offset));
        let (point, distance) = (Vector2::new(seen.x, seen.y), -seen.z);
        let (middle, scale, depth, pixel) = if eye.is_orthogonal {
            let middle = self.find_room(point, eye.pixel_size, eye, taken)?;
            (middle, 1.0, distance.max(1.0), eye.pixel_size)
        } else if self.for_plan && distance > 0.0 {
            // As far off as its actor, or the two would part in stereo.
            let pixel = eye.pixel_size * distance;
            (
                self.find_room(point, pixel, eye, taken)?,
                1.0,
                distance,
                pixel,
            )
        } else {
            let depth = distance.min(NEAR + distance / 100.0);
            let middle = point / (eye.pixel_size * distance);
            let scale = self.tag.scale(distance);
            (middle, scale, depth, eye.pixel_size * depth)
        };
        self.laid_at(middle, scale, depth, pixel, eye)
    }

    /// `None` outside the picture.
    fn laid_at(
        &self,
        middle: Vector2,
        scale: f32,
        depth: f32,
        pixel: f32,
        eye: &ViewCamera,
    ) -> Option<Transform3D> {
        let reach = (eye.pixels + self.size_in(eye) * scale) / 2.0;
        let is_seen = depth > 0.0 && middle.x.abs() < reach.x && middle.y.abs() < reach.y;
        let middle = ((middle + reach).round() - reach) * pixel;
        let basis = Basis::from_scale(Vector3::new(eye.stretch, 1.0, 1.0) * pixel * scale);
        is_seen
            .then(|| eye.global * Transform3D::new(basis, Vector3::new(middle.x, middle.y, -depth)))
    }

    /// In the viewport's pixels.
    fn size_in(&self, eye: &ViewCamera) -> Vector2 {
        self.size * Vector2::new(eye.stretch, 1.0)
    }

    /// The middle of a free place by an actor, in pixels from the middle of the screen. There, a
    /// pixel spans `pixel` nodes.
    fn find_room(
        &self,
        point: Vector2,
        pixel: f32,
        eye: &ViewCamera,
        taken: &mut Vec<Rect2>,
    ) -> Option<Vector2> {
        // From the side, a label's offset clears its actor already.
        let clearance = PLAN_CLEARANCE * eye.global.basis.col_c().y.powi(4) / pixel;
        let actor = point / pixel;
        let places = PLAN_PLACES.map(|(side, lines)| {
            actor + Vector2::new(0.0, side * (clearance + self.size.y * lines))
        });
        self.take_room(places, eye, taken)
    }

    /// Half the size of what it keeps to itself. The text has blank rows over and under it, so lines may touch.
    fn half_room(&self, eye: &ViewCamera) -> Vector2 {
        self.size_in(eye) / 2.0 + Vector2::new(MARGIN, -1.0)
    }

    /// The first of some middles that is free.
    fn take_room(
        &self,
        middles: [Vector2; 4],
        eye: &ViewCamera,
        taken: &mut Vec<Rect2>,
    ) -> Option<Vector2> {
        let half = self.half_room(eye);
        let mut places =
            (middles.into_iter()).map(|middle| Rect2::new(middle - half, half * 2.0).abs());
        let place = places.find(|&place| !taken.iter().any(|other| other.intersects(place)))?;
        if place.intersects(Rect2::new(-eye.pixels / 2.0, eye.pixels)) {
            taken.push(place);
        }
        Some(place.center())
    }
}

/// Adds the text to `node`, and returns its size.
fn write(tag: &Nametag, outlined: bool, node: &mut Gd<Node3D>) -> Vector2 {
    let Some(font) = ThemeDb::singleton().get_fallback_font() else {
        return Vector2::ZERO;
    };
    let font_size = tag.font_size as i32;
    let height = font.get_height_ex().font_size(font_size).done().ceil();
    let (mut pieces, mut size) = (Vec::new(), Vector2::ZERO);
    for line in &tag.lines {
        let mut x = 0.0;
        for (text, colour) in line {
            let mut piece = Label3D::new_alloc();
            piece.set_auto_translate_mode(AutoTranslateMode::DISABLED);
            piece.set_font(&font);
            piece.set_font_size(font_size);
            piece.set_outline_size(if outlined { font_size * 2 / 5 } else { 2 });
            piece.set_pixel_size(1.0);
            piece.set_horizontal_alignment(HorizontalAlignment::LEFT);
            piece.set_vertical_alignment(VerticalAlignment::TOP);
            piece.set_draw_flag(DrawFlags::DISABLE_DEPTH_TEST, true);
            piece.set_outline_render_priority(PRIORITY + 1);
            piece.set_render_priority(PRIORITY + 2);
            piece.set_modulate(color(*colour));
            piece.set_outline_modulate(color([0, 0, 0, colour[3]]));
            piece.set_text(text);
            pieces.push((piece, Vector2::new(x, size.y)));
            x += font
                .get_string_size_ex(text)
                .font_size(font_size)
                .done()
                .x
                .ceil();
        }
        size = Vector2::new(size.x.max(x), size.y + height);
    }
    for (mut piece, corner) in pieces {
        let corner = corner - size / 2.0;
        piece.set_position(Vector3::new(corner.x, -corner.y, 0.0));
        node.add_child(&piece);
    }
    size
}

impl Backgrounds {
    fn make(&mut self, colour: Rgba, size: Vector2) -> Gd<MeshInstance3D> {
        if self.0.len() >= SPARE_BACKGROUNDS {
            self.0.retain(|_, square| square.get_reference_count() > 1);
        }
        let square = self.0.entry(colour).or_insert_with(|| {
            let mut material = StandardMaterial3D::new_gd();
            material.set_shading_mode(ShadingMode::UNSHADED);
            material.set_transparency(Transparency::ALPHA);
            material.set_flag(Flags::DISABLE_DEPTH_TEST, true);
            material.set_render_priority(PRIORITY);
            material.set_albedo(color(colour));
            let mut square = QuadMesh::new_gd();
            square.set_material(&material);
            square
        });
        let mut instance = MeshInstance3D::new_alloc();
        instance.set_mesh(&*square);
        instance.set_scale(Vector3::new(size.x + 2.0 * MARGIN, size.y.max(1.0), 1.0));
        instance.set_cast_shadows_setting(ShadowCastingSetting::OFF);
        instance
    }
}

fn color([red, green, blue, alpha]: Rgba) -> Color {
    Color::from_rgba8(red, green, blue, alpha)
}
