//! One frame: hands the operator what is sensed, and does what comes of it.

use glam::{IVec2, Vec3, Vec3Swizzles};
use godot::classes::InputEvent;
use godot::prelude::*;
use overseer_translation::tr;
use overseer_view::CUT;
use overseer_vr_table::{
    FrameInput, Operator, OperatorAction, OperatorSettings, OriginTransform, Posture, RoomPose,
};

use super::ground::KnownGround;
use super::{OverseerVrTable, tracking, transform, vector};
use crate::axes;
use crate::luanti::session::with_frame;
use crate::planning::view::OverseerView;
use crate::vr::headset::HandSide;
use crate::vr::headset::OverseerHeadset;

/// From the middle of a level to its top.
const TO_TOP: Vec3 = Vec3::new(0.0, 0.5, 0.0);
/// In metres.
const NEAR: f32 = 0.04;
const FAR: f32 = 120.0;
/// A strength, and seconds.
const TICK: (f64, f64) = (0.25, 0.012);
const CLICK: (f64, f64) = (0.5, 0.025);

impl OverseerVrTable {
    pub(super) fn advance(&mut self) {
        match self
            .headset
            .get()
            .filter(|headset| headset.bind().is_active())
        {
            Some(headset) => with_frame(&self.session.clone(), |_| self.operate(&headset)),
            None if self.operator.take().is_some() => {
                self.point(None, None);
                let events = self.mouse.leave();
                self.push(events);
            }
            None => {}
        }
    }

    fn operate(&mut self, headset: &Gd<OverseerHeadset>) {
        let Some(head) = tracking::head() else { return };
        let known = self
            .session
            .get()
            .and_then(|session| KnownGround::of(&session));
        let view = self.view.get().filter(|view| view.bind().is_ready());
        let focus = view.map(|view| Vec3::from_array(view.bind().get_focus().to_array()));
        // In a headset, a late mesh is better than another missed frame.
        if let Some(mut session) = self.session.get().filter(|_| focus.is_some()) {
            session.bind_mut().budget.be_strict();
        }
        let controller = |hand: HandSide| headset.bind().get_controller(hand.into());
        let frame = FrameInput {
            head,
            hands: HandSide::BOTH
                .map(|hand| controller(hand).map(tracking::reading).unwrap_or_default()),
            settings: self.operator_settings(),
            focus: focus.map(|focus| Vec3::from_array(axes::point(focus + TO_TOP).to_array())),
            ground: &|cell| known.as_ref()?.ground(cell),
            aspect: self.panel_size().aspect(),
            seconds: self.base().get_process_delta_time() as f32,
        };
        let operator = (self.operator).get_or_insert_with(|| Operator::new(head, frame.settings));
        let actions = operator.step(&frame, self.pointed.map(|(_, top)| top));
        let (pose, span, crops) = (operator.pose(), operator.span(), !operator.is_life_size());
        self.stand(headset, pose, &frame);
        self.with_view(|view| {
            view.set_span(span);
            view.crops = crops;
        });
        for action in actions {
            self.perform(action, known.as_ref());
        }
        self.signals().moved().emit();
    }

    /// The head and the hands were placed at the last scale, and would lag by a frame.
    fn stand(&mut self, headset: &Gd<OverseerHeadset>, pose: OriginTransform, frame: &FrameInput) {
        let _reentrant = self.base_mut();
        let nodes = headset.bind().get_origin().zip(headset.bind().get_camera());
        let Some((mut origin, mut camera)) = nodes else {
            return;
        };
        origin.set_world_scale(pose.scale);
        origin.set_transform(transform(RoomPose {
            position: pose.origin,
            rotation: pose.rotation(),
        }));
        camera.set_position(vector(frame.head.position * pose.scale));
        camera.set_near(NEAR * pose.scale);
        camera.set_far(FAR * pose.scale);
        for (hand, reading) in HandSide::BOTH.into_iter().zip(frame.hands) {
            let controller = headset.bind().get_controller(hand.into());
            if let Some((mut controller, aim)) = controller.zip(reading.aim) {
                controller.set_position(vector(aim.position * pose.scale));
            }
        }
    }

