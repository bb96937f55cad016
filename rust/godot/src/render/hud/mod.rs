//! `LuantiHudView`: the server's HUD elements, and the crosshair.

mod canvas_item;
mod crosshair;
mod element;
mod elements;
mod minimap;

use godot::classes::control::MouseFilter;
use godot::classes::notify::ControlNotification;
use godot::classes::{Camera3D, Control, IControl};
use godot::prelude::*;
use overseer_world::HudFlags;

use self::elements::{HudConfig, HudElements};
use crate::editor;
use crate::frame::context::FrameContext;
use crate::luanti::session::{GoannaSession, with_frame};
use crate::node_ref::NodeRef;

/// Draws a server's HUD over its own rectangle, as the stock client does: images, text, bars,
/// inventories, waypoints, compasses, the minimap, the hotbar and the crosshair.
///
/// ```gdscript
/// var hud := LuantiHudView.new()
/// hud.session = $Session
/// add_child(hud)
/// hud.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)
/// hud.wielded_named.connect(print)
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Control)]
pub struct LuantiHudView {
    /// The session whose HUD is drawn.
    #[export]
    session: NodeRef<GoannaSession>,
    /// Waypoints and compasses follow this camera, or else the viewport's.
    #[export]
    camera: NodeRef<Camera3D>,
    /// A factor on the size of everything.
    #[export(range = (0.5, 4.0))]
    #[init(val = 1.0)]
    text_scale: f32,
    /// While false, only the elements that the server says may not be hidden are drawn.
    #[export]
    #[init(val = true)]
    hud_shown: bool,
    /// Whether there is a crosshair, where the server allows one.
    #[export]
    #[init(val = true)]
    crosshair_shown: bool,
    /// Whether the crosshair is the one for objects.
    #[var]
    on_object: bool,
    /// A round minimap turns with the player. A square one has north at its top.
    #[export]
    #[init(val = true)]
    round_minimap: bool,
    elements: Option<HudElements>,
    base: Base<Control>,
}

#[godot_api]
impl IControl for LuantiHudView {
    fn on_notification(&mut self, what: ControlNotification) {
        if editor::is_running() {
            return;
        }
        match what {
            ControlNotification::READY => {
                self.base_mut().set_process(true);
                // After the camera has moved, or waypoints would trail it.
                self.base_mut().set_process_priority(2);
                self.base_mut().set_mouse_filter(MouseFilter::IGNORE);
            }
            ControlNotification::PROCESS if self.base().is_visible_in_tree() => self.advance(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        editor::needs([("Session", self.session.is_set())])
    }
}

#[godot_api]
impl LuantiHudView {
    /// The player now holds an item of this name. It is empty for the bare hand, and in a game
    /// whose own HUD names the item.
    #[signal]
    fn wielded_named(name: GString);

    /// Goes on to the minimap's next mode, and returns a line that says which that is.
    #[func]
    fn step_minimap(&mut self) -> String {
        with_frame(&self.session, |ctx| {
            let both = ctx.zip(self.elements.as_mut());
            both.map(|(ctx, elements)| elements.step_minimap(ctx))
        })
        .unwrap_or_default()
    }

    /// Whether the server allows chat to be shown.
    #[func]
    fn is_chat_allowed(&self) -> bool {
        with_frame(&self.session, |ctx| {
            ctx.is_none_or(|ctx| ctx.world.screen.flags.has(HudFlags::CHAT))
        })
    }

    /// Whether the server allows the player's position and facing to be shown.
    #[func]
    fn is_position_allowed(&self) -> bool {
        with_frame(&self.session, |ctx| {
            ctx.is_some_and(|FrameContext { world, .. }| {
                world.screen.flags.has(HudFlags::BASIC_DEBUG)
                    || world.privileges.iter().any(|name| name == "debug")
            })
        })
    }

    /// The elements that draw something, from the back. Each has its `name`, the `rect` around it
    /// and its plain `text`.
    #[func]
    fn get_drawn(&self) -> Array<VarDictionary> {
        self.elements
            .iter()
            .flat_map(HudElements::describe)
            .collect()
    }
}

impl LuantiHudView {
    fn advance(&mut self) {
        let config = HudConfig {
            size: self.base().get_size(),
            scale: match self.text_scale.is_finite() {
                true => self.text_scale.clamp(0.5, 4.0),
                false => 1.0,
            },
            is_shown: self.hud_shown,
            has_crosshair: self.crosshair_shown,
            is_on_object: self.on_object,
            is_minimap_round: self.round_minimap,
        };
        let camera = (self.camera.get().filter(|camera| camera.is_inside_tree()))
            .or_else(|| self.base().get_viewport()?.get_camera_3d());
        let (canvas, session) = (self.base().get_canvas_item(), self.session.clone());
        let mut elements = self.elements.take();
        let reentrant = self.base_mut();
        let wielded = with_frame(&session, |ctx| {
            elements.take_if(|old| !ctx.is_some_and(|now| old.is_of(now)));
            let ctx = ctx?;
            let elements = elements.get_or_insert_with(|| HudElements::new(canvas, ctx));
            elements.update(&config, camera.as_ref(), ctx);
            elements.name_wielded(ctx)
        });
        drop(reentrant);
        self.elements = elements;
        if let Some(name) = wielded {
            self.signals().wielded_named().emit(&name);
        }
    }
}
