//! The cells that a shape covers between two corners.

use std::collections::HashMap;

use crate::geometry::{Pos, Rect};

/// What is marked between a draft's corners. Workers can walk along a line or an outline, since
/// each of its cells shares a side with the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    /// Every cell.
    #[default]
    Box,
    /// From one corner to the other.
    Line,
    /// The box's outline.
    Hollow,
    /// The ellipse that fits in the box.
    Ellipse,
    /// That one's outline.
    Ring,
    /// The cells that the pointer passes over.
    Brush,
}

/// A row of cells going east.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// The x of its first cell.
    pub x: i32,
    /// The z of all its cells.
    pub z: i32,
    /// At least 1.
    pub length: i32,
}

impl Run {
    pub(crate) fn of_cell(x: i32, z: i32) -> Self {
        Self { x, z, length: 1 }
    }

    /// Its cells, as an area.
    pub fn rect(self) -> Rect {
        Rect {
            x1: self.x + self.length - 1,
            ..Rect::of_cell(self.x, self.z)
        }
    }
}

impl Shape {
    /// Each, with its name.
    pub const ALL: [(Self, &str); 6] = [
        (Self::Box, "box"),
        (Self::Line, "line"),
        (Self::Hollow, "hollow"),
        (Self::Ellipse, "ellipse"),
        (Self::Ring, "ring"),
        (Self::Brush, "brush"),
    ];

    /// Its cells, from the south.
    pub fn runs(self, a: Pos, b: Pos) -> Vec<Run> {
        let rect = Rect::between(a, b);
        let span = |z: i32| match self {
            _ if !rect.contains(rect.x0, z) => None,
            Self::Box | Self::Hollow => Some((rect.x0, rect.x1)),
            Self::Line | Self::Brush => Some(line(a, b, z)),
            Self::Ellipse | Self::Ring => Some(ellipse(rect, z)),
        };
        let mut runs = Vec::new();
        for (z, (west, east)) in (rect.z0..=rect.z1).filter_map(|z| Some((z, span(z)?))) {
            let run = |x: i32, last: i32| Run {
                x,
                z,
                length: last - x + 1,
            };
            // An outline leaves out the cells that have the shape all round them.
            let walls = (span(z - 1).zip(span(z + 1)))
                .filter(|_| matches!(self, Self::Hollow | Self::Ring))
                .map(|(south, north)| {
                    (
                        west.max(south.0).max(north.0),
                        east.min(south.1).min(north.1),
                    )
                })
                .filter(|(near, far)| far - near > 1);
            match walls {
                Some((near, far)) => runs.extend([run(west, near), run(far, east)]),
                None => runs.push(run(west, east)),
            }
        }
        runs
    }
}

/// The area that holds some runs, if there are any.
pub(crate) fn bounds(runs: &[Run]) -> Option<Rect> {
    runs.iter().map(|run| run.rect()).reduce(|a, b| a.union(&b))
}

/// The cells of `runs` that are not in `taken`. In each of its rows, that goes from west to east.
pub(crate) fn subtract(runs: &[Run], taken: &[Run]) -> Vec<Run> {
    let mut rows = HashMap::<i32, Vec<Run>>::new();
    for run in taken {
        rows.entry(run.z).or_default().push(*run);
    }
    let mut left = Vec::new();
    for run in runs {
        let (mut x, z, end) = (run.x, run.z, run.x + run.length);
        let gaps = rows.get(&z).into_iter().flatten();
        for (from, to) in gaps
            .map(|gap| (gap.x, gap.x + gap.length))
            .chain([(end, end)])
        {
            let length = from.min(end) - x;
            left.extend((length > 0).then_some(Run { x, z, length }));
            x = x.max(to);
        }
    }
    left
}

/// The cells that are in either, from the south and from the west.
pub(crate) fn join(a: &[Run], b: &[Run]) -> Vec<Run> {
    let mut runs = [a, b].concat();
    runs.sort_by_key(|run| (run.z, run.x));
    runs.dedup_by(|next, run| {
        let touches = next.z == run.z && next.x <= run.x + run.length;
        if touches {
            run.length = run.length.max(next.x + next.length - run.x);
        }
        touches
    });
    runs
}

/// The first and last x in a row, from where the line enters it to where it leaves.
fn line(a: Pos, b: Pos, z: i32) -> (i32, i32) {
    if a.z == b.z {
        return (a.x.min(b.x), a.x.max(b.x));
    }
    let [enters, leaves] = [-0.5, 0.5].map(|edge| {
        let share = ((f64::from(z - a.z) + edge) / f64::from(b.z - a.z)).clamp(0.0, 1.0);
        a.x + (share * f64::from(b.x - a.x)).round() as i32
    });
    (enters.min(leaves), enters.max(leaves))
}

/// The first and last x in a row. No row is empty.
fn ellipse(rect: Rect, z: i32) -> (i32, i32) {
    let up = f64::from(2 * z - rect.z0 - rect.z1) / rect.depth() as f64;
    let inset = (rect.width() as f64 / 2.0 * (1.0 - (1.0 - up * up).sqrt())).round() as i32;
    // The middle rows always reach the sides.
    let is_middle = (2 * z - rect.z0 - rect.z1).abs() <= 1;
    let inset = if is_middle {
        0
    } else {
        inset.min((rect.x1 - rect.x0) / 2)
    };
    (rect.x0 + inset, rect.x1 - inset)
}
