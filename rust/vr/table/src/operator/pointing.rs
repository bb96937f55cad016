//! The ray, on the panel and on the map.

use glam::Vec3;

use super::{FrameInput, Operator, OperatorAction};
use crate::hand::StickDirection;
use crate::panel::Panel;

/// In metres. A ray that meets nothing only shows the way.
const STUB: f32 = 0.3;
/// From the middle of a cell to its corner, in nodes.
const SLACK: f32 = 0.7;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Nothing,
    Panel,
    Map,
}

impl Operator {
    /// How far the ray goes in metres, and whether it ends on something. `None` while there is none.
    pub fn reach(&self, pointed: Option<Vec3>) -> Option<(f32, bool)> {
        let aim = self.pointer().aim?;
        let (pose, ahead) = (self.pose(), aim.ahead());
        // To the height of the cell's top, unless it meets the cell's side long before that.
        let along = |top| {
            let offset = pose.to_room(top) - aim.position;
            let (abreast, slack) = (offset.dot(ahead), SLACK / pose.scale);
            (offset.y / ahead.y)
                .max(abreast - slack)
                .min(abreast + slack)
        };
        let end = match self.target {
            Target::Nothing => return None,
            Target::Panel => self.hover.map(|(_, distance)| distance),
            Target::Map => pointed.map(along).filter(|&distance| distance > 0.0),
        };
        Some((end.unwrap_or(STUB), end.is_some()))
    }

    pub(super) fn point(&mut self, frame: &FrameInput, actions: &mut Vec<OperatorAction>) {
        self.place_panel(frame);
        let pointer = self.pointer();
        let is_free = !pointer.grip.is_down() && self.throw.is_none();
        let aim = pointer.aim.filter(|_| is_free);
        let met = aim.zip(self.panel).and_then(|(aim, panel)| panel.meet(aim));
        if !self.is_pressing {
            self.target = match (aim, met) {
                (None, _) => Target::Nothing,
                (_, Some((point, _))) if Panel::covers(point) => Target::Panel,
                _ => Target::Map,
            };
        }
        let hover = met.filter(|_| self.target == Target::Panel);
        if std::mem::replace(&mut self.hover, hover) != hover {
            actions.push(OperatorAction::Hover(hover.map(|(point, _)| point)));
        }
        let (pose, aim) = (self.pose(), aim.filter(|_| self.target == Target::Map));
        let ray = aim.map(|aim| (pose.to_map(aim.position), pose.rotation() * aim.ahead()));
        actions.push(OperatorAction::Point(ray));

        let is_pressing = match self.is_pressing {
            true => pointer.trigger.is_down(),
            false => pointer.trigger.is_pressed(),
        };
        if std::mem::replace(&mut self.is_pressing, is_pressing) != is_pressing {
            actions.extend(match self.target {
                Target::Nothing => None,
                Target::Panel => Some(OperatorAction::Click(is_pressing)),
                Target::Map => Some(OperatorAction::Pick(is_pressing)),
            });
        }
        actions.extend(match pointer.stick.step().filter(|_| hover.is_some()) {
            Some(StickDirection::Forward) => Some(OperatorAction::Scroll(-1)),
            Some(StickDirection::Back) => Some(OperatorAction::Scroll(1)),
            _ => None,
        });
    }

    /// With no map, the panel is all that there is, and holding it up would only tire the arm.
    fn place_panel(&mut self, frame: &FrameInput) {
        let other = self.other();
        let is_held = frame.focus.is_some() && (self.settings.holds_panel || self.is_life_size());
        self.panel = match other.aim.filter(|_| is_held) {
            Some(_) if other.grip.is_down() => None,
            Some(hand) => Some(Panel::held(
                hand,
                !self.settings.is_left_handed,
                frame.aspect,
            )),
            None => Some(Panel::standing(&self.table, frame.aspect)),
        };
    }
}
