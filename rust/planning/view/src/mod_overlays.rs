//! The two images, one texel a column, that show the overlays of the server's mods.

use overseer_channel::{LevelCell, ModOverlay, Observation, OverlayKind, OverlayShape};

/// A mod that gives no colour gets this one.
pub const DEFAULT_OVERLAY_COLOUR: [u8; 3] = [0x5c, 0xc8, 0xe0];
/// The shapes of one layer may cover it this many times over. Any more are not drawn.
const MAX_COVERINGS: usize = 8;
const AREA: u8 = 16;
const HEAT: u8 = 128;

/// Each texel has a colour in sRGB, and a fourth byte that is 0 where there is nothing.
#[derive(Debug)]
pub struct ModOverlayImages {
    /// For an area the fourth byte is 16, plus a bit for each side that is its edge: -x, +x, -z
    /// and +z. For a heat map it is 128, plus the value from 0 to 100.
    pub fills: Vec<[u8; 4]>,
    /// The fourth byte is 255 where there is a dot.
    pub points: Vec<[u8; 4]>,
}

impl ModOverlayImages {
    /// Paints the overlays in `shown` on the known cells of a layer. A later one covers an earlier.
    pub fn new(layer: &Observation, shown: &[ModOverlay]) -> Self {
        let whole = layer.rect();
        let mut images = Self {
            fills: vec![[0; 4]; whole.area()],
            points: vec![[0; 4]; whole.area()],
        };
        let mut cells_left = MAX_COVERINGS * whole.area();
        for overlay in shown {
            let shapes = layer.overlays().shapes.iter();
            for shape in shapes.filter(|shape| shape.overlay == overlay.id) {
                let cells = whole
                    .overlap(&shape.rect)
                    .into_iter()
                    .flat_map(|part| part.cells());
                for (x, z) in cells.take(cells_left) {
                    cells_left -= 1;
                    if let Some(at) = whole
                        .index(x, z)
                        .filter(|_| layer.knows(LevelCell { x, z }))
                    {
                        images.paint(at, LevelCell { x, z }, overlay, shape);
                    }
                }
            }
        }
        images
    }

    fn paint(
        &mut self,
        at: usize,
        LevelCell { x, z }: LevelCell,
        overlay: &ModOverlay,
        shape: &OverlayShape,
    ) {
        let [red, green, blue] =
            (shape.colour.or(overlay.colour)).unwrap_or(DEFAULT_OVERLAY_COLOUR);
        let rect = shape.rect;
        match overlay.kind {
            OverlayKind::Point => self.points[at] = [red, green, blue, u8::MAX],
            OverlayKind::Heat => {
                let percent = shape.percent.unwrap_or(100).min(100) as u8;
                self.fills[at] = [red, green, blue, HEAT + percent];
            }
            OverlayKind::Area => {
                let sides = [x == rect.x0, x == rect.x1, z == rect.z0, z == rect.z1];
                let edges: u8 = (0..)
                    .zip(sides)
                    .map(|(bit, is_edge)| u8::from(is_edge) << bit)
                    .sum();
                self.fills[at] = [red, green, blue, AREA + edges];
            }
        }
    }
}
