//! `LuantiFormView`'s dealings with its session: opening what is asked for, and sending the answers.

use std::rc::Rc;
use std::time::{Duration, Instant};

use godot::classes::LineEdit;
use godot::prelude::*;
use godot::signal::ConnectHandle;
use overseer_formspec::{Effect, Window};
use overseer_session::Command;

use super::LuantiFormView;
use super::form_host::FormHost;
use super::open_form::OpenForm;
use super::source::FormSource;
use crate::frame::canvas::flat;
use crate::luanti::session::{ConnectionState, with_frame};
use crate::script_enum::EnumValue;

/// While the window is being resized, the server hears of it only this often.
const TELLING_INTERVAL: Duration = Duration::from_millis(200);

/// The session that a view listens to.
pub struct SessionLink {
    session: InstanceId,
    connections: [ConnectHandle; 3],
    /// What the server has been told of the window and the HUD's scale, and when.
    told: Option<((Window, f32), Instant)>,
}

impl LuantiFormView {
    pub(super) fn listen(&mut self) {
        let session = self.session.get();
        if session.as_ref().map(Gd::instance_id) == self.line.as_ref().map(|line| line.session) {
            return;
        }
        if let Some(old) = self.line.take() {
            let connections = old.connections.into_iter();
            connections
                .filter(ConnectHandle::is_connected)
                .for_each(ConnectHandle::disconnect);
            self.wanted = None;
        }
        let view = self.to_gd();
        self.line = session.map(|session| SessionLink {
            session: session.instance_id(),
            connections: [
                session
                    .signals()
                    .formspec_received()
                    .connect_other(&view, Self::on_formspec),
                session
                    .signals()
                    .node_form_wanted()
                    .connect_other(&view, Self::on_node),
                session
                    .signals()
                    .state_changed()
                    .connect_other(&view, Self::on_state),
            ],
            told: None,
        });
    }

    fn on_formspec(&mut self, name: GString, text: GString) {
        let is_ignored = self
            .ignored_prefixes
            .as_slice()
            .iter()
            .any(|prefix| name.begins_with(prefix));
        if is_ignored || !self.follows_server {
            return;
        }
        let (name, text) = (name.to_string(), text.to_string());
        if text.is_empty() {
            self.wanted
                .take_if(|wanted| name.is_empty() || name == wanted.name());
        } else if name.is_empty() {
            let session = self.session.get();
            let own = session.map(|it| it.bind().read(|world| world.screen.inventory_form.clone()));
            self.wanted = Some(FormSource::Inventory(own.map(|own| (text, own))));
        } else {
            self.wanted = Some(FormSource::Sent { name, text });
        }
    }

    fn on_node(&mut self, position: Vector3i) {
        if self.follows_server {
            self.open_node(position);
        }
    }

    fn on_state(&mut self, state: EnumValue<ConnectionState>) {
        if let Some(line) = self
            .line
            .as_mut()
            .filter(|_| state.get() != Some(ConnectionState::Playing))
        {
            (line.told, self.wanted) = (None, None);
        }
    }

    fn window(&self) -> Window {
        let scale = if self.text_scale.is_finite() {
            self.text_scale.clamp(0.5, 4.0)
        } else {
            1.0
        };
        Window {
            size: flat(self.base().get_size()).max(glam::Vec2::ONE),
            scale,
        }
    }

    fn send(&self, command: Command) -> bool {
        self.session
            .get()
            .is_some_and(|session| session.bind().send(command))
    }

