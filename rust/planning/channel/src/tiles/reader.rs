//! Unpacks `tiles` messages, and files their records in a tile store.

use std::collections::HashMap;
use std::sync::Arc;

use base64::Engine;
use serde::Deserialize;

use super::store::{RecordMap, Terrain, TileStore};
use super::{SIDE, crew};
use crate::fault::TileError;
use crate::geometry::Pos;
use crate::observation::{OrderMark, PaletteEntry};
use crate::reassembly::BASE64;
use crate::tools::Material;
use crate::wire::{self, Integer};

const MAX_CHUNK: usize = 40_000;
const MAX_BODY: usize = 1 << 20;
const MAX_HELD: usize = 128 << 20;
/// What a record takes in memory, besides its body.
const RECORD_WEIGHT: usize = 512;
const MAX_CREW: usize = 1024;
const HEADER: usize = 11;
const COLUMNS: usize = (SIDE * SIDE) as usize;
/// Leaves room for several orders on every cell.
const MAX_MARKS: usize = 4 * COLUMNS;

/// One `tiles` message.
#[derive(Deserialize)]
pub(crate) struct Chunk {
    n: Integer,
    data: String,
}

/// What one has brought.
#[derive(Debug, Default)]
pub(crate) struct TileUpdate {
    pub store: TileStore,
    /// The `seq` of the view that the store is now up to date for.
    pub confirmed: Option<i64>,
    pub materials: Option<Vec<Material>>,
}

#[derive(Debug, Default)]
pub(crate) struct Reader {
    store: TileStore,
    /// The next message's `n`. `None` once the stream is broken, until it starts again.
    next: Option<i64>,
    /// The start of a record.
    rest: Vec<u8>,
    /// The bodies of `A` and `N`. They go with `W` only once a confirmation follows them.
    actions: Vec<u8>,
    names: String,
    has_crew_changed: bool,
    weights: HashMap<(u8, [i32; 3]), usize>,
    weight: usize,
}

#[derive(Deserialize)]
struct Cells {
    cells: Vec<u8>,
}

impl Reader {
    /// After an error, only a stream that starts afresh is read.
    pub fn read(&mut self, chunk: &Chunk) -> Result<TileUpdate, TileError> {
        let Integer(n) = chunk.n;
        if n == 1 {
            let revision = self.store.revision + 1;
            *self = Self::default();
            self.store.revision = revision;
        } else if self.next.take() != Some(n) {
            return Err(TileError::OutOfTurn(n));
        }
        let packed = BASE64.decode(&chunk.data).map_err(|_| TileError::Packing)?;
        let mut bytes = std::mem::take(&mut self.rest);
        bytes.extend(zstd::bulk::decompress(&packed, MAX_CHUNK).map_err(|_| TileError::Packing)?);
        let (mut update, mut rest) = (TileUpdate::default(), bytes.as_slice());
        while let Some((&[kind, ref place @ .., a, b, c, d], after)) =
            rest.split_first_chunk::<HEADER>()
        {
            let length = u32::from_le_bytes([a, b, c, d]) as usize;
            if length > MAX_BODY {
                return Err(TileError::TooLong(length));
            }
            let Some((body, after)) = after.split_at_checked(length) else {
                break;
            };
            let place = point(place);
            (self.file(kind, place, body, &mut update))
                .ok_or(TileError::Record(kind.into(), place))?;
            if self.weight > MAX_HELD {
                return Err(TileError::Full);
            }
            rest = after;
        }
        (self.next, self.rest) = (Some(n + 1), rest.to_vec());
        update.store = self.store.clone();
        Ok(update)
    }

