//! What one cell's code stands for.

use std::sync::Arc;

use super::sheet::Mode;
use crate::BuildSpec;
use crate::Work::{self, *};
use crate::blueprint::{MAX_CELLS, is_name, too_many};

/// Works, each with its height over the level.
type Works = &'static [(i32, Work)];

const UP: Works = &[(0, Ladder), (1, Ladder)];
const BOTH: Works = &[(-1, Ladder), (0, Ladder), (1, Ladder)];
const DOWN: Works = &[(-1, Ladder), (0, Clear), (1, Clear)];
/// Three nodes cannot be climbed in one tile on foot, so it is a ladder to the level above.
const RAMP: Works = &[
    (0, Ladder),
    (1, Ladder),
    (2, Ladder),
    (3, Clear),
    (4, Clear),
];

const NODE: Works = &[(0, Place)];
const BENCH: Works = &[(0, Bench)];
const FURNACE: Works = &[(0, Furnace)];
const CHEST: Works = &[(0, Chest)];
const REFUSE: Works = &[(0, Refuse)];
const FIELD: Works = &[(0, Field)];

/// The other workshops that make things by hand, and the others that use heat.
const BENCHES: [&str; 13] = [
    "wm", "wr", "wb", "wf", "wv", "wt", "wj", "we", "wk", "wo", "wq", "wM", "wd",
];
const FURNACES: [&str; 7] = ["wz", "ew", "eg", "ek", "el", "ea", "en"];
/// The letters of the kinds of stockpile. One may be of several kinds.
const STOCKPILES: &str = "afunswebhlzSgpdcry";

/// Where one code's works hold another's, it comes first: a writer takes the first that fits.
pub const DIG: &[(&str, Works)] = &[
    ("i", BOTH),
    ("u", UP),
    ("j", DOWN),
    (
        "h",
        &[
            (-3, Clear),
            (-2, Clear),
            (-1, Clear),
            (0, Clear),
            (1, Clear),
        ],
    ),
    ("d", &[(0, Clear), (1, Clear)]),
    ("t", &[(0, Chop)]),
    ("p", &[(0, Harvest)]),
    ("r", RAMP),
];
pub const BUILD: &[(&str, Works)] = &[
    ("Cw", &[(0, Wall), (1, Wall)]),
    ("Cf", &[(0, Floor)]),
    ("b", &[(0, Bed)]),
    ("d", &[(0, Door)]),
    ("h", &[(0, Chest)]),
    ("s", &[(0, Ornament)]),
    ("Cx", BOTH),
    ("Cu", UP),
    ("Cd", &[(-1, Ladder)]),
    ("Cr", RAMP),
    ("CW", &[(0, Wall), (1, Wall)]),
    ("f", &[(0, Chest)]),
    ("wc", BENCH),
    ("es", FURNACE),
    ("p", FIELD),
];
/// In a section of single nodes.
pub const EXACT_DIG: &[(&str, Works)] = &[
    ("d", &[(0, Clear)]),
    ("t", &[(0, Chop)]),
    ("p", &[(0, Harvest)]),
];
pub const EXACT_BUILD: &[(&str, Works)] = &[
    ("Cw", &[(0, Wall)]),
    ("Cf", &[(0, Floor)]),
    ("Cr", &[(0, Stairs)]),
    ("Cx", &[(0, Ladder)]),
    ("b", &[(0, Bed)]),
    ("d", &[(0, Door)]),
    ("h", &[(0, Chest)]),
    ("s", &[(0, Ornament)]),
    ("Cn", NODE),
    ("wc", BENCH),
    ("es", FURNACE),
    ("p", FIELD),
];
const ZONE: &[(&str, Works)] = &[
    ("b", &[(0, Bedroom)]),
    ("D", &[(0, Bedroom)]),
    ("d", REFUSE),
];

pub fn table(mode: &Mode, is_exact: bool) -> &'static [(&'static str, Works)] {
    match (mode, is_exact) {
        (Mode::Dig, false) => DIG,
        (Mode::Dig, true) => EXACT_DIG,
        (Mode::Build, false) => BUILD,
        (Mode::Build, true) => EXACT_BUILD,
        (Mode::Zone, _) => ZONE,
        _ => &[],
    }
}

