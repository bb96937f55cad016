//! Luanti's `.mts` files: a header, a list of names, and three compressed arrays.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use overseer_translation::{msgid, tr, translate};

use crate::{AIR, Blueprint, Catalogue, Import};

pub(crate) const MAGIC: &[u8] = b"MTSM";
const VERSION: u16 = 4;
/// With the nodes that it leaves alone.
const MAX_VOLUME: usize = 1 << 22;
const TOO_LARGE: &str = msgid!("A schematic may span at most 4,194,304 nodes.");
/// As chances in 127. The high bit has a node replace what is there, as all of a stamp's do.
const NEVER: u8 = 0;
const ALWAYS: u8 = 127;
const FORCED: u8 = 128;
/// The same file always gives the same blueprint.
const SEED: u64 = 0;

fn short(input: &mut &[u8]) -> io::Result<u16> {
    let mut bytes = [0; 2];
    input
        .read_exact(&mut bytes)
        .map(|()| u16::from_be_bytes(bytes))
}

fn take<'a>(input: &mut &'a [u8], length: u16) -> io::Result<&'a [u8]> {
    (input.split_off(..usize::from(length))).ok_or(io::ErrorKind::UnexpectedEof.into())
}

/// `input` is what follows the signature. Chances are rolled as the engine rolls them.
pub(crate) fn read(mut input: &[u8]) -> Result<Import, String> {
    let input = &mut input;
    let damaged = |error: io::Error| tr!("The schematic is damaged: {0}.", error);
    let version = short(input).map_err(damaged)?;
    if !(1..=VERSION).contains(&version) {
        return Err(tr!(
            "The schematic's version is {0}; 1 to {1} can be read.",
            version,
            VERSION
        ));
    }
    let mut size = [0; 3];
    for side in &mut size {
        *side = short(input).map_err(damaged)?;
    }
    let volume = size.iter().fold(1usize, |volume, side| {
        volume.saturating_mul(usize::from(*side))
    });
    if volume > MAX_VOLUME {
        return Err(translate(TOO_LARGE));
    }
    let slices = take(input, if version >= 3 { size[1] } else { 0 }).map_err(damaged)?;
    let (names, arrays) = read_body(input, volume).map_err(damaged)?;
    let (contents, rest) = arrays.split_at(2 * volume);
    let (chances, param2s) = rest.split_at(volume);
    let content = |index: usize| u16::from_be_bytes([contents[2 * index], contents[2 * index + 1]]);
    if (0..volume).any(|index| usize::from(content(index)) >= names.len()) {
        return Err(tr!("The schematic is damaged: a node has no name."));
    }
    let mut random = fastrand::Rng::with_seed(SEED);
    // Before version 4, chances were in 255.
    let mut roll = |byte: u8| {
        let chance = if version < 4 {
            byte >> 1
        } else {
            byte & ALWAYS
        };
        chance == ALWAYS || chance > random.u8(1..=ALWAYS)
    };
    let [width, height, depth] = size.map(usize::from);
    // A slice that is left out leaves no gap: those over it come down.
    let levels =
        Vec::from_iter((0..height).filter(|&y| slices.get(y).is_none_or(|&byte| roll(byte))));
    let area = if levels.is_empty() { 0 } else { width * depth };
    let places = (0..levels.len() * area).map(|at| [at % width, at / area, at / width % depth]);
    let nodes = places.filter_map(|[x, y, z]| {
        let index = (z * height + levels[y]) * width + x;
        let (name, chance) = match (&*names[usize::from(content(index))], chances[index]) {
            ("ignore", _) if version == 1 => return None,
            (name, NEVER) if version == 1 => (name, u8::MAX),
            ("ignore", chance) => (AIR, chance),
            other => other,
        };
        roll(chance).then(|| ([x, y, z].map(|axis| axis as i32), name, param2s[index]))
    });
    Import::of_nodes([width, levels.len(), depth].map(|side| side as i32), nodes)
}

fn read_body(input: &mut &[u8], volume: usize) -> io::Result<(Vec<String>, Vec<u8>)> {
    let mut names = Vec::new();
    for _ in 0..short(input)? {
        let length = short(input)?;
        names.push(String::from_utf8_lossy(take(input, length)?).into_owned());
    }
    let mut arrays = vec![0; 4 * volume];
    ZlibDecoder::new(*input).read_exact(&mut arrays)?;
    Ok((names, arrays))
}

/// Its start is in the middle of the lowest level, if it can be. Nodes with no work are left alone.
/// `usual` gives the item for a kind of material, where the blueprint names none.
pub fn write<'a>(
    blueprint: &'a Blueprint,
    catalogue: &Catalogue,
    usual: &dyn Fn(&str) -> Option<&'a str>,
) -> Result<Vec<u8>, String> {
    let nodes = blueprint.nodes(catalogue, usual);
    let span = |axis: usize| {
        let (low, high) = (
            nodes.keys().map(|at| at[axis]).min(),
            nodes.keys().map(|at| at[axis]).max(),
        );
        let (low, high) = (low.unwrap_or(0), high.unwrap_or(0));
        let half = high.max(-low);
        if axis == 1 {
            low.min(0)..=high
        } else {
            -half..=half - i32::from(high < half)
        }
    };
    let [along_z, along_y, along_x] = [0, 1, 2].map(span);
    let size = [&along_x, &along_y, &along_z].map(|span| span.clone().count());
    if size.iter().product::<usize>() > MAX_VOLUME {
        return Err(translate(TOO_LARGE));
    }
    let (mut names, mut arrays) = (vec![AIR], [Vec::new(), Vec::new(), Vec::new()]);
    let mut ids = BTreeMap::from([(AIR, 0)]);
    for z in along_z {
        for at in along_y
            .clone()
            .flat_map(|y| along_x.clone().map(move |x| [z, y, x]))
        {
            let (name, chance, param2) =
                nodes.get(&at).map_or((AIR, NEVER, 0), |(name, param2)| {
                    (name, ALWAYS | FORCED, *param2)
                });
            let content = *ids.entry(name).or_insert(names.len());
            names.extend((content == names.len()).then_some(name));
            arrays[0].extend((content as u16).to_be_bytes());
            arrays[1].push(chance);
            arrays[2].push(param2);
        }
    }
    let name_count =
        u16::try_from(names.len()).map_err(|_| tr!("A schematic may name 65,535 nodes."))?;
    let mut file = Vec::from(MAGIC);
    let header = [VERSION.into(), size[0], size[1], size[2]];
    file.extend(
        header
            .map(|number| (number as u16).to_be_bytes())
            .as_flattened(),
    );
    file.extend(vec![ALWAYS; size[1]]);
    file.extend(name_count.to_be_bytes());
    for name in names {
        file.extend((name.len() as u16).to_be_bytes());
        file.extend(name.as_bytes());
    }
    let mut encoder = ZlibEncoder::new(file, Compression::default());
    encoder
        .write_all(&arrays.concat())
        .and_then(|()| encoder.finish())
        .map_err(|error| error.to_string())
}
