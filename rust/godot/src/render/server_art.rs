//! `LuantiServerArt`: a server's textures, icons and fonts, for scripts.

use godot::classes::notify::NodeNotification;
use godot::classes::{Font, Texture2D};
use godot::prelude::*;
use overseer_world::ItemStack;

use crate::editor;
use crate::frame::canvas::{FontFace, Painter};
use crate::luanti::session::{GoannaSession, with_frame};
use crate::node_ref::NodeRef;

/// A server's textures, item icons and fonts. There are none until the session has loaded its
/// media.
///
/// A picture is one clear pixel until a worker thread has drawn it. While this node is in the tree
/// it is then filled in place, and emits [signal Resource.changed].
///
/// ```gdscript
/// var art := LuantiServerArt.new()
/// art.session = $Session
/// add_child(art)
/// var button: Button = $Button
/// button.icon = art.get_item_icon("default:pick_steel")
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct LuantiServerArt {
    /// The session whose media is drawn.
    #[export]
    session: NodeRef<GoannaSession>,
    base: Base<Node>,
}

#[godot_api]
impl INode for LuantiServerArt {
    fn on_notification(&mut self, what: NodeNotification) {
        if editor::is_running() {
            return;
        }
        match what {
            NodeNotification::READY => self.base_mut().set_process(true),
            NodeNotification::PROCESS => drop(self.paint(|_| ())),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        editor::needs([("Session", self.session.is_set())])
    }
}

#[godot_api]
impl LuantiServerArt {
    /// The picture for a texture string, such as `default_dirt.png^[brighten`.
    #[func]
    fn get_texture(&mut self, texture: String) -> Option<Gd<Texture2D>> {
        self.paint(|painter| painter.texture(&texture))
    }

    /// The icon of an item string, such as `default:dirt`, in a square of `side` pixels.
    #[func]
    fn get_item_icon(
        &mut self,
        item_string: String,
        #[opt(default = 64)] side: i32,
    ) -> Option<Gd<Texture2D>> {
        self.paint(|painter| painter.icon(&ItemStack::parse(&item_string), side as f32))
    }

    /// The server's font, or else one as wide as the stock client's.
    #[func]
    fn get_font(&mut self, mono: bool, bold: bool, italic: bool) -> Option<Gd<Font>> {
        self.paint(|painter| painter.font(FontFace { mono, bold, italic }))
    }

    /// The server's text, translated and cut where its colour changes. Each has `text` and `color`.
    #[func]
    fn get_spans(&mut self, text: String) -> Array<VarDictionary> {
        let spans = self.paint(|painter| painter.spans(&text, Color::WHITE));
        let span = |(text, color): (String, Color)| vdict! { "text" => text, "color" => color };
        spans.into_iter().flatten().map(span).collect()
    }

    /// Whether some picture has yet to be drawn.
    #[func]
    fn is_busy(&mut self) -> bool {
        self.paint(|painter| painter.is_busy()).unwrap_or(false)
    }
}

impl LuantiServerArt {
    fn paint<T>(&mut self, paint: impl FnOnce(Painter) -> T) -> Option<T> {
        let session = self.session.clone();
        let _reentrant = self.base_mut();
        with_frame(&session, |ctx| ctx.map(Painter::of).map(paint))
    }
}
