//! The nodes that show a form.

use std::time::{Duration, Instant};

use godot::classes::Control;
use godot::classes::control::MouseFilter;
use godot::classes::node::InternalMode;
use godot::prelude::*;
use overseer_formspec::{DrawCommand, Form, Layer};

use super::form_host::FormHost;
use super::layer::{DrawContext, FormLayer, TextCache};
use super::model_previews::ModelPreviews;
use super::text_field::TextField;
use crate::frame::canvas::{FONT_SIZE, Painter};
use crate::owned::Owned;

/// A form that takes longer than this to draw appears over several frames.
const DRAWING_TIME: Duration = Duration::from_millis(3);
/// A slow frame gives this share of its length instead.
const SHARE_OF_FRAME: f32 = 0.2;

pub struct FormNodes {
    form_layers: Vec<FormLayer>,
    pub editors: Vec<TextField>,
    models: ModelPreviews,
    texts: TextCache,
    /// Last, so that its children go first.
    root: Owned<Control>,
}

impl FormNodes {
    pub fn new(view: &mut Gd<Control>) -> Self {
        let mut root = Control::new_alloc();
        root.set_mouse_filter(MouseFilter::IGNORE);
        view.add_child_ex(&root)
            .internal(InternalMode::FRONT)
            .done();
        Self {
            form_layers: Vec::new(),
            editors: Vec::new(),
            models: ModelPreviews::default(),
            texts: TextCache::default(),
            root: Owned::new(root),
        }
    }

    pub fn draw(&mut self, form: &mut Form, host: &FormHost) {
        let (painter, began) = (host.painter, Instant::now());
        if let Some(layers) = form.paint(host) {
            self.arrange(layers, painter);
        }
        self.models.work(host.ctx);
        let font_size = (FONT_SIZE as f32 * form.window().scale).round() as i32;
        let mut context = DrawContext {
            painter,
            texts: &mut self.texts,
            models: &self.models,
            font_size,
        };
        let revision = Some(painter.revision());
        let mut stale = Vec::from_iter(
            self.form_layers
                .iter_mut()
                .filter(|form_layer| form_layer.drawn != revision),
        );
        stale.sort_by_key(|form_layer| form_layer.drawn);
        let allowed = DRAWING_TIME.max(Duration::from_secs_f32(
            host.ctx.seconds.min(1.0) * SHARE_OF_FRAME,
        ));
        for form_layer in stale {
            form_layer.draw(&mut context);
            if began.elapsed() > allowed {
                break;
            }
        }
    }

    pub fn is_loading(&self, painter: Painter) -> bool {
        let revision = Some(painter.revision());
        painter.is_busy()
            || self.models.is_loading()
            || self
                .form_layers
                .iter()
                .any(|form_layer| form_layer.drawn != revision)
    }

    /// Gives each layer a node, in order.
    fn arrange(&mut self, mut layers: Vec<Layer>, painter: Painter) {
        let Some(mut root) = self.root.get() else {
            return;
        };
        self.models.take_from(&mut layers);
        let mut spare_sheets = std::mem::take(&mut self.form_layers).into_iter();
        let mut spare_editors = std::mem::take(&mut self.editors);
        for (index, layer) in (0..).zip(layers) {
            let frame = if let [DrawCommand::Editor(rect, editor)] = &layer.marks[..] {
                let mut node = match spare_editors.iter().position(|node| node.suits(editor)) {
                    Some(found) => spare_editors.remove(found),
                    None => TextField::new(editor, &mut root, painter),
                };
                node.show(editor, *rect, layer.clip, painter);
                let frame = node.frame.get();
                self.editors.push(node);
                frame
            } else {
                let mut form_layer = spare_sheets
                    .next()
                    .unwrap_or_else(|| FormLayer::new(&mut root));
                form_layer.set_layer(layer);
                let frame = form_layer.frame.get();
                self.form_layers.push(form_layer);
                frame
            };
            if let Some(frame) = frame.filter(|frame| frame.get_index() != index) {
                root.move_child(&frame, index);
            }
        }
    }

    pub fn report_texts(&mut self, form: &mut Form) {
        self.editors.iter_mut().for_each(|node| node.report(form));
    }

    /// The field that the form has the focus in.
    pub fn focused(&self, form: &Form) -> Option<&TextField> {
        let (element, _) = form.focus()?;
        self.editors
            .iter()
            .find(|node| node.editor.element == element)
    }

    /// Lets the pointer reach this field, and no other.
    pub fn expose(&self, element: Option<usize>) {
        for (node, mut control) in self
            .editors
            .iter()
            .filter_map(|node| Some((node, node.control()?)))
        {
            let is_exposed = element == Some(node.editor.element);
            control.set_mouse_filter(if is_exposed {
                MouseFilter::PASS
            } else {
                MouseFilter::IGNORE
            });
        }
    }
}
