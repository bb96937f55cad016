//! Matches the workers that a layer lists with the figures that the object stream has sent.

use glam::{IVec3, Vec3};
use overseer_channel::Pos;

/// A figure this near a worker's last known place is taken for theirs.
const STRIDE: f32 = 4.0;

/// Those of `workers` who have none of `figures` near them.
pub fn without_figures(mut workers: Vec<Pos>, figures: impl Iterator<Item = Vec3>) -> Vec<Pos> {
    if workers.is_empty() {
        return workers;
    }
    // This runs in every frame. Sorted, each worker need look only at a narrow band of them.
    let mut figures: Vec<_> = figures.filter(|figure| figure.is_finite()).collect();
    figures.sort_unstable_by(|a, b| a.x.total_cmp(&b.x));
    workers.retain(|pos| {
        let place = IVec3::new(pos.x, pos.y, pos.z).as_vec3();
        let first = figures.partition_point(|figure| figure.x < place.x - STRIDE);
        !figures[first..]
            .iter()
            .take_while(|figure| figure.x <= place.x + STRIDE)
            .any(|figure| figure.distance_squared(place) < STRIDE * STRIDE)
    });
    workers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_figure_within_a_stride_is_taken_for_a_worker() {
        let workers = [0, 20, 40, 60].map(|x| Pos::new(x, 0, 0));
        let figures = [
            Vec3::new(63.9, 0.0, 0.0),
            Vec3::new(40.0, 0.0, 4.0),
            -Vec3::NAN,
            Vec3::new(-3.9, 0.0, 0.0),
            Vec3::new(16.0, 0.0, 0.0),
        ];
        assert_eq!(
            without_figures(workers.into(), figures.into_iter()),
            workers[1..3]
        );
    }
}
