//! What must hold of the table, the walker and the panel, wherever the operator is.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_6, PI};

use fastrand::Rng;
use glam::{EulerRot, Quat, Vec2, Vec3, Vec3Swizzles};
use overseer_vr_table::{LifeSize, Panel, Posture, RoomPose, Table};

fn spread(rng: &mut Rng, reach: f32) -> f32 {
    (rng.f32() * 2.0 - 1.0) * reach
}

fn point(rng: &mut Rng, reach: f32) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| spread(rng, reach)))
}

fn head(rng: &mut Rng) -> RoomPose {
    let (yaw, pitch) = (spread(rng, PI), spread(rng, FRAC_PI_2));
    RoomPose {
        position: point(rng, 2.0).with_y(1.0 + rng.f32()),
        rotation: Quat::from_euler(EulerRot::YXZ, yaw, pitch, 0.0),
    }
}

/// Runs a test with a turned and zoomed table, and a focus.
fn for_tables(test: impl Fn(&mut Rng, Table, Vec3)) {
    for seed in 0..500 {
        let rng = &mut Rng::with_seed(seed);
        let posture = [Posture::Standing, Posture::Seated][rng.usize(..2)];
        let mut table = Table::before(head(rng), posture);
        table.turn(spread(rng, PI));
        table.zoom(spread(rng, 1.0));
        let focus = point(rng, 200.0);
        test(rng, table, focus);
    }
}

#[track_caller]
fn near(actual: Vec3, expected: Vec3) {
    assert!(actual.distance(expected) < 2e-3, "{actual} != {expected}");
}

#[test]
fn the_focus_is_in_the_middle_of_the_table() {
    for_tables(|rng, table, focus| {
        let (pose, anywhere) = (table.pose(focus), point(rng, 3.0));
        near(pose.to_room(focus), table.middle());
        near(pose.to_room(pose.to_map(anywhere)), anywhere);
        assert!((pose.scale * table.width() - table.span()).abs() < 1e-3);
    });
}

#[test]
fn the_gripped_point_stays_under_the_hand() {
    for_tables(|rng, table, mut focus| {
        let mut hand = table.middle() + point(rng, 0.5);
        let (gripped, level) = (table.pose(focus).to_map(hand), focus.y);
        for _ in 0..10 {
            let to = hand + point(rng, 0.2);
            focus += table.drag(hand, to);
            hand = to;
        }
        near(table.pose(focus).to_map(hand).with_y(gripped.y), gripped);
        assert_eq!(focus.y, level);
    });
}

#[test]
fn both_gripped_points_stay_under_their_hands() {
    for_tables(|rng, mut table, focus| {
        let pair = |rng: &mut Rng, middle: Vec3| {
            let half = Quat::from_rotation_y(spread(rng, PI)) * Vec3::X * (0.2 + rng.f32() * 0.08);
            [middle - half, middle + half]
        };
        let (start, end) = (point(rng, 0.15), point(rng, 0.15));
        let from = pair(rng, table.middle() + start.with_y(0.0));
        let to = pair(rng, table.middle() + end);
        let gripped = from.map(|hand| table.pose(focus).to_map(hand));
        let focus = focus + table.two_hand_grab(from, to);
        for (hand, gripped) in to.into_iter().zip(gripped) {
            near(table.pose(focus).to_map(hand), gripped);
        }
    });
}

#[test]
fn no_stretch_takes_the_table_past_its_limits_or_across_the_floor() {
    for_tables(|rng, mut table, _| {
        let middle = table.middle();
        for _ in 0..20 {
            let reach = [0.0, 0.01, 3.0][rng.usize(..3)];
            let from = [(); 2].map(|()| point(rng, 1.0));
            let shift = table.two_hand_grab(from, [(); 2].map(|()| point(rng, reach)));
            assert!(shift.is_finite() && (12.0..=48.0).contains(&table.span()));
            assert_eq!(table.middle().xz(), middle.xz());
            assert!((table.middle().y - middle.y).abs() < 0.351);
        }
        table.zoom(f32::NAN);
        assert!(table.span().is_finite());
    });
}

