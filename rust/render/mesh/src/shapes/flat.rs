//! Drawtypes made of flat pictures: plants, torches, signs, rails and fire.

use std::f32::consts::{FRAC_PI_2, PI, SQRT_2};

use glam::{IVec3, Mat3, Vec3};
use overseer_world::{AIR, DrawType, IGNORE, Param2Kind};

use super::{CellContext, degrotation, yaw};
use crate::Style;
use crate::shape::{Face, SIDES, Shape};
use crate::tile_layers::FaceTexture;

const FLOOR: Vec3 = Vec3::new(0.0, -0.5, 0.0);
/// Each is a quarter [`yaw`] from the one before.
const COMPASS: [IVec3; 4] = [IVec3::Z, IVec3::NEG_X, IVec3::NEG_Z, IVec3::X];

/// A set of joined directions, or a slope up towards one.
pub(super) const RAIL_VARIANTS: usize = 16 + 4;

/// Lit like the ground, a card does not turn dark as one walks around it.
fn add_card(shape: &mut Shape, face: Face, paint: FaceTexture) {
    let normals = Some([Vec3::Y; 4]);
    let is_card = true;
    shape.add(Face { normals, ..face }, FaceTexture { is_card, ..paint });
}

/// `lift` is how many cells from its node's centre the plant's own cell is.
pub(super) fn plant(shape: &mut Shape, paint: FaceTexture, site: &CellContext, lift: f32) {
    let (kind, param2) = (site.def.param2_kind, site.node.param2);
    let mut size = site.def.visual_scale;
    if site.style == Style::Plan {
        // Clear of the ground, and below the knees of whoever stands in the cell.
        let size = size.min(1.0);
        let foot = Vec3::new(0.0, lift - 0.44, -size / 2.0);
        return add_card(
            shape,
            Face::card(foot, Vec3::X * size, Vec3::Z * size),
            paint,
        );
    }

    let options = if kind == Param2Kind::MeshOptions {
        param2
    } else {
        0
    };
    if options & 16 != 0 {
        size *= SQRT_2;
    }
    // The cards' angles, and how far their bottoms and tops stand from the middle.
    let (angles, bottom, top): (&[f32], _, _) = match options & 7 {
        0 => (&[46.0, -44.0], 0.0, 0.0),
        1 => (&[1.0, 91.0], 0.0, 0.0),
        2 => (&[1.0, 121.0, 241.0], 0.0, 0.0),
        3 => (&[1.0, 91.0, 181.0, 271.0], 0.25, 0.25),
        4 => (&[1.0, 91.0, 181.0, 271.0], 0.0, -0.5),
        _ => return,
    };
    let height = if kind == Param2Kind::Leveled {
        f32::from(param2) / 16.0
    } else {
        1.0
    };
    let mount = match site.def.wallmounted(param2) {
        0 => Mat3::from_rotation_z(PI),
        2 => Mat3::from_rotation_z(FRAC_PI_2),
        3 => Mat3::from_rotation_x(PI) * Mat3::from_rotation_z(-FRAC_PI_2),
        4 => Mat3::from_rotation_z(FRAC_PI_2) * Mat3::from_rotation_x(-FRAC_PI_2),
        5 => Mat3::from_rotation_z(FRAC_PI_2) * Mat3::from_rotation_x(FRAC_PI_2),
        _ => Mat3::IDENTITY,
    };
    let foot = FLOOR + Vec3::new(0.0, lift, bottom);
    let mut card = Face::card(
        foot,
        Vec3::X * size,
        Vec3::new(0.0, size * height, top - bottom),
    );
    card.uvs.iter_mut().for_each(|uv| uv.y *= height);
    for angle in angles {
        add_card(
            shape,
            card.turned(mount * yaw(angle + degrotation(site))),
            paint,
        );
    }
}

pub(super) fn torch(shape: &mut Shape, tiles: &[FaceTexture; 6], site: &CellContext) {
    let size = site.def.visual_scale;
    // How far the picture's middle moves for its edge to touch what it hangs on.
    let slack = (1.0 - size) / 2.0;
    let (tile, towards, angle) = match site.def.wallmounted(site.node.param2) {
        0 => (1, Vec3::Y, -45.0),
        1 => (0, Vec3::NEG_Y, 45.0),
        6 => (1, Vec3::Y, 45.0),
        7 => (0, Vec3::NEG_Y, -45.0),
        wall => (2, Vec3::X, wall_yaw(wall)),
    };
    let card = Face::card(
        towards * slack + FLOOR * size,
        Vec3::X * size,
        Vec3::Y * size,
    );
    add_card(shape, card.turned(yaw(angle)), tiles[tile].two_sided());
}

