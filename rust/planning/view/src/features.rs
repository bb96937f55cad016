//! The picture, one texel a column, of what the terrain's own look does not tell: roofs, ore, ways
//! up and down, doors and lamps, ground that is far below, and what plans will build.

use glam::IVec3;
use overseer_channel::{Beyond, Cell, Column, ColumnEnd, Observation, OrderMark, OrderState};
use overseer_world::{DrawType, Node, NodeDef, NodeDefs};

use crate::columns::SurfaceKind;
use crate::ways::{Footing, Way, WayFinder};

/// A byte numbers the pictures from 1.
pub const MAX_PICTURES: usize = 255;

const ROOFED: u8 = 1;
const ORE: u8 = 2;
const ORE_ABOVE: u8 = 4;
const GLYPH_SHIFT: u8 = 3;
/// Steps have gone down this far where they pass under the ground.
const ENTRANCE_DEPTH: i32 = 3;
/// Whole nodes that these orders build are many and plain, so their marks keep their signs.
const PLAIN_ORDERS: [&str; 4] = ["wall", "floor", "place", "scaffold"];

/// What is drawn over a node that cannot be told from straight above.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Glyph {
    Door = 1,
    Flame,
    Chest,
    Furnace,
}

/// What a mark shows of the node that is to be built.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Planned {
    pub picture: u8,
    pub glyph: Option<Glyph>,
}

/// A layer's features, in the order of its cells.
#[derive(Debug)]
pub struct Features {
    /// 0. Bits for being under a roof, ending in ore and having ore overhead, and then a glyph.
    /// 1. Its [`Way`], or 0.
    /// 2. The picture of the ore overhead, or of the far ground.
    /// 3. How many levels down far ground is, or 0.
    pub texels: Vec<[u8; 4]>,
    /// The nodes that need pictures. Texels and orders number them from 1.
    pub pictured: Vec<Node>,
    /// By mark.
    pub(crate) planned: Vec<Planned>,
    ways: Vec<(usize, Way)>,
    has_ore: bool,
}

/// What features ask about one entry of a layer's palette.
struct Entry {
    node: Node,
    footing: Footing,
    glyph: Option<Glyph>,
    is_roof: bool,
    is_ore: bool,
}

struct Survey<'a> {
    layer: &'a Observation,
    entries: Vec<Entry>,
    columns: Vec<Column>,
}

impl Glyph {
    fn of(def: &NodeDef) -> Option<Self> {
        let is_small = matches!(
            def.draw_type,
            DrawType::Torchlike | DrawType::Mesh | DrawType::NodeBox
        );
        if def.group("door") > 0 {
            Some(Self::Door)
        } else if def.name.contains("chest") {
            Some(Self::Chest)
        } else if def.name.contains("furnace") {
            Some(Self::Furnace)
        } else {
            (def.light_source > 0 && is_small && !def.walkable).then_some(Self::Flame)
        }
    }
}

impl Features {
    /// `palette` has the node of each of the layer's entries.
    pub(crate) fn new(layer: &Observation, palette: &[Node], defs: &NodeDefs) -> Self {
        let survey = Survey::new(layer, palette, defs);
        let mut features = Self {
            texels: vec![[0; 4]; layer.rect().area()],
            pictured: Vec::new(),
            planned: Vec::new(),
            ways: Vec::new(),
            has_ore: false,
        };
        let roofs = survey.roofs();
        let mut finder = WayFinder(|cell| survey.footing(cell));
        for (at, (x, z)) in layer.rect().cells().enumerate() {
            features.add_column(&survey, at, roofs[at]);
            if survey.cell(0, at) != Cell::Unknown
                && let Some(way) = (finder.way_at(IVec3::new(x, layer.level(), z), roofs[at]))
                    .or_else(|| (!roofs[at] && survey.is_far_entrance(x, z)).then_some(Way::Hole))
            {
                features.texels[at][1] = way as u8;
                features.ways.push((at, way));
            }
        }
        for mark in layer.marks() {
            let planned = features.plan(mark, defs).unwrap_or_default();
            features.planned.push(planned);
        }
        features
    }

