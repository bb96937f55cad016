//! What a tool can dig, and how fast.

use serde_json::Value;

use crate::Groups;

/// How a tool does on the nodes of one group.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct GroupAbility {
    /// Such as `cracky`.
    pub group: String,
    /// The highest `level` of node that it digs.
    pub max_level: i16,
    /// Seconds for each rating.
    pub times: Vec<(i16, f32)>,
}

/// The part of Luanti's `tool_capabilities` that a client acts on.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Tool {
    /// Seconds until a punch has its full strength again.
    pub full_punch_interval: f32,
    /// What it digs.
    pub abilities: Vec<GroupAbility>,
}

impl Tool {
    /// Reads the JSON in a stack's metadata.
    pub fn from_json(text: &str) -> Option<Self> {
        let root: Value = serde_json::from_str(text).ok()?;
        let ability = |(group, ability): (&String, &Value)| {
            let times = ability["times"].as_array().into_iter().flatten();
            GroupAbility {
                group: group.clone(),
                max_level: ability["maxlevel"].as_i64().unwrap_or(1) as i16,
                times: (0..=i16::MAX)
                    .zip(times)
                    .filter_map(|(rating, time)| Some((rating, time.as_f64()? as f32)))
                    .collect(),
            }
        };
        let groups = root
            .as_object()?
            .get("groupcaps")
            .and_then(Value::as_object);
        Some(Self {
            full_punch_interval: root["full_punch_interval"].as_f64().unwrap_or(1.4) as f32,
            abilities: groups.into_iter().flatten().map(ability).collect(),
        })
    }

    /// The seconds that a node in these groups takes, and the group that decides it. `None` when
    /// the tool cannot dig it.
    pub fn dig_time(&self, groups: &Groups) -> Option<(f32, &str)> {
        const IMMEDIATE: &str = "dig_immediate";
        if self.abilities.iter().all(|own| own.group != IMMEDIATE) {
            match groups.rating(IMMEDIATE) {
                2 => return Some((0.5, IMMEDIATE)),
                3 => return Some((0.0, IMMEDIATE)),
                _ => {}
            }
        }
        let level = i32::from(groups.rating("level"));
        let times = self.abilities.iter().filter_map(|ability| {
            let spare_levels = i32::from(ability.max_level) - level;
            let rating = groups.rating(&ability.group);
            let (_, time) = ability.times.iter().find(|(of, _)| *of == rating)?;
            (spare_levels >= 0).then(|| (time / spare_levels.max(1) as f32, &*ability.group))
        });
        times.min_by(|a, b| a.0.total_cmp(&b.0))
    }
}
