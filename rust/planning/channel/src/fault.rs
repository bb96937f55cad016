//! What can be wrong with the server's traffic, and the counters that record it.

use std::collections::VecDeque;

use crate::geometry::Rect;

const RECENT_FAULTS: usize = 16;

/// Why something from the server was dropped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The grant's text is not a channel name.
    #[error("the grant's text is not an overseer channel name")]
    Grant,
    /// One message had this many bytes.
    #[error("a message of {0} bytes is over the limit of 60,000")]
    TooLong(usize),
    /// Too many messages were waiting to be decoded.
    #[error("a message was lost because 64 were already waiting")]
    QueueFull,
    /// The message is not a JSON object, or lacks what its type needs.
    #[error("unreadable {what}: {cause}")]
    Malformed {
        /// The message's type, if it was known.
        what: &'static str,
        /// What was wrong with it.
        cause: String,
    },
    /// A chunk of a longer message was refused.
    #[error("dropped a part: {0}")]
    Part(#[from] PartError),
    /// A layer failed validation.
    #[error("dropped a layer: {0}")]
    Layer(#[from] LayerError),
    /// The stream of tiles broke, and is asked for afresh.
    #[error("dropped tiles: {0}")]
    Tiles(#[from] TileError),
}

/// Why a `tiles` message was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TileError {
    /// The message before this one was lost or refused.
    #[error("message {0} is out of turn")]
    OutOfTurn(i64),
    /// Its data cannot be unpacked.
    #[error("its data is not base64 of zstd of up to 40,000 bytes")]
    Packing,
    /// A record has this many bytes.
    #[error("a record of {0} bytes is over the limit of 1,048,576")]
    TooLong(usize),
    /// The record of this kind and place is malformed.
    #[error("the record {0:?} at {1:?} is malformed")]
    Record(char, [i32; 3]),
    /// Too much is held.
    #[error("the records are over the limit of 128 MiB")]
    Full,
}

/// Why a `part` was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PartError {
    /// `1 <= i <= n <= 35` does not hold.
    #[error("its index or count is out of range")]
    Numbering,
    /// `data` is empty or too long.
    #[error("its data must be 1 to 40,000 characters")]
    Length,
    /// `data` cannot be decoded.
    #[error("its data is not base64")]
    Base64,
    /// The set already has this index.
    #[error("its index was already received")]
    Repeated,
    /// `n` differs from that of the set's first part.
    #[error("its count differs from the rest of its set")]
    CountChanged,
    /// Two other sets are unfinished.
    #[error("two other sets are unfinished")]
    TooManySets,
    /// The whole message is too long.
    #[error("its set is over 1,048,576 bytes")]
    SetTooLong,
    /// The set holds a type that may not be chunked.
    #[error("only a layer or a hello may be sent in parts")]
    Contents,
}

/// Why a layer was refused. A `depth` is 0 for the top slice; an `index` is as in [`Rect::index`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the fields are explained by the messages")]
pub enum LayerError {
    /// A field is missing or has the wrong type.
    #[error("{0}")]
    Malformed(String),
    /// It answers a request that was never made.
    #[error("seq {seq} is ahead of the latest view, {latest}")]
    UnaskedSeq { seq: i64, latest: i64 },
    /// The rectangle's bounds are the wrong way round.
    #[error("{0:?} is inside out")]
    InvertedRect(Rect),
    /// It covers cells that were not asked for.
    #[error("{0:?} is not inside the requested rectangle")]
    OutsideRequest(Rect),
    /// It covers cells that are not in the claim.
    #[error("{rect:?} on level {y} is not inside the claim")]
    OutsideClaim { rect: Rect, y: i32 },
    /// It has too many cells.
    #[error("{0} cells are over the limit of {1}")]
    TooManyCells(usize, usize),
    /// Its palette is too long.
    #[error("{0} palette entries are over the limit of 8,192")]
    PaletteTooLong(usize),
    /// A palette entry is unusable.
    #[error(
        "palette entry {0} needs a name, a texture of up to 4,096 characters and a param2 of 0 to 255"
    )]
    PaletteEntry(usize),
    /// A per-cell list does not match the rectangle.
    #[error("`{list}` has {found} entries for {expected} cells")]
    Length {
        list: &'static str,
        found: usize,
        expected: usize,
    },
    /// A code is not whole or is past the palette.
    #[error("the code at depth {depth}, index {index} is not in the palette")]
    Code { depth: usize, index: usize },
    /// A floor is known under an unknown cell.
    #[error("index {0} has a floor under no data")]
    FloorUnderNothing(usize),
    /// Only one of `states` and `below` was sent.
    #[error("`states` and `below` must come together")]
    StatesWithoutBelow,
    /// There are too few or too many lower slices.
    #[error("`below` has {0} slices, not 1 to 8")]
    SliceCount(usize),
    /// The two copies of the level below disagree.
    #[error("`floors` differs from the first slice of `below`")]
    FloorsDiffer,
    /// A state is out of range, or withheld in the top slice.
    #[error("the state at depth {depth}, index {index} is not allowed there")]
    State { depth: usize, index: usize },
    /// A cell has data but is not seen, or the reverse.
    #[error("the state and code at depth {depth}, index {index} disagree")]
    StateAgainstCode { depth: usize, index: usize },
    /// Something other than a withheld cell lies under a cell with no data.
    #[error("depth {depth}, index {index} is under a gap but not withheld")]
    UnderGap { depth: usize, index: usize },
    /// A wall is not a palette code, or is not in a withheld cell of a lower slice.
    #[error("the wall at depth {depth}, index {index} is not a node in a withheld cell")]
    Wall { depth: usize, index: usize },
    /// It is no newer than the layer on show.
    #[error("rev {rev} does not exceed {last}")]
    OldRevision { rev: i64, last: i64 },
}

/// Counters since the [`ChannelClient`](crate::ChannelClient) was made.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// The length of all the server's messages.
    pub bytes: u64,
    /// Layers accepted for the requested level.
    pub layers_accepted: u64,
    /// Layers accepted for other levels.
    pub layers_prefetched: u64,
    /// Layers that answered an earlier `view`. These are normal, and are not faults.
    pub layers_late: u64,
    /// Layers that failed validation. Each is also in `faults`.
    pub layers_rejected: u64,
    /// Messages that players wrote to the channel. They are ignored, and are not faults.
    pub from_players: u64,
    /// Everything dropped for being wrong.
    pub faults: u64,
    /// The last 16 faults, oldest first.
    pub recent_faults: VecDeque<Fault>,
}

impl Stats {
    pub(crate) fn record(&mut self, fault: Fault) {
        self.faults += 1;
        self.layers_rejected += u64::from(matches!(fault, Fault::Layer(_)));
        if self.recent_faults.len() == RECENT_FAULTS {
            self.recent_faults.pop_front();
        }
        self.recent_faults.push_back(fault);
    }
}
