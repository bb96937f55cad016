//! An item's picture in a slot.

mod canvas;
mod node_shape;

use glam::{UVec2, Vec2, Vec3, Vec4};
use overseer_entities::{AnimatedTexture, MaterialImages, MaterialKey, Tint, pictured};
use overseer_media::{Library, RgbaImage};
use overseer_world::{
    DrawType, ItemDef, ItemDefs, ItemImage, ItemKind, ItemStack, NodeDef, NodeDefs, TileAnimation,
};

use self::canvas::Canvas;
use self::node_shape::NodeShape;

/// A larger icon is drawn at this size and stretched.
const MAX_SIDE: u32 = 512;
/// A longer animation skips frames, as does one with more pixels in all.
const MAX_FRAMES: u32 = 64;
const MAX_PIXELS: u32 = 1 << 20;
/// The metadata that an icon depends on.
const KEYS: [&str; 4] = [
    "inventory_image",
    "inventory_overlay",
    "color",
    "palette_index",
];

/// All that decides a stack's picture. Stacks with equal icons share one.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Icon {
    name: String,
    meta: [Option<String>; KEYS.len()],
    side: u32,
}

/// A picture, which may be animated.
#[derive(Debug)]
pub struct AnimatedImage {
    /// At least one, and all of one size.
    pub frames: Vec<RgbaImage>,
    /// How long each shows.
    pub frame_seconds: f32,
    /// The texture strings and models that it was made from.
    pub sources: Vec<String>,
    /// What had to be left out or replaced.
    pub problems: Vec<String>,
}

impl Icon {
    /// A stack's icon, for a square of this many pixels.
    pub fn of(stack: &ItemStack, side: f32) -> Self {
        Self {
            name: stack.name.clone(),
            meta: KEYS.map(|key| stack.meta.get(key).cloned()),
            side: (side.round() as u32).clamp(1, MAX_SIDE),
        }
    }

    /// Roughly the memory that this value takes.
    pub fn bytes(&self) -> usize {
        self.name.len() + self.meta.iter().flatten().map(String::len).sum::<usize>()
    }

    /// Slow: it decodes images, and draws a node's shape.
    pub fn draw(&self, items: &ItemDefs, nodes: &NodeDefs, library: &Library) -> AnimatedImage {
        let pairs = KEYS.iter().zip(&self.meta);
        let stack = ItemStack {
            name: self.name.clone(),
            meta: pairs
                .filter_map(|(key, value)| Some((key.to_string(), value.clone()?)))
                .collect(),
            ..ItemStack::default()
        };
        let item = pictured(&stack, items, library.overrides());
        let mut icon_layers = IconLayers {
            library,
            solid: None,
            sheets: Vec::new(),
            sources: vec![item.palette.clone()],
            problems: Vec::new(),
        };
        icon_layers.arrange(&item, nodes.by_name(&item.name), Tint::of(&stack, &item));
        icon_layers.image(&item.inventory_overlay, WHITE);
        icon_layers.finish(self.side)
    }
}

impl AnimatedImage {
    /// A texture string's image. The chequer stands for one that fails.
    pub fn of_texture(texture: &str, library: &Library) -> Self {
        let paint = MaterialImages::mix(&MaterialKey::plain(texture), library);
        Self {
            frames: vec![paint.image],
            frame_seconds: 1.0,
            sources: vec![texture.to_owned()],
            problems: paint.problem.into_iter().collect(),
        }
    }
}

const WHITE: Tint = Tint::Colour([255; 3]);

/// An icon's layers: perhaps a node's shape, and flat images over that.
struct IconLayers<'a> {
    library: &'a Library,
    solid: Option<NodeShape>,
    sheets: Vec<MaterialImages>,
    sources: Vec<String>,
    problems: Vec<String>,
}