fn works_of(symbol: &str, mode: &Mode, is_exact: bool) -> Option<Works> {
    let known = table(mode, is_exact)
        .iter()
        .find(|(known, _)| *known == symbol);
    // A number after a stockpile's letter says how many barrels or bins it has.
    let is_made_of = |letters: &str| {
        let mut kinds = symbol.chars().filter(|it| !it.is_ascii_digit()).peekable();
        kinds.peek().is_some() && kinds.all(|kind| letters.contains(kind))
    };
    match mode {
        Mode::Dig if symbol == "x" => Some(&[]),
        Mode::Build if BENCHES.contains(&symbol) => Some(BENCH),
        Mode::Build if FURNACES.contains(&symbol) => Some(FURNACE),
        Mode::Place if is_made_of("ry") => Some(REFUSE),
        Mode::Place if is_made_of(STOCKPILES) => Some(CHEST),
        _ => known.map(|(_, works)| *works),
    }
}

pub struct Code {
    pub symbol: String,
    /// It has none if it takes back the digging in its tiles.
    pub works: Works,
    pub facing: Option<u8>,
    pub material: Arc<str>,
    pub param2: u8,
    /// Eastwards and southwards. A negative one goes the other way.
    size: (i32, i32),
}

impl Code {
    /// `None` for a code that is not supported.
    pub fn read(text: &str, mode: &Mode, is_exact: bool) -> Result<Option<Self>, String> {
        let (text, size) = expansion(text)?;
        let (symbol, properties) = text.split_once('{').unwrap_or((text, ""));
        let symbol = if *mode != Mode::Dig {
            // A building's label follows, or the first quickfort's name for its material.
            symbol.split(['/', ':']).next().unwrap_or(symbol)
        } else {
            dig_symbol(symbol)
        };
        let Some(works) = works_of(symbol.trim(), mode, is_exact) else {
            return Ok(None);
        };
        // Quickfort has no facings or materials, so ours travel as a building's name.
        let (turned, material) = (properties.trim_end_matches('}').split(' '))
            .find_map(|word| word.strip_prefix("name=")?.split_once('/'))
            .unwrap_or_default();
        let facing = BuildSpec::FACINGS.iter().position(|known| *known == turned);
        let param2 = turned
            .parse()
            .ok()
            .filter(|_| works == NODE && is_name(material));
        let is_named = is_name(material) && (facing.is_some() || param2.is_some());
        Ok((works != NODE || param2.is_some()).then(|| Self {
            symbol: symbol.trim().into(),
            works,
            facing: facing.map(|facing| facing as u8),
            material: if is_named {
                material.into()
            } else {
                Arc::default()
            },
            param2: param2.unwrap_or(0),
            size,
        }))
    }

    /// Whether it names a node.
    pub fn is_node(&self) -> bool {
        self.works == NODE
    }

    /// East and south from its own cell.
    pub fn offsets(&self) -> impl Iterator<Item = (i32, i32)> + use<> {
        let along = |size: i32| (0..size.abs()).map(move |step| step * size.signum());
        let (width, height) = self.size;
        along(height).flat_map(move |south| along(width).map(move |east| (east, south)))
    }
}

/// Takes `(WxH)` off the end.
fn expansion(text: &str) -> Result<(&str, (i32, i32)), String> {
    let Some((code, size)) = text
        .strip_suffix(')')
        .and_then(|text| text.rsplit_once('('))
    else {
        return Ok((text, (1, 1)));
    };
    let number = |text: &str| {
        text.trim()
            .parse::<f64>()
            .ok()
            .filter(|it| it.fract() == 0.0 && *it != 0.0)
    };
    let sides = size
        .split_once(['x', 'X'])
        .and_then(|(width, height)| number(width).zip(number(height)));
    match sides.ok_or(format!("({size:.40}) is not a size such as (3x2)."))? {
        (width, height) if (width * height).abs() > MAX_CELLS as f64 => Err(too_many()),
        (width, height) => Ok((code.trim(), (width as i32, height as i32))),
    }
}

/// Without its markers and its priority. A bare priority, or the old `md`, is a dig.
fn dig_symbol(text: &str) -> &str {
    let mut symbol = text
        .strip_suffix(|digit| matches!(digit, '1'..='7'))
        .unwrap_or(text);
    while let Some(rest) = ["mb", "mw", "md"]
        .iter()
        .find_map(|marker| symbol.strip_prefix(marker))
    {
        symbol = rest;
    }
    match symbol.strip_prefix('m').filter(|rest| !rest.is_empty()) {
        _ if symbol.is_empty() && !text.is_empty() => "d",
        marked => marked.unwrap_or(symbol),
    }
}
