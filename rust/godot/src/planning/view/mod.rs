//! `OverseerView`: when it opens and closes, and what it does each frame.

mod active_camera;
mod api;
mod blueprints;
mod cameras;
mod controls;
mod cut_faces;
mod dictionaries;
mod drafting;
mod game;
mod ghost_renderer;
mod input;
mod levels;
mod light;
mod look;
mod managing;
mod minimap;
mod overlay_planes;
mod overlays;
mod people;
mod preview;
mod saved;
mod scene;
mod suspend;

use std::rc::Rc;

use godot::classes::control::MouseFilter;
use godot::classes::node::InternalMode;
use godot::classes::notify::ControlNotification;
use godot::classes::{IControl, InputEvent};
use godot::prelude::*;
use overseer_channel::{Camera, ChannelClient, CloseReason, Event, ViewState};
use overseer_world::World;

pub use self::api::OverseerView;
use self::cameras::Pointer;
use self::controls::InputState;
use self::preview::EditorPreview;
use self::scene::{Scene, ViewSnapshot};
use self::suspend::{OrdinaryNodes, SuspendedPlay};
use crate::actions;
use crate::editor;
use crate::luanti::session::with_frame;
use crate::node_ref::NodeRef;

#[godot_api]
impl IControl for OverseerView {
    fn on_notification(&mut self, what: ControlNotification) {
        if editor::is_running() {
            return self.notify_preview(what);
        }
        match what {
            ControlNotification::READY => {
                actions::offer(|name| name.starts_with("overseer_"));
                let mut base = self.base_mut();
                base.hide();
                base.set_mouse_filter(MouseFilter::STOP);
                base.set_process(true);
                drop(base);
                self.signals()
                    .gui_input()
                    .connect_self(Self::handle_pointer);
            }
            ControlNotification::PROCESS => self.advance_on_meter(),
            ControlNotification::MOUSE_EXIT_SELF => {
                let pointer = &mut self.input_state.pointer;
                pointer.take_if(|pointer| !matches!(pointer, Pointer::Ray(_)));
            }
            ControlNotification::EXIT_TREE => {
                self.with_planner(ChannelClient::leave);
                self.tend_channel();
                while self
                    .with_planner(ChannelClient::poll_event)
                    .flatten()
                    .is_some()
                {}
                self.close("left");
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let mut warnings = editor::needs([("Session", self.session.is_set())]);
        if self.crops && !self.viewing().is_relief() {
            warnings.push("Crops has no effect on the top view.");
        }
        warnings.extend(
            self.editor_preview
                .iter()
                .filter_map(EditorPreview::problem),
        );
        warnings
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        self.handle_buttons(&event);
    }
}

impl OverseerView {
    /// The scripts that hear the view's signals count as its work.
    fn advance_on_meter(&mut self) {
        let scope = self
            .session
            .get()
            .map(|session| session.bind().budget.begin());
        self.advance();
        if let Some((mut session, scope)) = self.session.get().zip(scope) {
            session.bind_mut().budget.end(scope);
        }
    }

    fn advance(&mut self) {
        let seconds = self.base().get_process_delta_time() as f32;
        let size = self.base().get_size();
        let (watch_workers, watch_members) = (self.watch_workers, self.watch_members);
        self.with_planner(|client| client.offer_tiles(self.use_tiles));
        let span = self.viewing().camera.and(self.span);
        self.change_view(|view| {
            view.move_camera(|camera| {
                camera.set_aspect(size.x / size.y);
                camera.set_span(span);
            });
            view.desk_mut().watch_workers(watch_workers);
            view.desk_mut().watch_members(watch_members);
        });
        self.avoid_panels();
        self.steer(seconds);
        self.tend_channel();
        let mut has_news = false;
        while let Some(event) = self.with_planner(ChannelClient::poll_event).flatten() {
            self.handle(event);
            has_news = true;
        }
        let own = |client: &mut ChannelClient| {
            Some(client.view_mut()?.desk_mut().set_own_tools(&self.own_tools))
        };
        if self.with_planner(own) == Some(Some(true)) {
            self.signals().tools_changed().emit();
            has_news = true;
        }
        // A new connection has a new planner, which knows nothing of the old view.
        if self.with_planner(|client| client.channel().is_some()) != Some(true) {
            self.close("disconnected");
        }
        if self.draw_scene() | self.stretch_draft() | has_news {
            self.signals().changed().emit();
        }
    }

    /// Returns whether the pointer has changed the size of an unfinished draft.
    fn stretch_draft(&mut self) -> bool {
        let is_unfinished =
            self.read_view(|view| view.desk().draft().is_some_and(|d| d.second.is_none()));
        let corner = self.pointed_cell().filter(|_| is_unfinished);
        std::mem::replace(&mut self.loose_corner, corner) != corner
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Granted => self.open(),
            Event::Opened => {
                self.change_view(|view| view.desk_mut().watch_plans(true));
                self.signals().tools_changed().emit();
                self.signals().pages_changed().emit();
            }
            Event::Closed(reason) => self.close(self.explain(reason)),
            Event::CapabilitiesChanged => self.signals().tools_changed().emit(),
            Event::PlansChanged => self.announce_plans(),
            Event::Reply(reply) => self.signals().replied().emit(reply.ok, &reply.reason),
            Event::WorkersChanged => self.signals().workers_changed().emit(),
            Event::MembersChanged => self.signals().members_changed().emit(),
            Event::PagesChanged => self.signals().pages_changed().emit(),
            Event::MaterialsChanged => self.signals().stock_changed().emit(),
            Event::Stale => {}
        }
    }

    fn explain(&self, reason: CloseReason) -> &'static str {
        let session = self.session.get();
        let session = session.as_ref().map(Gd::bind);
        let connection = session.as_ref().and_then(|s| s.connection.as_ref());
        match (connection.filter(|connection| connection.is_up()), reason) {
            (None, _) => "disconnected",
            (Some(connection), _) if connection.channel.refused => "no_channels",
            (_, CloseReason::Left) => "left",
            (_, CloseReason::GrantRemoved) => "grant_removed",
            (_, CloseReason::Bye) => "bye",
            (_, CloseReason::TimedOut) => "timed_out",
        }
    }

