//! What the server says that an order would do, before it is given.

use serde::{Deserialize, Deserializer};

use crate::geometry::{Pos, WORLD_EDGE};
use crate::wire::{amount, label, object_list, optional, prose};

const MAX_ENTRIES: usize = 256;

/// The server's answer to a dry run. It is worked out from what the fortress knows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct DryRun {
    pub(crate) req: String,
    /// Whether the order would be accepted.
    #[serde(deserialize_with = "optional")]
    pub ok: bool,
    /// Why not.
    #[serde(deserialize_with = "prose")]
    pub reason: String,
    /// How many of the ordered cells need work.
    #[serde(deserialize_with = "count")]
    pub cells: u32,
    /// How many trees those are, if it only fells them.
    #[serde(deserialize_with = "amount")]
    pub trees: Option<u32>,
    /// What would be dug to get there.
    #[serde(deserialize_with = "optional")]
    pub way: CellGroup,
    /// What would be put up to work from, and taken down again.
    #[serde(deserialize_with = "optional")]
    pub scaffolding: CellGroup,
    /// The items that it would take.
    #[serde(deserialize_with = "object_list::<MAX_ENTRIES, _, _>")]
    pub bill: Vec<BillLine>,
    /// What would be made for the bill, and what is lacking for that.
    #[serde(deserialize_with = "object_list::<MAX_ENTRIES, _, _>")]
    pub chain: Vec<ChainLine>,
    /// What is not natural and would be taken away, by node.
    #[serde(deserialize_with = "object_list::<MAX_ENTRIES, _, _>")]
    pub removed: Vec<CellGroup>,
    /// What could not be finished, by reason.
    #[serde(deserialize_with = "object_list::<MAX_ENTRIES, _, _>")]
    pub impossible: Vec<CellGroup>,
    /// Such as that workers would be shut in.
    #[serde(deserialize_with = "object_list::<MAX_ENTRIES, _, _>")]
    pub warnings: Vec<Warning>,
    /// Whether cells or entries were left off to fit one message. The counts are whole.
    #[serde(deserialize_with = "optional")]
    pub cut: bool,
}

/// Cells that have something in common. A text that does not apply is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct CellGroup {
    /// The name of the node that would be removed.
    #[serde(deserialize_with = "prose")]
    pub name: String,
    /// What a player calls it.
    #[serde(deserialize_with = "label")]
    pub title: String,
    /// Why the cells could not be finished.
    #[serde(deserialize_with = "prose")]
    pub reason: String,
    /// How many there are.
    #[serde(deserialize_with = "count")]
    pub count: u32,
    /// Which they are, as far as they were sent.
    pub runs: CellSet,
}

/// Rows of cells going east, each as its first cell and its length.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CellSet(pub Vec<(Pos, i32)>);

/// One item of a bill of materials.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct BillLine {
    /// The item's name.
    #[serde(deserialize_with = "prose")]
    pub name: String,
    /// What a player calls it.
    #[serde(deserialize_with = "label")]
    pub title: String,
    /// How many are needed.
    #[serde(deserialize_with = "count")]
    pub count: u32,
    /// How many the fortress has.
    #[serde(deserialize_with = "count")]
    pub have: u32,
    /// Whether they are scaffolding, and so come back.
    #[serde(deserialize_with = "optional")]
    pub returned: bool,
}

/// One step in making what a bill lacks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct ChainLine {
    /// The name of the item that it is about.
    #[serde(deserialize_with = "prose")]
    pub name: String,
    /// For the player.
    #[serde(deserialize_with = "prose")]
    pub text: String,
    /// Whether it tells of a raw material that is lacking.
    #[serde(deserialize_with = "optional")]
    pub is_missing: bool,
}

/// Something that a planner should know first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Warning {
    /// For the player.
    #[serde(deserialize_with = "prose")]
    pub text: String,
    /// Where it applies.
    #[serde(deserialize_with = "optional")]
    pub pos: Option<Pos>,
}

fn count<'de, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    amount(input).map(Option::unwrap_or_default)
}

impl DryRun {
    pub(crate) fn refusal(req: String, reason: String) -> Self {
        Self {
            req,
            reason,
            ..Self::default()
        }
    }
}

impl CellSet {
    /// Each of its cells.
    pub fn cells(&self) -> impl Iterator<Item = Pos> {
        let row = |&(first, length): &(Pos, i32)| {
            (first.x..first.x + length).map(move |x| Pos { x, ..first })
        };
        self.0.iter().flat_map(row)
    }
}

/// From words of `x,y,z,length`. One that is malformed, or leaves the world, is skipped.
impl<'de> Deserialize<'de> for CellSet {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let world = -WORLD_EDGE..=WORLD_EDGE;
        let run = |word: &str| {
            let mut numbers = word.split(',').map(|number| number.parse().ok());
            let mut next = || numbers.next()?.filter(|number| world.contains(number));
            let (first, length) = (Pos::new(next()?, next()?, next()?), next()?);
            (length > 0 && world.contains(&(first.x + length - 1))).then_some((first, length))
        };
        let text: String = optional(input)?;
        Ok(Self(text.split(' ').filter_map(run).collect()))
    }
}
