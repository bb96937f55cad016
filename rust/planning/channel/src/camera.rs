//! Where the player is looking, and which rectangle to ask for.

use crate::geometry::TILE_SIDE;
use crate::geometry::{Claim, Pos, Rect};

const MIN_HEIGHT: f32 = 8.0;
const MAX_HEIGHT: f32 = 48.0;
const DEFAULT_HEIGHT: f32 = 24.0;
const ZOOM_FACTOR: f32 = 0.85;

/// A request reaches this many cells each way from its centre. A new rectangle blanks the view, so
/// the largest that the wire allows is always asked for.
const REACH: i32 = 31;
/// A window that nearly fills the rectangle keeps only this much covered each way, so that it can
/// still pan a few cells.
const TIGHT_COVER: f32 = 26.0;
/// A window wider than the rectangle shows its edges anyway, and keeps only the middle covered.
const LOOSE_COVER: f32 = 16.0;

/// On the tiled channel: the longest side of a rectangle, and the farthest zoom.
const TILED_SIDE: i32 = 256;
/// There, a rectangle is replaced when the window comes this near its edge, and reaches twice as far.
const MARGIN: f32 = 8.0;
/// It is made for a window of at least this, so that it covers no less than in version 1.
const LEAST_WINDOW: f32 = 30.0;
/// It is replaced by a smaller one that is this many times smaller.
const SLACK: usize = 3;

/// The place and the level that are looked at, which cannot leave the claim.
#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    claim: Claim,
    body: (f32, f32),
    body_level: i32,
    centre: (f32, f32),
    level: i32,
    height: f32,
    max_height: f32,
    aspect: f32,
    span: Option<f32>,
    jumped: bool,
}

impl Camera {
    pub(crate) fn new(claim: Claim, body: (f32, f32), body_level: i32, is_tiled: bool) -> Self {
        let mut camera = Self {
            claim,
            body,
            body_level,
            centre: (claim.min.x as f32, claim.min.z as f32),
            level: claim.min.y,
            height: DEFAULT_HEIGHT,
            max_height: if is_tiled {
                TILED_SIDE as f32
            } else {
                MAX_HEIGHT
            },
            aspect: 16.0 / 9.0,
            span: None,
            jumped: false,
        };
        camera.recentre();
        camera
    }

    /// One that cannot leave this rectangle or its level, and begins over its middle.
    pub fn over(rect: Rect, level: i32) -> Self {
        let claim = Claim {
            min: Pos::new(rect.x0, level, rect.z0),
            max: Pos::new(rect.x1, level, rect.z1),
        };
        let middle = |low: i32, high: i32| f32::midpoint(low as f32, high as f32);
        let centre = (middle(rect.x0, rect.x1), middle(rect.z0, rect.z1));
        Self::new(claim, centre, level, true)
    }

    /// The `(x, z)` in the middle of the window, in nodes.
    pub fn centre(&self) -> (f32, f32) {
        self.centre
    }

    /// The shown level.
    pub fn level(&self) -> i32 {
        self.level
    }

    /// The level of the player's body.
    pub fn body_level(&self) -> i32 {
        self.body_level
    }

    /// How many nodes the window shows from bottom to top: 8 to 48, or to 256 on the tiled channel.
    pub fn height(&self) -> f32 {
        self.height
    }

    /// How many nodes across another camera shows, or else [`Camera::height`].
    pub fn span(&self) -> f32 {
        self.span.unwrap_or(self.height)
    }

    /// How many nodes are to be covered along x and z.
    pub fn window(&self) -> (f32, f32) {
        (self.span.unwrap_or(self.height * self.aspect), self.span())
    }

    /// Keeps a square of this many nodes covered instead of the window, for another camera.
    pub fn set_span(&mut self, nodes: Option<f32>) {
        self.span = nodes.filter(|nodes| nodes.is_finite() && *nodes > 0.0);
    }

    /// Follows the window's shape. Ignores a value that is not a positive number.
    pub fn set_aspect(&mut self, aspect: f32) {
        if aspect.is_finite() && aspect > 0.0 {
            self.aspect = aspect;
        }
    }

    /// Moves by this many nodes.
    pub fn pan(&mut self, dx: f32, dz: f32) {
        self.set_centre(self.centre.0 + dx, self.centre.1 + dz);
    }

    /// Zooms in by `steps`, or out when it is negative.
    pub fn zoom(&mut self, steps: f32) {
        self.set_height(self.height * ZOOM_FACTOR.powf(steps));
    }

    /// The steps of [`Camera::zoom`] that make things this many times as large.
    pub fn steps_for(factor: f32) -> f32 {
        -factor.log(ZOOM_FACTOR)
    }

    /// Shows as near to `height` nodes as the limits allow.
    pub fn set_height(&mut self, height: f32) {
        if !height.is_nan() {
            self.height = height.clamp(MIN_HEIGHT, self.max_height);
        }
    }

