//! The minimap's picture.

use std::cmp::Reverse;
use std::sync::Arc;

use glam::{IVec2, IVec3, Vec2, Vec3Swizzles};
use overseer_media::{Library, Rgba, RgbaImage};
use overseer_world::{
    BLOCK_SIZE, Block, DrawType, IGNORE, MinimapKind, MinimapMode, Node, NodeDefs, World, block_of,
    node_at,
};

use super::{NodeColours, nodes_per_pixel, pixels, scan_height};

/// Pixels around what shows, so that the map can slide until the next picture comes.
const MARGIN: i32 = 16;
const ALPHA: u8 = 240;
const UNKNOWN: Rgba<u8> = Rgba([16, 18, 22, 200]);
/// How much a step of one node up from the north-west lightens the ground, and the most it does.
const RELIEF: f32 = 0.09;
const MAX_RELIEF: f32 = 0.3;

/// What a picture of the land around the player is made from. It can go to another thread.
pub struct MinimapJob {
    mode: MinimapMode,
    centre: IVec3,
    defs: Arc<NodeDefs>,
    blocks: Vec<(IVec3, Arc<Block>)>,
}

/// A square picture with north at its top.
#[derive(Debug)]
pub struct MinimapImage {
    /// Its pixels.
    pub image: RgbaImage,
    /// The place of its top left corner.
    pub corner: Vec2,
    /// How many nodes it is across.
    pub span: f32,
    /// Why a texture mode's picture is missing.
    pub problem: Option<String>,
}

impl MinimapJob {
    /// Shares the blocks that a mode looks at.
    pub fn of(world: &World, mode: &MinimapMode) -> Self {
        let centre = node_at(world.body.position);
        let reach = IVec3::splat(side(mode) / 2).with_y(scan_height(mode) / 2);
        let low = block_of(centre.saturating_sub(reach));
        let high = block_of(centre.saturating_add(reach));
        let is_wanted = |at: IVec3| at.clamp(low, high) == at && mode.kind != MinimapKind::Texture;
        let near = world.map.blocks().filter(|(at, _)| is_wanted(*at));
        Self {
            mode: mode.clone(),
            centre: centre.clamp(IVec3::splat(-1 << 20), IVec3::splat(1 << 20)),
            defs: Arc::clone(&world.defs),
            blocks: near.map(|(at, block)| (at, Arc::clone(block))).collect(),
        }
    }

    /// Slow: it looks down every column.
    pub fn draw(mut self, node_colours: &mut NodeColours, library: &Library) -> MinimapImage {
        self.blocks.sort_unstable_by_key(|(at, _)| Reverse(at.y));
        let mut problem = None;
        let image = match self.mode.kind {
            MinimapKind::Radar => self.radar(),
            MinimapKind::Texture => {
                let texture = &self.mode.texture;
                let picture = library.render(texture).unwrap_or_else(|error| {
                    problem = Some(format!("texture {texture:?}: {error}"));
                    RgbaImage::new(0, 0)
                });
                self.cut_out(&picture)
            }
            _ => self.surface(node_colours, library),
        };
        let scale = nodes_per_pixel(&self.mode) as f32;
        MinimapImage {
            image,
            corner: self.first().as_vec2() * scale + Vec2::new(-0.5, scale - 0.5),
            span: side(&self.mode) as f32 * scale,
            problem,
        }
    }

    /// The north-western pixel's place, counted in pixels.
    fn first(&self) -> IVec2 {
        let scale = IVec2::splat(nodes_per_pixel(&self.mode));
        self.centre.xz().div_euclid(scale) + IVec2::new(-1, 1) * (side(&self.mode) / 2)
    }

    fn picture(&self, pixel: impl FnMut(u32, u32) -> Rgba<u8>) -> RgbaImage {
        let side = side(&self.mode) as u32;
        RgbaImage::from_fn(side, side, pixel)
    }

