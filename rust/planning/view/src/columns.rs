//! The two pictures, one texel a column, that `overseer_columns.gdshaderinc` reads.

use std::time::Duration;

use overseer_channel::{Cell, ColumnEnd, OrderState};
use overseer_world::{DrawType, NodeDef};

use crate::Cutaway;

/// What the node that ends a column is like.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SurfaceKind {
    /// It fills its cell, so from above it cannot be told from a floor.
    Block,
    /// It shows for what it is: a bed, a door, lava.
    Fitting,
    /// What lies under it shows through, and is often unknown.
    Glass,
}

impl SurfaceKind {
    pub fn of(def: &NodeDef) -> Self {
        use DrawType as Draw;
        match def.draw_type {
            Draw::Glasslike | Draw::GlasslikeFramed | Draw::GlasslikeFramedOptional => Self::Glass,
            // A furnace or the like has a front, and would be lost in a wall's shade.
            Draw::Normal if def.tiles[5].name != def.tiles[3].name => Self::Fitting,
            Draw::Normal | Draw::AllFaces | Draw::AllFacesOptional | Draw::PlantlikeRooted => {
                Self::Block
            }
            _ => Self::Fitting,
        }
    }
}

impl Cutaway {
    /// For each column: what ends it, how deep that is, whether it is remembered, and its finish.
    pub fn columns(&self) -> Vec<[u8; 4]> {
        let slices = self.observation.slices();
        let is_tiled = !self.observation.beyond().is_empty();
        (self.observation.columns().enumerate())
            .map(|(index, column)| {
                let kind = match column.end {
                    ColumnEnd::Surface => 0,
                    ColumnEnd::Unexplored => 1,
                    ColumnEnd::Unavailable => 2,
                    ColumnEnd::UnknownBottom => 3,
                    // Tiles would have told of the ground, however far down it was.
                    ColumnEnd::ViewLimit if is_tiled => 3,
                    ColumnEnd::ViewLimit => 4,
                };
                let last = slices.get(usize::from(column.depth));
                let finish = match last.map(|slice| slice.cells()[index]) {
                    Some(Cell::Node(entry)) => self.finishes[usize::from(entry)],
                    _ => SurfaceKind::Block,
                };
                [kind, column.depth, column.remembered.into(), finish as u8]
            })
            .collect()
    }

    /// Whether [`Self::orders`] depends on the time.
    pub fn is_being_dug(&self) -> bool {
        let mut marks = self.observation.marks().iter();
        !self.observation.is_kept() && marks.any(|mark| mark.dug_after(Duration::ZERO).is_some())
    }

    /// For each column, `elapsed` after the layer came: the state of its order from 1, how far its
    /// node has been dug, from 1 to 255, a bit for scaffolding and then a glyph, and the picture of
    /// what is to be built. Each is 0 when there is none.
    pub fn orders(&self, elapsed: Duration) -> Vec<[u8; 4]> {
        let rect = self.observation.rect();
        let mut texels = vec![[0; 4]; rect.area()];
        for (mark, planned) in self.observation.marks().iter().zip(&self.features.planned) {
            let state = match mark.state {
                OrderState::Accepted => 1,
                OrderState::InProgress => 2,
                OrderState::Blocked => 3,
                OrderState::Done => 4,
                OrderState::Proposed => 5,
            };
            let dug = (mark.dug_after(elapsed)).filter(|_| !self.observation.is_kept());
            let texel = rect.index(mark.pos.x, mark.pos.z).map(|at| &mut texels[at]);
            // Of several orders on one cell, the one being dug shows.
            if let Some(texel) = texel.filter(|texel| texel[1] == 0) {
                *texel = [
                    state,
                    dug.map_or(0, |dug| 1 + (dug * 254.0) as u8),
                    u8::from(mark.is_scaffolding()) | planned.glyph.map_or(0, |it| (it as u8) << 1),
                    planned.picture,
                ];
            }
        }
        texels
    }
}
