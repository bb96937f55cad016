//! The meshes of the visuals that have no model file. Each is one node across.

use glam::{UVec2, Vec2, Vec3};
use overseer_media::Surface;

/// An extruded image's depth, as a share of its width.
const THICKNESS: f32 = 0.1;
/// Larger images share slices between pixels.
const MAX_SLICES: u32 = 512;
/// Keeps an overlay in front of the image under it.
const OVERLAY_GAP: f32 = 0.001;
const WHOLE: [Vec2; 2] = [Vec2::ZERO, Vec2::ONE];

/// Adds a rectangle, given as it is seen from its front, that shows the texture between two corners.
fn quad(surface: &mut Surface, centre: Vec3, right: Vec3, up: Vec3, [from, to]: [Vec2; 2]) {
    let first = surface.positions.len() as u32;
    for corner in [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y] {
        let position = centre + right * (corner.x - 0.5) + up * (0.5 - corner.y);
        surface.positions.push(position);
        surface.normals.push(up.cross(right).normalize());
        surface.uvs.push(from + (to - from) * corner);
    }
    surface
        .indices
        .extend([0, 1, 2, 2, 3, 0].map(|corner| first + corner));
}

fn face(centre: Vec3, right: Vec3, up: Vec3) -> Surface {
    let mut surface = Surface::default();
    quad(&mut surface, centre, right, up, WHOLE);
    surface
}

/// Six surfaces: +y, -y, +x, -x, +z, -z.
pub fn cube() -> Vec<Surface> {
    let sides = [
        (Vec3::X, Vec3::Z),
        (Vec3::X, Vec3::NEG_Z),
        (Vec3::Z, Vec3::Y),
        (Vec3::NEG_Z, Vec3::Y),
        (Vec3::NEG_X, Vec3::Y),
        (Vec3::X, Vec3::Y),
    ];
    Vec::from(sides.map(|(right, up)| face(up.cross(right) / 2.0, right, up)))
}

/// One surface, seen by a camera that looks along +z.
pub fn sprite() -> Vec<Surface> {
    vec![face(Vec3::ZERO, Vec3::X, Vec3::Y)]
}

/// The front (+z) and the back. A player's stands on its origin.
pub fn upright_sprite(stands: bool) -> Vec<Surface> {
    let centre = Vec3::Y * if stands { 0.5 } else { 0.0 };
    Vec::from([Vec3::NEG_X, Vec3::X].map(|right| face(centre, right, Vec3::Y)))
}

/// An image of this many pixels, given depth, and then the same for its overlay if it has one.
///
/// Every row and column is walled on both sides. Clear texels are not drawn, so the walls that
/// show are the outline of whichever image, or frame of one, it has.
pub fn extrusion(pixels: UVec2, overlaid: bool) -> Vec<Surface> {
    let slices = pixels.clamp(UVec2::ONE, UVec2::splat(MAX_SLICES));
    let mut image = Surface::default();
    let depth = Vec3::Z * THICKNESS;
    quad(&mut image, -depth / 2.0, Vec3::X, Vec3::Y, WHOLE);
    let mirrored = [Vec2::X, Vec2::Y];
    quad(&mut image, depth / 2.0, Vec3::NEG_X, Vec3::Y, mirrored);
    for side in [-1.0, 1.0] {
        let walls = |count: u32| {
            (0..count).map(move |slice| {
                let middle = (slice as f32 + 0.5) / count as f32;
                (middle, middle - 0.5 + side * 0.5 / count as f32)
            })
        };
        for (u, x) in walls(slices.x) {
            let column = [Vec2::new(u, 0.0), Vec2::new(u, 1.0)];
            quad(&mut image, Vec3::X * x, depth * side, Vec3::Y, column);
        }
        for (v, down) in walls(slices.y) {
            let row = [Vec2::new(0.0, v), Vec2::new(1.0, v)];
            quad(&mut image, Vec3::NEG_Y * down, Vec3::X, depth * -side, row);
        }
    }
    if !overlaid {
        return vec![image];
    }
    let mut overlay = image.clone();
    for (position, normal) in overlay.positions.iter_mut().zip(&image.normals) {
        *position += normal * OVERLAY_GAP;
    }
    vec![image, overlay]
}