    fn perform(&mut self, action: OperatorAction, known: Option<&KnownGround>) {
        match action {
            OperatorAction::Focus(cut) => {
                self.signals().steered().emit();
                let focus = axes::unchanged(axes::from_godot(vector(cut - TO_TOP)));
                self.with_view(|view| view.set_focus(focus));
            }
            OperatorAction::Level(levels) => {
                self.signals().steered().emit();
                self.with_view(|view| view.step_level(levels));
            }
            OperatorAction::Point(ray) => self.point(ray, known),
            OperatorAction::Pick(true) if self.pointed.is_none() => {}
            OperatorAction::Pick(true) => {
                self.pulse(CLICK);
                self.with_view(OverseerView::press);
            }
            OperatorAction::Pick(false) => _ = self.with_view(OverseerView::release),
            OperatorAction::Hover(point) => {
                let size = self.panel_size();
                let events = self.mouse.hover(point, size);
                self.push(events);
            }
            OperatorAction::Click(is_down) => {
                let events = self.mouse.click(is_down);
                self.push(events);
                match is_down {
                    true => self.pulse(CLICK),
                    false => self.signals().clicked().emit(),
                }
            }
            OperatorAction::Scroll(notches) => self.push(self.mouse.scroll(notches)),
            OperatorAction::Command(command) => self.signals().commanded().emit(command),
            OperatorAction::NoFloor => self
                .signals()
                .refused()
                .emit(&tr!("No floor is known near here.")),
        }
    }

    fn point(&mut self, ray: Option<(Vec3, Vec3)>, known: Option<&KnownGround>) {
        let cell = self.with_view(|view| match ray {
            Some((from, along)) => view.point_along(vector(from), vector(along)).try_to().ok(),
            None => {
                view.point_at_nothing();
                None
            }
        });
        let pointed = cell.flatten().map(|cell: Vector3i| {
            let cut = Vec3::from_array(axes::point(axes::cell(cell).as_vec3() + TO_TOP).to_array());
            let column: IVec2 = cut.xz().as_ivec2();
            let ground = known.and_then(|known| known.ground(column));
            let top = ground.map_or(cut.y, |ground| ground.top);
            (
                cell,
                cut.with_y(top.clamp(cut.y - 1.0, cell.y as f32 + CUT)),
            )
        });
        let before = std::mem::replace(&mut self.pointed, pointed).map(|(cell, _)| cell);
        if pointed.is_some_and(|(cell, _)| Some(cell) != before) {
            self.pulse(TICK);
        }
    }

    fn operator_settings(&self) -> OperatorSettings {
        OperatorSettings {
            posture: match self.seated {
                true => Posture::Seated,
                false => Posture::Standing,
            },
            is_left_handed: self.left_handed,
            holds_panel: self.holds_panel,
        }
    }

    fn panel_size(&self) -> Vector2 {
        let viewport = self.base().get_viewport();
        viewport.map_or(Vector2::ONE, |viewport| viewport.get_visible_rect().size)
    }

    /// The view's signals run scripts, which may call this table.
    fn with_view<T>(&mut self, act: impl FnOnce(&mut OverseerView) -> T) -> Option<T> {
        let mut view = self.view.get()?;
        let _reentrant = self.base_mut();
        Some(act(&mut view.bind_mut()))
    }

    fn push(&mut self, events: Vec<Gd<InputEvent>>) {
        let base = self.base_mut();
        for event in events {
            if let Some(mut viewport) = base.get_viewport() {
                viewport.push_input_ex(&event).in_local_coords(true).done();
            }
        }
    }

    fn pulse(&mut self, (strength, seconds): (f64, f64)) {
        let hand = if self.left_handed {
            HandSide::Left
        } else {
            HandSide::Right
        };
        if let Some(mut headset) = self.headset.get() {
            let _reentrant = self.base_mut();
            headset.bind_mut().pulse(hand.into(), strength, seconds);
        }
    }
}
