use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::{Affine3A, Mat4, Quat, Vec3};
use overseer_entities::{Animator, EntityMesh, carried_frame, free_frame};
use overseer_media::{Channel, Joint, Model, Surface, Track as Keys, Transform};
use overseer_world::{Animation, Attachment, BoneOverride, Object, Track, TrackId, Visual};

use crate::{assert_near, object};

/// A hand one node above a root. Track 0 moves it along x, a node for ten frames, and "turn" holds
/// it a quarter around z. One vertex is a node above the hand.
fn animator() -> Animator {
    let joint = |name: &str, parent, translation: Vec3| Joint {
        name: name.into(),
        parent,
        rest: Transform {
            translation,
            ..Transform::IDENTITY
        },
        inverse_bind: Mat4::from_translation(-translation),
    };
    let slide = Channel {
        joint: 1,
        translations: Keys::new(vec![
            (0.0, Vec3::Y * 10.0),
            (40.0, Vec3::new(40.0, 10.0, 0.0)),
        ]),
        ..Channel::default()
    };
    let turn = Channel {
        joint: 1,
        rotations: Keys::new(vec![(0.0, Quat::from_rotation_z(FRAC_PI_2))]),
        ..Channel::default()
    };
    let model = Model {
        approximations: Vec::new(),
        surfaces: vec![Surface {
            positions: vec![Vec3::Y * 20.0],
            indices: vec![0; 3],
            joints: vec![[1, 0, 0, 0]],
            weights: vec![[1.0, 0.0, 0.0, 0.0]],
            ..Surface::default()
        }],
        joints: vec![
            joint("root", None, Vec3::ZERO),
            joint("hand", Some(0), Vec3::Y * 10.0),
        ],
        animations: Vec::from([("slide", slide), ("turn", turn)].map(|(name, channel)| {
            overseer_media::Animation {
                name: name.into(),
                channels: vec![channel],
            }
        })),
        units_per_node: 10.0,
    };
    let figure = EntityMesh::of_model(Arc::new(model)).expect("a figure");
    assert_eq!(figure.surfaces[0].positions, [Vec3::Y * 2.0]);
    Animator::new(figure.rig.expect("a rig"))
}

fn frames(start: f32, end: f32, speed: f32) -> Animation {
    Animation {
        start,
        end,
        speed,
        looping: true,
        ..Animation::default()
    }
}

fn play(object: &mut Object, id: TrackId, animation: Animation) {
    let revision = object.tracks.last().map_or(0, |track| track.revision + 1);
    object.tracks.retain(|track| track.id != id);
    object.tracks.push(Track {
        id,
        animation,
        revision,
    });
}

/// Where the vertex is after some seconds.
fn tip(animator: &mut Animator, object: &Object, seconds: f32) -> Vec3 {
    animator.advance(object, seconds);
    animator.pose();
    animator
        .skin()
        .last()
        .expect("a bone")
        .transform_point3(Vec3::Y * 2.0)
}

const UNPOSED: BoneOverride = BoneOverride {
    position: Vec3::ZERO,
    rotation: Vec3::ZERO,
    scale: Vec3::ONE,
    blend: [0.0; 3],
    absolute: [false; 3],
};

#[test]
fn frames_loop_stop_reverse_and_keep_within_the_model() {
    let once = |animation| Animation {
        looping: false,
        ..animation
    };
    for (animation, seconds, x) in [
        (frames(10.0, 20.0, 10.0), 0.5, 1.5),
        (frames(10.0, 20.0, 10.0), 1.2, 1.2),
        (frames(20.0, 10.0, 10.0), 0.2, 1.2),
        (frames(10.0, 20.0, -10.0), 0.2, 1.8),
        (frames(30.0, 900.0, 10.0), 1.5, 3.5),
        (frames(20.0, 20.0, 10.0), 1.0, 2.0),
        (frames(10.0, 20.0, f32::MAX), 9.0, 1.0),
        (once(frames(10.0, 20.0, 10.0)), 5.0, 2.0),
        (
            Animation {
                frame: Some(17.0),
                ..frames(10.0, 20.0, 10.0)
            },
            0.1,
            1.8,
        ),
    ] {
        let mut object = object(Visual::Mesh, &[]);
        play(&mut object, TrackId::FIRST, animation);
        assert_near(tip(&mut animator(), &object, seconds), [x, 2.0, 0.0]);
    }
}

#[test]
fn a_new_animation_blends_in_but_the_first_does_not() {
    let (mut animator, mut object) = (animator(), object(Visual::Mesh, &[]));
    let hold = |frame| Animation {
        blend: 2.0,
        ..frames(frame, frame, 0.0)
    };
    play(&mut object, TrackId::FIRST, hold(10.0));
    assert_near(tip(&mut animator, &object, 0.0), [1.0, 2.0, 0.0]);
    play(&mut object, TrackId::FIRST, hold(30.0));
    for (seconds, x) in [(0.5, 1.5), (0.5, 2.0), (5.0, 3.0)] {
        assert_near(tip(&mut animator, &object, seconds), [x, 2.0, 0.0]);
    }
    assert!((animator.reach() - (10.0_f32.sqrt() + 1.0)).abs() < 1e-4);

    let settled = animator.pose();
    animator.advance(&object, 1.0);
    assert_eq!(
        animator.pose(),
        settled,
        "a still pose is not worked out again"
    );
}

