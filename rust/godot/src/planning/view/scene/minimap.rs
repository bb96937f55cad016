//! The minimap's textures, and the job that draws them.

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

use crate::frame::context::FrameContext;
use crate::frame::resources;

/// The pictures are drawn again this often at most, unless the level has changed.
const INTERVAL: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct MinimapCache {
    node_colours: NodeColours,
    job: Option<Receiver<(Option<MinimapImages>, NodeColours)>>,
    /// The tile store's revision and the focus that the last job was given, and when.
    started: Option<(u64, Pos, Instant)>,
    pub drawn: Option<(Claim, [Option<Gd<ImageTexture>>; 2])>,
}

impl MinimapCache {
    pub fn update(&mut self, store: TileStore, claim: Claim, focus: Pos, ctx: &FrameContext) {
        if let Some((images, node_colours)) = self.job.as_ref().and_then(|job| job.try_recv().ok())
        {
            (self.job, self.node_colours) = (None, node_colours);
            self.drawn = images.map(|MinimapImages { bounds, top, side }| {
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
