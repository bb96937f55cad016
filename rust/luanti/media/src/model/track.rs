//! Keyframes of one property of one joint.

/// Values at given frames, in rising order of frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Track<T> {
    keys: Vec<(f32, T)>,
    stepped: bool,
    /// Exporters key every property of every joint in every frame, though most never change.
    is_constant: bool,
}

impl<T: Copy + PartialEq> Track<T> {
    /// As in Luanti, a key that is not later than those before it is dropped.
    pub fn new(mut keys: Vec<(f32, T)>) -> Self {
        keys.dedup_by(|key, kept| key.0 <= kept.0);
        keys.shrink_to_fit();
        Self {
            is_constant: keys.windows(2).all(|pair| pair[0].1 == pair[1].1),
            keys,
            stepped: false,
        }
    }

    /// Like [`Self::new`], but each value holds up to and, as in Luanti, on the next key's frame.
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
        if self.is_constant {
            return self.keys.first().map(|key| key.1);
        }
        let passed = |key: &(f32, T)| key.0 < frame || key.0 == frame && !self.stepped;
        // With a key on every whole frame, there is no need to search.
        let guess = (frame - self.keys.first()?.0) as usize;
        let count = match self.keys.get(guess..) {
            Some([a, b, ..]) if passed(a) && !passed(b) => guess + 1,
            _ => self.keys.partition_point(passed),
        };
        let (before, after) = self.keys.split_at(count);
        match (before.last(), after.first()) {
            (Some(a), Some(b)) if !self.stepped && a.1 != b.1 => {
                Some(blend(a.1, b.1, (frame - a.0) / (b.0 - a.0)))
            }
            (Some(key), _) | (None, Some(key)) => Some(key.1),
            (None, None) => None,
        }
    }
}
