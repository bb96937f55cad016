//! When a level is meshed again, and which layer its meshes show meanwhile.

use std::sync::Arc;

use overseer_channel::Observation;
use overseer_mesh::{BakedDefinitions, Style};

use crate::{CutFaces, Cutaway, MeshedBlock};

/// One level of a view. It has at most one job out, so changes meanwhile are meshed together.
#[derive(Default)]
pub struct LevelState {
    drawn: Option<MeshedLevel>,
    is_meshing: bool,
}

/// A layer to mesh, on any thread.
pub struct LevelJob {
    layer: Observation,
    style: Style,
    drawn: Option<MeshedLevel>,
}

/// What a level's meshes show, once a job's blocks have replaced the old ones.
#[derive(Clone)]
pub struct MeshedLevel {
    /// The layer that was meshed.
    pub cutaway: Cutaway,
    style: Style,
    cut_faces: Arc<CutFaces>,
}

/// What a [`LevelJob`] makes.
pub struct LevelChanges {
    /// Give this to [`LevelState::finish`] in the frame in which the blocks show.
    pub level: MeshedLevel,
    /// The blocks that have changed.
    pub blocks: Vec<MeshedBlock>,
    /// The faces that close the cutaway, if they have changed.
    pub cut_faces: Option<Arc<CutFaces>>,
}

impl LevelState {
    /// The job that brings the meshes up to `layer`, unless they show it or a job is out.
    pub fn next_job(&mut self, layer: &Observation, style: Style) -> Option<LevelJob> {
        let is_current = |drawn: &MeshedLevel| {
            drawn.style == style && drawn.cutaway.observation().shares_data(layer)
        };
        if self.is_meshing || self.drawn.as_ref().is_some_and(is_current) {
            return None;
        }
        self.is_meshing = true;
        Some(LevelJob {
            layer: layer.clone(),
            style,
            drawn: self.drawn.clone(),
        })
    }

    /// Notes that the last job's meshes show now.
    pub fn finish(&mut self, level: MeshedLevel) {
        (self.drawn, self.is_meshing) = (Some(level), false);
    }

    /// Whether a job is out.
    pub fn is_meshing(&self) -> bool {
        self.is_meshing
    }

    /// What the meshes show. Nothing in it counts as seen now once `latest` is only a kept copy.
    pub fn drawn(&mut self, latest: &Observation) -> Option<&Cutaway> {
        let cutaway = &mut self.drawn.as_mut()?.cutaway;
        if latest.is_kept() {
            cutaway.demote();
        }
        Some(cutaway)
    }
}

impl LevelJob {
    /// Meshes what has changed since the level was last drawn.
    pub fn run(self, tables: &BakedDefinitions) -> LevelChanges {
        let (style, drawn) = (self.style, self.drawn.as_ref());
        let cutaway = Cutaway::new(self.layer, tables.defs());
        let comparable = drawn.filter(|drawn| drawn.style == style);
        let blocks = cutaway.mesh_changes(tables, style, comparable.map(|drawn| &drawn.cutaway));
        let cut_faces = Arc::new(match style {
            Style::World => cutaway.cut_faces(tables.defs()),
            Style::Plan => CutFaces::default(),
        });
        let old_faces = drawn.map(|drawn| Arc::clone(&drawn.cut_faces));
        LevelChanges {
            blocks,
            cut_faces: (cut_faces != old_faces.unwrap_or_default()).then(|| Arc::clone(&cut_faces)),
            level: MeshedLevel {
                cutaway,
                style,
                cut_faces,
            },
        }
    }
}

/// The layers to mesh: the shown one in place of its kept copy, and then the others from the nearest.
pub fn meshing_order<'a>(
    kept: &'a [Observation],
    shown: Option<&'a Observation>,
) -> Vec<&'a Observation> {
    let latest = |kept: &'a Observation| {
        shown
            .filter(|shown| shown.level() == kept.level())
            .unwrap_or(kept)
    };
    let mut layers: Vec<_> = kept.iter().map(latest).collect();
    layers.sort_by_key(|layer| shown.map(|shown| shown.level().abs_diff(layer.level())));
    layers
}