    /// Whether any known ore shows.
    pub fn has_ore(&self) -> bool {
        self.has_ore
    }

    /// Every way that shows, with the index of its column.
    pub fn ways(&self) -> &[(usize, Way)] {
        &self.ways
    }

    pub(crate) fn is_roofed(&self, at: usize) -> bool {
        self.texels[at][0] & ROOFED != 0
    }

    fn add_column(&mut self, survey: &Survey, at: usize, is_roofed: bool) {
        let (column, beyond) = (survey.columns[at], survey.beyond(at));
        let glyph = survey
            .entry(survey.cell(0, at))
            .and_then(|entry| entry.glyph);
        let mut texel = [0; 4];
        texel[0] = (u8::from(is_roofed) * ROOFED) | glyph.map_or(0, |it| (it as u8) << GLYPH_SHIFT);
        let end = survey.entry(survey.cell(column.depth.into(), at));
        // The ore may be in the wall at the height of a head, or in the ceiling.
        let reach = match (survey.cell(0, at), column.depth) {
            (Cell::Unknown, _) => 0,
            (_, 0) => 1,
            _ => beyond.above.len(),
        };
        let overhead = (beyond.above[..reach]
            .iter()
            .filter_map(|&cell| survey.entry(cell)))
        .find(|entry| entry.footing == Footing::Solid);
        if column.end == ColumnEnd::Surface && end.is_some_and(|entry| entry.is_ore) {
            texel[0] |= ORE;
        } else if let Some(ore) = overhead.filter(|entry| entry.is_ore) {
            texel[0] |= ORE_ABOVE;
            texel[2] = self.picture_of(ore.node);
        } else if let Some(ground) = survey.entry(beyond.ground)
            && match column.end {
                ColumnEnd::ViewLimit => true,
                // Under a roof, what has not been seen on the way down is likely to be rock.
                ColumnEnd::Unexplored | ColumnEnd::UnknownBottom => !is_roofed,
                ColumnEnd::Surface | ColumnEnd::Unavailable => false,
            }
        {
            texel[2] = self.picture_of(ground.node);
            texel[3] = if texel[2] == 0 { 0 } else { beyond.depth };
        }
        self.has_ore |= texel[0] & (ORE | ORE_ABOVE) != 0;
        self.texels[at] = texel;
    }

    fn plan(&mut self, mark: &OrderMark, defs: &NodeDefs) -> Option<Planned> {
        let content = defs
            .id_of(&mark.node)
            .filter(|_| mark.state != OrderState::Done)?;
        let def = defs.get(content);
        let is_fitting = matches!(SurfaceKind::of(def), SurfaceKind::Fitting);
        if mark.is_scaffolding() || !is_fitting && PLAIN_ORDERS.contains(&mark.kind.as_str()) {
            return None;
        }
        let node = Node {
            param2: mark.param2,
            ..Node::new(content)
        };
        Some(Planned {
            picture: self.picture_of(node),
            glyph: Glyph::of(def),
        })
    }

    /// It is 0 once there are too many.
    fn picture_of(&mut self, node: Node) -> u8 {
        let known = self.pictured.iter().position(|other| *other == node);
        if known.is_none() && self.pictured.len() == MAX_PICTURES {
            return 0;
        }
        let index = known.unwrap_or_else(|| {
            self.pictured.push(node);
            self.pictured.len() - 1
        });
        index as u8 + 1
    }
}

impl<'a> Survey<'a> {
    fn new(layer: &'a Observation, palette: &[Node], defs: &NodeDefs) -> Self {
        let entries = palette.iter().zip(layer.palette()).map(|(&node, entry)| {
            let def = defs.get(node.content);
            // A wood is out of doors, however thick its crowns are.
            let is_tree = def.group("tree") > 0 || def.group("leaves") > 0;
            Entry {
                node,
                footing: Footing::of(def),
                glyph: Glyph::of(def),
                is_roof: def.walkable && !def.sunlight_propagates && !is_tree,
                is_ore: entry.is_ore,
            }
        });
        Self {
            layer,
            entries: entries.collect(),
            columns: layer.columns().collect(),
        }
    }

