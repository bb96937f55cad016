//! `OverseerView`'s methods for a minimap, and the job that draws its pictures.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crossbeam_channel::Receiver;
use godot::classes::ImageTexture;
use godot::classes::image::Format;
use godot::prelude::*;
use overseer_channel::{Atlas, Claim, PaletteEntry, Pos};
use overseer_hud::minimap::Swatches;
use overseer_view::Chart;
use overseer_world::{DrawType, Node as MapNode, UNKNOWN};

use super::api::OverseerView;
use super::describe;
use crate::assets;
use crate::session::Turn;

/// The pictures are drawn again this often at most, unless the level has changed.
const INTERVAL: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Charts {
    swatches: Swatches,
    job: Option<Receiver<(Option<Chart>, Swatches)>>,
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
        let (Some((atlas, claim, window)), Some(scene)) = (seen, &mut self.scene) else {
            return VarDictionary::new();
        };
        Turn::take(&self.session, |turn| {
            turn.map(|turn| scene.charts.tend(atlas, claim, Pos::new(x, y, z), turn))
        });
        let Some((bounds, [top, side])) = &scene.charts.drawn else {
            return VarDictionary::new();
        };
        vdict! {
            "top" => &top.to_variant(),
            "side" => &side.to_variant(),
            "low" => describe::cell(bounds.min),
            "high" => describe::cell(bounds.max),
            "window" => Vector2::from_tuple(window),
        }
    }

    /// The cell of each of the fortress's workers, on any level. Empty unless [method is_tiled].
    #[func]
    fn get_crew(&self) -> Array<Vector3i> {
        self.read_view(|view| {
            view.atlas()
                .into_iter()
                .flat_map(Atlas::crew)
                .copied()
                .map(describe::cell)
                .collect()
        })
    }
}

impl Charts {
    fn tend(&mut self, atlas: Atlas, claim: Claim, focus: Pos, turn: &Turn) {
        if let Some((chart, swatches)) = self.job.as_ref().and_then(|job| job.try_recv().ok()) {
            (self.job, self.swatches) = (None, swatches);
            self.drawn = chart.map(|Chart { bounds, top, side }| {
                let width = bounds.rect().width();
                let upload = |pixels: Vec<[u8; 4]>| {
                    let size = (width, pixels.len() / width);
                    assets::texture(assets::image(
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
                || (revision, old) != (atlas.revision(), focus) && at.elapsed() >= INTERVAL
        });
        if !is_due || self.job.is_some() {
            return;
        }
        self.started = Some((atlas.revision(), focus, Instant::now()));
        let (tables, library) = (
            Arc::clone(&turn.assets.tables),
            Arc::clone(&turn.assets.library),
        );
        let mut swatches = std::mem::take(&mut self.swatches);
        self.job = Some(turn.workers.run(move || {
            let defs = tables.defs();
            let colour = |entry: &PaletteEntry| {
                let node = MapNode::new(defs.id_of(&entry.name).unwrap_or(UNKNOWN));
                swatches.get(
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
                Chart::new(&atlas, claim, focus, colour, is_ground),
                swatches,
            )
        }));
    }
}
