//! `OverseerView` as scripts and the editor see it. Its methods are thin calls, in a file for each subject.

mod blueprints;
mod camera;
mod clock;
pub(super) mod dictionaries;
mod dry_run;
mod following;
mod lists;
mod nodes;
mod orders;
mod overlays;
mod people;
mod plans;
mod sheets;
mod viewpoint;
mod ways;

use godot::classes::{Camera3D, Control, DirectionalLight3D, MeshInstance3D, SubViewport};
use godot::prelude::*;
use overseer_channel::{Blocked, ChannelClient, Pos, Tool, ViewState};
use overseer_translation::tr;
use overseer_view::WorkerFollowing;

use super::input::InputState;
use super::link::ChannelLink;
use super::look::OverseerLook;
use super::preview::EditorPreview;
use super::saved::SavedObservation;
use super::scene::Scene;
use super::suspend::SuspendedPlay;
use crate::luanti::session::GoannaSession;
use crate::node_ref::NodeRef;
use crate::render::entities::EntityRenderer;
use crate::render::particles::LuantiParticleRenderer;
use crate::script_enum::{EnumValue, ScriptEnum};

#[derive(Clone, Copy, PartialEq)]
pub enum ProjectionType {
    Top,
    Cavalier,
}

impl ScriptEnum for ProjectionType {
    type Class = OverseerView;
    const NAME: &str = "ProjectionType";
    const VALUES: &[(Self, i64, &str)] = &[
        (Self::Top, 0, "PROJECTION_TOP"),
        (Self::Cavalier, 1, "PROJECTION_CAVALIER"),
    ];
}

/// The planning view: a cutaway of what the player's people have seen, in a world of its own.
///
/// It is hidden until the server of its [GoannaSession] grants an overseer channel, usually in
/// answer to `/overseer`. Its children show with it, so put the planning interface there. Cells
/// are in the server's coordinates. Use one view for each session.
///
/// ```gdscript
/// var view: OverseerView = $View
/// view.session.send_chat("/overseer")
/// while not view.is_live():
///     await view.changed
/// view.select_tool("dig")
/// view.pick(4, 4)
/// view.pick(6, 4)
/// view.submit()
/// await view.replied
/// print("The plan's id is ", view.get_last_plan_id())
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Control)]
pub struct OverseerView {
    /// The session to plan through.
    #[export]
    pub(crate) session: NodeRef<GoannaSession>,
    /// Its colours, haze and light. With none, they are those of a new [OverseerLook].
    #[export]
    pub(super) look: Option<Gd<OverseerLook>>,
    /// Its actors move into the view while that is open.
    #[export]
    pub(super) entities: NodeRef<EntityRenderer>,
    /// Its particles show in the view while that is open, in cells that someone sees now.
    #[export]
    pub(super) particles: NodeRef<LuantiParticleRenderer>,
    /// It draws nothing while the view is open.
    #[export]
    pub(super) ordinary_camera: NodeRef<Camera3D>,
    /// A [CanvasLayer] or [Control] that is hidden while the view is open.
    #[export]
    pub(super) ordinary_interface: NodeRef<Node>,
    /// The view's own sun follows it, and the view's exposure and grading those of its world.
    #[export]
    pub(super) ordinary_sun: NodeRef<DirectionalLight3D>,
    /// The part of the view that no panel covers. The cursor stays in it, and [method locate]
    /// centres on it.
    #[export]
    pub(super) clear_area: NodeRef<Control>,
    /// Whether to ask the server for its list of workers once a second. See [method get_workers].
    #[export]
    pub(super) watch_workers: bool,
    /// Whether to ask the server for its list of members now and then. See [method get_members].
    #[export]
    pub(super) watch_members: bool,
    /// The id of a table to ask the server for every two seconds, or nothing. See [method get_tables].
    #[export]
    pub(super) watched_table: GString,
    /// Words that the rows of the [member watched_table] must have.
    #[export]
    pub(super) table_search: GString,
    /// Whether a new danger pauses the fortress, where [method set_speed] can.
    #[export]
    pub(super) pauses_on_danger: bool,
    /// Whether an order asks the server for steps and a corridor to it, when workers could not
    /// otherwise get there. Only tools with `way_in` can.
    #[export]
    #[init(val = true)]
    pub(super) way_in: bool,
    /// Whether to offer the server the tiled channel when the view next opens. Without it, or with a
    /// server that lacks it, the view is at most 63 by 63 and has no minimap.
    #[export]
    #[init(val = true)]
    pub(super) use_tiles: bool,
    /// How the view's own camera looks at the map, unless [member camera] is set.
    #[export]
    #[init(val = ProjectionType::Top.into())]
    pub(super) projection: EnumValue<ProjectionType>,
    /// When set, the view draws and picks with this camera's pose and projection, in Godot's
    /// coordinates over the map. It should follow [method get_focus], act on the pan actions and on
    /// [signal zoom_wanted], and move before the view is processed in each frame.
    #[export]
    pub(crate) camera: NodeRef<Camera3D>,
    /// When off, this control shows only its children, and takes no clicks. Another viewport can
    /// then draw the world of [method get_world_viewport], in which the cutaway is a closed block.
    #[export]
    #[init(val = true)]
    pub(super) draws_map: bool,
    /// Whether that block is cut down to the square of [method set_span] about the focus. It has no
    /// effect on the top view.
    #[export]
    pub(crate) crops: bool,
    /// Whether the editor draws [member preview] here.
    #[export_group(name = "Preview")]
    #[export]
    #[init(val = true)]
    pub(super) shows_preview: bool,
    /// What the editor draws. With none, it is the addon's sample. See [method capture].
    #[export]
    pub(super) preview: Option<Gd<SavedObservation>>,
    /// The overlays that the editor draws.
    #[export(flags = (Rooms = 1, Miasma = 2, Traffic = 4, Reach = 8))]
    #[init(val = 7)]
    pub(super) preview_overlays: u32,
    /// The light in the editor, from night to noon.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 1.0)]
    pub(super) preview_daylight: f32,
    /// Present in the editor while there is something to show.
    pub(super) editor_preview: Option<EditorPreview>,
    pub(super) own_tools: Vec<Tool>,
    /// How many nodes across [member camera] shows.
    pub(super) span: Option<f32>,
    /// Both are present while the view is open, but the scene is away while it is being drawn.
    pub(super) suspended: Option<SuspendedPlay>,
    pub(super) scene: Option<Scene>,
    pub(super) input_state: InputState,
    pub(super) following: Option<WorkerFollowing>,
    /// The cell that was last inspected or located.
    pub(super) highlight: Option<Pos>,
    /// The cell that an unfinished draft reached to in the last frame.
    pub(super) loose_corner: Option<Pos>,
    /// The pixels that workers' names keep clear of.
    pub(super) label_areas: Vec<Rect2>,
    base: Base<Control>,
}

