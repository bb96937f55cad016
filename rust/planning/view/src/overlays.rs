//! The two pictures, one texel a column, that `overseer_overlays.gdshaderinc` reads.

use overseer_channel::{Area, LevelCell, Observation, Pos};

const UNSURVEYED: u8 = 1;
const INVALID: u8 = 16;
const REACHABLE: u8 = 16;
const WORKER: u8 = 255;
/// A trail fades from this, at its newest step, to nothing.
const NEWEST_STEP: usize = 200;

/// The bits of [`OverlayImages::signs`]. They are drawn whatever the toggles say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OverlayFlag {
    /// In a forbidden area.
    Forbidden = 1,
    /// In a protected area.
    Protected = 2,
    /// In a refuse area.
    Refuse = 4,
    /// A locked door.
    Lock = 8,
    /// A station's post.
    Station = 16,
    /// On a station's ring.
    Ring = 32,
    /// Watched.
    Watch = 64,
}

/// A layer's overlays, in the order of its cells.
#[derive(Debug)]
pub struct OverlayImages {
    /// What the toggles show. Each byte is 0 where there is none.
    ///
    /// 0. The room: 1 until it is surveyed, then its tier from 2. Bit 4 is set if it is not valid.
    /// 1. A bit for each side that is the room's edge: -x, +x, -z and +z. Bit 4 is set where
    ///    workers can walk.
    /// 2. The band of miasma from 1 and, from bit 4 up, that of traffic.
    /// 3. 255 for a worker, or else how fresh a trail is, up to 200.
    pub readings: Vec<[u8; 4]>,
    /// An [`OverlayFlag`] in each bit.
    pub signs: Vec<u8>,
    present: u8,
}

impl OverlayImages {
    pub(crate) fn new(layer: &Observation) -> Self {
        let cells = layer.rect().area();
        let mut pictures = Self {
            readings: vec![[0; 4]; cells],
            signs: vec![0; cells],
            present: 0,
        };
        pictures.paint_rooms(layer);
        pictures.paint_miasma(layer);
        pictures.paint_traffic(layer);
        pictures.paint_signs(layer);
        for (texel, (x, z)) in pictures.readings.iter_mut().zip(layer.rect().cells()) {
            texel[1] |= REACHABLE * u8::from(layer.is_reachable(x, z));
        }
        pictures.present = pictures.signs.iter().fold(0, |all, signs| all | signs);
        pictures
    }

    /// Whether any cell has this sign.
    pub fn has(&self, sign: OverlayFlag) -> bool {
        self.present & sign as u8 != 0
    }

    fn paint_rooms(&mut self, layer: &Observation) {
        let whole = layer.rect();
        for room in &layer.overlays().rooms {
            let look = room.tier().map_or(UNSURVEYED, |tier| UNSURVEYED + 1 + tier)
                | if room.is_valid() { 0 } else { INVALID };
            let rect = room.rect;
            for (x, z) in whole
                .overlap(&rect)
                .into_iter()
                .flat_map(|both| both.cells())
            {
                let sides = [x == rect.x0, x == rect.x1, z == rect.z0, z == rect.z1];
                let edges = (0..)
                    .zip(sides)
                    .map(|(bit, is_edge)| u8::from(is_edge) << bit);
                if let Some(at) = whole.index(x, z) {
                    self.readings[at][..2].copy_from_slice(&[look, edges.sum()]);
                }
            }
        }
    }

    fn paint_miasma(&mut self, layer: &Observation) {
        for (texel, (x, z)) in self.readings.iter_mut().zip(layer.rect().cells()) {
            let found = layer.overlays().miasma_at(Pos::new(x, layer.level(), z));
            if let Some((_, band)) = found.filter(|_| layer.knows(LevelCell { x, z })) {
                texel[2] = band + 1;
            }
        }
    }

    fn paint_traffic(&mut self, layer: &Observation) {
        for cell in &layer.overlays().traffic {
            if let Some(at) = known(layer, cell.spot) {
                self.readings[at][2] = self.readings[at][2] & 0x0f | (cell.band() + 1) << 4;
            }
        }
        for worker in &layer.overlays().workers {
            let freshness = |step: usize| (step * NEWEST_STEP / worker.trail.len()) as u8;
            let trail = (1..)
                .zip(&worker.trail)
                .map(|(step, &spot)| (spot, freshness(step)));
            for (spot, mark) in trail.chain(worker.spot().map(|spot| (spot, WORKER))) {
                if let Some(at) = known(layer, spot) {
                    self.readings[at][3] = self.readings[at][3].max(mark);
                }
            }
        }
    }

    fn paint_signs(&mut self, layer: &Observation) {
        let lists = layer.overlays();
        self.paint(
            layer,
            OverlayFlag::Forbidden,
            within(layer, &lists.forbidden),
        );
        self.paint(
            layer,
            OverlayFlag::Protected,
            within(layer, &lists.protected),
        );
        self.paint(layer, OverlayFlag::Refuse, within(layer, &lists.refuse));
        self.paint(layer, OverlayFlag::Lock, lists.locks.iter().copied());
        for station in &lists.stations {
            self.paint(layer, OverlayFlag::Station, [station.spot()]);
            self.paint(layer, OverlayFlag::Ring, station.ring());
        }
        for watch in &lists.watch {
            self.paint(layer, OverlayFlag::Watch, watch.spots());
        }
    }

    fn paint(
        &mut self,
        layer: &Observation,
        sign: OverlayFlag,
        spots: impl IntoIterator<Item = LevelCell>,
    ) {
        for at in spots.into_iter().filter_map(|spot| known(layer, spot)) {
            self.signs[at] |= sign as u8;
        }
    }
}

fn known(layer: &Observation, spot: LevelCell) -> Option<usize> {
    (layer.rect().index(spot.x, spot.z)).filter(|_| layer.knows(spot))
}

/// An area may be as large as the world, so only its part of the layer is walked.
fn within(layer: &Observation, areas: &[Area]) -> impl Iterator<Item = LevelCell> {
    (areas
        .iter()
        .filter_map(|area| layer.rect().overlap(&area.rect)))
    .flat_map(|both| both.cells())
    .map(|(x, z)| LevelCell { x, z })
}