    fn is_open(&self, node: Node) -> bool {
        self.defs.get(node.content).draw_type == DrawType::Airlike
    }

    /// The columns of a block that are in the picture: each one's pixel, and its lowest cell.
    fn columns(&self, block: IVec3) -> impl Iterator<Item = (usize, IVec3)> {
        let (first, side) = (self.first(), side(&self.mode));
        (0..BLOCK_SIZE * BLOCK_SIZE).filter_map(move |index| {
            let cell = block * BLOCK_SIZE + IVec3::new(index % BLOCK_SIZE, 0, index / BLOCK_SIZE);
            let (x, y) = (cell.x - first.x, first.y - cell.z);
            let is_inside = (0..side).contains(&x) && (0..side).contains(&y);
            is_inside.then(|| ((y * side + x) as usize, cell))
        })
    }

    fn surface(&self, node_colours: &mut NodeColours, library: &Library) -> RgbaImage {
        let side = side(&self.mode) as u32;
        let mut tops: Vec<Option<(Node, i32)>> = vec![None; (side * side) as usize];
        for (at, block) in &self.blocks {
            if block.uniform().is_some_and(|node| self.is_open(node)) {
                continue;
            }
            for (pixel, bottom) in self.columns(*at) {
                let heights = (bottom.y..bottom.y + BLOCK_SIZE).rev();
                let mut cells = heights.map(|y| (block.get(bottom.with_y(y)), y));
                tops[pixel] = tops[pixel].or_else(|| cells.find(|(node, _)| !self.is_open(*node)));
            }
        }
        let top = |x: u32, y: u32| tops[(y * side + x) as usize];
        self.picture(|x, y| {
            let Some((node, height)) = top(x, y) else {
                return UNKNOWN;
            };
            let neighbours = [top(x.saturating_sub(1), y), top(x, y.saturating_sub(1))];
            let rise: i32 = neighbours
                .iter()
                .flatten()
                .map(|other| height - other.1)
                .sum();
            let light = 1.0 + (rise as f32 * RELIEF).clamp(-MAX_RELIEF, MAX_RELIEF);
            let color = node_colours.get(node, &self.defs, library) * light;
            Rgba([color.x as u8, color.y as u8, color.z as u8, ALPHA])
        })
    }

    /// The more open cells a column has near the player's height, the greener it is.
    fn radar(&self) -> RgbaImage {
        let (side, reach) = (side(&self.mode) as u32, scan_height(&self.mode) / 2);
        let mut counts = vec![0_u32; (side * side) as usize];
        for (at, block) in &self.blocks {
            for (pixel, bottom) in self.columns(*at) {
                let low = bottom.y.max(self.centre.y - reach);
                let high = (bottom.y + BLOCK_SIZE).min(self.centre.y + reach);
                let nodes = (low..high).map(|y| block.get(bottom.with_y(y)));
                let open = nodes.filter(|node| node.content != IGNORE && self.is_open(*node));
                counts[pixel] += open.count() as u32;
            }
        }
        self.picture(|x, y| match counts[(y * side + x) as usize] {
            0 => Rgba([0, 0, 0, ALPHA]),
            open => Rgba([0, (32 + 8 * open).min(255) as u8, 0, ALPHA]),
        })
    }

    /// The picture's middle lies at the world's origin.
    fn cut_out(&self, picture: &RgbaImage) -> RgbaImage {
        let middle = IVec2::new(picture.width() as i32, picture.height() as i32) / 2;
        let corner = middle + self.first() * IVec2::new(1, -1);
        self.picture(|x, y| {
            let at = (corner + IVec2::new(x as i32, y as i32)).as_uvec2();
            *picture.get_pixel_checked(at.x, at.y).unwrap_or(&UNKNOWN)
        })
    }
}

fn side(mode: &MinimapMode) -> i32 {
    pixels(mode) + 2 * MARGIN
}
