//! Reads what the stock client's profiler logs each second.

/// The server rests for two seconds when it finds nothing more to send.
const QUIET_SECONDS: usize = 3;
/// The frames of these further seconds are timed.
const TIMED_SECONDS: usize = 3;

#[derive(Debug, PartialEq)]
pub struct Profile {
    pub blocks: f64,
    pub mesh_milliseconds: f64,
    pub frame_milliseconds: f64,
    pub draw_calls: f64,
}

impl Profile {
    /// Nothing until the client has had all its blocks meshed for a while.
    pub fn of(log: &str) -> Option<Self> {
        let mut seconds: Vec<_> = log.split("Profiler:\n").skip(1).collect();
        // It may be half written.
        seconds.pop();
        let meshing = |second: &str| entry(second, "Client: Mesh making (sum)");
        let last_busy = seconds
            .iter()
            .rposition(|second| meshing(second).is_some())?;
        let timed = seconds.get(last_busy + 1 + QUIET_SECONDS..)?;
        let timed = timed.get(..TIMED_SECONDS)?;
        let draws: Vec<_> = timed
            .iter()
            .filter_map(|second| entry(second, "Irr: drawcalls"))
            .collect();
        let frames: f64 = draws.iter().map(|(count, _)| count).sum();
        let mut quiet = seconds[last_busy + 1..].iter().rev();
        Some(Self {
            blocks: quiet
                .find_map(|second| entry(second, "MapBlocks loaded"))?
                .1,
            mesh_milliseconds: seconds
                .iter()
                .filter_map(|second| Some(meshing(second)?.1))
                .sum(),
            frame_milliseconds: 1000.0 * TIMED_SECONDS as f64 / frames,
            draw_calls: draws.last()?.1,
        })
    }
}

/// The count and the value of a line such as `  Name [#] ____  12x  3.5`. A value of 0 is left out.
fn entry(second: &str, name: &str) -> Option<(f64, f64)> {
    let start = format!("  {name}");
    let line = second.lines().find(|line| line.contains(&start))?;
    let mut words = line.split_whitespace().rev();
    let value = words.next()?.parse().ok()?;
    let count = words.next()?.trim_start_matches('_').strip_suffix('x')?;
    Some((count.parse().ok()?, value))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn second(mesh: &str, blocks: u32) -> String {
        [
            "Profiler:".into(),
            format!("  Client: Mesh making (sum) [ms] {mesh}"),
            "  Irr: drawcalls ______   20x      310".into(),
            format!("  MapBlocks loaded [#] ____    5x  {blocks}"),
            "  SHADOW MapBlocks loaded [#] ____    5x  1".into(),
        ]
        .map(|line: String| format!("12:00:00: INFO[Main]: {line}\n"))
        .concat()
    }

    #[test]
    fn sums_the_meshing_once_it_has_stopped() {
        let idle = second("", 500);
        let busy = second("___    1x    120.5", 80) + &idle + &second("___    1x   30", 400);
        assert_eq!(Profile::of(&idle.repeat(20)), None);
        assert_eq!(Profile::of(&(busy.clone() + &idle.repeat(6))), None);
        let expected = Profile {
            blocks: 500.0,
            mesh_milliseconds: 150.5,
            frame_milliseconds: 50.0,
            draw_calls: 310.0,
        };
        assert_eq!(Profile::of(&(busy + &idle.repeat(7))), Some(expected));
    }
}