#[test]
fn recentring_puts_the_table_ahead_and_below_with_north_beyond() {
    for_tables(|rng, mut table, focus| {
        let (head, span) = (head(rng), table.span());
        table.recentre(head, Posture::Standing);
        let ahead = Quat::from_rotation_y(head.heading()) * Vec3::NEG_Z;
        assert!(ahead.dot(head.ahead()) >= -1e-3);
        near(table.middle(), head.position + ahead * 0.78 - Vec3::Y * 0.6);
        near(table.pose(focus).rotation() * ahead, Vec3::NEG_Z);
        assert_eq!(table.span(), span);
    });
}

#[test]
fn a_new_level_slides_into_place_at_any_frame_rate() {
    let after = |frames: u32, seconds: f32, cut: f32| {
        let mut table = Table::before(RoomPose::default(), Posture::Standing);
        table.settle(0.0, 0.0);
        (0..frames).for_each(|_| table.settle(cut, seconds));
        table.pose(Vec3::Y * cut).to_map(table.middle()).y
    };
    assert!((0.05..0.2).contains(&after(1, 0.01, 1.0)));
    assert!((after(10, 0.01, 1.0) - after(1, 0.1, 1.0)).abs() < 1e-4);
    assert!((after(1, 1.0, 1.0) - 1.0).abs() < 1e-3);
    assert!(after(1, 0.01, -50.0) < -49.0);
}

#[test]
fn a_walker_lands_on_the_spot_and_turns_about_the_head() {
    for_tables(|rng, table, spot| {
        let (head, yaw) = (head(rng), table.pose(spot).yaw);
        for (posture, eyes) in [
            (Posture::Standing, head.position.y),
            (Posture::Seated, 1.625),
        ] {
            let mut life_size = LifeSize::on(spot, yaw, head, posture);
            near(
                life_size.pose().to_map(head.position),
                spot + Vec3::Y * eyes,
            );
            let leaning = RoomPose {
                position: head.position + point(rng, 0.5),
                ..head
            };
            let before = life_size.pose();
            life_size.turn(1, leaning);
            let after = life_size.pose();
            near(
                after.to_map(leaning.position),
                before.to_map(leaning.position),
            );
            let right = before.rotation() * Vec3::X;
            let swing = (after.rotation() * Vec3::NEG_Z).dot(right);
            assert!((swing - FRAC_PI_6.sin()).abs() < 1e-4);
        }
    });
}

#[test]
fn a_ray_meets_the_panel_where_it_is_aimed_and_only_from_the_front() {
    for_tables(|rng, table, _| {
        let held = Panel::held(head(rng), rng.bool(), 1.5);
        for panel in [held, Panel::standing(&table, 1.5)] {
            let wanted = Vec2::new(rng.f32(), rng.f32()) * 1.4 - 0.2;
            let flat = Vec2::new(wanted.x - 0.5, 0.5 - wanted.y) * panel.size;
            let RoomPose { position, rotation } = panel.place;
            let target = position + rotation * flat.extend(0.0);
            let mut hand = |side: f32| {
                let position = position + rotation * point(rng, 0.4).with_z(side);
                let rotation =
                    Quat::from_rotation_arc(Vec3::NEG_Z, (target - position).normalize());
                RoomPose { position, rotation }
            };
            let (front, behind) = (hand(0.5), hand(-0.5));
            let (met, distance) = panel.meet(front).expect("it is in front");
            near(
                met.extend(distance),
                wanted.extend(target.distance(front.position)),
            );
            assert_eq!(
                Panel::covers(wanted),
                (wanted - 0.5).abs().max_element() <= 0.5
            );
            assert_eq!(panel.meet(behind), None);
        }
    });
}
