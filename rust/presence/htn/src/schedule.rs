//! The simple temporal network of a sequence of steps.

/// Sums of durations may be out by this much.
const SLACK: f64 = 1e-9;

/// Bounds on a run of steps, in seconds.
#[derive(Clone, Debug)]
pub struct Window {
    pub first: usize,
    /// One past its last step. While it is open, it reaches to the last that there is.
    pub end: Option<usize>,
    pub from: f64,
    pub by: f64,
    pub within: f64,
}

/// What has happened already: the starts of the finished steps, and the time now.
#[derive(Default)]
pub struct Past {
    pub starts: Vec<f64>,
    pub now: f64,
}

/// The earliest start of each step, or `None` if the bounds contradict each other.
///
/// This is Bellman and Ford's relaxation. Each round settles at least one more window, so a start
/// that still moves after the last is on a cycle.
pub fn earliest(durations: &[f64], windows: &[Window], past: &Past) -> Option<Vec<f64>> {
    let mut starts = past.starts.clone();
    starts.resize(durations.len(), past.now);
    for _ in 0..=windows.len() {
        for step in past.starts.len() + 1..starts.len() {
            starts[step] = starts[step].max(starts[step - 1] + durations[step - 1]);
        }
        let mut is_settled = true;
        for window in windows {
            let end = window.end.unwrap_or(starts.len());
            if end <= window.first.max(past.starts.len()) {
                continue;
            }
            let finish = starts[end - 1] + durations[end - 1];
            let start = window.from.max(finish - window.within);
            let must_wait = start > starts[window.first] + SLACK;
            if finish > window.by + SLACK || (must_wait && window.first < past.starts.len()) {
                return None;
            }
            if must_wait {
                (starts[window.first], is_settled) = (start, false);
            }
        }
        if is_settled {
            return Some(starts);
        }
    }
    None
}