    fn entry(&self, cell: Cell) -> Option<&Entry> {
        match cell {
            Cell::Node(index) => self.entries.get(usize::from(index)),
            Cell::Unknown | Cell::Air => None,
        }
    }

    fn cell(&self, depth: usize, at: usize) -> Cell {
        (self.layer.slices().get(depth)).map_or(Cell::Unknown, |slice| slice.cells()[at])
    }

    fn beyond(&self, at: usize) -> Beyond {
        self.layer.beyond().get(at).copied().unwrap_or_default()
    }

    fn footing(&self, pos: IVec3) -> Footing {
        let Some(at) = self.layer.rect().index(pos.x, pos.z) else {
            return Footing::Unknown;
        };
        let cell = match usize::try_from(self.layer.level() - pos.y) {
            Ok(depth) => self.cell(depth, at),
            Err(_) => {
                let height = (pos.y - self.layer.level() - 1) as usize;
                self.beyond(at)
                    .above
                    .get(height)
                    .copied()
                    .unwrap_or_default()
            }
        };
        match self.entry(cell) {
            Some(entry) => entry.footing,
            None if cell == Cell::Air => Footing::Open,
            None => Footing::Unknown,
        }
    }

    /// Whether a column of ground that is well below the level is the mouth of a shaft or a stairway.
    fn is_far_entrance(&self, x: i32, z: i32) -> bool {
        let depth = |x, z| {
            let beyond = self.beyond(self.layer.rect().index(x, z)?);
            let is_firm = self.entry(beyond.ground)?.is_roof;
            is_firm.then_some(i32::from(beyond.depth))
        };
        depth(x, z).is_some_and(|own| {
            let around = [(x - 1, z), (x + 1, z), (x, z - 1), (x, z + 1)];
            let is_rim = |&&(x, z): &&(i32, i32)| {
                depth(x, z).is_some_and(|rim| rim > 1 && own - rim >= ENTRANCE_DEPTH)
            };
            around.iter().filter(is_rim).count() >= 3
        })
    }

    /// Whether a column is under a roof, if enough of what is over it has been seen to say.
    fn known_roof(&self, at: usize) -> Option<bool> {
        let beyond = self.beyond(at);
        let is_roof = |cell: &Cell| self.entry(*cell).is_some_and(|entry| entry.is_roof);
        if beyond.above.iter().chain([&beyond.roof]).any(is_roof) {
            return Some(true);
        }
        (beyond.above.last() != Some(&Cell::Unknown)).then_some(false)
    }

    fn roofs(&self) -> Vec<bool> {
        let (rect, columns) = (self.layer.rect(), &self.columns);
        let known: Vec<_> = (0..rect.area()).map(|at| self.known_roof(at)).collect();
        let count = |is_roofed| {
            let open = known
                .iter()
                .zip(columns)
                .filter(|(_, column)| column.depth > 0);
            open.filter(|(roof, _)| **roof == Some(is_roofed)).count()
        };
        // The far end of a cave, whose ceiling nobody has seen, goes with the rest of its level.
        let is_underground = count(true) > count(false);
        let mut roofs: Vec<_> = (known.iter().map(|roof| roof.unwrap_or(is_underground))).collect();
        // A wall is lit as the room beside it is, whatever is over the wall itself.
        for (at, (x, z)) in rect.cells().enumerate() {
            if columns[at].end == ColumnEnd::Surface && columns[at].depth == 0 {
                let around = (-1..=1).flat_map(|dz| (-1..=1).map(move |dx| (x + dx, z + dz)));
                let floors = around.filter_map(|(x, z)| rect.index(x, z));
                let beside = floors
                    .filter(|&at| columns[at].depth > 0)
                    .map(|at| roofs[at]);
                roofs[at] = beside.max().unwrap_or(roofs[at]);
            }
        }
        roofs
    }
}
