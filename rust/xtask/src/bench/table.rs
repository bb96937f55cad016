//! Turns the samples into a Markdown table with a verdict for each target.

use std::collections::BTreeMap;

use super::visits::Figures;

/// What a row's first figure may be at most.
#[derive(Clone, Copy)]
enum Target {
    None,
    Value(f64),
    /// This many times the row's second figure.
    Times(f64),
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
        let verdict = |value: Option<f64>, most: f64| match value {
            Some(value) if value <= most => "met",
            Some(_) => "MISSED",
            None => "too small to judge",
        };
        let (target, result) = match target {
            Target::None => (String::new(), ""),
            Target::Value(most) => (format!("≤ {most}"), verdict(Some(median(first)), most)),
            Target::Times(most) => (format!("ratio ≤ {most}"), verdict(ratio, most)),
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
    fn growth_from_nothing_is_not_called_met() {
        let text = table(&[("scale", "memory_10", 30.0), ("scale", "memory_1", -1.0)]);
        assert!(text.contains("too small to judge"), "{text}");
    }
}
