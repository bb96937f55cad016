//! The minimap: a picture that a worker renews, under a window that moves in every frame.

use std::f32::consts::TAU;
use std::sync::Arc;

use crossbeam_channel::Receiver;
use glam::{Vec2, Vec3};
use godot::classes::image::Format;
use godot::classes::{ImageTexture, RenderingServer};
use godot::prelude::*;
use overseer_hud::minimap::{MinimapImage, MinimapJob, MinimapWindow, Modes, NodeColours};
use overseer_world::{MinimapKind, MinimapMode};

use super::canvas_item::OwnedCanvasItem;
use super::element::Element;
use super::elements::HudConfig;
use crate::frame::canvas::{Painter, Text, TextStyle, flat, vector2};
use crate::frame::context::FrameContext;
use crate::frame::resources;

/// A new picture is begun after this many seconds, or this many nodes of travel.
const INTERVAL: f32 = 0.5;
const STRIDE: f32 = 6.0;
const CIRCLE_POINTS: usize = 64;
const INK: Color = Color::from_rgba(0.05, 0.05, 0.07, 0.9);
const RIM: Color = Color::from_rgb(0.75, 0.77, 0.8);
const MARKER: Color = Color::from_rgb(0.95, 0.2, 0.15);
/// The player's arrow, pointing along x, in fractions of the map's width.
const ARROW: [(f32, f32); 4] = [(0.04, 0.0), (-0.03, 0.028), (-0.015, 0.0), (-0.03, -0.028)];

#[derive(Default)]
pub struct Minimap {
    pub modes: Modes,
    mode: MinimapMode,
    node_colours: NodeColours,
    job: Option<Receiver<(MinimapImage, NodeColours)>>,
    /// Seconds since the last job began, and where the player was then.
    began: Option<(f32, Vec3)>,
    picture: Option<Picture>,
    north: Option<(i32, Text)>,
    drawn: Option<Pose>,
}

struct Picture {
    texture: Gd<ImageTexture>,
    corner: Vec2,
    span: f32,
}

/// Everything that moves on the map.
#[derive(PartialEq)]
struct Pose {
    window: MinimapWindow,
    is_round: bool,
    facing: Vec2,
    markers: Vec<Vec2>,
}

impl Minimap {
    pub fn update(
        &mut self,
        maps: &mut [&mut Element],
        config: &HudConfig,
        painter: Painter,
        ctx: &FrameContext,
    ) {
        let world = &ctx.world;
        let mode = self.modes.current(&world.screen);
        if mode != self.mode || maps.is_empty() {
            (self.mode, self.job, self.began) = (mode, None, None);
            self.picture = None;
        }
        if self.mode.kind != MinimapKind::Off && !maps.is_empty() {
            self.minimap_job(ctx);
        }
        let pose = self.picture.as_ref().map(|_| {
            let window = MinimapWindow::new(world, &self.mode, config.is_minimap_round);
            Pose {
                is_round: config.is_minimap_round,
                facing: window.bearing(Vec2::from_angle(world.body.yaw.to_radians()).perp()),
                markers: window.markers(world, &self.mode),
                window,
            }
        });
        for element in maps {
            let rect = element.minimap().filter(|_| pose.is_some());
            if element.bounds != rect || self.drawn != pose {
                element.item.clear();
                element.bounds = rect;
                if let Some((rect, pose)) = rect.zip(pose.as_ref()) {
                    self.draw(&mut element.item, rect, pose, painter, ctx);
                }
            }
        }
        self.drawn = pose;
    }

    fn minimap_job(&mut self, ctx: &FrameContext) {
        if let Some((chart, node_colours)) = self.job.as_ref().and_then(|job| job.try_recv().ok()) {
            (self.job, self.node_colours, self.drawn) = (None, node_colours, None);
            chart.problem.iter().for_each(|line| ctx.problems.add(line));
            self.picture = self.upload(&chart);
        }
        let here = ctx.world.body.position;
        if let Some((seconds, there)) = &mut self.began {
            *seconds += ctx.seconds;
            if self.job.is_some() || *seconds < INTERVAL && there.distance(here) < STRIDE {
                return;
            }
        }
        let minimap_job = MinimapJob::of(&ctx.world, &self.mode);
        let library = Arc::clone(&ctx.assets.library);
        let mut node_colours = std::mem::take(&mut self.node_colours);
        let job = move || (minimap_job.draw(&mut node_colours, &library), node_colours);
        (self.job, self.began) = (Some(ctx.workers.run(job)), Some((0.0, here)));
    }

