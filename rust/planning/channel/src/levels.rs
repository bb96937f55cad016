//! The levels that are kept, and the one on show.

use crate::observation::Observation;

const MAX_LEVELS: usize = 8;

#[derive(Debug, Default)]
pub(crate) struct Levels {
    /// Demoted, so that nothing taken from here can show an actor.
    kept: Vec<Observation>,
    shown: Option<Observation>,
}

impl Levels {
    pub fn shown(&self) -> Option<&Observation> {
        self.shown.as_ref()
    }

    pub fn kept(&self) -> &[Observation] {
        &self.kept
    }

    pub fn kept_at(&self, level: i32) -> Option<&Observation> {
        self.kept.iter().find(|kept| kept.level() == level)
    }

    pub fn clear(&mut self) {
        self.kept.clear();
        self.show(None);
    }

    pub fn forget(&mut self, level: i32) {
        self.kept.retain(|kept| kept.level() != level);
    }

    /// Keeps `observation`, evicting the level farthest from `shown_level` when there are too many.
    pub fn keep(&mut self, observation: &Observation, shown_level: i32) {
        self.forget(observation.level());
        self.kept.push(observation.demoted());
        if self.kept.len() > MAX_LEVELS {
            self.kept
                .sort_by_key(|kept| kept.level().abs_diff(shown_level));
            self.kept.truncate(MAX_LEVELS);
        }
    }

    pub fn show_kept(&mut self, level: i32) {
        self.shown = self.kept_at(level).cloned();
    }

    /// Shows a layer without comparing it with the last, which takes too long for a large one.
    pub fn replace(&mut self, observation: Observation) {
        self.shown = Some(observation);
    }

    pub fn show(&mut self, observation: Option<Observation>) {
        // A repeat leaves the old allocation, which tells the renderer that there is nothing to do.
        if self.shown != observation {
            self.shown = observation;
        }
    }
}