#[test]
fn a_change_of_speed_keeps_the_frame() {
    let (mut animator, mut object) = (animator(), object(Visual::Mesh, &[]));
    play(&mut object, TrackId::FIRST, frames(0.0, 40.0, 10.0));
    animator.advance(&object, 1.0);
    object.tracks[0].animation.speed = 20.0;
    assert_near(tip(&mut animator, &object, 1.0), [3.0, 2.0, 0.0]);
}

#[test]
fn the_track_of_highest_priority_moves_a_bone() {
    let (mut animator, mut object) = (animator(), object(Visual::Mesh, &[]));
    play(
        &mut object,
        TrackId::Name("turn".into()),
        Animation {
            priority: 1,
            ..Animation::default()
        },
    );
    play(&mut object, TrackId::FIRST, frames(20.0, 20.0, 0.0));
    play(&mut object, TrackId::Number(7), Animation::default());
    assert_near(tip(&mut animator, &object, 0.1), [-1.0, 1.0, 0.0]);
    object.tracks.remove(0);
    assert_near(tip(&mut animator, &object, 0.1), [2.0, 2.0, 0.0]);
    object.tracks.clear();
    assert_near(tip(&mut animator, &object, 0.1), [0.0, 2.0, 0.0]);
}

#[test]
fn an_override_adds_to_the_animation_or_replaces_it() {
    let pose = BoneOverride {
        position: Vec3::X * 5.0,
        rotation: Vec3::X * 90.0,
        scale: Vec3::splat(2.0),
        ..UNPOSED
    };
    for (pose, expected) in [
        // The override turns first, and the animation's turn around z leaves its result alone.
        (pose, [0.5, 1.0, 2.0]),
        (
            BoneOverride {
                absolute: [true, false, false],
                ..pose
            },
            [0.5, 0.0, 2.0],
        ),
        (
            BoneOverride {
                absolute: [false, true, false],
                ..UNPOSED
            },
            [0.0, 2.0, 0.0],
        ),
        (UNPOSED, [-1.0, 1.0, 0.0]),
    ] {
        let mut object = object(Visual::Mesh, &[]);
        play(&mut object, TrackId::Number(1), Animation::default());
        object
            .bones
            .extend([("hand".into(), pose), ("no such bone".into(), pose)]);
        assert_near(tip(&mut animator(), &object, 0.0), expected);
    }
}

#[test]
fn an_override_blends_from_where_the_bone_is() {
    let (mut animator, mut object) = (animator(), object(Visual::Mesh, &[]));
    animator.advance(&object, 0.0);
    let towards = |x| BoneOverride {
        position: Vec3::X * x,
        blend: [2.0, 0.0, 0.0],
        ..UNPOSED
    };
    for (x, seconds, expected) in [
        (40.0, 0.0, 0.0),
        (40.0, 1.0, 2.0),
        (0.0, 0.0, 2.0),
        (0.0, 1.0, 1.0),
        (0.0, 9.0, 0.0),
    ] {
        object.bones.insert("root".into(), towards(x));
        assert_near(tip(&mut animator, &object, seconds), [expected, 2.0, 0.0]);
    }
}

#[test]
fn a_parents_size_reaches_what_it_carries_as_its_visual_decides() {
    let child = object(Visual::Cube, &[]);
    let attachment = Attachment {
        offset: Vec3::Z,
        ..Attachment::default()
    };
    for (visual, position, size) in [
        (Visual::Mesh, [6.0, 0.0, 0.0], 4.0),
        (Visual::WieldItem, [8.0, 0.0, 0.0], 2.0),
        (Visual::UprightSprite, [9.0, 0.0, 0.0], 1.0),
        (Visual::Sprite, [10.0, 0.0, 1.0], 1.0),
    ] {
        let mut parent = object(visual, &[]);
        parent.properties.visual_size = Vec3::splat(4.0);
        (parent.position, parent.rotation) = (Vec3::X * 10.0, Vec3::Y * 90.0);
        let frame = carried_frame(&child, &attachment, free_frame(&parent));
        assert_near(frame.translation, position);
        assert_near(frame.y_axis, [0.0, size, 0.0]);
    }
}

#[test]
fn an_attached_object_spins_before_it_is_turned() {
    let mut child = object(Visual::Cube, &[]);
    child.spin = 90.0;
    let attachment = Attachment {
        rotation: Vec3::Z * 90.0,
        ..Attachment::default()
    };
    let frame = carried_frame(&child, &attachment, Affine3A::IDENTITY);
    assert_near(frame.z_axis, [0.0, -1.0, 0.0]);
}
