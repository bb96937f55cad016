//! `OverseerView`'s methods for a minimap, and the job that draws its pictures.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crossbeam_channel::Receiver;
use godot::classes::ImageTexture;
use godot::classes::image::Format;
use godot::prelude::*;
use overseer_channel::{Claim, PaletteEntry, Pos, TileStore};
use overseer_hud::minimap::NodeColours;
use overseer_view::MinimapImages;
use overseer_world::{DrawType, Node as MapNode, UNKNOWN};

use super::api::OverseerView;
use super::dictionaries;
use crate::frame::context::FrameContext;
use crate::frame::resources;
use crate::luanti::session::with_frame;

/// The pictures are drawn again this often at most, unless the level has changed.
const INTERVAL: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct MinimapCache {
    node_colours: NodeColours,
    job: Option<Receiver<(Option<MinimapImages>, NodeColours)>>,
    /// The atlas's revision and the focus that the last job was given, and when.
    started: Option<(u64, Pos, Instant)>,
    drawn: Option<(Claim, [Option<Gd<ImageTexture>>; 2])>,
}

#[godot_api(secondary)]
impl OverseerView {
    /// Pictures of the known ground, at a pixel a node; empty until there are any, and unless
    /// [method is_tiled]. They are kept up to date while this is called now and then.
    ///
    /// `top` shows the level from above with north at the top, and `side` a cut through the focus from
    /// the south. `low` and `high` are their corner cells. `window` is the size of what the camera shows.
    #[func]
    fn get_chart(&mut self) -> VarDictionary {
        let [x, y, z] = self.focus().to_array().map(Pos::node_at);
        let seen = self
            .read_view(|view| Some((view.atlas()?.clone(), view.claim(), view.camera().window())));
        let (Some((store, claim, window)), Some(scene)) = (seen, &mut self.scene) else {
            return VarDictionary::new();
        };
        with_frame(&self.session, |ctx| {
            ctx.map(|ctx| scene.charts.tend(store, claim, Pos::new(x, y, z), ctx))
        });
        let Some((bounds, [top, side])) = &scene.charts.drawn else {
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
        self.read_view(|view| {
            view.atlas()
                .into_iter()
                .flat_map(TileStore::crew)
                .copied()
                .map(dictionaries::cell)
                .collect()
        })
    }
}

impl MinimapCache {
    fn tend(&mut self, store: TileStore, claim: Claim, focus: Pos, ctx: &FrameContext) {
        if let Some((chart, node_colours)) = self.job.as_ref().and_then(|job| job.try_recv().ok()) {
            (self.job, self.node_colours) = (None, node_colours);
            self.drawn = chart.map(|MinimapImages { bounds, top, side }| {
                let width = bounds.rect().width();
                let upload = |pixels: Vec<[u8; 4]>| {
                    let size = (width, pixels.len() / width);
                    resources::texture(resources::image(
                        size,
                        false,
                        Format::RGBA8,
                        pixels.as_flattened(),
                    ))
                };
                (bounds, [top, side].map(upload))
            });
        }
        let is_due = self.started.is_none_or(|(revision, old, at)| {
            old.y != focus.y
                || (revision, old) != (store.revision(), focus) && at.elapsed() >= INTERVAL
        });
        if !is_due || self.job.is_some() {
            return;
        }
        self.started = Some((store.revision(), focus, Instant::now()));
        let (tables, library) = (
            Arc::clone(&ctx.assets.tables),
            Arc::clone(&ctx.assets.library),
        );
        let mut node_colours = std::mem::take(&mut self.node_colours);
        self.job = Some(ctx.workers.run(move || {
            let defs = tables.defs();
            let colour = |entry: &PaletteEntry| {
                let node = MapNode::new(defs.id_of(&entry.name).unwrap_or(UNKNOWN));
                node_colours.get(
                    MapNode {
                        param2: entry.param2,
                        ..node
                    },
                    defs,
                    &library,
                )
            };
            let is_ground = |entry: &PaletteEntry| {
                (defs.by_name(&entry.name))
                    .is_some_and(|def| def.is_ground_content && def.draw_type == DrawType::Normal)
            };
            (
                MinimapImages::new(&store, claim, focus, colour, is_ground),
                node_colours,
            )
        }));
    }
}
