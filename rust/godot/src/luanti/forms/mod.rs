//! `LuantiFormView`: formspecs and inventories.

mod form_host;
mod input;
mod layer;
mod model_previews;
mod nodes;
mod open_form;
mod session_link;
mod source;
mod text_field;

use std::rc::Rc;

use godot::classes::control::FocusMode;
use godot::classes::notify::ControlNotification;
use godot::classes::{Control, IControl, InputEvent, InputEventMouse, LineEdit};
use godot::prelude::*;
use overseer_formspec::Rect;

use self::form_host::{FormHost, MeasureCache, rect2};
use self::open_form::OpenForm;
use self::session_link::SessionLink;
use self::source::FormSource;
use crate::actions;
use crate::axes;
use crate::frame::context::FrameContext;
use crate::luanti::session::{GoannaSession, with_frame};
use crate::node_ref::NodeRef;

/// Shows the forms of a [GoannaSession], and lets the player answer them and move items.
///
/// It is the screen that forms are laid out on, and it is visible only while one is open. Hide its
/// parent to put a form aside. Whatever asks for a form, it opens in the next frame.
///
/// ```gdscript
/// var forms := LuantiFormView.new()
/// forms.session = $Session
/// add_child(forms)
/// forms.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)
/// forms.submitted.connect(func(form_name, fields): print(form_name, fields))
/// forms.open_inventory()
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Control)]
pub struct LuantiFormView {
    /// The session whose media, inventories and forms are shown.
    #[export]
    session: NodeRef<GoannaSession>,
    /// Whether it opens the forms that the server and the player's clicks on nodes ask for, and
    /// tells the server its size. Without this it shows only what scripts ask for.
    #[export]
    #[init(val = true)]
    follows_server: bool,
    /// The server's forms whose names begin with one of these are not shown.
    #[export]
    ignored_prefixes: PackedStringArray,
    /// Enlarges text, and slots for as long as the form fits.
    #[export(range = (0.5, 4.0))]
    #[init(val = 1.0)]
    text_scale: f32,
    /// The HUD's scale, which the server is told together with the window's size.
    #[export(range = (0.5, 4.0))]
    #[init(val = 1.0)]
    hud_scale: f32,
    wanted: Option<FormSource>,
    open: Option<OpenForm>,
    line: Option<SessionLink>,
    measures: Rc<MeasureCache>,
    base: Base<Control>,
}

