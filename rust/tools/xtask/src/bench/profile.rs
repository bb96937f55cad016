//! Reads what the stock client's profiler logs, each second or, if that is longer, each frame.

/// The server rests for two seconds when it finds nothing more to send.
const QUIET_REPORTS: usize = 5;

pub struct Profile<'a> {
    reports: Vec<&'a str>,
}

impl<'a> Profile<'a> {
    pub fn of(log: &'a str) -> Self {
        let mut reports: Vec<_> = log.split("Profiler:\n").skip(1).collect();
        // It may be half written.
        reports.pop();
        Self { reports }
    }

    /// The blocks that it holds, once it has had them all meshed for a while. Few are sent twice,
    /// so these are nearly the blocks received, which it logs only every half minute.
    pub fn blocks(&self) -> Option<f64> {
        let last_busy = self
            .reports
            .iter()
            .rposition(|report| meshing(report).is_some())?;
        let quiet = &self.reports[last_busy + 1..];
        let (_, blocks) = quiet
            .iter()
            .rev()
            .find_map(|report| entry(report, "CM::reportMetrics loaded blocks"))?;
        (quiet.len() >= QUIET_REPORTS).then_some(blocks)
    }

    pub fn mesh_milliseconds(&self) -> f64 {
        self.reports
            .iter()
            .filter_map(|report| meshing(report))
            .sum()
    }

    /// The frames so far.
    pub fn frames(&self) -> f64 {
        self.draws().map(|(frames, _)| frames).sum()
    }

    /// In the latest frames.
    pub fn draw_calls(&self) -> Option<f64> {
        self.draws().last().map(|(_, calls)| calls)
    }

    fn draws(&self) -> impl Iterator<Item = (f64, f64)> {
        self.reports
            .iter()
            .filter_map(|report| entry(report, "Irr: drawcalls"))
    }
}

fn meshing(report: &str) -> Option<f64> {
    entry(report, "Client: Mesh making (sum)").map(|(_, total)| total)
}

/// The count and the value of a line such as `  Name [#] ____  12x  3.5`. A value of 0 is left out.
fn entry(report: &str, name: &str) -> Option<(f64, f64)> {
    let start = format!("  {name}");
    let line = report.lines().find(|line| line.contains(&start))?;
    let mut words = line.split_whitespace().rev();
    let value = words.next()?.parse().ok()?;
    let count = words.next()?.trim_start_matches('_').strip_suffix('x')?;
    Some((count.parse().ok()?, value))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report(mesh: &str, blocks: &str) -> String {
        [
            "Profiler:".into(),
            format!("  CM::reportMetrics loaded blocks [#] {blocks}"),
            format!("  Client: Mesh making (sum) [ms] {mesh}"),
            "  Irr: drawcalls ______   20x      310".into(),
        ]
        .map(|line: String| format!("12:00:00: INFO[Main]: {line}\n"))
        .concat()
    }

    #[test]
    fn blocks_count_only_once_the_meshing_has_stopped() {
        let (idle, counted) = (report("", ""), report("", "___    1x   500"));
        let busy = report("___    1x    120.5", "") + &counted + &report("___    1x   30", "");
        let blocks = |log: String| Profile::of(&log).blocks();
        assert_eq!(blocks(counted.repeat(9)), None);
        assert_eq!(blocks(busy.clone() + &idle.repeat(9)), None);
        assert_eq!(blocks(busy.clone() + &counted.repeat(5)), None);

        let log = busy + &counted + &idle.repeat(5);
        let profile = Profile::of(&log);
        assert_eq!(profile.blocks(), Some(500.0));
        assert_eq!(profile.mesh_milliseconds(), 150.5);
        assert_eq!(
            (profile.frames(), profile.draw_calls()),
            (160.0, Some(310.0))
        );
    }
}