pub(super) fn sign(shape: &mut Shape, paint: FaceTexture, site: &CellContext) {
    let size = site.def.visual_scale;
    let (up, down) = (
        Mat3::from_rotation_z(FRAC_PI_2),
        Mat3::from_rotation_z(-FRAC_PI_2),
    );
    let mount = match site.def.wallmounted(site.node.param2) {
        0 => up,
        1 => down,
        6 => yaw(90.0) * up,
        7 => yaw(-90.0) * down,
        wall => yaw(wall_yaw(wall)),
    };
    let foot = Vec3::X * (7.0 / 16.0) + FLOOR * size;
    let card = Face::card(foot, Vec3::NEG_Z * size, Vec3::Y * size);
    add_card(shape, card.turned(mount), paint.two_sided());
}

/// From the wall at +x to the one that `wallmounted` 2 to 5 names.
fn wall_yaw(wall: u8) -> f32 {
    [0.0, 180.0, 90.0, -90.0][usize::from(wall - 2)]
}

pub(super) fn rail_variant(site: &CellContext) -> usize {
    let network = site.def.group("connect_to_raillike");
    let is_rail = |offset: IVec3| {
        let other = site.defs.get(site.neighbour(offset).content);
        other.draw_type == DrawType::Raillike && other.group("connect_to_raillike") == network
    };
    // Luanti's order of preference, when it could climb more than one way.
    if let Some(way) = [3, 1, 2, 0]
        .into_iter()
        .find(|&way| is_rail(COMPASS[way] + IVec3::Y))
    {
        return 16 + way;
    }
    let joins = |way: &usize| is_rail(COMPASS[*way]) || is_rail(COMPASS[*way] - IVec3::Y);
    (0..4).filter(joins).map(|way| 1 << way).sum()
}

pub(super) fn rail(shape: &mut Shape, tiles: &[FaceTexture; 6], site: &CellContext) {
    /// The directions that the unturned curve, junction and crossing join.
    const PIECES: [usize; 3] = [0b1100, 0b1101, 0b1111];
    let variant = rail_variant(site);
    let fitting = (1..).zip(PIECES).find_map(|(tile, joins)| {
        let fits = |turns: &usize| (joins << turns | joins >> (4 - turns)) & 15 == variant;
        Some((tile, (0..4).find(fits)?))
    });
    let ((tile, turns), rise) = match variant.checked_sub(16) {
        Some(way) => ((0, way), 1.0),
        None => (
            fitting.unwrap_or((0, usize::from(variant & 0b1010 != 0))),
            0.0,
        ),
    };
    let foot = Vec3::new(0.0, 1.0 / 64.0 - 0.5, -0.5);
    let card = Face::card(foot, Vec3::X, Vec3::new(0.0, rise, 1.0));
    add_card(
        shape,
        card.turned(yaw(90.0 * turns as f32)),
        tiles[tile].two_sided(),
    );
}

/// A bit for each of [`SIDES`] that has something to burn on.
pub(super) fn fire_supports(site: &CellContext) -> usize {
    let supports = |side: &usize| {
        ![AIR, IGNORE, site.node.content].contains(&site.neighbour(SIDES[*side]).content)
    };
    (0..6).filter(supports).map(|side| 1 << side).sum()
}

pub(super) fn fire(shape: &mut Shape, paint: FaceTexture, site: &CellContext) {
    let supports = fire_supports(site);
    let has = |way: IVec3| (0..6).any(|side| SIDES[side] == way && supports >> side & 1 != 0);
    let stands = supports == 0 || has(IVec3::NEG_Y);
    let size = site.def.visual_scale;
    let mut flame = |angle: f32, lean: f32, offset: Vec3| {
        let card = Face::card(FLOOR, Vec3::X * size, Vec3::Y * size);
        let leaning = card.turned(Mat3::from_rotation_x(lean.to_radians()));
        add_card(
            shape,
            leaning.moved(|corner| corner + offset).turned(yaw(angle)),
            paint,
        );
    };
    for (way, angle) in COMPASS.into_iter().zip([0.0, 90.0, 180.0, 270.0]) {
        if stands || has(way) {
            flame(angle, -10.0, Vec3::Z * 0.4);
        } else if has(IVec3::Y) {
            flame(angle, 70.0, Vec3::new(0.0, 0.484, 0.47));
        }
    }
    if stands {
        flame(45.0, 0.0, Vec3::ZERO);
        flame(-45.0, 0.0, Vec3::ZERO);
    }
}
