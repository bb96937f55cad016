//! Turns the samples into a Markdown table with a verdict for each target.

use std::collections::BTreeMap;

use super::visits::Figures;

/// What a row's first figure may be.
#[derive(Clone, Copy)]
enum Target {
    None,
    Value(f64),
    /// This many times the row's second figure.
    Times(f64),
    /// No less than this many times the row's second figure.
    AtLeastTimes(f64),
    /// This many percent from the row's second figure, either way.
    Within(f64),
}

/// A title, the keys of a figure and of what it is compared with, and a target.
type Row = (&'static str, &'static str, &'static str, Target);

#[rustfmt::skip]
const BESIDE_STOCK: &[Row] = &[
    ("Mesh CPU per block received, ms", "ours threads", "stock threads", Target::Times(0.1)),
    ("The same as elapsed time, which favours us, ms", "ours mesh", "stock mesh", Target::Times(0.1)),
    ("Blocks received", "ours blocks", "stock blocks", Target::None),
    ("Join with a cold cache, ms", "ours cold", "stock cold", Target::Times(1.0)),
    ("Join with a warm cache, ms", "ours warm", "stock warm", Target::Times(1.0)),
    ("Peak memory, ours less an empty project's, MiB", "ours memory", "stock memory", Target::Times(1.0)),
    ("The empty project's, MiB", "ours empty", "", Target::None),
    ("Whole frame, drawn in software, ms", "ours frame", "stock frame", Target::None),
    ("Draw calls", "ours calls", "stock calls", Target::None),
    ("Lines in `problems`", "ours problems", "", Target::None),
    ("Main thread, streaming with 200 entities, p99, ms", "crowd p99", "", Target::Value(4.0)),
    ("The longest of those frames, ms", "crowd longest", "", Target::None),
    ("The number of those frames", "crowd frames", "", Target::None),
    ("The median frame after streaming, ms", "crowd settled", "", Target::None),
];

#[rustfmt::skip]
const SCALE: &[Row] = &[
    ("Our time, ms", "scale time_10", "scale time_1", Target::Times(11.0)),
    ("Added memory, MiB", "scale memory_10", "scale memory_1", Target::Times(11.0)),
];

#[rustfmt::skip]
const COURSE: &[Row] = &[
    ("Walking, nodes a second", "ours course walk", "stock course walk", Target::Within(2.0)),
    ("Height of a jump, nodes", "ours course jump", "stock course jump", Target::Within(2.0)),
    ("Time to fall 40 nodes, s", "ours course fall", "stock course fall", Target::Within(2.0)),
    ("Damage from falling 20 nodes", "ours course damage", "stock course damage", Target::Within(2.0)),
    ("Sneaking, nodes a second", "ours course sneak", "stock course sneak", Target::Within(2.0)),
    ("Way to a stop at an edge, nodes", "ours course edge", "stock course edge", Target::Within(2.0)),
    ("Fast, nodes a second", "ours course fast", "stock course fast", Target::Within(2.0)),
    ("Flying up, nodes a second", "ours course fly", "stock course fly", Target::Within(2.0)),
    ("Climbing, nodes a second", "ours course climb", "stock course climb", Target::Within(2.0)),
    ("Swimming, nodes a second", "ours course swim", "stock course swim", Target::Within(2.0)),
    ("Swimming up, nodes a second", "ours course rise", "stock course rise", Target::Within(2.0)),
    ("Sinking, nodes a second", "ours course sink", "stock course sink", Target::Within(2.0)),
    ("Swimming at resistance 7, nodes a second", "ours course wade", "stock course wade", Target::Within(2.0)),
    ("Slide on ice, nodes", "ours course ice", "stock course ice", Target::Within(2.0)),
    ("Way after knockback, nodes", "ours course knockback", "stock course knockback", Target::Within(2.0)),
    ("Height of a bounce, nodes", "ours course bounce", "stock course bounce", Target::Within(2.0)),
    ("Objections of the anticheat", "ours course cheats", "stock course cheats", Target::Value(0.0)),
    ("The stock client's frames a second", "stock course rate", "", Target::None),
];

#[rustfmt::skip]
const LABOUR: &[Row] = &[
    ("50 workers and 4 views, jobs a minute, beside the same with no budget", "labour/50 jobs", "labour/50-unlimited jobs", Target::AtLeastTimes(0.9)),
    ("50 workers and 4 views, jobs a minute, beside the peer", "labour/50 jobs", "labour/peer jobs", Target::AtLeastTimes(10.0)),
    ("Time for a job with no budget, beside the peer's, ms", "labour/50-unlimited job_time", "labour/peer-unlimited job_time", Target::Times(1.0 / 6.0)),
    ("Jobs a minute with no budget, beside the peer's", "labour/50-unlimited jobs", "labour/peer-unlimited jobs", Target::None),
    ("200 workers, jobs a minute, beside 50", "labour/200 jobs", "labour/50 jobs", Target::AtLeastTimes(3.0)),
    ("Ten fortresses of 7, jobs a minute: the one farthest from its own rate with no budget or block limit", "labour/ten farthest", "labour/ten its peer", Target::Within(20.0)),
    ("All ten together", "labour/ten jobs", "labour/ten-unlimited jobs", Target::None),
    ("The most that one of them waits with no budget, %. Near 0, that run stands for each alone", "labour/ten-unlimited waiting", "", Target::None),
    ("One fortress of 7 with 60 abandoned ones, jobs a minute, beside itself alone", "labour/abandoned farthest", "labour/abandoned its peer", Target::Within(5.0)),
    ("Share of a core with 60 abandoned ones, beside one alone, %", "labour/abandoned core", "labour/alone core", Target::None),
    ("Share of a core with 50 workers, beside the peer's, %", "labour/50 core", "labour/peer core", Target::Value(10.0)),
    ("Share of a core with 200 workers, %", "labour/200 core", "", Target::Value(10.0)),
    ("Share of a core with ten fortresses, %", "labour/ten core", "", Target::Value(10.0)),
    ("A step at p99 with 50 workers, beside the peer's, ms", "labour/50 p99", "labour/peer p99", Target::Value(15.0)),
    ("A step at p99 with 200 workers, ms", "labour/200 p99", "", Target::Value(15.0)),
    ("A step at p99 with ten fortresses, ms", "labour/ten p99", "", Target::Value(15.0)),
    ("From `view` to a drawn level with 50 workers, median, beside the peer's, ms", "labour/50 view", "labour/peer view", Target::Value(250.0)),
    ("From `view` to a drawn level with 200 workers, median, ms", "labour/200 view", "", Target::Value(250.0)),
];

/// Each figure's values, in rising order.
#[derive(Default)]
pub struct Samples(BTreeMap<String, Vec<f64>>);

impl Samples {
    pub fn add(&mut self, source: &str, figures: Figures) {
        for (key, value) in figures {
            let values = self.0.entry(format!("{source} {key}")).or_default();
            values.push(value);
            values.sort_by(f64::total_cmp);
        }
    }

    pub fn table(&self) -> String {
        let mut text = String::new();
        for (columns, rows) in [
            ("Ours | Stock", BESIDE_STOCK),
            ("1,960 blocks | 196 blocks", SCALE),
            ("Ours | Stock", COURSE),
            ("Ours | Compared with", LABOUR),
        ] {
            let lines: String = rows.iter().filter_map(|row| self.line(row)).collect();
            if !lines.is_empty() {
                text += &format!(
                    "\n| Figure: median (least to most) | {columns} | Ratio | Target | Result |\n\
                     |---|---|---|---|---|---|\n{lines}"
                );
            }
        }
        text
    }

    fn line(&self, &(title, first, second, target): &Row) -> Option<String> {
        let (first, second) = (self.0.get(first)?, self.0.get(second));
        let base = second.map(|values| median(values));
        let ratio = base
            .filter(|base| *base > 0.0)
            .map(|base| median(first) / base);
        let verdict = |is_met: Option<bool>| match is_met {
            Some(true) => "met",
            Some(false) => "MISSED",
            None if base.is_none() => "nothing to compare with",
            None => "too small to judge",
        };
        let (target, result) = match target {
            Target::None => (String::new(), ""),
            Target::Value(most) => (format!("≤ {most}"), verdict(Some(median(first) <= most))),
            Target::Times(most) => (
                format!("ratio ≤ {}", (most * 1000.0).round() / 1000.0),
                verdict(ratio.map(|ratio| ratio <= most)),
            ),
            Target::AtLeastTimes(least) => (
                format!("ratio ≥ {least}"),
                verdict(ratio.map(|ratio| ratio >= least)),
            ),
            Target::Within(percent) => {
                let off = ratio.map(|ratio| (ratio - 1.0).abs() * 100.0);
                (
                    format!("within {percent}%"),
                    verdict(off.map(|off| off <= percent)),
                )
            }
        };
        Some(format!(
            "| {title} | {} | {} | {} | {target} | {result} |\n",
            summary(first),
            second.map(|values| summary(values)).unwrap_or_default(),
            ratio.map(rounded).unwrap_or_default(),
        ))
    }
}

fn median(sorted: &[f64]) -> f64 {
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

fn summary(sorted: &[f64]) -> String {
    let middle = rounded(median(sorted));
    match sorted {
        [least, .., most] if least < most => {
            format!("{middle} ({} to {})", rounded(*least), rounded(*most))
        }
        _ => middle,
    }
}

/// To about three digits.
fn rounded(value: f64) -> String {
    let decimals = [100.0, 10.0, 1.0]
        .iter()
        .filter(|limit| value.abs() < **limit && value.fract() != 0.0)
        .count();
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(figures: &[(&str, &str, f64)]) -> String {
        let mut samples = Samples::default();
        for &(source, key, value) in figures {
            samples.add(source, [(key.into(), value)].into());
        }
        samples.table()
    }

    #[test]
    fn medians_are_held_against_their_targets() {
        let text = table(&[
            ("ours", "mesh", 9.0),
            ("ours", "mesh", 0.125),
            ("ours", "mesh", 0.15),
            ("stock", "mesh", 1.0),
            ("stock", "mesh", 3.0),
            ("crowd", "p99", 4.25),
        ]);
        assert!(text.contains("| 0.150 (0.125 to 9) | 2 (1 to 3) | 0.075 | ratio ≤ 0.1 | met |"));
        assert!(text.contains("| 4.25 |  |  | ≤ 4 | MISSED |"), "{text}");
        assert!(!text.contains("Join") && !text.contains("196"), "{text}");
    }

    #[test]
    fn a_course_figure_may_miss_either_way() {
        for (ours, verdict) in [(3.9, "MISSED"), (3.95, "met"), (4.1, "MISSED")] {
            let text = table(&[("ours course", "walk", ours), ("stock course", "walk", 4.0)]);
            assert!(text.contains(&format!("within 2% | {verdict} |")), "{text}");
        }
    }

    #[test]
    fn a_rate_must_reach_its_multiple_of_a_run_that_was_made() {
        let text = table(&[
            ("labour/200", "jobs", 290.0),
            ("labour/50", "jobs", 100.0),
            ("labour/peer", "jobs", 10.0),
        ]);
        assert!(text.contains("| ratio ≥ 3 | MISSED |"), "{text}");
        assert!(text.contains("| ratio ≥ 10 | met |"), "{text}");
        assert!(
            text.contains("| ratio ≥ 0.9 | nothing to compare with |"),
            "{text}"
        );
    }

    #[test]
    fn growth_from_nothing_is_not_called_met() {
        let text = table(&[("scale", "memory_10", 30.0), ("scale", "memory_1", -1.0)]);
        assert!(text.contains("too small to judge"), "{text}");
    }
}
