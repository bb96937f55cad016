//! One layer of a form, drawn.

use std::collections::HashMap;
use std::rc::Rc;

use godot::classes::control::MouseFilter;
use godot::classes::rendering_server::CanvasItemTextureFilter;
use godot::classes::{Control, RenderingServer};
use godot::prelude::*;
use overseer_formspec::{DrawCommand, Font, Layer, Rect, TextureFrame};
use overseer_world::Rgba;

use super::form_host::{face, rect2};
use super::model_previews::ModelPreviews;
use crate::frame::canvas::{self, Painter, Text, TextStyle, color, vector2};
use crate::owned::Owned;

const MAX_TEXTS: usize = 4096;

/// Shaped text, which is slow to make.
#[derive(Default)]
pub struct TextCache(HashMap<(Rc<str>, Font, Rgba), Text>);

/// What a form's layers are drawn with.
pub struct DrawContext<'a> {
    pub painter: Painter<'a>,
    pub texts: &'a mut TextCache,
    pub models: &'a ModelPreviews,
    /// The font size of a stack's count.
    pub font_size: i32,
}

pub struct FormLayer {
    pub frame: Owned<Control>,
    /// Godot clears a node's own canvas whenever it likes, so this is one beneath it.
    canvas: Rid,
    layer: Option<Layer>,
    /// The painter's revision that it was drawn under.
    pub drawn: Option<u64>,
}

/// A node that clips its children, and lets the pointer through.
pub fn clipping_frame(parent: &mut Gd<Control>) -> Gd<Control> {
    let mut frame = Control::new_alloc();
    frame.set_clip_contents(true);
    frame.set_mouse_filter(MouseFilter::IGNORE);
    parent.add_child(&frame);
    frame
}

pub fn place(control: &mut Gd<Control>, rect: Rect2) {
    control.set_position(rect.position);
    control.set_size(rect.size);
}

impl FormLayer {
    pub fn new(parent: &mut Gd<Control>) -> Self {
        let (frame, mut server) = (clipping_frame(parent), RenderingServer::singleton());
        let canvas = server.canvas_item_create();
        server.canvas_item_set_parent(canvas, frame.get_canvas_item());
        server.canvas_item_set_default_texture_filter(canvas, CanvasItemTextureFilter::NEAREST);
        Self {
            frame: Owned::new(frame),
            canvas,
            layer: None,
            drawn: None,
        }
    }

    pub fn set_layer(&mut self, layer: Layer) {
        if self.layer.as_ref() != Some(&layer) {
            (self.layer, self.drawn) = (Some(layer), None);
        }
    }

    pub fn draw(&mut self, context: &mut DrawContext) {
        let (Some(layer), Some(mut frame)) = (&self.layer, self.frame.get()) else {
            return;
        };
        let (canvas, mut server) = (self.canvas, RenderingServer::singleton());
        place(&mut frame, rect2(layer.clip));
        server.canvas_item_clear(canvas);
        server.canvas_item_set_transform(
            canvas,
            Transform2D::IDENTITY.translated(-vector2(layer.clip.min)),
        );
        for mark in &layer.marks {
            context.draw(&mut server, canvas, mark);
        }
        self.drawn = Some(context.painter.revision());
    }
}

impl Drop for FormLayer {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.canvas);
    }
}

impl DrawContext<'_> {
    fn draw(&mut self, server: &mut Gd<RenderingServer>, canvas: Rid, mark: &DrawCommand) {
        match mark {
            DrawCommand::Fill(rect, colors) if colors.iter().all(|each| *each == colors[0]) => {
                server.canvas_item_add_rect(canvas, rect2(*rect), color(colors[0]));
            }
            DrawCommand::Fill(Rect { min, max }, colors) => {
                let corners = [*min, min.with_x(max.x), *max, min.with_y(max.y)].map(vector2);
                let (uvs, colors) = (PackedVector2Array::new(), colors.map(color).into());
                server.canvas_item_add_primitive(
                    canvas,
                    &corners.into(),
                    &colors,
                    &uvs,
                    Rid::Invalid,
                );
            }
            DrawCommand::Angle(points, width, rgba) => {
                let (points, colors) = (points.map(vector2).into(), [color(*rgba)].into());
                server
                    .canvas_item_add_polyline_ex(canvas, &points, &colors)
                    .width(*width)
                    .antialiased(true)
                    .done();
            }
            DrawCommand::Text(corner, text, font, rgba) => {
                self.text(text, *font, *rgba)
                    .draw(canvas, vector2(*corner), 0.0)
            }
            DrawCommand::Picture(rect, picture) => self.picture(server, canvas, *rect, picture),
            DrawCommand::Stack(rect, stack) => {
                self.painter
                    .draw_stack(canvas, stack, rect2(*rect), self.font_size)
            }
            DrawCommand::Model(rect, portrait, _) => {
                if let Some(texture) = self.models.texture(*rect, portrait) {
                    server.canvas_item_add_texture_rect(canvas, rect2(*rect), texture);
                }
            }
            DrawCommand::Editor(..) => {}
        }
    }

    fn text(&mut self, text: &Rc<str>, font: Font, rgba: Rgba) -> &Text {
        if self.texts.0.len() > MAX_TEXTS {
            self.texts.0.clear();
        }
        let style = TextStyle {
            face: face(font),
            size: font.size.into(),
            color: color(rgba),
            shadow: true,
        };
        let entry = self.texts.0.entry((Rc::clone(text), font, rgba));
        entry.or_insert_with(|| self.painter.text(text, &style))
    }

    fn picture(
        &self,
        server: &mut Gd<RenderingServer>,
        canvas: Rid,
        rect: Rect,
        picture: &TextureFrame,
    ) {
        let Some(texture) = self.painter.ready_texture(&picture.texture) else {
            return;
        };
        for (from, to) in picture.slices(canvas::flat(texture.get_size()), rect) {
            let slice = server.canvas_item_add_texture_rect_region_ex(
                canvas,
                rect2(to),
                texture.get_rid(),
                rect2(from),
            );
            slice.modulate(color(picture.tint)).done();
        }
    }
}