#[godot_api]
impl OverseerView {
    /// From straight above, with doors and plants lying flat.
    #[cfg(false)]
    #[constant]
    const PROJECTION_TOP: i32 = 0;
    /// From the south, with a node as long in the picture along every axis.
    #[cfg(false)]
    #[constant]
    const PROJECTION_CAVALIER: i32 = 1;

    /// The player, or [method zoom], wants [member camera] nearer, or farther when negative.
    #[signal]
    pub(super) fn zoom_wanted(steps: f32);
    /// The server granted a channel, and the view shows. It is empty until [method is_ready].
    #[signal]
    pub(super) fn opened();
    /// The view closed: `left`, `grant_removed`, `bye`, `timed_out`, `disconnected`, or
    /// `no_channels` when the server has mod channels switched off.
    #[signal]
    pub(super) fn closed(reason: GString);
    /// The level, the drawn layer, an overlay's toggle, the tool, its options or the draft has changed.
    #[signal]
    pub(super) fn changed();
    /// [method get_tools], [method has_feature], [method get_fortress_name],
    /// [method get_rights], [method get_mod_overlays] or [method get_tables] has changed.
    #[signal]
    pub(super) fn tools_changed();
    /// [method get_plans] has changed.
    #[signal]
    pub(super) fn plans_changed();
    /// Workers have finished a plan, which is described as in [method get_plans].
    #[signal]
    pub(super) fn plan_finished(plan: VarDictionary);
    /// [method get_workers] has changed.
    #[signal]
    pub(super) fn workers_changed();
    /// [method get_members] has changed.
    #[signal]
    pub(super) fn members_changed();
    /// [method get_table_rows] has changed for this table.
    #[signal]
    pub(super) fn table_changed(id: GString);
    /// [method get_sheets] has changed.
    #[signal]
    pub(super) fn sheets_changed();
    /// [method open_sheet] has asked for a sheet.
    #[signal]
    pub(super) fn sheet_opened();
    /// [method get_clock] has changed.
    #[signal]
    pub(super) fn clock_changed();
    /// [method get_pages], and perhaps [method get_alarm], has changed.
    #[signal]
    pub(super) fn pages_changed();
    /// The server's materials or their counts have changed. See [method get_stock].
    #[signal]
    pub(super) fn stock_changed();
    /// A cell was picked with the Inspect tool. See [method inspect].
    #[signal]
    pub(super) fn inspected(cell: Vector3i);
    /// A cell was picked with one of the tools of [method set_own_tools].
    #[signal]
    pub(super) fn tool_used(tool: GString, cell: Vector3i);
    /// The server answered an order or another request.
    #[signal]
    pub(super) fn replied(ok: bool, reason: GString);
    /// [method get_dry_run] has an answer, or a newer one.
    #[signal]
    pub(super) fn dry_run_answered();
    /// The server answered `/overseer` as a command that it does not know. [signal blocked] follows.
    #[signal]
    pub(super) fn modpack_missing();
    /// A method returned false and sent nothing, or the view cannot open, for a reason that a player can read.
    #[signal]
    pub(super) fn blocked(reason: GString);

