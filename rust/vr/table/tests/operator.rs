//! Whole gestures, from readings to deeds.

use fastrand::Rng;
use glam::{IVec2, Quat, Vec2, Vec3};
use overseer_vr_table::{
    ControllerState, FrameInput, Ground, Operator, OperatorAction, OperatorSettings, PanelRequest,
    Posture, RoomPose,
};

const LEFT: usize = 0;
const RIGHT: usize = 1;
const HEAD: RoomPose = RoomPose {
    position: Vec3::new(0.0, 1.6, 0.0),
    rotation: Quat::IDENTITY,
};

/// An operator, and a view that does as it is told. There is floor wherever x is less than 40.
struct Rig {
    operator: Operator,
    hands: [ControllerState; 2],
    settings: OperatorSettings,
    focus: Option<Vec3>,
}

impl Rig {
    fn new() -> Self {
        let settings = OperatorSettings {
            posture: Posture::Standing,
            is_left_handed: false,
            holds_panel: true,
        };
        let mut rig = Self {
            operator: Operator::new(HEAD, settings),
            hands: Default::default(),
            settings,
            focus: Some(Vec3::Y * 0.5),
        };
        rig.aim(LEFT, Vec3::new(-0.4, 1.0, -0.9));
        rig.aim(RIGHT, rig.operator.table().middle());
        rig.step();
        rig
    }

    fn aim(&mut self, side: usize, at: Vec3) {
        let position = Vec3::new([-0.4, 0.2][side], 1.2, -0.2);
        let rotation = Quat::from_rotation_arc(Vec3::NEG_Z, (at - position).normalize());
        self.hands[side].aim = Some(RoomPose { position, rotation });
    }

    fn aim_at_panel(&mut self) {
        let panel = self.operator.panel().expect("it shows");
        self.aim(RIGHT, panel.place.position);
    }

    /// The deeds of a frame, but for where the ray is.
    fn step(&mut self) -> Vec<OperatorAction> {
        let ground = |cell: IVec2| {
            Some(Ground {
                top: -0.5,
                is_floor: cell.x < 40,
            })
        };
        let frame = FrameInput {
            head: HEAD,
            hands: self.hands,
            settings: self.settings,
            focus: self.focus,
            ground: &ground,
            aspect: 1.5,
            seconds: 0.01,
        };
        let mut actions = self.operator.step(&frame, None);
        for action in &actions {
            if let OperatorAction::Focus(focus) = action {
                self.focus = Some(*focus);
            }
        }
        actions.retain(|action| {
            !matches!(action, OperatorAction::Point(_) | OperatorAction::Hover(_))
        });
        actions
    }

    fn set(
        &mut self,
        side: usize,
        change: impl FnOnce(&mut ControllerState),
    ) -> Vec<OperatorAction> {
        change(&mut self.hands[side]);
        self.step()
    }

    fn step_down(&mut self) -> Vec<OperatorAction> {
        self.set(LEFT, |hand| hand.trigger = 0.0);
        self.set(LEFT, |hand| hand.trigger = 1.0)
    }
}

#[test]
fn a_press_ends_where_it_began_though_the_ray_wanders() {
    let mut rig = Rig::new();
    assert_eq!(
        rig.set(RIGHT, |it| it.trigger = 1.0),
        [OperatorAction::Pick(true)]
    );
    rig.aim_at_panel();
    assert_eq!(
        rig.set(RIGHT, |it| it.trigger = 0.0),
        [OperatorAction::Pick(false)]
    );
    assert_eq!(
        rig.set(RIGHT, |it| it.trigger = 1.0),
        [OperatorAction::Click(true)]
    );
    assert_eq!(rig.set(RIGHT, |it| it.aim = None), []);
    assert_eq!(
        rig.set(RIGHT, |it| it.trigger = 0.0),
        [OperatorAction::Click(false)]
    );
}

