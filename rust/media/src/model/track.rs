//! Keyframes of one property of one joint.

/// Values at given frames, in rising order of frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Track<T> {
    keys: Vec<(f32, T)>,
    stepped: bool,
}

impl<T: Copy> Track<T> {
    /// Sorts `keys` by frame, keeping the first of any that share one.
    pub fn new(mut keys: Vec<(f32, T)>) -> Self {
        keys.sort_by(|a, b| a.0.total_cmp(&b.0));
        keys.dedup_by_key(|key| key.0);
        Self {
            keys,
            stepped: false,
        }
    }

    /// Like [`Self::new`], but each value holds until the next key.
    pub fn stepped(keys: Vec<(f32, T)>) -> Self {
        Self {
            stepped: true,
            ..Self::new(keys)
        }
    }

    /// Each key's frame and value.
    pub fn keys(&self) -> &[(f32, T)] {
        &self.keys
    }

    pub(super) fn last_frame(&self) -> Option<f32> {
        self.keys.last().map(|key| key.0)
    }

    pub(super) fn sample(&self, frame: f32, blend: impl Fn(T, T, f32) -> T) -> Option<T> {
        let (before, after) = self
            .keys
            .split_at(self.keys.partition_point(|key| key.0 <= frame));
        match (before.last(), after.first()) {
            (Some(a), Some(b)) if !self.stepped => {
                Some(blend(a.1, b.1, (frame - a.0) / (b.0 - a.0)))
            }
            (Some(key), _) | (None, Some(key)) => Some(key.1),
            (None, None) => None,
        }
    }
}
