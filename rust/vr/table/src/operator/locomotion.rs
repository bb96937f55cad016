//! Moving the map on the table, and the operator in the map.

use std::f32::consts::FRAC_PI_4;

use glam::Vec3;

use super::{FrameInput, Operator, OperatorAction, PanelRequest, Target};
use crate::hand::StickDirection;
use crate::life_size::LifeSize;
use crate::teleport::{TeleportArc, nearest_floor};

/// From a floor to the cut of the level that stands on it.
const TO_CUT: Vec3 = Vec3::Y;

impl Operator {
    pub(super) fn move_about(
        &mut self,
        frame: &FrameInput,
        pointed: Option<Vec3>,
        actions: &mut Vec<OperatorAction>,
    ) {
        self.focus = frame.focus.unwrap_or(self.focus);
        // Whatever else moves the focus must move the map on the table, and never the head.
        let is_kept = |life_size: &LifeSize| {
            (frame.focus).is_some_and(|focus| focus.distance(life_size.spot() + TO_CUT) < 0.01)
        };
        self.life_size = self.life_size.filter(is_kept);
        let is_gripped = self.hands.iter().any(|hand| hand.grip.is_pressed());
        if frame.focus.is_none() && is_gripped {
            self.request(PanelRequest::Recentre);
        } else if self.other().trigger.is_pressed() {
            self.request(PanelRequest::LifeSize(!self.is_life_size()));
        }
        for request in std::mem::take(&mut self.requests) {
            self.grant(request, frame, pointed, actions);
        }
        if self.is_life_size() {
            self.walk(frame, actions);
        } else {
            self.throw = None;
            if frame.focus.is_some() {
                self.grip(actions);
                self.push_sticks(actions);
            }
        }
        self.table.settle(self.focus.y, frame.seconds);
    }

    fn grant(
        &mut self,
        request: PanelRequest,
        frame: &FrameInput,
        pointed: Option<Vec3>,
        actions: &mut Vec<OperatorAction>,
    ) {
        match request {
            PanelRequest::Recentre => {
                self.table.recentre(frame.head, self.settings.posture);
                if let Some(life_size) = self.life_size {
                    self.land(life_size.spot(), frame, actions);
                }
            }
            PanelRequest::LifeSize(true) if self.is_life_size() || frame.focus.is_none() => {}
            PanelRequest::LifeSize(true) => {
                match nearest_floor(pointed.unwrap_or(self.focus), frame.ground) {
                    Some(spot) => self.land(spot, frame, actions),
                    None => actions.push(OperatorAction::NoFloor),
                }
            }
            PanelRequest::LifeSize(false) => self.life_size = None,
            PanelRequest::Zoom(steps) => self.table.zoom(steps),
        }
    }

    fn land(&mut self, spot: Vec3, frame: &FrameInput, actions: &mut Vec<OperatorAction>) {
        let (yaw, posture) = (self.pose().yaw, self.settings.posture);
        self.life_size = Some(LifeSize::on(spot, yaw, frame.head, posture));
        self.move_focus(spot + TO_CUT, actions);
    }

    fn move_focus(&mut self, to: Vec3, actions: &mut Vec<OperatorAction>) {
        self.focus = to;
        actions.push(OperatorAction::Focus(to));
    }

    fn grip(&mut self, actions: &mut Vec<OperatorAction>) {
        let shift = match self.hands.map(|hand| hand.pull()) {
            [Some(a), Some(b)] => self.table.two_hand_grab([a.0, b.0], [a.1, b.1]),
            [Some((from, to)), None] | [None, Some((from, to))] => self.table.drag(from, to),
            [None, None] => return,
        };
        self.move_focus(self.focus + shift, actions);
    }

    fn push_sticks(&mut self, actions: &mut Vec<OperatorAction>) {
        let pointer = self.pointer().stick.step();
        let pointer = pointer.filter(|_| self.target != Target::Panel);
        for (step, is_pointer) in [(pointer, true), (self.other().stick.step(), false)] {
            match step {
                Some(StickDirection::Forward) => actions.push(OperatorAction::Level(1)),
                Some(StickDirection::Back) => actions.push(OperatorAction::Level(-1)),
                Some(StickDirection::Left) if is_pointer => {
                    actions.push(OperatorAction::Command("previous_tool"))
                }
                Some(StickDirection::Right) if is_pointer => {
                    actions.push(OperatorAction::Command("next_tool"))
                }
                Some(StickDirection::Left) => self.table.turn(FRAC_PI_4),
                Some(StickDirection::Right) => self.table.turn(-FRAC_PI_4),
                None => {}
            }
        }
    }

    fn walk(&mut self, frame: &FrameInput, actions: &mut Vec<OperatorAction>) {
        for hand in self.hands {
            match (hand.stick.step(), &mut self.life_size) {
                (Some(StickDirection::Left), Some(life_size)) => life_size.turn(-1, frame.head),
                (Some(StickDirection::Right), Some(life_size)) => life_size.turn(1, frame.head),
                _ => {}
            }
        }
        let (pointer, pose, aimed) = (self.pointer(), self.pose(), self.throw.take());
        // Over the panel, the stick scrolls.
        let may_aim = aimed.is_some() || self.target != Target::Panel && !self.is_pressing;
        if pointer.stick.held() == Some(StickDirection::Forward) {
            self.throw = pointer.aim.filter(|_| may_aim).map(|aim| {
                let direction = pose.rotation() * aim.ahead();
                TeleportArc::new(pose.to_map(aim.position), direction, frame.ground)
            });
        } else if let Some(spot) = aimed.and_then(|throw| throw.landing) {
            self.land(spot, frame, actions);
        }
    }
}