#[test]
fn the_stick_scrolls_over_the_panel_and_steps_levels_elsewhere() {
    let mut rig = Rig::new();
    assert_eq!(
        rig.set(RIGHT, |it| it.stick = Vec2::NEG_Y),
        [OperatorAction::Level(-1)]
    );
    rig.aim_at_panel();
    rig.set(RIGHT, |it| it.stick = Vec2::ZERO);
    assert_eq!(
        rig.set(RIGHT, |it| it.stick = Vec2::NEG_Y),
        [OperatorAction::Scroll(1)]
    );
}

#[test]
fn the_buttons_change_hands_with_the_ray() {
    let mut rig = Rig::new();
    assert_eq!(
        rig.set(LEFT, |it| it.lower = true),
        [OperatorAction::Command("follow")]
    );
    rig.settings.is_left_handed = true;
    assert_eq!(
        rig.set(LEFT, |it| it.upper = true),
        [OperatorAction::Command("discard")]
    );
    assert_eq!(
        rig.set(RIGHT, |it| it.upper = true),
        [OperatorAction::Command("undo")]
    );
}

#[test]
fn the_panel_stands_when_there_is_no_hand_or_no_map_for_it() {
    let changes: [fn(&mut Rig); 3] = [
        |rig| rig.hands[LEFT].aim = None,
        |rig| rig.focus = None,
        |rig| rig.settings.holds_panel = false,
    ];
    for change in changes {
        let mut rig = Rig::new();
        assert!(rig.operator.panel().is_some_and(|it| it.size.x < 1.0));
        change(&mut rig);
        rig.step();
        assert!(rig.operator.panel().is_some_and(|it| it.size.x > 1.0));
    }
}

#[test]
fn stepping_down_needs_a_floor() {
    let mut rig = Rig::new();
    rig.focus = Some(Vec3::new(90.0, 0.5, 0.0));
    assert_eq!(rig.step_down(), [OperatorAction::NoFloor]);
    rig.focus = Some(Vec3::new(45.0, 3.5, 0.0));
    assert_eq!(
        rig.step_down(),
        [OperatorAction::Focus(Vec3::new(39.0, 0.5, 0.0))]
    );
    assert!(rig.operator.is_life_size());
}

#[test]
fn a_focus_that_moves_or_goes_ends_life_size_and_does_not_carry_the_head() {
    for focus in [Some(Vec3::new(0.1, 0.5, 0.0)), Some(Vec3::Y * 1.5), None] {
        let mut rig = Rig::new();
        rig.step_down();
        rig.step();
        assert!(rig.operator.is_life_size());
        rig.focus = focus;
        rig.step();
        assert!(!rig.operator.is_life_size());
    }
}

#[test]
fn whatever_the_hands_do_presses_pair_up_and_the_pose_is_sound() {
    for seed in 0..50 {
        let (mut rig, rng, mut held) = (Rig::new(), &mut Rng::with_seed(seed), None);
        for _ in 0..400 {
            let side = rng.usize(..2);
            match rng.u8(..20) {
                0 => rig.hands[side].aim = None,
                1 => rig.settings.is_left_handed = rng.bool(),
                2 => rig.focus = rng.bool().then_some(Vec3::Y * 0.5),
                3 => rig.operator.request(PanelRequest::Recentre),
                4..8 => rig.hands[side].trigger = rng.f32(),
                8..11 => rig.hands[side].grip = rng.f32(),
                11..14 => rig.hands[side].stick = Vec2::new(rng.f32(), rng.f32()) * 2.0 - 1.0,
                _ => rig.aim(side, Vec3::new(rng.f32() - 0.7, 0.8 + rng.f32(), -0.5)),
            }
            for action in rig.step() {
                match action {
                    OperatorAction::Pick(true) | OperatorAction::Click(true) => {
                        assert_eq!(held.replace(action), None)
                    }
                    OperatorAction::Pick(false) => {
                        assert_eq!(held.take(), Some(OperatorAction::Pick(true)))
                    }
                    OperatorAction::Click(false) => {
                        assert_eq!(held.take(), Some(OperatorAction::Click(true)))
                    }
                    _ => {}
                }
            }
            let pose = rig.operator.pose();
            assert!(pose.origin.is_finite() && (1.0..64.0).contains(&pose.scale));
        }
    }
}
