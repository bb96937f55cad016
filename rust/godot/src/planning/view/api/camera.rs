//! `OverseerView`'s methods for its camera, other cameras, pointers and the minimap.

use glam::Vec3;
use godot::prelude::*;
use overseer_channel::{Camera, Observation, Pos, TileStore};
use overseer_view::{CropBox, Navigation, Pointer, Ray, Screen, focus_of};

use super::{OverseerView, ProjectionType, dictionaries};
use crate::axes;
use crate::frame::canvas::{flat, vector2};
use crate::luanti::session::with_frame;
use crate::planning::view::scene::ActiveCamera;

#[godot_api(secondary)]
impl OverseerView {
    /// The shown level.
    #[func]
    pub(crate) fn get_level(&self) -> i32 {
        self.link().read(|view| view.camera().level())
    }

    /// The levels that would show at once if stepped to, lowest first.
    #[func]
    fn get_kept_levels(&self) -> PackedInt32Array {
        let mut levels: PackedInt32Array = self
            .link()
            .read(|view| view.kept().iter().map(|kept| kept.level()).collect());
        levels.sort();
        levels
    }

    /// Goes up, or down when `levels` is negative, but not out of the claim.
    #[func]
    pub(crate) fn step_level(&mut self, levels: i32) {
        self.move_camera(|camera| camera.step_level(levels));
    }

    /// Zooms in, or out when `steps` is negative. With a [member camera], only asks it to.
    #[func]
    pub(crate) fn zoom(&mut self, steps: f32) {
        match self.active_camera().camera {
            Some(_) => self.signals().zoom_wanted().emit(steps),
            None => self.move_camera(|camera| camera.zoom(steps)),
        }
    }

    /// Centres on a cell and goes to its level.
    #[func]
    fn jump_to(&mut self, cell: Vector3i) {
        self.jump(|camera| camera.jump_to(Pos::new(cell.x, cell.y, cell.z)));
    }

    /// Goes to a cell, highlights it and puts the cursor on it.
    #[func]
    pub(crate) fn locate(&mut self, cell: Vector3i) {
        self.jump_to(cell);
        self.navigate(|navigation| navigation.centre_cursor_on(cell.x, cell.z));
        self.highlight = Some(Pos::new(cell.x, cell.y, cell.z));
    }

    /// Centres on the player's body and goes to its level.
    #[func]
    pub(crate) fn recentre(&mut self) {
        self.jump(Camera::recentre);
    }

    /// The place that is looked at, and the level as its y.
    #[func]
    pub(crate) fn get_focus(&self) -> Vector3 {
        axes::unchanged(self.focus())
    }

    /// Looks at the nearest place and level in the claim.
    #[func]
    pub(crate) fn set_focus(&mut self, focus: Vector3) {
        if !focus.is_finite() {
            return godot_warn!("The focus must be finite, not {focus}.");
        }
        self.move_camera(|camera| {
            camera.set_centre(focus.x, focus.z);
            camera.set_level(Pos::node_at(focus.y));
        });
    }

    /// How many nodes across [member camera] shows, so that the server is asked for that much. A
    /// layer is at most 63, or 256 on the tiled channel.
    #[func]
    pub(crate) fn set_span(&mut self, nodes: f32) {
        if !(nodes.is_finite() && nodes > 0.0) {
            return godot_warn!("The span must be a positive number, not {nodes}.");
        }
        self.span = Some(nodes);
    }

    /// The pixel of this control at which a click picks a cell: its middle, unless a wall hides that.
    #[func]
    fn get_cell_position(&self, x: i32, z: i32) -> Vector2 {
        let (screen, drawn) = (self.screen(), self.drawn_level());
        (self.link()).read(|view| {
            screen
                .pixel_of_cell(view, drawn.as_ref(), x, z)
                .map_or(Vector2::INF, vector2)
        })
    }

    /// The pixel of this control that shows a point, or [constant Vector2.INF] behind the camera.
    #[func]
    fn get_point_position(&self, point: Vector3) -> Vector2 {
        let (screen, point) = (self.screen(), Vec3::from_array(point.to_array()));
        (self.link()).read(|view| {
            screen
                .projection(view.camera())
                .pixel_of(point)
                .map_or(Vector2::INF, vector2)
        })
    }

    /// Whether a point is over the drawn part of the map. See [member crops].
    #[func]
    pub(crate) fn is_point_drawn(&self, point: Vector3) -> bool {
        let [x, z] = [point.x, point.z].map(Pos::node_at);
        let cells = self.crop_box().map(|crop_box| crop_box.cells());
        (cells.or(self.drawn_level().as_ref().map(Observation::rect)))
            .is_some_and(|cells| cells.contains(x, z))
    }

    /// The cell of the shown level that the pointer or the cursor is on, or null.
    #[func]
    fn get_pointed_cell(&self) -> Variant {
        (self.pointed_cell()).map_or_else(Variant::nil, |pos| dictionaries::cell(pos).to_variant())
    }

