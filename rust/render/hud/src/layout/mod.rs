//! Where the stock client puts each kind of element. It counts in whole pixels, rounding towards
//! zero at each step, and games rely on the result.

mod compass;
mod slots;
mod statbar;

use glam::{Vec2, Vec3};
use overseer_world::{Hud, HudKind, ItemStack, Rgba, World};

use crate::Rect;
use crate::text::{FONT_SIZE, FontFace, MAX_CHARS};

/// The most slots or icons drawn of one element. It is a row across the widest screen.
const MAX_REPEATS: u32 = 1024;
/// Each icon of a row has its own copy of its texture string. This bounds them together.
const MAX_REPEATED_BYTES: usize = 1 << 20;

/// One thing to draw.
#[derive(Debug, Clone, PartialEq)]
pub enum DrawCommand {
    /// A plain rectangle.
    Fill(Rect, Rgba),
    /// A texture string's image, or a part of it.
    Image {
        /// With its modifiers.
        texture: String,
        /// Where it goes.
        rect: Rect,
        /// Which part, as fractions of its size.
        part: Rect,
    },
    /// An image that is turned clockwise about its middle, by radians.
    Turned(String, Rect, f32),
    /// A stack in a slot.
    Stack(ItemStack, Rect),
    /// Text, and the point that it is aligned to.
    Text(StyledText, Vec2),
    /// The minimap, in whichever mode it is.
    Minimap(Rect),
}

impl DrawCommand {
    /// Roughly what it costs to keep and to draw. A letter weighs 1.
    pub fn weight(&self) -> usize {
        match self {
            Self::Image { texture, .. } | Self::Turned(texture, ..) => 1 + texture.len() / 64,
            Self::Text(words, _) => words.text.len().min(MAX_CHARS),
            Self::Stack(..) => 8,
            Self::Fill(..) | Self::Minimap(_) => 1,
        }
    }
}

/// A text and its style.
#[derive(Debug, Clone, PartialEq)]
pub struct StyledText {
    /// With escapes.
    pub text: String,
    /// Its font.
    pub face: FontFace,
    /// In pixels.
    pub size: i32,
    /// Until an escape sets another.
    pub color: Rgba,
    /// Which of its own points is aligned: from 0 to 1, across and down.
    pub pivot: Vec2,
}

/// Everything besides an element that decides where it goes.
pub struct Layout<'a> {
    /// The player's inventory, body and hotbar.
    pub world: &'a World,
    /// The screen's width and height.
    pub screen: Vec2,
    /// A factor on every length that the server gives.
    pub scale: f32,
    /// Where the camera faces, in degrees from north towards west.
    pub heading: f32,
    /// Where a point of the world is on the screen, unless it is behind the camera.
    pub project: &'a dyn Fn(Vec3) -> Option<Vec2>,
    /// A texture's size, once that is known.
    pub measure: &'a dyn Fn(&str) -> Option<Vec2>,
}