    /// `None` if the record is malformed.
    fn file(
        &mut self,
        kind: u8,
        place: [i32; 3],
        body: &[u8],
        update: &mut TileUpdate,
    ) -> Option<()> {
        let store = &mut self.store;
        let revision = store.revision;
        let sized = |length| Some(body).filter(|body| body.len() == length);
        match kind {
            b'T' => put(&mut store.terrain, place, body, || terrain(body, revision))?,
            b'S' => put(&mut store.sight, place, body, || {
                Some(shorts(sized(2 * COLUMNS)?))
            })?,
            b'M' => put(&mut store.marks, place, body, || marks(place, body))?,
            b'R' => put(&mut store.reach, place, body, || {
                Some(sized(COLUMNS)?.to_vec())
            })?,
            b'O' => put(&mut store.overlays, place, body, || {
                serde_json::from_slice(body).ok()
            })?,
            b'W' => {
                let places = body.chunks_exact(6).take(MAX_CREW).map(point);
                store.crew = places.map(|[x, y, z]| Pos::new(x, y, z)).collect();
                self.has_crew_changed = true;
                return Some(());
            }
            b'A' => {
                (self.actions, self.has_crew_changed) = (body.to_vec(), true);
                return Some(());
            }
            b'N' => {
                (self.names, self.has_crew_changed) = (String::from_utf8_lossy(body).into(), true);
                return Some(());
            }
            b'I' => {
                update.materials = Some(wire::materials(body)?);
                return Some(());
            }
            b'F' => {
                update.confirmed = Some(str::from_utf8(body).ok()?.parse().ok()?);
                if std::mem::take(&mut self.has_crew_changed) {
                    store.members = crew::members(&store.crew, &self.actions, &self.names).into();
                }
                return Some(());
            }
            // A later server may send more kinds.
            _ => return Some(()),
        }
        store.revision += 1;
        // Each mark is kept with all that its group has in common.
        let marks = store.marks.get(&place).filter(|_| kind == b'M');
        let mark_weight = |mark: &OrderMark| {
            let texts = [&mark.kind, &mark.reason, &mark.node, &mark.upper];
            size_of::<OrderMark>() + texts.map(String::len).iter().sum::<usize>()
        };
        let weight =
            RECORD_WEIGHT + marks.map_or(body.len(), |marks| marks.iter().map(mark_weight).sum());
        self.weight =
            self.weight + weight - self.weights.insert((kind, place), weight).unwrap_or(0);
        Some(())
    }
}

/// An empty body takes the entry away.
fn put<T>(
    records: &mut RecordMap<T>,
    place: [i32; 3],
    body: &[u8],
    read: impl FnOnce() -> Option<T>,
) -> Option<()> {
    match body {
        [] => Arc::make_mut(records).remove(&place),
        _ => Arc::make_mut(records).insert(place, Arc::new(read()?)),
    };
    Some(())
}

/// From six bytes.
fn point(bytes: &[u8]) -> [i32; 3] {
    [0, 2, 4].map(|at| i16::from_le_bytes([bytes[at], bytes[at + 1]]).into())
}

fn shorts(bytes: &[u8]) -> Vec<u16> {
    (bytes.as_chunks().0.iter().copied())
        .map(u16::from_le_bytes)
        .collect()
}

fn terrain(body: &[u8], revision: u64) -> Option<Terrain> {
    let (columns, rest) = body.split_at_checked(COLUMNS)?;
    let (&last, rest) = rest.split_first()?;
    let (patterns, lines) = rest.split_at_checked((usize::from(last) + 1) * 2 * SIDE as usize)?;
    let kind = |line: &str| {
        let mut words = line.split(' ');
        Some(PaletteEntry {
            name: words.next()?.into(),
            param2: words.next()?.parse().ok()?,
            day: Some(words.next()?.parse().ok()?),
            open: words.next()? == "1",
            is_ore: words.next() == Some("ore"),
        })
    };
    let lines = str::from_utf8(lines)
        .ok()?
        .lines()
        .take(COLUMNS * SIDE as usize);
    let (patterns, kinds) = (
        shorts(patterns),
        lines.map(kind).collect::<Option<Vec<_>>>()?,
    );
    let is_whole = columns.iter().all(|&pattern| pattern <= last)
        && patterns
            .iter()
            .all(|&kind| usize::from(kind) <= kinds.len());
    is_whole.then(|| Terrain {
        revision,
        columns: columns.to_vec(),
        patterns,
        kinds,
    })
}

fn marks([x, y, z]: [i32; 3], body: &[u8]) -> Option<Vec<OrderMark>> {
    let groups: Vec<&serde_json::value::RawValue> = serde_json::from_slice(body).ok()?;
    let mut marks = Vec::new();
    for group in groups.iter().take(MAX_MARKS) {
        let Cells { cells } = serde_json::from_str(group.get()).ok()?;
        let alike = OrderMark::unplaced(group.get())?;
        marks.extend(cells.into_iter().take(MAX_MARKS - marks.len()).map(|cell| {
            let (mut mark, cell) = (alike.clone(), i32::from(cell));
            mark.pos = Pos::new(x * SIDE + cell % SIDE, y, z * SIDE + cell / SIDE);
            mark
        }));
    }
    Some(marks)
}
