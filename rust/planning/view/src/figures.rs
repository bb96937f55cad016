//! Where each worker's figure is drawn in a frame, and whether the fog lets it show.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use overseer_channel::{CrewMember, PaletteEntry};
use overseer_world::{DrawType, NodeDefs, ObjectId};

/// The server reports about this often, in seconds. A busy one may take as long as the second.
const USUAL_GAP: f32 = 0.3;
const LONGEST_GAP: f32 = 1.0;
/// A glide lasts a little longer than the gap, so that the next report comes before it ends.
const GLIDE_SLACK: f32 = 1.2;
/// A figure that is this many nodes from its report jumps there.
const LONGEST_GLIDE: f32 = 16.0;
/// A worker reaches a cell before the news of that cell reaches the view. Its figure waits this
/// many seconds in the last cell that is seen.
const HOLD_SECONDS: f32 = 0.6;
/// A figure counts as walking for this many seconds after it has moved.
const WALK_SECONDS: f32 = 0.15;
/// In nodes a second. Anything slower is an object settling.
const SLOWEST_WALK: f32 = 0.3;

/// Whether someone who stands in or under a node can be seen from above. Only whole cubes and
/// liquids hide them: ladders, slabs, snow, doors and beds do not.
pub fn leaves_in_sight(entry: &PaletteEntry, defs: &NodeDefs) -> bool {
    use DrawType::*;
    defs.by_name(&entry.name).is_some_and(|def| {
        matches!(
            def.draw_type,
            Airlike
                | Torchlike
                | Signlike
                | Plantlike
                | Fencelike
                | Raillike
                | NodeBox
                | Firelike
                | Mesh
        )
    })
}

/// A worker who is on show.
#[derive(Clone, Copy, Debug)]
pub struct Figure<'a> {
    /// What the server has said of it.
    pub worker: &'a CrewMember,
    /// Where its soles are drawn.
    pub place: Vec3,
    /// The x and z of the way that it faces.
    pub heading: Vec2,
    /// Whether it is on the move.
    pub is_walking: bool,
    /// Whether the client has its object, and that is at `place`.
    pub is_at_object: bool,
}

#[derive(Clone, Copy, Debug)]
struct Track {
    /// Its object's place, or else how far it has glided towards its report.
    place: Vec3,
    /// In nodes a second.
    speed: f32,
    has_object: bool,
    shown: Option<Vec3>,
    hold_left: f32,
    walk_left: f32,
    stride: Vec2,
}

/// Moves figures smoothly between the server's reports.
#[derive(Debug, Default)]
pub struct FigureTracker {
    crew: Arc<[CrewMember]>,
    /// In the order of `crew`.
    tracks: Vec<Track>,
    since_report: f32,
}

impl FigureTracker {
    /// Call it in every frame. `soles_of` says where an object stands, if the client has it, and
    /// `is_seen` whether the fog lets someone show at a place.
    pub fn advance(
        &mut self,
        crew: &Arc<[CrewMember]>,
        seconds: f32,
        soles_of: impl Fn(ObjectId) -> Option<Vec3>,
        is_seen: impl Fn(Vec3) -> bool,
    ) {
        self.since_report += seconds;
        if !Arc::ptr_eq(&self.crew, crew) {
            self.take_report(crew);
        }
        for (worker, track) in self.crew.iter().zip(&mut self.tracks) {
            let reported = Vec3::from(worker.place);
            let object = worker.object.and_then(&soles_of);
            track.advance(reported, object.filter(|at| at.is_finite()), seconds);
            track.show(reported, seconds, &is_seen);
        }
    }

    /// The workers who are on show.
    pub fn figures(&self) -> impl Iterator<Item = Figure<'_>> {
        (self.crew.iter().zip(&self.tracks)).filter_map(|(worker, track)| {
            let is_walking = track.walk_left > 0.0;
            Some(Figure {
                worker,
                place: track.shown?,
                heading: match is_walking {
                    true => track.stride,
                    false => Vec2::from_angle(worker.yaw).perp(),
                },
                is_walking,
                is_at_object: track.has_object && track.shown == Some(track.place),
            })
        })
    }

    fn take_report(&mut self, crew: &Arc<[CrewMember]>) {
        // A longer silence only means that nobody was moving.
        let gap = match std::mem::take(&mut self.since_report) {
            gap @ USUAL_GAP..LONGEST_GAP => gap,
            _ => USUAL_GAP,
        };
        let ids = self.crew.iter().map(|worker| worker.id.as_str());
        let old: HashMap<_, _> = ids.zip(&self.tracks).collect();
        let track = |worker: &CrewMember| {
            let reported = Vec3::from(worker.place);
            let mut track = (old.get(worker.id.as_str())).map_or(Track::at(reported), |old| **old);
            track.speed = track.place.distance(reported) / (gap * GLIDE_SLACK);
            track
        };
        self.tracks = crew.iter().map(track).collect();
        self.crew = Arc::clone(crew);
    }
}

