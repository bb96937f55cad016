//! Fitting a blueprint's materials to a game: aliases, what the game lacks, and stand-ins.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::blueprint::{Blueprint, BuildSpec, Cell, Work};
use crate::catalogue::{AIR, Catalogue, CatalogueEntry};

/// The node that the player has chosen for each [`MaterialUse::name`]. Air has the cells dug out.
pub type StandIns = BTreeMap<String, String>;

/// What becomes of one of a blueprint's materials.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It is built as drawn.
    Built,
    /// This node takes its place, by the player's choice or the game's.
    Replaced(String),
    /// It is left out, since the game has no such thing.
    Lacking,
    /// It is left out, since no player could place it.
    Unplaceable,
}

/// One material of a blueprint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MaterialUse {
    /// A node's name or an item's. Where the blueprint names neither, a kind, such as `block`.
    pub name: String,
    /// How many cells have it.
    pub count: u32,
    /// What becomes of them.
    pub outcome: Outcome,
}

impl MaterialUse {
    /// Whether its cells are not planned.
    pub fn is_left_out(&self) -> bool {
        matches!(self.outcome, Outcome::Lacking | Outcome::Unplaceable)
    }
}

/// A blueprint that a game can build.
#[derive(Clone, Debug, Default)]
pub struct Resolved {
    /// It names only what the catalogue lists.
    pub blueprint: Blueprint,
    /// Those that are left out come first, and otherwise the most used.
    pub materials: Vec<MaterialUse>,
}

impl Resolved {
    /// How many cells are not planned, for want of their material.
    pub fn left_out(&self) -> usize {
        let materials = self.materials.iter().filter(|it| it.is_left_out());
        materials.map(|it| it.count as usize).sum()
    }
}

/// What is done with all the cells of one work and material.
enum Rule {
    Keep,
    Skip,
    Dig,
    /// The same work, with this item.
    Item(Arc<str>),
    /// This node, with the same `param2`.
    Node(Arc<str>),
    /// This node, which comes with one next to it.
    Part(Arc<str>),
    /// This node, turned as much like the other as it can be.
    StandIn(Arc<str>),
}

impl Blueprint {
    /// Fits it to a game. An empty catalogue changes nothing.
    pub fn resolve(&self, catalogue: &Catalogue, stand_ins: &StandIns) -> Result<Resolved, String> {
        let mut counts = BTreeMap::<(Work, &str), u32>::new();
        for (cell, make) in self.cells() {
            *counts.entry((cell.work, &make.material)).or_default() += 1;
        }
        let (mut rules, mut uses) = (BTreeMap::new(), BTreeMap::new());
        for ((work, material), count) in counts {
            let name = match (material, work.material()) {
                ("", kind) => kind.unwrap_or_default(),
                _ => catalogue.unalias(material),
            };
            let (rule, outcome) = match stand_ins.get(name) {
                Some(node) => stand_in_rule(work, node, catalogue),
                None if material.is_empty() || catalogue.is_empty() => {
                    (Rule::Keep, work.material().map(|_| Outcome::Built))
                }
                None if work == Work::Place => node_rule(name, catalogue),
                None => item_rule(work, name, catalogue),
            };
            rules.insert((work, material), rule);
            if let Some(outcome) = outcome {
                let line = uses.entry(name).or_insert_with(|| MaterialUse {
                    name: name.into(),
                    count: 0,
                    outcome,
                });
                line.count += count;
            }
        }
        let mut materials = Vec::from_iter(uses.into_values());
        materials.sort_by_key(|line| std::cmp::Reverse((line.is_left_out(), line.count)));
        let swapped = self.cells().filter(|(_, make)| {
            let has_parts =
                |name| matches!(catalogue.work_like(name), Some(Work::Door | Work::Bed));
            let name = catalogue.unalias(&make.material);
            stand_ins.contains_key(name) && has_parts(name)
        });
        let swapped = BTreeSet::from_iter(swapped.map(|(cell, _)| cell));
        let cells = self.cells().filter_map(|(cell, make)| {
            match rules.get(&(cell.work, &*make.material))? {
                // A stand-in brings parts of its own.
                Rule::Part(_) if touches(cell, &swapped) => None,
                rule => rule.apply(cell, make, catalogue),
            }
        });
        Ok(Resolved {
            blueprint: Self::of_cells(cells.collect(), self.period)?,
            materials,
        })
    }
}