impl IconLayers<'_> {
    fn arrange(&mut self, item: &ItemDef, node: Option<&NodeDef>, tint: Tint) {
        if !item.inventory_image.name.is_empty() {
            return self.image(&item.inventory_image, tint);
        }
        let Some(node) = node.filter(|_| item.kind == ItemKind::Node) else {
            return self.sheet("no_texture.png", TileAnimation::None, WHITE);
        };
        match node.draw_type {
            DrawType::Airlike => self.sheet("no_texture_airlike.png", TileAnimation::None, tint),
            _ => {
                let tiles = [&node.tiles, &node.overlay_tiles, &node.special_tiles];
                let names = tiles.into_iter().flatten().map(|tile| &tile.name);
                self.sources.extend(names.chain([&node.mesh]).cloned());
                let color = self.mix("blank.png", TileAnimation::None, tint).tint;
                let (solid, problems) =
                    NodeShape::new(node, item.place_param2, color, self.library);
                self.problems.extend(problems);
                self.solid = Some(solid);
            }
        }
    }

    fn image(&mut self, image: &ItemImage, tint: Tint) {
        self.sheet(&image.name, image.animation, tint);
    }

    fn sheet(&mut self, texture: &str, animation: TileAnimation, tint: Tint) {
        if !texture.is_empty() {
            let paint = self.mix(texture, animation, tint);
            self.sheets.push(paint);
            self.sources.push(texture.to_owned());
        }
    }

    fn mix(&mut self, texture: &str, animation: TileAnimation, tint: Tint) -> MaterialImages {
        let material_key = MaterialKey {
            picture: AnimatedTexture::new(texture, animation),
            tint,
            ..MaterialKey::plain("")
        };
        let mut paint = MaterialImages::mix(&material_key, self.library);
        self.problems.extend(paint.problem.take());
        paint
    }

    /// How many frames show the longest animation at the pace of the fastest, and for how long.
    fn timing(&self, side: u32) -> (u32, f32) {
        let flat = self.sheets.iter().map(|paint| paint.frames);
        let tracks = flat
            .map(|frames| (frames.grid.element_product(), frames.seconds))
            .chain(self.solid.iter().flat_map(NodeShape::tracks))
            .filter(|(frames, _)| *frames > 1);
        let (period, step) = tracks.fold((0.0_f32, f32::MAX), |(period, step), (frames, each)| {
            (period.max(frames as f32 * each), step.min(each))
        });
        let most = MAX_FRAMES.min(MAX_PIXELS / (side * side));
        let count = ((period / step).round() as u32).clamp(1, most);
        (count, (period / count as f32).max(0.001))
    }

    fn finish(mut self, side: u32) -> AnimatedImage {
        let (count, frame_seconds) = self.timing(side);
        let mut frames = Vec::new();
        for frame in 0..count {
            let seconds = (frame as f32 + 0.5) * frame_seconds;
            let mut canvas = match &mut self.solid {
                Some(solid) => solid.draw(side, seconds),
                None => Canvas::new(side),
            };
            for paint in &self.sheets {
                lay(paint, seconds, &mut canvas);
            }
            frames.push(canvas.into_image());
        }
        self.problems
            .extend(self.solid.and_then(NodeShape::problem));
        self.sources.retain(|source| !source.is_empty());
        self.sources.dedup();
        AnimatedImage {
            frames,
            frame_seconds,
            sources: self.sources,
            problems: self.problems,
        }
    }
}

/// Stretches one frame of a flat image over the whole canvas.
fn lay(paint: &MaterialImages, seconds: f32, canvas: &mut Canvas) {
    let (size, grid) = (paint.frames.size, paint.frames.grid);
    let frame = (seconds / paint.frames.seconds) as u32 % grid.element_product();
    let origin = UVec2::new(frame % grid.x, frame / grid.x) * size;
    let tint = (Vec3::from(paint.tint.map(f32::from)) / 255.0).extend(1.0);
    let side = canvas.side;
    for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
        let place = (Vec2::new(x as f32, y as f32) + 0.5) / side as f32;
        let texel = origin + (place * size.as_vec2()).as_uvec2().min(size - 1);
        let color = Vec4::from(paint.image[(texel.x, texel.y)].0.map(f32::from)) / 255.0;
        canvas.blend(x, y, color * tint);
    }
}
