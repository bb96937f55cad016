//! WorldEdit's `.we` files, of all its five versions. They are Lua or lines of text, and are never run.

mod lua;

use self::lua::{Chunk, Value};
use crate::Import;
use crate::blueprint::{MAX_CELLS, too_many};
use overseer_translation::tr;

const LATEST_VERSION: u32 = 5;
/// No map is wider, and sums of these cannot overflow.
const MAX_COORDINATE: f64 = 65_536.0;

type Node<'a> = ([i32; 3], &'a str, u8);

/// The version in a header such as `5:` or `5,more:`, and what follows it.
fn split_header(text: &str) -> (Option<u32>, &str) {
    let Some((header, body)) = text.split_once(':').filter(|it| !it.0.contains('\n')) else {
        return (None, text);
    };
    let (version, more) = header.split_once(',').unwrap_or((header, ""));
    match version.parse() {
        // A row of quickfort's priorities may begin in the same way.
        Ok(version) if more.is_empty() || is_lua(body) || is_list(body) => (Some(version), body),
        _ => (None, text),
    }
}

fn is_lua(body: &str) -> bool {
    let starts = ["return", "local ", "r1="];
    starts
        .iter()
        .any(|start| body.trim_start().starts_with(start))
}

fn is_list(body: &str) -> bool {
    body.trim_start()
        .lines()
        .next()
        .and_then(read_line)
        .is_some()
}

pub fn is_worldedit(text: &str) -> bool {
    split_header(text).0.is_some() || is_lua(text) || is_list(text)
}

/// Air is not in the file, so it is left alone. Metadata, such as what a chest holds, is passed over.
pub fn read(text: &str) -> Result<Import, String> {
    let (version, body) = split_header(text);
    if let Some(version) = version.filter(|version| !(1..=LATEST_VERSION).contains(version)) {
        return Err(tr!(
            "The WorldEdit file's version is {0}; 1 to {1} can be read.",
            version,
            LATEST_VERSION
        ));
    }
    let nodes = match version == Some(3) || is_list(body) {
        true => read_list(body)?,
        false => read_tables(&Chunk::parse(body)?)?,
    };
    let along = |axis: usize| nodes.iter().map(move |node| node.0[axis]);
    let low = [0, 1, 2].map(|axis| along(axis).min().unwrap_or(0));
    let size = [0, 1, 2].map(|axis| along(axis).max().unwrap_or(0) - low[axis] + 1);
    let boxed = |&(at, name, param2)| {
        let at: [i32; 3] = at;
        ([0, 1, 2].map(|axis| at[axis] - low[axis]), name, param2)
    };
    Import::of_nodes(
        size,
        nodes.iter().filter(|node| node.1 != "ignore").map(boxed),
    )
}

fn coordinate(number: f64) -> Option<i32> {
    (number.abs() <= MAX_COORDINATE).then(|| number.round() as i32)
}

/// `x y z name param1 param2`, and perhaps more.
fn read_line(line: &str) -> Option<Node<'_>> {
    let mut words = line.split_whitespace();
    let mut axis = || coordinate(words.next()?.parse().ok()?);
    let at = [axis()?, axis()?, axis()?];
    Some((at, words.next()?, words.nth(1)?.parse().ok()?))
}

fn read_list(body: &str) -> Result<Vec<Node<'_>>, String> {
    let lines = (1..)
        .zip(body.lines())
        .filter(|(_, line)| !line.trim().is_empty());
    let node = |(number, line): (usize, _)| {
        read_line(line).ok_or_else(|| {
            tr!(
                "The WorldEdit file is damaged: line {0} is not x y z name param1 param2.",
                number
            )
        })
    };
    lines.take(MAX_CELLS + 1).map(node).collect()
}

fn read_tables<'a>(chunk: &Chunk<'a>) -> Result<Vec<Node<'a>>, String> {
    if !matches!(chunk.result, Value::Table(_)) {
        return Err(tr!(
            "The WorldEdit file is damaged: it holds no list of nodes."
        ));
    }
    let tables = Vec::from_iter(chunk.items(chunk.result));
    // Versions 1 and 2 list all their tables side by side, and write `{7}` for the seventh.
    let follow = |value: Value<'a>| match chunk.items(value).next() {
        Some(Value::Number(number)) => tables.get((number as usize).wrapping_sub(1)).copied(),
        _ => Some(value),
    };
    let is_flat = tables.first().is_some_and(|first| {
        chunk
            .items(*first)
            .next()
            .is_some_and(|it| chunk.items(it).next().is_some())
    });
    let list = if is_flat { tables[0] } else { chunk.result };
    let node = |entry: Value<'a>| {
        let entry = follow(entry)?;
        // Version 1 keeps the place and the node apart.
        let mut halves = chunk.items(entry).map(follow);
        let place = halves.next().unwrap_or(Some(entry))?;
        let node = halves.next().unwrap_or(Some(entry))?;
        let axis = |key| coordinate(chunk.field(place, key)?.number()?);
        let param2 = chunk.field(node, "param2").and_then(Value::number);
        let name = chunk.field(node, "name")?.text()?;
        Some((
            [axis("x")?, axis("y")?, axis("z")?],
            name,
            param2.unwrap_or(0.0) as u8,
        ))
    };
    let mut nodes = Vec::new();
    for (number, entry) in (1..).zip(chunk.items(list)) {
        if number > MAX_CELLS {
            return Err(too_many());
        }
        nodes.push(node(entry).ok_or_else(|| {
            tr!(
                "The WorldEdit file is damaged: node {0} lacks a name or a place.",
                number
            )
        })?);
    }
    Ok(nodes)
}