impl Layout<'_> {
    /// What to draw for an element, from the back. `None` while a texture's size is not known.
    pub fn marks(&self, hud: &Hud) -> Option<Vec<DrawCommand>> {
        let anchor = (hud.position * self.screen + 0.5).floor();
        let in_world = || (self.project)(hud.world_position).map(Vec2::trunc);
        let mut marks = match hud.kind {
            HudKind::Image | HudKind::ImageWaypoint | HudKind::Statbar | HudKind::Compass
                if hud.text.is_empty() =>
            {
                Vec::new()
            }
            HudKind::Image => vec![self.image(hud, anchor)?],
            HudKind::ImageWaypoint => match in_world() {
                Some(anchor) => vec![self.image(hud, anchor)?],
                None => Vec::new(),
            },
            HudKind::Text => vec![self.text(hud, anchor)],
            HudKind::Waypoint => Vec::from_iter(in_world().map(|at| self.waypoint(hud, at))),
            HudKind::Statbar => self.statbar(hud, anchor)?,
            HudKind::Inventory => self.inventory(hud, anchor),
            HudKind::Hotbar => self.hotbar(hud, anchor),
            HudKind::Compass => self.compass(hud, anchor)?,
            HudKind::Minimap => vec![self.minimap(hud, anchor)],
            HudKind::Other => Vec::new(),
        };
        marks.retain(|mark| self.shows(mark));
        Some(marks)
    }

    /// Whether an element of this kind can move or change when only the camera or the body has.
    pub fn follows_camera(kind: HudKind) -> bool {
        use HudKind::{Compass, ImageWaypoint, Waypoint};
        matches!(kind, Compass | ImageWaypoint | Waypoint)
    }

    /// The size of ordinary text.
    pub fn font_size(&self) -> i32 {
        (FONT_SIZE as f32 * self.scale).round() as i32
    }

    fn shows(&self, mark: &DrawCommand) -> bool {
        match mark {
            DrawCommand::Fill(rect, _)
            | DrawCommand::Image { rect, .. }
            | DrawCommand::Turned(_, rect, _)
            | DrawCommand::Stack(_, rect)
            | DrawCommand::Minimap(rect) => {
                rect.is_drawable() && rect.within(Rect::new(Vec2::ZERO, self.screen)).is_some()
            }
            DrawCommand::Text(words, at) => {
                !words.text.is_empty() && words.size > 0 && (at + words.pivot).is_finite()
            }
        }
    }

    fn offset(&self, hud: &Hud) -> Vec2 {
        (hud.offset * self.scale).trunc()
    }

    /// An alignment of -1 ends at the anchor, and 1 begins there.
    fn aligned(&self, hud: &Hud, anchor: Vec2, size: Vec2) -> Rect {
        let shift = ((hud.alignment - 1.0) * size / 2.0).trunc();
        Rect::new(anchor + shift + self.offset(hud), size)
    }

    /// A negative number is a percentage of the screen. Any other is a multiple of `unit`.
    fn length(&self, given: Vec2, unit: Vec2) -> Vec2 {
        let of_screen = self.screen * given / -100.0;
        Vec2::select(
            given.cmplt(Vec2::ZERO),
            of_screen,
            unit * given * self.scale,
        )
        .trunc()
    }

    fn image(&self, hud: &Hud, anchor: Vec2) -> Option<DrawCommand> {
        let size = self.length(hud.scale, (self.measure)(&hud.text)?);
        Some(image(&hud.text, self.aligned(hud, anchor, size)))
    }

    fn text(&self, hud: &Hud, anchor: Vec2) -> DrawCommand {
        let [alpha, red, green, blue] = hud.number.to_be_bytes();
        let times = if hud.size.x > 0.0 { hud.size.x } else { 1.0 };
        let words = StyledText {
            text: without_backslashes(&hud.text),
            face: FontFace {
                bold: hud.style & 1 != 0,
                italic: hud.style & 2 != 0,
                mono: hud.style & 4 != 0,
            },
            size: (self.font_size() as f32 * times) as i32,
            color: [red, green, blue, if alpha == 0 { u8::MAX } else { alpha }],
            pivot: (1.0 - hud.alignment) / 2.0,
        };
        DrawCommand::Text(words, anchor + self.offset(hud))
    }

    fn waypoint(&self, hud: &Hud, anchor: Vec2) -> DrawCommand {
        let [_, red, green, blue] = hud.number.to_be_bytes();
        // `item` is one more than the precision, and 0 where that was not given.
        let precision = hud.item.checked_sub(1).unwrap_or(10);
        let mut text = self.world.translations.plain(&hud.name);
        if precision > 0 {
            let steps = f64::from(precision);
            let distance = self.world.body.position.distance(hud.world_position);
            let shown = six_digits((f64::from(distance) * steps).floor() / steps);
            text += &format!("\n{shown}{}", self.world.translations.plain(&hud.text));
        }
        let words = StyledText {
            text,
            face: FontFace::default(),
            size: self.font_size(),
            color: [red, green, blue, u8::MAX],
            pivot: (1.0 - hud.alignment) / 2.0,
        };
        DrawCommand::Text(words, anchor + self.offset(hud))
    }

    /// One percentage gives both sides, so that the map stays square.
    fn minimap(&self, hud: &Hud, anchor: Vec2) -> DrawCommand {
        let size = match self.length(hud.size, Vec2::ONE) {
            size if hud.size.x < 0.0 => Vec2::splat(size.x),
            size if hud.size.y < 0.0 => Vec2::splat(size.y),
            size => size,
        };
        DrawCommand::Minimap(self.aligned(hud, anchor, size))
    }
}

fn image(texture: &str, rect: Rect) -> DrawCommand {
    DrawCommand::Image {
        texture: texture.to_owned(),
        rect,
        part: Rect::WHOLE,
    }
}

/// How many times an element may repeat its textures.
fn most_repeats(hud: &Hud) -> u32 {
    let bytes = hud.text.len().max(hud.text2.len()).max(1);
    MAX_REPEATS.min((MAX_REPEATED_BYTES / bytes) as u32)
}

/// One step in an element's `direction`.
fn step(direction: u32) -> Vec2 {
    match direction {
        1 => Vec2::NEG_X,
        2 => Vec2::Y,
        3 => Vec2::NEG_Y,
        _ => Vec2::X,
    }
}

/// A backslash only quotes what follows it.
fn without_backslashes(text: &str) -> String {
    let mut chars = text.chars();
    let next = || match chars.next()? {
        '\\' => chars.next(),
        other => Some(other),
    };
    std::iter::from_fn(next).collect()
}

fn six_digits(number: f64) -> f64 {
    format!("{number:.5e}").parse().unwrap_or(number)
}
