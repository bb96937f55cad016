//! The pattern of the clouds, and their faces.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::smoothstep;

/// The side of one cell of cloud, in nodes.
pub const CLOUD_CELL: f32 = 64.0;
/// Cells that are drawn in each direction.
pub const CLOUD_RADIUS: i32 = 12;
/// Cells from one value of the coarsest noise to the next.
const SPREAD: f32 = 3.125;

/// One face of a cloud.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CloudFace {
    /// Clockwise from outside. They are in cells from the middle one, and y is 0 or 1.
    pub corners: [Vec3; 4],
    /// How much of the shadow colour it takes.
    pub shade: f32,
}

/// The cell that holds a point, which is measured from where the clouds have drifted to.
pub fn cloud_cell(point: Vec2) -> IVec2 {
    (point / CLOUD_CELL).round().as_ivec2()
}

/// Whether a cell has cloud in it.
pub(super) fn is_cloudy(cell: IVec2, density: f32) -> bool {
    let at = cell.as_vec2() / SPREAD;
    let sum = noise(at, 0) + noise(at * 2.0, 1) / 2.0 + noise(at * 4.0, 2) / 4.0;
    sum / 1.75 < density
}

/// The faces of the clouds around a cell, nearest first.
pub fn cloud_faces(middle: IVec2, density: f32) -> Vec<CloudFace> {
    let span = || -CLOUD_RADIUS..=CLOUD_RADIUS;
    let is_filled = |cell: IVec2| is_cloudy(middle.wrapping_add(cell), density);
    let mut cells: Vec<_> = span()
        .flat_map(|x| span().map(move |z| IVec2::new(x, z)))
        .filter(|&cell| is_filled(cell))
        .collect();
    cells.sort_by_key(|cell| cell.abs().element_sum());

    let sides = [
        (Vec3::Y, Vec3::Z, 0.0),
        (Vec3::NEG_Y, Vec3::Z, 1.0),
        (Vec3::X, Vec3::Y, 0.5),
        (Vec3::NEG_X, Vec3::Y, 0.5),
        (Vec3::Z, Vec3::Y, 0.25),
        (Vec3::NEG_Z, Vec3::Y, 0.25),
    ];
    let mut faces = Vec::new();
    for cell in cells {
        let centre = Vec3::new(cell.x as f32, 0.5, cell.y as f32);
        for (normal, up, shade) in sides {
            if normal.y != 0.0 || !is_filled(cell + normal.xz().as_ivec2()) {
                let right = normal.cross(up);
                let corners = [up - right, up + right, right - up, -up - right]
                    .map(|corner| centre + (normal + corner) / 2.0);
                faces.push(CloudFace { corners, shade });
            }
        }
    }
    faces
}

/// Smooth value noise from 0 to 1.
fn noise(at: Vec2, octave: u64) -> f32 {
    let value = |x, y| {
        let corner = at.floor().as_ivec2().wrapping_add(IVec2::new(x, y));
        let key = u64::from(corner.x as u32) << 32 | u64::from(corner.y as u32);
        let scattered = fastrand::Rng::with_seed(key).u64(..);
        fastrand::Rng::with_seed(scattered ^ octave).f32()
    };
    let Vec2 { x, y } = at.fract_gl().map(|part| smoothstep(0.0, 1.0, part));
    let row = |y| value(0, y) * (1.0 - x) + value(1, y) * x;
    row(0) * (1.0 - y) + row(1) * y
}
