//! The mark in the middle of the screen.

use godot::prelude::*;

use super::canvas_item::OwnedCanvasItem;
use super::elements::HudConfig;
use crate::frame::canvas::Painter;
use crate::frame::context::FrameContext;

/// For pointing at anything else, and at an object: the image that a game or a texture pack may
/// give, and otherwise the end of one of two crossed lines.
const LOOKS: [(&str, Vector2); 2] = [
    ("crosshair.png", Vector2::new(9.0, 0.0)),
    ("object_crosshair.png", Vector2::new(7.0, 7.0)),
];
/// It keeps the lines visible against snow and sky.
const EDGE: Color = Color::from_rgba(0.0, 0.0, 0.0, 0.3);

pub struct Crosshair {
    item: OwnedCanvasItem,
    drawn: Option<(HudConfig, [u64; 2])>,
}

impl Crosshair {
    pub fn new(parent: Rid) -> Self {
        Self {
            item: OwnedCanvasItem::new(parent),
            drawn: None,
        }
    }

    /// Draws nothing without a `HudConfig`.
    pub fn update(&mut self, config: Option<&HudConfig>, painter: Painter, ctx: &FrameContext) {
        let library = &ctx.assets.library;
        let wanted =
            config.map(|config| (config.clone(), [painter.revision(), library.revision()]));
        if std::mem::replace(&mut self.drawn, wanted) == self.drawn {
            return;
        }
        self.item.clear();
        let Some(config) = config else { return };
        let middle = (config.size / 2.0).floor();
        let images = LOOKS.map(|(name, _)| library.has(name).then(|| painter.texture(name)));
        let look = usize::from(config.is_on_object);
        if let Some(image) = images[look].clone() {
            let size = image.get_size() * config.scale.floor().max(1.0);
            let rect = Rect2::new(middle - (size / 2.0).floor(), size);
            return self.item.image(image, rect);
        }
        let (arm, width) = ((LOOKS[look].1 * config.scale).round(), config.scale.round());
        for (color, spread) in [(EDGE, 1.0), (Color::WHITE, 0.0)] {
            for arm in [arm, arm.orthogonal()] {
                let arm = arm + arm.normalized() * spread;
                let ends = [middle - arm, middle + arm];
                self.item.line(&ends, color, 2.0 * (width + spread), false);
            }
        }
    }
}
