//! Moving the map on the table, and the operator in the map.

use std::f32::consts::FRAC_PI_4;

use glam::Vec3;

use super::{Deed, Frame, Operator, Target, Wish};
use crate::hand::Push;
use crate::landing::{Throw, nearest_floor};
use crate::walker::Walker;

/// From a floor to the cut of the level that stands on it.
const TO_CUT: Vec3 = Vec3::Y;

impl Operator {
    pub(super) fn move_about(
        &mut self,
        frame: &Frame,
        pointed: Option<Vec3>,
        deeds: &mut Vec<Deed>,
    ) {
        self.focus = frame.focus.unwrap_or(self.focus);
        // Whatever else moves the focus must move the map on the table, and never the head.
        let is_kept = |walker: &Walker| {
            (frame.focus).is_some_and(|focus| focus.distance(walker.spot() + TO_CUT) < 0.01)
        };
        self.walker = self.walker.filter(is_kept);
        let is_gripped = self.hands.iter().any(|hand| hand.grip.is_pressed());
        if frame.focus.is_none() && is_gripped {
            self.wish(Wish::Recentre);
        } else if self.other().trigger.is_pressed() {
            self.wish(Wish::LifeSize(!self.is_life_size()));
        }
        for wish in std::mem::take(&mut self.wishes) {
            self.grant(wish, frame, pointed, deeds);
        }
        if self.is_life_size() {
            self.walk(frame, deeds);
        } else {
            self.throw = None;
            if frame.focus.is_some() {
                self.grip(deeds);
                self.push_sticks(deeds);
            }
        }
        self.table.settle(self.focus.y, frame.seconds);
    }

    fn grant(&mut self, wish: Wish, frame: &Frame, pointed: Option<Vec3>, deeds: &mut Vec<Deed>) {
        match wish {
            Wish::Recentre => {
                self.table.recentre(frame.head, self.habits.posture);
                if let Some(walker) = self.walker {
                    self.land(walker.spot(), frame, deeds);
                }
            }
            Wish::LifeSize(true) if self.is_life_size() || frame.focus.is_none() => {}
            Wish::LifeSize(true) => {
                match nearest_floor(pointed.unwrap_or(self.focus), frame.ground) {
                    Some(spot) => self.land(spot, frame, deeds),
                    None => deeds.push(Deed::NoFloor),
                }
            }
            Wish::LifeSize(false) => self.walker = None,
            Wish::Zoom(steps) => self.table.zoom(steps),
        }
    }

    fn land(&mut self, spot: Vec3, frame: &Frame, deeds: &mut Vec<Deed>) {
        let (yaw, posture) = (self.pose().yaw, self.habits.posture);
        self.walker = Some(Walker::on(spot, yaw, frame.head, posture));
        self.move_focus(spot + TO_CUT, deeds);
    }

    fn move_focus(&mut self, to: Vec3, deeds: &mut Vec<Deed>) {
        self.focus = to;
        deeds.push(Deed::Focus(to));
    }

    fn grip(&mut self, deeds: &mut Vec<Deed>) {
        let shift = match self.hands.map(|hand| hand.pull()) {
            [Some(a), Some(b)] => self.table.stretch([a.0, b.0], [a.1, b.1]),
            [Some((from, to)), None] | [None, Some((from, to))] => self.table.drag(from, to),
            [None, None] => return,
        };
        self.move_focus(self.focus + shift, deeds);
    }

    fn push_sticks(&mut self, deeds: &mut Vec<Deed>) {
        let pointer = self.pointer().stick.step();
        let pointer = pointer.filter(|_| self.target != Target::Panel);
        for (step, is_pointer) in [(pointer, true), (self.other().stick.step(), false)] {
            match step {
                Some(Push::Forward) => deeds.push(Deed::Level(1)),
                Some(Push::Back) => deeds.push(Deed::Level(-1)),
                Some(Push::Left) if is_pointer => deeds.push(Deed::Command("previous_tool")),
                Some(Push::Right) if is_pointer => deeds.push(Deed::Command("next_tool")),
                Some(Push::Left) => self.table.turn(FRAC_PI_4),
                Some(Push::Right) => self.table.turn(-FRAC_PI_4),
                None => {}
            }
        }
    }

    fn walk(&mut self, frame: &Frame, deeds: &mut Vec<Deed>) {
        for hand in self.hands {
            match (hand.stick.step(), &mut self.walker) {
                (Some(Push::Left), Some(walker)) => walker.turn(-1, frame.head),
                (Some(Push::Right), Some(walker)) => walker.turn(1, frame.head),
                _ => {}
            }
        }
        let (pointer, pose, aimed) = (self.pointer(), self.pose(), self.throw.take());
        // Over the panel, the stick scrolls.
        let may_aim = aimed.is_some() || self.target != Target::Panel && !self.is_pressing;
        if pointer.stick.held() == Some(Push::Forward) {
            self.throw = pointer.aim.filter(|_| may_aim).map(|aim| {
                let direction = pose.rotation() * aim.ahead();
                Throw::new(pose.to_map(aim.position), direction, frame.ground)
            });
        } else if let Some(spot) = aimed.and_then(|throw| throw.landing) {
            self.land(spot, frame, deeds);
        }
    }
}