#[godot_api]
impl IControl for LuantiFormView {
    fn on_notification(&mut self, what: ControlNotification) {
        if crate::editor::is_running() {
            return;
        }
        match what {
            ControlNotification::READY => {
                actions::add_missing(|name| name == "inventory");
                let mut base = self.base_mut();
                base.set_process(true);
                base.set_focus_mode(FocusMode::CLICK);
                base.hide();
                drop(base);
                self.listen();
            }
            ControlNotification::PROCESS => self.advance(),
            // A button that is down now will never be heard to come up.
            ControlNotification::WM_WINDOW_FOCUS_OUT => {
                if let Some(open) = &mut self.open {
                    open.form.interrupt();
                }
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        crate::editor::needs([("Session", self.session.is_set())])
    }

    fn input(&mut self, event: Gd<InputEvent>) {
        let viewport = self
            .base()
            .get_viewport()
            .filter(|_| self.base().is_visible_in_tree());
        if let Some(mut viewport) = viewport
            && self.work(|open, host| open.intercept(&event, host)) == Some(true)
        {
            viewport.set_input_as_handled();
        }
    }

    fn gui_input(&mut self, event: Gd<InputEvent>) {
        if let Ok(event) = event.try_cast::<InputEventMouse>() {
            self.base_mut().accept_event();
            self.work(|open, host| open.mouse(event, host));
        }
    }
}

#[godot_api]
impl LuantiFormView {
    /// A form is on the screen. The player's inventory and a node's form have no name.
    #[signal]
    fn opened(form_name: GString);
    /// It has gone, for whatever reason. A new version of the same form is not a closing.
    #[signal]
    fn closed(form_name: GString);
    /// The player has answered with these fields. The server has them too, unless the form is a
    /// script's.
    #[signal]
    fn submitted(form_name: GString, fields: VarDictionary);
    /// A control's style asks for one of the server's sounds.
    #[signal]
    fn sound_wanted(name: GString);
    /// The player has pressed a link to this `http` or `https` address, which leads to `host`.
    /// Ask before opening it.
    #[signal]
    fn url_wanted(url: GString, host: GString);
    /// A controller has pressed this field. It is hidden before it goes.
    #[signal]
    fn keypad_wanted(field: Gd<LineEdit>);

    /// Shows a formspec of your own, or a new version of it. Only [signal submitted] hears its
    /// answers. The session must be playing.
    #[func]
    fn show_form(&mut self, form_name: String, formspec: String) {
        self.wanted = Some(FormSource::Given {
            name: form_name,
            text: formspec,
        });
    }

    /// Shows the player's inventory form, if there is one.
    #[func]
    fn open_inventory(&mut self) {
        self.wanted = Some(FormSource::Inventory(None));
    }

    /// Shows the form in a node's metadata, if there is one.
    #[func]
    fn open_node(&mut self, position: Vector3i) {
        self.wanted = Some(FormSource::Node(axes::cell(position)));
    }

    /// Does what Escape does, which a form may refuse.
    #[func]
    fn close(&mut self) {
        self.wanted.take_if(|_| self.open.is_none());
        self.work(|open, _| {
            open.nodes.report_texts(&mut open.form);
            open.form.cancel();
        });
    }

    /// Whether a form is open, even one that is put aside.
    #[func]
    fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Whether some picture of the open form has yet to show.
    #[func]
    fn is_loading(&self) -> bool {
        self.ask(|open, host| {
            Some(open.nodes.is_loading(host.painter) || self.measures.is_waiting())
        })
    }

    /// The open form's name.
    #[func]
    fn get_form_name(&self) -> GString {
        self.open
            .as_ref()
            .map_or("", |open| open.subject.name())
            .into()
    }

    /// The open form's text.
    #[func]
    fn get_formspec(&self) -> GString {
        self.open
            .as_ref()
            .map_or("", |open| &open.form.source().text)
            .into()
    }

    /// The open form's own rectangle. Like the others here it is in the viewport's pixels, and
    /// has no area when there is nothing to see.
    #[func]
    fn get_form_rect(&self) -> Rect2 {
        self.locate(|open, _| Some(open.form.frame()))
    }

    /// As much of a named element as shows.
    #[func]
    fn get_element_rect(&self, name: String) -> Rect2 {
        self.locate(|open, _| open.form.element_rect(&name, None))
    }

    /// A tab, a link, or a row of a table or an open dropdown. The first is 0.
    #[func]
    fn get_part_rect(&self, name: String, index: u32) -> Rect2 {
        self.locate(|open, _| open.form.element_rect(&name, Some(index as usize)))
    }

    /// A slot. The first is 0, and `location` is as in `list[]`: `current_player`, `context`,
    /// `detached:NAME` or `nodemeta:X,Y,Z`.
    #[func]
    fn get_slot_rect(&self, location: String, list: String, index: u32) -> Rect2 {
        self.locate(|open, host| open.form.slot_rect(&location, &list, index as usize, host))
    }

    /// What such a slot shows, as `name count`, or nothing. It may be ahead of the server.
    #[func]
    fn get_slot_stack(&self, location: String, list: String, index: u32) -> String {
        self.ask(|open, host| {
            open.form
                .stack(&location, &list, index as usize, host)
                .map(describe)
        })
    }

    /// The stack on the pointer, likewise.
    #[func]
    fn get_held_stack(&self) -> String {
        self.ask(|open, host| open.form.held(host).map(describe))
    }

    /// The name of the element that has the focus.
    #[func]
    fn get_focused_element(&self) -> String {
        self.ask(|open, _| Some(open.form.focus()?.1.to_owned()))
    }

    /// The text of the tooltip that shows.
    #[func]
    fn get_shown_tooltip(&self) -> String {
        self.ask(|open, host| open.form.tooltip(host))
    }
}

impl LuantiFormView {
    fn ask<T: Default>(&self, ask: impl FnOnce(&OpenForm, &FormHost) -> Option<T>) -> T {
        let answer = |ctx: Option<&FrameContext>| {
            ask(self.open.as_ref()?, &FormHost::new(ctx?, &self.measures))
        };
        with_frame(&self.session, answer).unwrap_or_default()
    }

    fn locate(&self, find: impl FnOnce(&OpenForm, &FormHost) -> Option<Rect>) -> Rect2 {
        let transform = self.base().get_global_transform_with_canvas();
        self.ask(|open, host| Some(transform * rect2(find(open, host)?)))
    }
}

fn describe(stack: overseer_world::ItemStack) -> String {
    match stack.is_empty() {
        true => String::new(),
        false => format!("{} {}", stack.name, stack.count),
    }
}
