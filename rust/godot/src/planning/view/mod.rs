//! `OverseerView`: when it opens and closes, and what it does each frame.

mod api;
mod input;
mod link;
mod look;
mod preview;
mod saved;
mod scene;
mod suspend;

use godot::classes::control::MouseFilter;
use godot::classes::node::InternalMode;
use godot::classes::notify::ControlNotification;
use godot::classes::{IControl, InputEvent};
use godot::prelude::*;
use overseer_channel::{ChannelClient, Event, ListId, ViewState};
use overseer_translation::{msgid, translate};
use overseer_view::Pointer;

use self::api::dictionaries;
pub use self::api::{OverseerView, ProjectionType};
use self::input::InputState;
use self::preview::EditorPreview;
use self::scene::{PeopleView, Scene, ViewSnapshot};
use self::suspend::{OrdinaryNodes, SuspendedPlay};
use crate::luanti::session::with_frame;
use crate::node_ref::NodeRef;
use crate::render::entities::PLAN_FONT_SIZE;
use crate::{actions, editor};

const NO_MODPACK: &str = msgid!("This server has no Overseer modpack. Ask its host to install it.");

#[godot_api]
impl IControl for OverseerView {
    fn on_notification(&mut self, what: ControlNotification) {
        if editor::is_running() {
            return self.notify_preview(what);
        }
        match what {
            ControlNotification::READY => {
                actions::add_missing(|name| name.starts_with("overseer_"));
                let mut base = self.base_mut();
                base.hide();
                base.set_mouse_filter(MouseFilter::STOP);
                base.set_process(true);
                drop(base);
                self.signals()
                    .gui_input()
                    .connect_self(Self::handle_pointer);
            }
            ControlNotification::PROCESS => self.advance_on_budget(),
            ControlNotification::MOUSE_EXIT_SELF => {
                let pointer = &mut self.input_state.navigation.pointer;
                pointer.take_if(|pointer| !matches!(pointer, Pointer::Ray(_)));
            }
            ControlNotification::EXIT_TREE => {
                self.link().with_client(ChannelClient::leave);
                self.link().flush();
                while self
                    .link()
                    .with_client(ChannelClient::poll_event)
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
        if self.crops && !self.active_camera().is_relief() {
            warnings.push("Crops has no effect on the top view.");
        }
        warnings.extend(
            self.editor_preview
                .iter()
                .filter_map(EditorPreview::problem),
        );
        warnings
    }

    fn input(&mut self, event: Gd<InputEvent>) {
        self.handle_level_buttons(&event);
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        self.handle_buttons(&event);
    }
}

impl OverseerView {
    /// The scripts that hear the view's signals count as its work.
    fn advance_on_budget(&mut self) {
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
        self.drop_unwanted_sheets();
        let lists = self.watched_lists();
        self.link()
            .with_client(|client| client.offer_tiles(self.use_tiles));
        let span = self.active_camera().camera.and(self.span);
        self.link().change(|view| {
            view.move_camera(|camera| {
                camera.set_aspect(size.x / size.y);
                camera.set_span(span);
            });
            view.fortress_mut().watch(&lists);
            view.fortress_mut().pause_on_danger(self.pauses_on_danger);
            view.fortress_mut()
                .search_tables(&self.table_search.to_string());
        });
        self.stop_following_if_moved();
        self.navigate(|navigation| navigation.avoid_panels());
        self.keep_following(seconds);
        self.apply_held_input(seconds);
        self.continue_drag();
        let mut has_events = self.apply_way_in();
        self.link().flush();
        while let Some(event) = self.link().poll_event() {
            self.handle(event);
            has_events = true;
        }
        let set_own_tools = |view: &mut ViewState| view.editor_mut().set_own_tools(&self.own_tools);
        if self.link().change(set_own_tools) == Some(true) {
            self.signals().tools_changed().emit();
            has_events = true;
        }
        if self.link().take_lacks_modpack() {
            self.signals().modpack_missing().emit();
            self.signals().blocked().emit(&translate(NO_MODPACK));
        }
        // A new connection has a new client, which knows nothing of the old view.
        if self.link().with_client(|client| client.channel().is_some()) != Some(true) {
            self.close("disconnected");
        }
        if self.draw_scene() | self.stretch_draft() | has_events {
            self.signals().changed().emit();
        }
    }

    /// Returns whether the pointer has changed the size of an unfinished draft.
    fn stretch_draft(&mut self) -> bool {
        let is_unfinished = self
            .link()
            .read(|view| view.editor().draft().is_some_and(|d| !d.is_complete()));
        let corner = self.pointed_cell().filter(|_| is_unfinished);
        std::mem::replace(&mut self.loose_corner, corner) != corner
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Granted => self.open(),
            Event::Opened => {
                self.signals().tools_changed().emit();
                self.signals().pages_changed().emit();
            }
            Event::Closed(reason) => self.close(self.link().explain(reason)),
            Event::CapabilitiesChanged => self.signals().tools_changed().emit(),
            Event::ListChanged(ListId::Plans) => self.announce_plans(),
            Event::Reply(reply) => self.signals().replied().emit(reply.ok, &reply.reason),
            Event::ListChanged(ListId::Workers) => self.signals().workers_changed().emit(),
            Event::ListChanged(ListId::Table(id)) => self.signals().table_changed().emit(&id),
            Event::ListChanged(ListId::Members) => self.signals().members_changed().emit(),
            Event::ListChanged(ListId::Sheets) => self.signals().sheets_changed().emit(),
            Event::ListChanged(ListId::Clock) => self.signals().clock_changed().emit(),
            Event::PagesChanged => self.signals().pages_changed().emit(),
            Event::MaterialsChanged => self.signals().stock_changed().emit(),
            Event::DryRun => self.signals().dry_run_answered().emit(),
            Event::Stale => {}
        }
    }

    fn announce_plans(&mut self) {
        let finished = self
            .link()
            .change(|view| view.fortress_mut().take_finished());
        self.signals().plans_changed().emit();
        let player = self.link().player_name();
        for plan in finished.unwrap_or_default() {
            (self.signals().plan_finished()).emit(&dictionaries::plan(&plan, &[], &player));
        }
    }

    fn watched_lists(&self) -> Vec<ListId> {
        let mut lists = vec![ListId::Plans, ListId::Clock];
        let wants_workers = self.watch_workers || self.following.is_some();
        lists.extend(wants_workers.then_some(ListId::Workers));
        lists.extend(self.watch_members.then_some(ListId::Members));
        if !self.watched_table.is_empty() {
            lists.push(ListId::Table(self.watched_table.to_string()));
        }
        lists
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
            SuspendedPlay::begin(nodes, NodeRef::new(Some(scene.root.clone())))
        };
        (self.scene, self.suspended) = (Some(scene), Some(suspended));
        (self.input_state, self.highlight) = (InputState::default(), None);
        self.following = None;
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

    /// Returns whether another layer is drawn now.
    fn draw_scene(&mut self) -> bool {
        let (pointer, highlight) = (self.pointed_cell(), self.highlight);
        let active_camera = self.active_camera();
        if let Some(scene) = &mut self.scene {
            scene.configure(&active_camera, &self.look);
        }
        let crop_box = self.crop_box();
        let Some(snapshot) = self
            .link()
            .read(|view| Some(ViewSnapshot::of(view, pointer, highlight, crop_box)))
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
        let crop_box = if changed { self.crop_box() } else { crop_box };
        if let Some(scene) = &mut self.scene {
            scene.crop(crop_box);
        }
        self.draw_people(active_camera.is_relief());
        changed
    }

    fn draw_people(&mut self, is_relief: bool) {
        let crew = (self.link()).read(|view| view.tiles().map(|tiles| tiles.members().clone()));
        let (entities, label_areas) = (self.entities.get(), self.label_areas.clone());
        let view = PeopleView {
            crew: &crew.unwrap_or_default(),
            is_relief,
            font_size: (entities.as_ref()).map_or(PLAN_FONT_SIZE, |it| it.bind().name_size()),
            label_areas: &label_areas,
        };
        let (session, mut scene) = (self.session.clone(), self.scene.take());
        let reentrant = self.base_mut();
        let drawn = with_frame(&session, |ctx| {
            Some(scene.as_mut()?.people.draw(&view, ctx?))
        });
        drop(reentrant);
        self.scene = scene;
        if let Some((mut entities, drawn)) = self.entities.get().zip(drawn) {
            entities.bind_mut().allow_for(drawn);
        }
    }
}
