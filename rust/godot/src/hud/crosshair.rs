//! The mark in the middle of the screen.

use godot::prelude::*;

use super::board::Stage;
use super::sheet::Sheet;
use crate::paint::Painter;
use crate::session::Turn;

/// For pointing at anything else, and at an object: the image that a game or a texture pack may
/// give, and otherwise the end of one of two crossed lines.
const LOOKS: [(&str, Vector2); 2] = [
    ("crosshair.png", Vector2::new(9.0, 0.0)),
    ("object_crosshair.png", Vector2::new(7.0, 7.0)),
];
/// It keeps the lines visible against snow and sky.
const EDGE: Color = Color::from_rgba(0.0, 0.0, 0.0, 0.3);

pub struct Crosshair {
    sheet: Sheet,
    drawn: Option<(Stage, [u64; 2])>,
}

impl Crosshair {
    pub fn new(parent: Rid) -> Self {
        Self {
            sheet: Sheet::new(parent),
            drawn: None,
        }
    }

    /// There is none without a stage.
    pub fn update(&mut self, stage: Option<&Stage>, painter: Painter, turn: &Turn) {
        let library = &turn.assets.library;
        let wanted = stage.map(|stage| (stage.clone(), [painter.revision(), library.revision()]));
        if std::mem::replace(&mut self.drawn, wanted) == self.drawn {
            return;
        }
        self.sheet.clear();
        let Some(stage) = stage else { return };
        let middle = (stage.size / 2.0).floor();
        let images = LOOKS.map(|(name, _)| library.has(name).then(|| painter.texture(name)));
        let look = usize::from(stage.is_on_object);
        if let Some(image) = images[look].clone() {
            let size = image.get_size() * stage.scale.floor().max(1.0);
            let rect = Rect2::new(middle - (size / 2.0).floor(), size);
            return self.sheet.image(image, rect);
        }
        let (arm, width) = ((LOOKS[look].1 * stage.scale).round(), stage.scale.round());
        for (color, spread) in [(EDGE, 1.0), (Color::WHITE, 0.0)] {
            for arm in [arm, arm.orthogonal()] {
                let arm = arm + arm.normalized() * spread;
                let ends = [middle - arm, middle + arm];
                self.sheet.line(&ends, color, 2.0 * (width + spread), false);
            }
        }
    }
}
