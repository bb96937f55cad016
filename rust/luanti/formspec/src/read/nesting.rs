//! Containers and scroll containers.

use std::collections::HashMap;

use glam::Vec2;

use super::Reader;
use super::grid::Fit;
use crate::layout::{Kind, ScrollContainer};
use crate::syntax::{self, Read, excerpt, number, split};

const MAX_NESTING: usize = 64;

/// What a container's end goes back to.
pub struct ContainerState {
    is_pane: bool,
    origin: Vec2,
    offset: Vec2,
    pane: Option<usize>,
}

/// What a pane needs from a scrollbar that may come after it.
pub struct Unlinked {
    bar: String,
    axis: usize,
    /// After its contents, in pixels, if it sets the bar's range.
    padding: Option<f32>,
}

impl Reader<'_> {
    fn begin_nest(&mut self, is_pane: bool) -> Read {
        if self.nests.len() == MAX_NESTING {
            return Err(format!(
                "containers are nested more than {MAX_NESTING} deep"
            ));
        }
        self.nests.push(ContainerState {
            is_pane,
            origin: self.grid.origin,
            offset: self.grid.offset,
            pane: self.pane,
        });
        Ok(())
    }

    pub(super) fn end_nest(&mut self, is_pane: bool) -> Read {
        let nest = self.nests.pop_if(|nest| nest.is_pane == is_pane);
        let nest = nest.ok_or("the innermost open container is not of this kind")?;
        (self.grid.origin, self.grid.offset, self.pane) = (nest.origin, nest.offset, nest.pane);
        Ok(())
    }

    pub(super) fn container(&mut self, parts: &[&str]) -> Read {
        let [x, y, ..] = Vec::from_iter(split(parts[0], ','))[..] else {
            return Err("it needs a position".into());
        };
        self.begin_nest(false)?;
        self.grid.offset += Vec2::new(number(x), number(y));
        Ok(())
    }

    pub(super) fn scroll_container(&mut self, parts: &[&str]) -> Read {
        let [at, size, bar, orientation, factor, padding] = self.arguments(parts, 4)?;
        let rect = self.grid.in_real().read(at, size, Fit::Slots)?;
        self.begin_nest(true)?;
        let (axis, slot) = (usize::from(orientation != "horizontal"), self.grid.slot);
        let factor = if factor.is_empty() {
            0.1
        } else {
            number(factor)
        };
        self.unlinked.push(Unlinked {
            bar: bar.to_owned(),
            axis,
            padding: (!padding.is_empty()).then(|| (syntax::number(padding) * slot).trunc()),
        });
        self.layout.panes.push(ScrollContainer {
            parent: self.pane.replace(self.layout.panes.len()),
            rect,
            bar: None,
            step: Vec2::AXES[axis] * -factor * slot,
        });
        (self.grid.origin, self.grid.offset) = (rect.min, Vec2::ZERO);
        match orientation {
            "vertical" | "horizontal" => Ok(()),
            _ => Err(format!(
                "there is no orientation {:?}",
                excerpt(orientation)
            )),
        }
    }

    pub(super) fn link_panes(&mut self) {
        let layout = &mut self.layout;
        if !self.nests.is_empty() {
            layout.problems.push("a container is never closed".into());
        }
        let mut ends = Vec::from_iter(layout.panes.iter().map(|pane| pane.rect.min));
        let elements = layout
            .elements
            .iter()
            .map(|element| (element.pane, element.rect));
        for (pane, rect) in elements.chain(layout.panes.iter().map(|pane| (pane.parent, pane.rect)))
        {
            if let Some(pane) = pane {
                ends[pane] = ends[pane].max(rect.max);
            }
        }
        let mut bars = HashMap::new();
        for (index, element) in layout.elements.iter().enumerate() {
            if matches!(element.kind, Kind::Scrollbar(_)) {
                bars.entry(element.name.clone()).or_insert(index);
            }
        }
        for ((pane, link), end) in layout.panes.iter_mut().zip(&self.unlinked).zip(ends) {
            pane.bar = bars.get(&link.bar).copied();
            let bar = pane.bar.and_then(|bar| layout.elements[bar].kind.bar());
            let step = pane.step[link.axis].abs();
            if let Some((bar, padding)) = bar.zip(link.padding).filter(|_| step > 0.0) {
                let content = (end - pane.rect.min)[link.axis] + padding;
                let room = pane.rect.size()[link.axis];
                (bar.min, bar.max) = (0, ((content - room).max(0.0) / step).ceil() as i32);
                bar.share = room / content.max(1.0);
            }
        }
    }
}