    pub(super) fn advance(&mut self) {
        self.listen();
        self.tell_window();
        if let Some((session, wanted)) = self.session.get().zip(self.wanted.as_ref())
            && session.bind().read(|world| wanted.text(world).is_empty())
        {
            self.wanted = None;
        }
        let is_wanted = |open: &OpenForm| {
            self.wanted
                .as_ref()
                .is_some_and(|it| it.is_same_form(&open.subject))
        };
        let pointer = self.open.as_ref().and_then(|open| open.form.pointer());
        if self.open.as_ref().is_some_and(|open| !is_wanted(open)) {
            self.take_down();
        }
        let Some(wanted) = self.wanted.clone() else {
            return;
        };
        let (window, is_new) = (self.window(), self.open.is_none());
        if is_new {
            let (session, measures, view) = (
                self.session.clone(),
                Rc::clone(&self.measures),
                self.to_gd(),
            );
            let mut base = self.base_mut();
            let open = with_frame(&session, |ctx| {
                let host = FormHost::new(ctx?, &measures);
                base.show();
                let mut open = OpenForm::new(&wanted, window, view.upcast(), &host);
                pointer.inspect(|point| open.form.point(*point, false, &host));
                Some(open)
            });
            drop(base);
            self.open = open;
        }
        if self
            .work(|open, host| open.update(&wanted, window, host))
            .is_some()
            && is_new
        {
            self.signals().opened().emit(wanted.name());
        }
    }

    fn take_down(&mut self) {
        if let Some(open) = self.open.take() {
            let (name, mut base) = (GString::from(open.subject.name()), self.base_mut());
            base.hide();
            drop((open, base));
            self.signals().closed().emit(&name);
        }
    }

    /// Does something to the open form, and then whatever that asks for. Nodes are changed under
    /// `base_mut`, since that runs scripts.
    pub(super) fn work<T>(
        &mut self,
        work: impl FnOnce(&mut OpenForm, &FormHost) -> T,
    ) -> Option<T> {
        let (mut open, session, measures) = (
            self.open.take()?,
            self.session.clone(),
            Rc::clone(&self.measures),
        );
        let reentrant = self.base_mut();
        let outcome = with_frame(&session, |ctx| {
            Some(work(&mut open, &FormHost::new(ctx?, &measures)))
        });
        drop(reentrant);
        let effects = open.form.take_effects();
        let subject = (!effects.is_empty()).then(|| open.subject.clone());
        self.open = Some(open);
        if let Some(subject) = subject {
            self.carry_out(effects, &subject);
        }
        outcome
    }

    fn carry_out(&mut self, effects: Vec<Effect>, subject: &FormSource) {
        // First, so that a script that hears the answer can open the next form.
        if effects.contains(&Effect::Close) {
            self.wanted.take_if(|wanted| wanted.is_same_form(subject));
        }
        for effect in effects {
            match effect {
                Effect::Fields(fields) => {
                    let mut heard = VarDictionary::new();
                    fields
                        .iter()
                        .for_each(|(name, value)| heard.set(name.as_str(), value.as_str()));
                    subject.answer(fields).map(|command| self.send(command));
                    self.signals().submitted().emit(subject.name(), &heard);
                }
                Effect::Inventory(action) => _ = self.send(Command::Inventory(action)),
                Effect::Sound(name) => self.signals().sound_wanted().emit(&name),
                Effect::Link(link) => self.signals().url_wanted().emit(&link.url, &link.host),
                Effect::Keypad => {
                    let field = self
                        .open
                        .as_ref()
                        .and_then(|open| open.nodes.focused(&open.form)?.control());
                    if let Some(Ok(line)) = field.map(Gd::try_cast::<LineEdit>) {
                        self.signals().keypad_wanted().emit(&line);
                    }
                }
                Effect::Close => self.take_down(),
            }
        }
    }

    fn tell_window(&mut self) {
        let now @ (window, hud_scaling) = (self.window(), self.hud_scale);
        let is_playing = self.session.get().is_some_and(|it| it.bind().is_playing());
        let told = self.line.as_ref().and_then(|line| line.told);
        let is_due =
            told.is_none_or(|(before, at)| before != now && at.elapsed() > TELLING_INTERVAL);
        if !(self.follows_server && is_playing && is_due) {
            return;
        }
        let is_sent = self.send(Command::WindowInfo {
            size: window.size.as_uvec2(),
            gui_scaling: window.scale,
            hud_scaling,
            max_form_size: window.largest_form(),
            touch: false,
        });
        if let Some(line) = self.line.as_mut().filter(|_| is_sent) {
            line.told = Some((now, Instant::now()));
        }
    }
}
