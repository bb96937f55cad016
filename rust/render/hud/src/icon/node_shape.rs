//! A node's real shape, seen from above one corner.

use std::sync::Arc;

use glam::{Mat3, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};
use overseer_media::{Library, RasterTriangle};
use overseer_mesh::{Atlas, AtlasTile, Baked, BakedDefinitions, Style, Surface, VertexAttributes};
use overseer_world::{
    Aabb, AlphaMode, DrawType, Node, NodeBox, NodeDef, NodeDefs, Param2Kind, Tile,
};

use super::canvas::Canvas;

/// How much of the icon's side a node's edge spans, before it is turned.
const ZOOM: f32 = 0.6;
/// Icons up to this size are drawn twice as large and shrunk, which smooths their edges.
const SMOOTHED_SIDE: u32 = 128;
/// The most pixels visited for one icon, over all its frames. A cube needs some 30,000 a frame.
const MAX_WORK: u64 = 1 << 26;
/// An overlay lies in its tile's plane, and must not lose to it by rounding.
const DEPTH_SLACK: f32 = 1e-4;

pub(super) struct NodeShape {
    name: String,
    atlas: Atlas,
    /// Those that face the viewer: the cut-out ones, and then the blended from the back.
    triangles: Vec<Triangle>,
    work: u64,
}

struct Triangle {
    /// Across and down from 0 to 1, and depth.
    points: [Vec3; 3],
    uvs: [Vec2; 3],
    /// The tint and the shade.
    color: Vec4,
    tile: usize,
    is_blended: bool,
}

impl NodeShape {
    /// The terrain's atlas is on the GPU by now, so this node is baked again by itself.
    pub fn new(
        def: &NodeDef,
        param2: Option<u8>,
        [red, green, blue]: [u8; 3],
        library: &Library,
    ) -> (Self, Vec<String>) {
        let card = as_card(def);
        let alone = NodeDef {
            color: [red, green, blue, 255],
            palette: String::new(),
            connects_to: Vec::new(),
            ..card.clone().unwrap_or_else(|| def.clone())
        };
        let defs = Arc::new(NodeDefs::new([(0, alone)]));
        let node = Node {
            param2: shown_param2(def, param2.unwrap_or(0)),
            ..Node::new(defs.id_of(&def.name).unwrap_or(0))
        };
        let Baked {
            tables,
            atlas,
            problems,
        } = BakedDefinitions::bake(defs, library);
        let mesh = tables.mesh_node(node, Style::World);
        let mut triangles = project(&mesh.solid, &atlas, card.is_some(), false);
        let mut blended = project(&mesh.blended, &atlas, card.is_some(), true);
        let depth = |triangle: &Triangle| triangle.points.iter().map(|point| point.z).sum::<f32>();
        blended.sort_by(|a, b| depth(b).total_cmp(&depth(a)));
        triangles.append(&mut blended);
        let solid = Self {
            name: def.name.clone(),
            atlas,
            triangles,
            work: 0,
        };
        (solid, problems)
    }

    /// The frames of each tile that shows, and how long one lasts.
    pub fn tracks(&self) -> impl Iterator<Item = (u32, f32)> {
        self.triangles.iter().map(|triangle| {
            let tile = self.atlas.tiles[triangle.tile];
            (tile.frames, tile.frame_seconds)
        })
    }

    pub fn problem(self) -> Option<String> {
        (self.work > MAX_WORK).then(|| format!("item {:?}: too intricate for an icon", self.name))
    }

    pub fn draw(&mut self, side: u32, seconds: f32) -> Canvas {
        let factor = if side <= SMOOTHED_SIDE { 2 } else { 1 };
        let mut canvas = Canvas::new(side * factor);
        let mut depths = vec![f32::MAX; canvas.side.pow(2) as usize];
        for triangle in &self.triangles {
            if self.work > MAX_WORK {
                break;
            }
            let first = self.atlas.tiles[triangle.tile];
            let frame = (seconds / first.frame_seconds) as u32 % first.frames;
            let tile = &self.atlas.tiles[triangle.tile + frame as usize];
            self.work += triangle.fill(&mut canvas, &mut depths, |uv| texel(&self.atlas, tile, uv));
        }
        canvas.shrunk(factor)
    }
}

impl Triangle {
    /// Returns how many pixels it has visited.
    fn fill(&self, canvas: &mut Canvas, depths: &mut [f32], texel: impl Fn(Vec2) -> Vec4) -> u64 {
        let corners = self.points.map(|point| point.xy() * canvas.side as f32);
        let triangle = RasterTriangle::new(corners, UVec2::splat(canvas.side));
        let depth_of = Vec3::from(self.points.map(|point| point.z));
        for (UVec2 { x, y }, shares) in triangle.pixels() {
            let nearest = &mut depths[(y * canvas.side + x) as usize];
            let depth = shares.dot(depth_of);
            if depth > *nearest + DEPTH_SLACK {
                continue;
            }
            let [u, v, w] = self.uvs;
            let color = texel(u * shares.x + v * shares.y + w * shares.z) * self.color;
            if self.is_blended {
                canvas.blend(x, y, color);
            } else if color.w >= 0.5 {
                canvas.blend(x, y, color.with_w(1.0));
                *nearest = depth;
            }
        }
        1 + triangle.cost()
    }
}

