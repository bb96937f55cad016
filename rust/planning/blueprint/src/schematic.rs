//! Luanti's `.mts` files: a header, a list of names, and three compressed arrays.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use crate::{Blueprint, Game, Import};

pub(crate) const MAGIC: &[u8] = b"MTSM";
const VERSION: u16 = 4;
/// With the nodes that it leaves alone.
const MAX_VOLUME: usize = 1 << 20;
const TOO_LARGE: &str = "A schematic may span at most 1,048,576 nodes.";
/// As chances in 127. With the high bit, a node replaces whatever is there.
const NEVER: u8 = 0;
const ALWAYS: u8 = 127;
const FORCED: u8 = 128;

fn short(input: &mut &[u8]) -> io::Result<u16> {
    let mut bytes = [0; 2];
    input
        .read_exact(&mut bytes)
        .map(|()| u16::from_be_bytes(bytes))
}

fn take<'a>(input: &mut &'a [u8], length: u16) -> io::Result<&'a [u8]> {
    (input.split_off(..usize::from(length))).ok_or(io::ErrorKind::UnexpectedEof.into())
}

/// `input` is what follows the signature. A node that has any chance of being placed is planned.
pub(crate) fn read(mut input: &[u8], game: &dyn Game) -> Result<Import, String> {
    let input = &mut input;
    let damaged = |error: io::Error| format!("The schematic is damaged: {error}.");
    let version = short(input).map_err(damaged)?;
    if !(1..=VERSION).contains(&version) {
        return Err(format!(
            "The schematic's version is {version}; 1 to {VERSION} can be read."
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
        return Err(TOO_LARGE.into());
    }
    let (names, arrays) =
        read_body(input, if version >= 3 { size[1] } else { 0 }, volume).map_err(damaged)?;
    let (contents, rest) = arrays.split_at(2 * volume);
    let (chances, param2s) = rest.split_at(volume);
    let [width, height, _] = size.map(i32::from);
    let mut nodes = Vec::new();
    for (index, ((content, chance), param2)) in
        (0..).zip(contents.as_chunks().0.iter().zip(chances).zip(param2s))
    {
        let name = names.get(usize::from(u16::from_be_bytes(*content)));
        let name = name.ok_or("The schematic is damaged: a node has no name.")?;
        let is_placed =
            version == 1 || chance & if version == VERSION { ALWAYS } else { u8::MAX } != NEVER;
        if is_placed && name != "ignore" {
            nodes.push((
                [
                    index % width,
                    index / width % height,
                    index / width / height,
                ],
                &**name,
                *param2,
            ));
        }
    }
    Import::of_nodes(size.map(i32::from), nodes, game)
}

fn read_body(
    input: &mut &[u8],
    slice_chances: u16,
    volume: usize,
) -> io::Result<(Vec<String>, Vec<u8>)> {
    take(input, slice_chances)?;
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
pub fn write(blueprint: &Blueprint, game: &dyn Game) -> Result<Vec<u8>, String> {
    let nodes = blueprint.nodes(game);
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
        return Err(TOO_LARGE.into());
    }
    let (mut names, mut arrays) = (vec!["air"], [Vec::new(), Vec::new(), Vec::new()]);
    for z in along_z {
        for at in along_y
            .clone()
            .flat_map(|y| along_x.clone().map(move |x| [z, y, x]))
        {
            let (name, chance, param2) =
                nodes.get(&at).map_or(("air", NEVER, 0), |(name, param2)| {
                    (name, ALWAYS | FORCED, *param2)
                });
            let content = names
                .iter()
                .position(|known| *known == name)
                .unwrap_or(names.len());
            names.extend((content == names.len()).then_some(name));
            arrays[0].extend((content as u16).to_be_bytes());
            arrays[1].push(chance);
            arrays[2].push(param2);
        }
    }
    let mut file = Vec::from(MAGIC);
    let header = [VERSION.into(), size[0], size[1], size[2]];
    file.extend(
        header
            .map(|number| (number as u16).to_be_bytes())
            .as_flattened(),
    );
    file.extend(vec![ALWAYS; size[1]]);
    file.extend((names.len() as u16).to_be_bytes());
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

/// Whether a file begins as a schematic does.
pub fn is_schematic(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}
