//! Smooth light: a corner takes the mean of the cells around it, darkened by those that are solid.

use std::sync::LazyLock;

use glam::{Vec2, Vec3};

use crate::shape::{SIDES, TEXTURE_AXES};
use crate::volume::{CELLS, PADDED, stride};

/// By day and by night.
pub(crate) type Light = [u8; 2];

/// What one cell adds to a corner. The fields are wide enough to sum eight at once: the day's
/// brightness, the night's, a count of lit cells and a count of solid ones.
pub(crate) type Sample = u32;
const NIGHT_SHIFT: u32 = 11;
const COUNTS_SHIFT: u32 = 22;
const LIT: Sample = 1 << COUNTS_SHIFT;
pub(crate) const SOLID: Sample = LIT << 4;

/// The light that reaches a corner past none, one, two and three solid cells.
const OCCLUSION: [f32; 4] = [1.0, 0.85, 0.68, 0.46];

pub(crate) static CURVES: LazyLock<Curves> = LazyLock::new(Curves::new);

pub(crate) struct Curves {
    /// By `param1`.
    pub samples: [Sample; 256],
    /// By light level.
    pub levels: [u8; 16],
    /// By a sum's two counts: 65,536 times the factor on its brightness.
    factors: [u32; 256],
}

/// How bright a light level from 0 to 15 looks, from 0 to 1, as in Luanti's default settings.
pub fn brightness(level: u8) -> f32 {
    if level == 0 {
        return 0.0;
    }
    let x = f32::from(level.min(15)) / 15.0;
    let midtones = 0.2 * (-12.5 * (x - 0.5).powi(2)).exp();
    (x * x * (1.5 - 0.5 * x) + midtones).min(1.0)
}

impl Curves {
    fn new() -> Self {
        let levels: [u8; 16] = std::array::from_fn(|level| (brightness(level as u8) * 255.0) as u8);
        Self {
            levels,
            samples: std::array::from_fn(|param1| {
                u32::from(levels[param1 & 15]) | u32::from(levels[param1 >> 4]) << NIGHT_SHIFT | LIT
            }),
            factors: std::array::from_fn(|counts| match counts & 15 {
                0 => 0,
                lit => (OCCLUSION[(counts >> 4).min(3)] * 65536.0 / lit as f32).ceil() as u32,
            }),
        }
    }

    #[inline]
    fn mean(&self, sum: Sample) -> Light {
        const FIELD: u32 = (1 << NIGHT_SHIFT) - 1;
        let factor = self.factors[(sum >> COUNTS_SHIFT) as u8 as usize];
        let bank = |total: u32| (((total & FIELD) * factor) >> 16) as u8;
        [bank(sum), bank(sum >> NIGHT_SHIFT)]
    }
}

/// For each side: the steps to the cell in front, and to the right and up across it.
const STEPS: [[isize; 3]; 6] = {
    let mut steps = [[0; 3]; 6];
    let mut side = 0;
    while side < 6 {
        let (right, up) = TEXTURE_AXES[side];
        steps[side] = [stride(SIDES[side]), stride(right), stride(up)];
        side += 1;
    }
    steps
};

/// The samples of a whole volume.
pub(crate) struct Lighting<'a> {
    pub samples: &'a [Sample; CELLS],
    pub curves: &'a Curves,
}

impl Lighting<'_> {
    /// The corners of one side of a cell, clockwise from its texture's top left.
    #[inline]
    pub fn side(&self, cell: usize, side: usize) -> [Light; 4] {
        let [out, right, up] = STEPS[side];
        let at = |step: isize| self.samples[cell.wrapping_add_signed(out + step)];
        // A neighbour that holds no light must not blacken a face that can be seen.
        let front = match at(0) {
            lit if lit & LIT != 0 => lit,
            _ => self.samples[cell] & !SOLID,
        };
        // As in `frame`, the floor under a slab or a stair does not darken its side.
        let forgiven = if self.samples[cell] & LIT != 0 {
            2 * SOLID
        } else {
            0
        };
        let (west, east, north, south) = (at(-right), at(right), at(up), at(-up));
        let corner = |first: Sample, second: Sample, diagonal: Sample| {
            // Light does not squeeze between two solid cells that share an edge.
            let beyond = if first & second & SOLID != 0 {
                SOLID
            } else {
                diagonal
            };
            let sum = front + first + second + beyond;
            self.curves.mean(sum - forgiven.min(sum / SOLID * SOLID))
        };
        [
            corner(west, north, at(up - right)),
            corner(east, north, at(up + right)),
            corner(east, south, at(right - up)),
            corner(west, south, at(-right - up)),
        ]
    }

    /// The eight corners of a cell, x varying fastest.
    pub fn frame(&self, cell: usize) -> Frame {
        let row = |y: usize, z: usize| {
            let middle = cell + y * PADDED + z * PADDED * PADDED - PADDED - PADDED * PADDED;
            let [left, own, right] = [middle - 1, middle, middle + 1].map(|at| self.samples[at]);
            [left + own, own + right]
        };
        let rows: [[_; 3]; 3] = std::array::from_fn(|z| std::array::from_fn(|y| row(y, z)));
        Frame(std::array::from_fn(|corner| {
            let (x, y, z) = (corner & 1, corner >> 1 & 1, corner >> 2);
            let sum = rows[z][y][x] + rows[z][y + 1][x] + rows[z + 1][y][x] + rows[z + 1][y + 1][x];
            // Four solid cells are only a floor or a wall, which a face's corner does not count.
            self.curves.mean(sum - (sum / SOLID).min(4) * SOLID)
        }))
    }
}

pub(crate) struct Frame([Light; 8]);

impl Frame {
    pub fn uniform(&self) -> Option<Light> {
        self.0
            .iter()
            .all(|light| *light == self.0[0])
            .then_some(self.0[0])
    }

    /// The light at a point, given from the cell's centre.
    pub fn at(&self, point: Vec3) -> Light {
        let share = (point + 0.5).clamp(Vec3::ZERO, Vec3::ONE);
        let edge = |first: usize| wide(self.0[first]).lerp(wide(self.0[first + 1]), share.x);
        let face = |first: usize| edge(first).lerp(edge(first + 2), share.y);
        narrow(face(0).lerp(face(4), share.z))
    }
}

/// The light at a point on one side of a cell, from that side's corners.
#[inline]
pub(crate) fn across_side(corners: [Light; 4], side: usize, point: Vec3) -> Light {
    let (right, up) = TEXTURE_AXES[side];
    let [top_left, top_right, bottom_right, bottom_left] = corners.map(wide);
    let along = 0.5 + point.dot(right.as_vec3());
    let (top, bottom) = (
        top_left.lerp(top_right, along),
        bottom_left.lerp(bottom_right, along),
    );
    narrow(bottom.lerp(top, 0.5 + point.dot(up.as_vec3())))
}

fn wide(light: Light) -> Vec2 {
    light.map(f32::from).into()
}

fn narrow(light: Vec2) -> Light {
    light.to_array().map(|bank| (bank + 0.5) as u8)
}
