//! What the tests of every model format share.

use glam::Vec3;
use overseer_media::Model;

/// Where a vertex of the first surface is at `frame` of the first track.
pub fn skinned(model: &Model, frame: f32, vertex: usize) -> Vec3 {
    let (surface, pose) = (&model.surfaces[0], model.global_pose(frame));
    let pull = |(joint, weight): (u16, f32)| {
        let joint = usize::from(joint);
        let matrix = pose[joint] * model.joints[joint].inverse_bind;
        matrix.transform_point3(surface.positions[vertex]) * weight
    };
    let influences = surface.joints[vertex].into_iter();
    influences.zip(surface.weights[vertex]).map(pull).sum()
}

#[track_caller]
pub fn assert_near(found: Vec3, expected: [f32; 3]) {
    let near = found.abs_diff_eq(expected.into(), 1e-4);
    assert!(near, "{found} is not {expected:?}");
}

#[track_caller]
pub fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, message: &str) {
    let error = Model::load(name, bytes.as_ref()).unwrap_err().to_string();
    assert!(error.contains(message), "{error:?} lacks {message:?}");
}

pub fn slots(model: &Model) -> Vec<usize> {
    model.surfaces.iter().map(|surface| surface.slot).collect()
}

/// A few random changes, of the kinds that hurt text and of those that hurt binary numbers.
pub fn damaged(whole: &[u8], rng: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = whole.to_vec();
    for _ in 0..rng.u8(1..4) {
        let at = rng.usize(..whole.len());
        match rng.u8(..8) {
            0 => drop(bytes.splice(at..at, *b"9999999999")),
            1 => drop(bytes.splice(at..=at, *b"1e38")),
            2 => bytes[at] = whole[rng.usize(..whole.len())],
            3..6 => bytes[at] = rng.u8(b'0'..=b'9'),
            _ => bytes[at] = [0, 0x7f, 0x80, 0xff, rng.u8(..)][rng.usize(..5)],
        }
    }
    bytes
}

/// Checks that whatever is made of a damaged or shortened file keeps every promise of `Model`.
pub fn mutate(name: &str, whole: &[u8]) {
    let (mut rng, mut loaded) = (fastrand::Rng::with_seed(5), 0);
    let changed = (0..4000).map(|_| damaged(whole, &mut rng));
    for bytes in changed.chain((0..whole.len()).map(|length| whole[..length].to_vec())) {
        if let Ok(model) = Model::load(name, &bytes) {
            assert_sound(&model);
            loaded += 1;
        }
    }
    assert!((50..3900).contains(&loaded), "{loaded} loaded");
}

fn assert_sound(model: &Model) {
    let joints = model.joints.len();
    assert_eq!(model.global_pose(f32::NAN).len(), joints);
    assert!(model.pose(0.7).all(|pose| pose.rotation.is_normalized()));
    for (index, joint) in model.joints.iter().enumerate() {
        assert!(joint.parent.is_none_or(|parent| parent < index));
        assert!(joint.inverse_bind.is_finite() && joint.rest.matrix().is_finite());
    }
    let mut channels = model.animations.iter().flat_map(|track| &track.channels);
    assert!(channels.all(|channel| channel.joint < joints));
    for surface in &model.surfaces {
        let count = surface.positions.len();
        assert_eq!((surface.normals.len(), surface.uvs.len()), (count, count));
        assert_eq!(surface.joints.len(), if joints > 0 { count } else { 0 });
        assert!(!surface.indices.is_empty() && surface.indices.len() % 3 == 0);
        assert!(surface.indices.iter().all(|&i| (i as usize) < count));
        assert!(surface.positions.iter().all(|at| at.is_finite()));
        assert!(surface.normals.iter().all(|normal| normal.is_normalized()));
        let mut used = surface.joints.iter().flatten();
        assert!(used.all(|&joint| usize::from(joint) < joints));
        let mut sums = surface.weights.iter().map(|w| w.iter().sum::<f32>());
        assert!(sums.all(|sum| (sum - 1.0).abs() < 1e-5));
    }
}