    /// All the pictures of one mode are of one size.
    fn upload(&mut self, chart: &MinimapImage) -> Option<Picture> {
        let side = chart.image.width() as usize;
        let image = resources::image((side, side), false, Format::RGBA8, &chart.image)?;
        let texture = match self.picture.take() {
            Some(Picture { mut texture, .. }) => {
                texture.update(&image);
                texture
            }
            None => resources::texture(Some(image))?,
        };
        Some(Picture {
            texture,
            corner: chart.corner,
            span: chart.span,
        })
    }

    fn draw(
        &mut self,
        item: &mut OwnedCanvasItem,
        rect: Rect2,
        pose: &Pose,
        painter: Painter,
        ctx: &FrameContext,
    ) {
        let Some(picture) = &self.picture else { return };
        let on_screen = |spot: Vec2| rect.center() + vector2(spot) * rect.size;
        let rim = rim(pose.is_round);
        let uv = |spot: &Vec2| {
            let from_corner = pose.window.place(*spot) - picture.corner;
            vector2(from_corner * Vec2::new(1.0, -1.0) / picture.span)
        };
        let mut points = Vec::from_iter(rim.iter().copied().map(on_screen));
        let uvs = Vec::from_iter(rim.iter().map(uv));
        item.polygon(&points, &uvs, picture.texture.clone().upcast());

        // A game or a texture pack may have its own frame and markers.
        let library = &ctx.assets.library;
        let given = |name: &str| library.has(name).then(|| painter.texture(name));
        let north = pose.window.bearing(Vec2::Y);
        let shape = if pose.is_round { "round" } else { "square" };
        if let Some(frame) = given(&format!("minimap_overlay_{shape}.png")) {
            item.turned(frame, rect, north.perp().to_angle());
        } else {
            points.push(points[0]);
            item.line(&points, INK, 3.0, true);
            item.line(&points, RIM, 1.0, true);
            self.draw_north(item, on_screen(north * 0.5), rect, painter);
        }
        let (radius, image) = (rect.size.x * 0.025, given("object_marker_red.png"));
        for at in pose.markers.iter().copied().map(on_screen) {
            if let Some(image) = &image {
                item.image(image.clone(), Rect2::new(at, Vector2::ZERO).grow(radius));
            } else {
                item.dot(at, radius * 0.7 + 1.0, INK);
                item.dot(at, radius * 0.7, MARKER);
            }
        }
        match given("player_marker.png") {
            Some(marker) => item.turned(marker, rect, pose.facing.perp().to_angle()),
            None => draw_arrow(item, rect, pose.facing),
        }
    }

    fn draw_north(&mut self, item: &OwnedCanvasItem, at: Vector2, map: Rect2, painter: Painter) {
        let size = (map.size.x / 16.0).clamp(6.0, 32.0) as i32;
        self.north.take_if(|old| old.0 != size);
        let style = TextStyle {
            size,
            shadow: false,
            ..TextStyle::default()
        };
        let (_, letter) = self
            .north
            .get_or_insert_with(|| (size, painter.text("N", &style)));
        item.dot(at, size as f32 * 0.75, INK);
        letter.draw(item.canvas, at - letter.size() / 2.0, 0.0);
    }
}

fn rim(is_round: bool) -> Vec<Vec2> {
    let around = |index| Vec2::from_angle(index as f32 * TAU / CIRCLE_POINTS as f32) / 2.0;
    match is_round {
        true => (0..CIRCLE_POINTS).map(around).collect(),
        false => [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
            .map(Vec2::from)
            .into(),
    }
}

fn draw_arrow(item: &OwnedCanvasItem, map: Rect2, facing: Vec2) {
    let corner = |spot| map.center() + vector2(facing.rotate(Vec2::from(spot)) * flat(map.size));
    let [tip, left, notch, right] = ARROW.map(corner);
    item.line(&[tip, left, notch, right, tip], INK, 2.0, true);
    let (halves, white) = ([0, 1, 2, 0, 2, 3].into(), [Color::WHITE].into());
    let points = [tip, left, notch, right].into();
    RenderingServer::singleton().canvas_item_add_triangle_array(
        item.canvas,
        &halves,
        &points,
        &white,
    );
}