    /// Makes a ray, in Godot's coordinates, the pointer. Returns [method get_pointed_cell].
    #[func]
    pub(crate) fn point_along(&mut self, origin: Vector3, direction: Vector3) -> Variant {
        let [origin, direction] = [origin, direction].map(axes::from_godot);
        self.input_state.navigation.pointer = Some(Pointer::Ray(Ray { origin, direction }));
        self.get_pointed_cell()
    }

    /// Takes the pointer off the map.
    #[func]
    pub(crate) fn point_at_nothing(&mut self) {
        self.input_state.navigation.pointer = None;
    }

    /// Picks the pointed cell, if there is one, as pressing `overseer_pick` does.
    #[func]
    pub(crate) fn press(&mut self) {
        self.begin_drag();
    }

    /// Ends a [method press]. If that began a shape and the pointer has moved, it completes it. If it has
    /// not moved, a room's tool marks the room that it is in.
    #[func]
    pub(crate) fn release(&mut self) {
        self.end_drag();
    }

    /// Pictures of the known ground, at a pixel a node; empty until there are any, and unless
    /// [method is_tiled]. They are kept up to date while this is called now and then.
    ///
    /// `top` shows the level from above with north at the top, and `side` a cut through the focus from
    /// the south. `low` and `high` are their corner cells. `window` is the size of what the camera shows.
    #[func]
    fn get_chart(&mut self) -> VarDictionary {
        let [x, y, z] = self.focus().to_array().map(Pos::node_at);
        let seen = self
            .link()
            .read(|view| Some((view.tiles()?.clone(), view.claim(), view.camera().window())));
        let (Some((store, claim, window)), Some(scene)) = (seen, &mut self.scene) else {
            return VarDictionary::new();
        };
        with_frame(&self.session, |ctx| {
            ctx.map(|ctx| scene.minimap.update(store, claim, Pos::new(x, y, z), ctx))
        });
        let Some((bounds, [top, side])) = &scene.minimap.drawn else {
            return VarDictionary::new();
        };
        vdict! {
            "top" => &top.to_variant(),
            "side" => &side.to_variant(),
            "low" => dictionaries::cell(bounds.min),
            "high" => dictionaries::cell(bounds.max),
            "window" => Vector2::from_tuple(window),
        }
    }

    /// The cell of each of the fortress's workers, on any level. Empty unless [method is_tiled].
    #[func]
    fn get_crew(&self) -> Array<Vector3i> {
        self.link().read(|view| {
            view.tiles()
                .into_iter()
                .flat_map(TileStore::crew)
                .copied()
                .map(dictionaries::cell)
                .collect()
        })
    }
}

impl OverseerView {
    pub(crate) fn active_camera(&self) -> ActiveCamera {
        ActiveCamera {
            is_cavalier: self.projection.get() == Some(ProjectionType::Cavalier),
            camera: self.camera.get().filter(|camera| camera.is_inside_tree()),
            draws_map: self.draws_map,
        }
    }

    pub(crate) fn move_camera(&mut self, movement: impl FnOnce(&mut Camera)) {
        let level = self.get_level();
        self.link().change(|view| view.move_camera(movement));
        if level != self.get_level() {
            self.signals().changed().emit();
        }
    }

    /// Does nothing before the server's hello.
    pub(crate) fn navigate(&mut self, act: impl FnOnce(&mut Navigation)) {
        let (screen, drawn, link) = (self.screen(), self.drawn_level(), self.link());
        let state = &mut self.input_state.navigation;
        link.change(|view| {
            act(&mut Navigation {
                state,
                view,
                screen,
                drawn: drawn.as_ref(),
            })
        });
    }

    pub(crate) fn crop_box(&self) -> Option<CropBox> {
        let (screen, drawn) = (self.screen(), self.drawn_level());
        self.link()
            .read(|view| screen.crop_box(view, drawn.as_ref()))
    }

    pub(crate) fn pointed_cell(&self) -> Option<Pos> {
        let pointer = self.input_state.navigation.pointer?;
        let (screen, drawn) = (self.screen(), self.drawn_level());
        self.link()
            .read(|view| screen.cell_at(view, drawn.as_ref(), pointer))
    }

    /// Moves the camera to somewhere new, which then shows clear of the panels.
    fn jump(&mut self, movement: impl FnOnce(&mut Camera)) {
        self.move_camera(movement);
        self.navigate(|navigation| navigation.settle_after_jump());
    }

    fn focus(&self) -> Vec3 {
        self.link().read(|view| focus_of(view.camera()))
    }

    fn screen(&self) -> Screen {
        let own = self.base().get_global_rect();
        let clear = self
            .clear_area
            .get()
            .map_or(own, |area| area.get_global_rect());
        let size = flat(self.base().get_size());
        Screen {
            camera: self.active_camera().kind(size),
            size,
            clear_area: [clear.position, clear.end()].map(|corner| flat(corner - own.position)),
            draws_map: self.draws_map,
            crops: self.crops,
        }
    }

    /// The layer that is drawn, unless the level has changed since.
    fn drawn_level(&self) -> Option<Observation> {
        let drawn = self.scene.as_ref()?.drawn();
        drawn
            .filter(|layer| layer.level() == self.get_level())
            .cloned()
    }
}