fn touches(cell: Cell, others: &BTreeSet<Cell>) -> bool {
    let mut sides = (0..4).map(|facing| cell.ahead(facing));
    others.contains(&cell.with(-1, cell.work)) || sides.any(|side| others.contains(&side))
}

/// What has no outcome is no material to the player.
fn node_rule(name: &str, catalogue: &Catalogue) -> (Rule, Option<Outcome>) {
    let placed = catalogue.placed_for(name);
    match catalogue.get(placed) {
        _ if placed == AIR => (Rule::Dig, None),
        None => (Rule::Skip, Some(Outcome::Lacking)),
        Some(entry) if entry.part => (Rule::Part(placed.into()), None),
        Some(entry) if entry.needs_room => (Rule::Dig, None),
        Some(entry) if !entry.is_placeable() => (Rule::Skip, Some(Outcome::Unplaceable)),
        Some(_) if placed == name => (Rule::Node(placed.into()), Some(Outcome::Built)),
        Some(_) => (
            Rule::StandIn(placed.into()),
            Some(Outcome::Replaced(placed.into())),
        ),
    }
}

fn item_rule(work: Work, item: &str, catalogue: &Catalogue) -> (Rule, Option<Outcome>) {
    match catalogue.node_of_item(item) {
        Some(entry) => (rule_for(work, entry), Some(Outcome::Built)),
        None => (Rule::Skip, Some(Outcome::Lacking)),
    }
}

fn stand_in_rule(work: Work, node: &str, catalogue: &Catalogue) -> (Rule, Option<Outcome>) {
    let rule = match catalogue.get(node).filter(|entry| entry.is_placeable()) {
        _ if work.material().is_none() => return (Rule::Keep, None),
        _ if node == AIR => Rule::Dig,
        Some(entry) => rule_for(work, entry),
        None => return (Rule::Skip, Some(Outcome::Lacking)),
    };
    (rule, Some(Outcome::Replaced(node.into())))
}

/// A tool takes only its own kind of material, so anything else is placed.
fn rule_for(work: Work, entry: &CatalogueEntry) -> Rule {
    match work != Work::Place && work.material() == Some(&entry.kind) {
        true => Rule::Item(entry.item.as_str().into()),
        false => Rule::StandIn(entry.node.as_str().into()),
    }
}

impl Rule {
    fn apply(
        &self,
        cell: Cell,
        make: &BuildSpec,
        catalogue: &Catalogue,
    ) -> Option<(Cell, BuildSpec)> {
        let filled = |work| cell.with(-i32::from(cell.work == Work::Floor), work);
        Some(match self {
            Self::Skip => return None,
            Self::Keep => (cell, make.clone()),
            Self::Dig => (filled(Work::Clear), BuildSpec::default()),
            Self::Item(item) => {
                let material = item.clone();
                (cell, BuildSpec { material, ..*make })
            }
            Self::Node(node) | Self::Part(node) => {
                (cell, BuildSpec::node(node.clone(), make.param2))
            }
            Self::StandIn(node) => {
                let kind = catalogue.get(node)?.paramtype2;
                let original = catalogue.get(catalogue.unalias(&make.material));
                let param2 = match cell.work {
                    Work::Place => kind.adopt(make.param2, original.map(|it| it.paramtype2)),
                    work if work.faces() => kind.facing(make.facing),
                    _ => kind.upright(),
                };
                (filled(Work::Place), BuildSpec::node(node.clone(), param2))
            }
        })
    }
}
