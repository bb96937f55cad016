//! `override.txt`, with which a texture pack gives nodes and items other textures.

const FACES: [&str; 6] = ["top", "bottom", "right", "left", "back", "front"];

/// Gives some of one node's or item's textures another texture string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Override {
    /// The node or item. A server that has none of that name is no fault.
    pub name: String,
    /// Which of its textures change.
    pub targets: Vec<Target>,
    /// The new texture string.
    pub texture: String,
    /// If set, the changed tiles become world-aligned, with this scale.
    pub world_scale: Option<u8>,
}

/// One texture of a definition. Indices are below 6, and faces go +y, -y, +x, -x, +z, -z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    /// An entry of `tiles`.
    Tile(usize),
    /// An entry of `overlay_tiles`.
    Overlay(usize),
    /// An entry of `special_tiles`.
    Special(usize),
    /// `inventory_image`.
    Inventory,
    /// `wield_image`.
    Wield,
}

/// The rules, and the number of the first line that is neither a rule nor a comment.
pub(super) fn parse(text: &str) -> (Vec<Override>, Option<usize>) {
    let (mut rules, mut faulty) = (Vec::new(), None);
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        if !line.is_empty() && !line.starts_with('#') {
            match rule(line) {
                Some(rule) => rules.push(rule),
                None => faulty = faulty.or(Some(number)),
            }
        }
    }
    (rules, faulty)
}

fn rule(line: &str) -> Option<Override> {
    let mut words = line.split_whitespace();
    let (name, list, texture) = (words.next()?, words.next()?, words.next()?);
    let (mut targets, mut world_scale) = (Vec::new(), 0);
    for word in list.split_terminator(',') {
        match word.strip_prefix("align_world=") {
            Some(scale) => world_scale = scale.parse().ok()?,
            None => targets.extend(named(word)?),
        }
    }
    targets.sort();
    targets.dedup();
    (!targets.is_empty()).then(|| Override {
        name: name.into(),
        targets,
        texture: texture.into(),
        world_scale: (world_scale > 0).then_some(world_scale),
    })
}

fn named(word: &str) -> Option<Vec<Target>> {
    let faces = |word| match word {
        "all" | "*" => Some(0..6),
        "sides" => Some(2..6),
        _ => (FACES.iter().position(|&face| face == word)).map(|face| face..face + 1),
    };
    Some(match word.as_bytes() {
        b"inventory" => vec![Target::Inventory],
        b"wield" => vec![Target::Wield],
        [start @ .., digit @ b'1'..=b'6'] if start == b"special" => {
            vec![Target::Special(usize::from(digit - b'1'))]
        }
        _ => match word.strip_prefix("overlay_") {
            Some(word) => faces(word)?.map(Target::Overlay).collect(),
            None => faces(word)?.map(Target::Tile).collect(),
        },
    })
}