    /// Goes up by `levels`, or down when it is negative.
    pub fn step_level(&mut self, levels: i32) {
        self.set_level(self.level.saturating_add(levels));
    }

    /// Goes to the nearest level in the claim.
    pub fn set_level(&mut self, level: i32) {
        self.level = level.clamp(self.claim.min.y, self.claim.max.y);
    }

    /// Jumps to a cell and its level. Unlike a pan, this is asked for without delay.
    pub fn jump_to(&mut self, pos: Pos) {
        self.jump((pos.x as f32, pos.z as f32), pos.y);
    }

    /// Jumps to the player's body.
    pub fn recentre(&mut self) {
        self.jump(self.body, self.body_level);
    }

    /// Jumps to an `(x, z)`, which may lie between cells, and to a level.
    pub fn jump(&mut self, (x, z): (f32, f32), level: i32) {
        self.set_centre(x, z);
        self.set_level(level);
        self.jumped = true;
    }

    /// Pans to the nearest place in the claim.
    pub fn set_centre(&mut self, x: f32, z: f32) {
        if x.is_nan() || z.is_nan() {
            return;
        }
        let Claim { min, max } = self.claim;
        self.centre = (
            x.clamp(min.x as f32, max.x as f32),
            z.clamp(min.z as f32, max.z as f32),
        );
    }

    /// Lets it go down to this level, and says whether that is deeper than before.
    pub(crate) fn deepen(&mut self, bottom: i32) -> bool {
        let before = self.claim;
        let min = Pos::new(before.min.x, bottom.min(before.min.y), before.min.z);
        self.claim = (Claim { min, ..before }.checked()).unwrap_or(before);
        self.claim != before
    }

    pub(crate) fn claim(&self) -> Claim {
        self.claim
    }

    pub(crate) fn take_jump(&mut self) -> bool {
        std::mem::take(&mut self.jumped)
    }

    /// `current` while it still covers the window, or else a new rectangle around the centre.
    pub(crate) fn rect(&self, current: Option<Rect>) -> Rect {
        let needed = self.along_both(Axis::needed);
        (current.filter(|current| current.encloses(&needed)))
            .unwrap_or_else(|| self.along_both(Axis::widest))
    }

    /// The same for the tiled channel, where a rectangle is of whole tiles and fits the window.
    pub(crate) fn wide_rect(&self, current: Option<Rect>) -> Rect {
        let fresh = self.along_both(Axis::tiles);
        let needed =
            self.along_both(|axis| axis.around(axis.window.max(LEAST_WINDOW) / 2.0 + MARGIN));
        let needed = needed.overlap(&fresh).unwrap_or(fresh);
        let serves =
            |current: &Rect| current.encloses(&needed) && current.area() < SLACK * fresh.area();
        current.filter(serves).unwrap_or(fresh)
    }

    fn along_both(&self, bounds: impl Fn(&Axis) -> (i32, i32)) -> Rect {
        let Claim { min, max } = self.claim;
        let axis = |centre, window, min, max| {
            bounds(&Axis {
                centre,
                window,
                min,
                max,
            })
        };
        let (x0, x1) = axis(self.centre.0, self.window().0, min.x, max.x);
        let (z0, z1) = axis(self.centre.1, self.window().1, min.z, max.z);
        Rect { x0, x1, z0, z1 }
    }
}

/// The camera and the claim along x or z.
struct Axis {
    centre: f32,
    window: f32,
    min: i32,
    max: i32,
}

impl Axis {
    fn needed(&self) -> (i32, i32) {
        let fits = self.window <= (2 * REACH + 1) as f32;
        self.around(if fits {
            TIGHT_COVER.min(self.window / 2.0)
        } else {
            LOOSE_COVER
        })
    }

    fn tiles(&self) -> (i32, i32) {
        let (low, high) = self.around(self.window.max(LEAST_WINDOW) / 2.0 + 2.0 * MARGIN);
        let (low, high) = (
            (low & -TILE_SIDE).max(self.min),
            (high | (TILE_SIDE - 1)).min(self.max),
        );
        let middle = (Pos::node_at(self.centre) + TILE_SIDE / 2) & -TILE_SIDE;
        let low = (middle - TILED_SIDE / 2)
            .min(high + 1 - TILED_SIDE)
            .max(low);
        (low, high.min(low + TILED_SIDE - 1))
    }

    fn around(&self, half: f32) -> (i32, i32) {
        let (low, high) = (
            Pos::node_at(self.centre - half),
            Pos::node_at(self.centre + half),
        );
        (low.max(self.min), high.min(self.max))
    }

    /// Slides inside the claim, so that no cell of the request is wasted.
    fn widest(&self) -> (i32, i32) {
        let low = (Pos::node_at(self.centre) - REACH)
            .min(self.max - 2 * REACH)
            .max(self.min);
        (low, (low + 2 * REACH).min(self.max))
    }
}