    /// Whether the view shows.
    #[func]
    pub(super) fn is_open(&self) -> bool {
        self.suspended.is_some()
    }

    /// Whether the server has said hello, so that there are a camera and tools.
    #[func]
    pub(crate) fn is_ready(&self) -> bool {
        self.is_open() && self.link().read(|_| true)
    }

    /// Whether terrain for the current level is drawn. It may be a kept copy: see [method is_live].
    #[func]
    fn has_layer(&self) -> bool {
        let drawn = self.scene.as_ref().and_then(Scene::drawn);
        drawn.is_some() && self.link().read(|view| view.shown().is_some())
    }

    /// Whether what is drawn is the server's latest word, not a kept copy.
    #[func]
    fn is_live(&self) -> bool {
        let drawn = self.scene.as_ref().and_then(Scene::drawn);
        self.link().read(|view| {
            [drawn, view.shown()]
                .iter()
                .all(|layer| layer.is_some_and(|layer| view.is_current(layer)))
        })
    }

    /// Whether the server has stopped confirming the view. What is drawn is then only remembered.
    #[func]
    fn is_stale(&self) -> bool {
        self.link().read(ViewState::is_stale)
    }

    /// Whether the server has taken up [member use_tiles].
    #[func]
    pub(super) fn is_tiled(&self) -> bool {
        self.link().read(|view| view.tiles().is_some())
    }

    /// How many bytes of messages the server has sent to this session's views.
    #[func]
    fn get_received_bytes(&self) -> i64 {
        self.link()
            .with_client(|client| client.stats().bytes as i64)
            .unwrap_or_default()
    }

    /// Whether meshes are still being built, for this level or a kept one.
    #[func]
    fn is_building(&self) -> bool {
        self.scene
            .as_ref()
            .is_some_and(|scene| scene.levels.is_building())
    }

    /// Closes the view and tells the server.
    #[func]
    fn leave(&mut self) {
        self.link().with_client(ChannelClient::leave);
    }

    /// The fortress's name. It may be empty.
    #[func]
    fn get_fortress_name(&self) -> GString {
        self.link()
            .read(|view| view.fortress().info().name.as_str().into())
    }

    /// The server's line on what this player may do. It may be empty.
    #[func]
    fn get_rights(&self) -> GString {
        self.link()
            .read(|view| view.fortress().info().summary.as_str().into())
    }

    /// What is known of a `cell` on the shown level; empty while there is no layer.
    ///
    /// `sight` is `visible`, `remembered`, `unexplored` or `unavailable`. `node` and `floor` are
    /// names, or empty. `day` is when it was seen, or -1. `bottom` is what ends the column,
    /// `depth` levels down: `surface`, `unknown`, `unavailable` or `too_deep`. Each of `orders`
    /// has `kind`, `state` and `reason`.
    #[func]
    fn inspect(&self, x: i32, z: i32) -> VarDictionary {
        let facts = |view: &ViewState| Some(dictionaries::inspection(&view.shown()?.inspect(x, z)));
        self.link().read(facts).unwrap_or_default()
    }

    /// The viewport that holds the view's own world, or null while it is closed.
    #[func]
    pub(crate) fn get_world_viewport(&self) -> Option<Gd<SubViewport>> {
        self.scene
            .as_ref()
            .map(|scene| scene.screen.viewport.clone())
    }

    /// The terrain on show, made from the server's layer alone.
    #[func]
    fn get_meshes(&self) -> Array<Gd<MeshInstance3D>> {
        self.scene
            .iter()
            .flat_map(|scene| scene.levels.shown_meshes())
            .collect()
    }

    /// How many blocks have been meshed since the view opened.
    #[func]
    fn get_rebuilt_count(&self) -> i64 {
        self.scene
            .as_ref()
            .map_or(0, |scene| scene.levels.meshed_count as i64)
    }
}

impl OverseerView {
    pub(super) fn link(&self) -> ChannelLink {
        ChannelLink(self.session.get())
    }

    /// Changes the view, and tells scripts what came of it.
    pub(super) fn act<T>(
        &mut self,
        act: impl FnOnce(&mut ViewState) -> Result<T, Blocked>,
    ) -> Option<T> {
        let outcome = (self
            .link()
            .change(|view| act(view).map_err(|why| why.to_string())))
        .unwrap_or_else(|| Err(tr!("The view is not ready yet.")));
        match &outcome {
            Ok(_) => self.signals().changed().emit(),
            Err(reason) => self.signals().blocked().emit(reason),
        }
        outcome.ok()
    }
}
