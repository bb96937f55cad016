//! A canvas item of our own, so that one element can be drawn again without the others.

use godot::classes::rendering_server::CanvasItemTextureFilter;
use godot::classes::{Geometry2D, RenderingServer, Texture2D};
use godot::prelude::*;

pub struct OwnedCanvasItem {
    pub canvas: Rid,
    /// A canvas item does not keep alive what is drawn on it.
    held: Vec<Gd<Texture2D>>,
}

impl OwnedCanvasItem {
    pub fn new(parent: Rid) -> Self {
        let mut server = RenderingServer::singleton();
        let canvas = server.canvas_item_create();
        server.canvas_item_set_parent(canvas, parent);
        server.canvas_item_set_default_texture_filter(canvas, CanvasItemTextureFilter::NEAREST);
        Self {
            canvas,
            held: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        RenderingServer::singleton().canvas_item_clear(self.canvas);
        self.held.clear();
    }

    /// Later ones are in front.
    pub fn set_order(&self, index: i32) {
        RenderingServer::singleton().canvas_item_set_draw_index(self.canvas, index);
    }

    pub fn hold(&mut self, texture: Gd<Texture2D>) -> Rid {
        let rid = texture.get_rid();
        self.held.push(texture);
        rid
    }

    pub fn fill(&self, rect: Rect2, color: Color) {
        RenderingServer::singleton().canvas_item_add_rect(self.canvas, rect, color);
    }

    pub fn image(&mut self, texture: Gd<Texture2D>, rect: Rect2) {
        self.part(texture, rect, Rect2::new(Vector2::ZERO, Vector2::ONE));
    }

    /// `part` is in fractions of the texture's size.
    pub fn part(&mut self, texture: Gd<Texture2D>, rect: Rect2, part: Rect2) {
        let size = texture.get_size();
        let region = Rect2::new(part.position * size, part.size * size);
        let texture = self.hold(texture);
        RenderingServer::singleton().canvas_item_add_texture_rect_region(
            self.canvas,
            rect,
            texture,
            region,
        );
    }

    /// All of a texture, turned clockwise within a rectangle that cuts its corners off.
    pub fn turned(&mut self, texture: Gd<Texture2D>, rect: Rect2, radians: f32) {
        // Large, because the clipping library rounds.
        const SIDE: f32 = 1000.0;
        let square = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
        let square = square.map(|(x, y)| Vector2::new(x, y) * SIDE);
        let turned = square.map(|corner| corner.rotated(radians));
        let common = Geometry2D::singleton().intersect_polygons(&square.into(), &turned.into());
        let outline = common.get(0).unwrap_or_default();
        let spots = outline.as_slice().iter().map(|corner| *corner / SIDE);
        let points = Vec::from_iter(spots.clone().map(|spot| rect.center() + spot * rect.size));
        let uvs = Vec::from_iter(spots.map(|spot| spot.rotated(-radians) + Vector2::splat(0.5)));
        self.polygon(&points, &uvs, texture);
    }

    /// It must be convex.
    pub fn polygon(&mut self, points: &[Vector2], uvs: &[Vector2], texture: Gd<Texture2D>) {
        let fan = (2..points.len() as i32).flat_map(|last| [0, last - 1, last]);
        let texture = self.hold(texture);
        let white = PackedColorArray::from([Color::WHITE]);
        RenderingServer::singleton()
            .canvas_item_add_triangle_array_ex(self.canvas, &fan.collect(), &points.into(), &white)
            .uvs(&uvs.into())
            .texture(texture)
            .done();
    }

    pub fn line(&self, points: &[Vector2], color: Color, width: f32, is_smooth: bool) {
        RenderingServer::singleton()
            .canvas_item_add_polyline_ex(self.canvas, &points.into(), &[color].into())
            .width(width)
            .antialiased(is_smooth)
            .done();
    }

    pub fn dot(&self, at: Vector2, radius: f32, color: Color) {
        RenderingServer::singleton().canvas_item_add_circle(self.canvas, at, radius, color);
    }
}

impl Drop for OwnedCanvasItem {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.canvas);
    }
}