    fn open(&mut self) {
        self.close("disconnected");
        let Some(assets) = with_frame(&self.session, |ctx| Some(ctx?.assets.clone())) else {
            return;
        };
        let scene = Scene::new(&assets);
        let picture = scene.screen.picture.clone();
        self.base_mut()
            .add_child_ex(&picture)
            .internal(InternalMode::FRONT)
            .done();
        let nodes = OrdinaryNodes {
            camera: self.ordinary_camera.clone(),
            interface: self.ordinary_interface.clone(),
            entities: self.entities.clone(),
            particles: self.particles.clone(),
        };
        let suspended = {
            // Hiding the interface runs its scripts, which may call this view.
            let _reentrant = self.base_mut();
            SuspendedPlay::begin(nodes, NodeRef::new(Some(scene.stage.clone())))
        };
        (self.scene, self.suspended) = (Some(scene), Some(suspended));
        (self.input_state, self.highlight) = (InputState::default(), None);
        self.base_mut().show();
        self.signals().opened().emit();
    }

    fn close(&mut self, reason: &str) {
        let (Some(suspended), scene) = (self.suspended.take(), self.scene.take()) else {
            return;
        };
        let mut base = self.base_mut();
        suspended.restore();
        scene
            .into_iter()
            .for_each(|scene| scene.screen.picture.free());
        base.hide();
        drop(base);
        self.signals().closed().emit(reason);
    }

    fn tend_channel(&mut self) {
        if let Some(mut session) = self.session.get()
            && let Some(connection) = &mut session.bind_mut().connection
        {
            connection.tend_channel();
        }
    }

    /// Returns whether another layer is drawn now.
    fn draw_scene(&mut self) -> bool {
        let (pointer, highlight) = (self.pointed_cell(), self.highlight);
        let active_camera = self.viewing();
        if let Some(scene) = &mut self.scene {
            scene.frame(&active_camera, &self.look);
        }
        let crop_box = self.plinth();
        let Some(snapshot) =
            self.read_view(|view| Some(ViewSnapshot::of(view, pointer, highlight, crop_box)))
        else {
            return false;
        };
        let sun = self.ordinary_sun.get();
        let (session, mut scene) = (self.session.clone(), self.scene.take());
        let reentrant = self.base_mut();
        let changed = with_frame(&session, |ctx| {
            ctx.zip(scene.as_mut())
                .is_some_and(|(ctx, scene)| scene.draw(&snapshot, &active_camera, sun, ctx))
        });
        drop(reentrant);
        self.scene = scene;
        // The layer that has just come may have another rectangle.
        let crop_box = if changed { self.plinth() } else { crop_box };
        if let Some(scene) = &mut self.scene {
            scene.stand_on(crop_box);
        }
        changed
    }

    fn world(&self) -> Option<Rc<World>> {
        let session = self.session.get()?;
        Some(Rc::clone(&session.bind().connection.as_ref()?.world))
    }

    /// The closure must not emit signals: their handlers could not reach the session.
    fn with_planner<T>(&self, act: impl FnOnce(&mut ChannelClient) -> T) -> Option<T> {
        let mut session = self.session.get()?;
        let mut session = session.bind_mut();
        Some(act(&mut session.connection.as_mut()?.channel.client))
    }

    /// `None` before the server's hello.
    fn change_view<T>(&mut self, change: impl FnOnce(&mut ViewState) -> T) -> Option<T> {
        self.with_planner(|client| client.view_mut().map(change))?
    }

    /// The default before the server's hello.
    fn read_view<T: Default>(&self, read: impl FnOnce(&ViewState) -> T) -> T {
        self.with_planner(|client| client.view().map(read))
            .flatten()
            .unwrap_or_default()
    }

    fn move_camera(&mut self, movement: impl FnOnce(&mut Camera)) {
        let level = self.get_level();
        self.change_view(|view| view.move_camera(movement));
        if level != self.get_level() {
            self.signals().changed().emit();
        }
    }
}