impl Track {
    fn at(place: Vec3) -> Self {
        Self {
            place,
            speed: 0.0,
            has_object: false,
            shown: None,
            hold_left: 0.0,
            walk_left: 0.0,
            stride: Vec2::Y,
        }
    }

    fn advance(&mut self, reported: Vec3, object: Option<Vec3>, seconds: f32) {
        let is_lost = self.has_object || self.place.distance(reported) > LONGEST_GLIDE;
        let next = match object {
            Some(place) => place,
            None if is_lost => reported,
            None => self.place.move_towards(reported, self.speed * seconds),
        };
        let step = next - self.place;
        self.walk_left -= seconds;
        if step.length() > SLOWEST_WALK * seconds {
            self.walk_left = WALK_SECONDS;
            self.stride = step.xz().try_normalize().unwrap_or(self.stride);
        }
        (self.place, self.has_object) = (next, object.is_some());
    }

    fn show(&mut self, reported: Vec3, seconds: f32, is_seen: impl Fn(Vec3) -> bool) {
        self.hold_left -= seconds;
        if is_seen(self.place) {
            (self.shown, self.hold_left) = (Some(self.place), HOLD_SECONDS);
        } else {
            let held = (self.shown).filter(|&place| self.hold_left > 0.0 && is_seen(place));
            self.shown = held.or(Some(reported).filter(|&place| is_seen(place)));
        }
    }
}

#[cfg(test)]
mod tests {
    use overseer_channel::{Pose, Sign};

    use super::*;

    const FRAME: f32 = 1.0 / 60.0;

    fn crew(places: &[(&str, f32)]) -> Arc<[CrewMember]> {
        let member = |&(id, x): &(&str, f32)| CrewMember {
            cell: overseer_channel::Pos::new(x as i32, 0, 0),
            id: id.into(),
            name: id.into(),
            colour: None,
            place: [x, 0.0, 0.0],
            yaw: 0.0,
            sign: Sign::Dig,
            pose: Pose::Standing,
            object: Some(7),
        };
        places.iter().map(member).collect()
    }

    fn xs(tracker: &FigureTracker) -> Vec<f32> {
        tracker.figures().map(|figure| figure.place.x).collect()
    }

    #[test]
    fn a_far_worker_glides_between_reports_without_stopping_or_jumping() {
        let (mut tracker, mut last) = (FigureTracker::default(), 0.0);
        for report in 0..12 {
            let crew = crew(&[("a", report as f32)]);
            for _ in 0..18 {
                tracker.advance(&crew, FRAME, |_| None, |_| true);
                let step = xs(&tracker)[0] - std::mem::replace(&mut last, xs(&tracker)[0]);
                assert!(report == 0 || (0.03..0.08).contains(&step), "{step}");
            }
        }
        assert!(tracker.figures().all(|figure| figure.is_walking));
        let crew = crew(&[("a", 11.0)]);
        (0..60).for_each(|_| tracker.advance(&crew, FRAME, |_| None, |_| true));
        assert_eq!(xs(&tracker), [11.0]);
        assert!(tracker.figures().all(|figure| !figure.is_walking));
    }

    #[test]
    fn a_death_moves_no_other_figure() {
        let mut tracker = FigureTracker::default();
        tracker.advance(&crew(&[("a", 0.0), ("b", 5.0)]), FRAME, |_| None, |_| true);
        tracker.advance(&crew(&[("b", 5.0)]), FRAME, |_| None, |_| true);
        assert_eq!(xs(&tracker), [5.0]);
    }

    #[test]
    fn a_figure_follows_its_object_but_never_into_a_cell_that_is_not_seen() {
        let (mut tracker, at_home) = (FigureTracker::default(), crew(&[("a", 0.0)]));
        let object_at = |x: f32| move |_| Some(Vec3::X * x);
        let is_near = |place: Vec3| place.x < 1.5;
        tracker.advance(&at_home, FRAME, object_at(1.0), is_near);
        assert_eq!(xs(&tracker), [1.0]);
        tracker.advance(&at_home, FRAME, object_at(2.0), is_near);
        assert_eq!(xs(&tracker), [1.0], "it waits for news of a cell just dug");
        assert!(tracker.figures().all(|figure| !figure.is_at_object));
        tracker.advance(&at_home, 1.0, object_at(2.0), is_near);
        assert_eq!(xs(&tracker), [0.0], "its report is still in sight");
        tracker.advance(&crew(&[("a", 2.0)]), FRAME, object_at(2.0), is_near);
        assert_eq!(xs(&tracker), [0.0; 0]);

        tracker.advance(&at_home, FRAME, object_at(1.0), is_near);
        tracker.advance(&at_home, FRAME, object_at(1.0), |_| false);
        assert_eq!(xs(&tracker), [0.0; 0], "fog hides it at once");
    }
}