/// A plant shows as its picture with some thickness, which a few layers of it give.
fn as_card(def: &NodeDef) -> Option<NodeDef> {
    const FRONT: usize = 5;
    let (picture, overlay) = match def.draw_type {
        DrawType::Plantlike => (&def.tiles[0], def.overlay_tiles[0].clone()),
        DrawType::PlantlikeRooted => (&def.special_tiles[0], Tile::default()),
        _ => return None,
    };
    let layer = |step: i8| Aabb {
        min: Vec3::new(-0.5, -0.5, f32::from(step) * 0.016),
        max: Vec3::new(0.5, 0.5, 0.06),
    };
    let mut card = NodeDef {
        draw_type: DrawType::NodeBox,
        node_box: NodeBox::Fixed((-3..=3).map(layer).collect()),
        alpha: AlphaMode::Clip,
        ..NodeDef::solid(&def.name, "blank.png")
    };
    (card.tiles[FRONT], card.overlay_tiles[FRONT]) = (picture.clone(), overlay);
    Some(card)
}

fn project(surface: &Surface, atlas: &Atlas, is_card: bool, is_blended: bool) -> Vec<Triangle> {
    let zoom = if is_card { 1.0 } else { ZOOM };
    let turn =
        Mat3::from_rotation_x(-30_f32.to_radians()) * Mat3::from_rotation_y(45_f32.to_radians());
    let mut triangles = Vec::new();
    for (positions, corners) in surface.positions.iter().zip(&surface.corners) {
        let VertexAttributes { tint, tile, .. } = corners[0];
        let span = atlas.tiles[usize::from(tile)].wrap.world_span;
        for picks in [[0, 1, 2], [0, 2, 3]] {
            let points = picks.map(|pick| {
                let seen = turn * Vec3::from(positions[pick]);
                Vec3::new(0.5 + seen.x * zoom, 0.5 - seen.y * zoom, seen.z)
            });
            let [a, b, c] = points.map(Vec3::truncate);
            let faces_viewer = (b - a).perp_dot(c - a) > 0.0;
            if !faces_viewer {
                continue;
            }
            let normals = picks.map(|pick| corners[pick].direction());
            let normal = normals.iter().sum::<Vec3>().normalize_or(Vec3::Y);
            let uvs = picks.map(|pick| match span {
                0 => corners[pick].uv.into(),
                _ => aligned_uv(positions[pick].into(), normal) / f32::from(span),
            });
            let tint = Vec3::from(tint.map(f32::from)) / 255.0;
            triangles.push(Triangle {
                points,
                uvs,
                color: (tint * if is_card { 1.0 } else { shade(turn * normal) }).extend(1.0),
                tile: tile.into(),
                is_blended,
            });
        }
    }
    triangles
}

/// Luanti's fixed shade for the way that a face looks, which in an icon is taken after turning.
fn shade(normal: Vec3) -> f32 {
    let upright = if normal.y > 0.0 { 1.0 } else { 0.45 };
    (normal * normal).dot(Vec3::new(0.67, upright, 0.84))
}

/// As `terrain.gdshaderinc` has it.
fn aligned_uv(point: Vec3, normal: Vec3) -> Vec2 {
    let (from_corner, sign) = (point + 0.5, normal.signum());
    if normal.y.abs() > 0.5 {
        Vec2::new(from_corner.x, -from_corner.z * sign.y)
    } else if normal.x.abs() > 0.5 {
        Vec2::new(from_corner.z * sign.x, -from_corner.y)
    } else {
        Vec2::new(-from_corner.x * sign.z, -from_corner.y)
    }
}

fn texel(atlas: &Atlas, tile: &AtlasTile, uv: Vec2) -> Vec4 {
    let [left, top, width, height] = tile.rect;
    let along = |at: f32, repeats: bool, length: u32| {
        let at = if repeats { at.rem_euclid(1.0) } else { at };
        ((at * length as f32) as u32).min(length - 1)
    };
    let x = left + along(uv.x, tile.wrap.repeats[0], width);
    let y = top + along(uv.y, tile.wrap.repeats[1], height);
    let bytes = atlas.pixels.as_chunks::<4>().0[(y * atlas.width + x) as usize];
    Vec4::from(bytes.map(f32::from)) / 255.0
}

/// Turned as it would be placed, or else as if on the far wall or the floor.
fn shown_param2(def: &NodeDef, placed: u8) -> u8 {
    use DrawType::{Mesh, NodeBox, Signlike, Torchlike};
    let is_mounted = matches!(
        def.param2_kind,
        Param2Kind::Wallmounted | Param2Kind::ColorWallmounted
    );
    match (placed, def.draw_type) {
        (0, Signlike | Torchlike | NodeBox | Mesh) if is_mounted => 4,
        _ => placed,
    }
}
