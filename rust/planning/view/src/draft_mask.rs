//! The picture of a draft's shapes, one texel a column. `overseer_draft.gdshaderinc` reads it.

use overseer_blueprint::{Blueprint, Catalogue, Work};
use overseer_channel::{Facing, MarkedCells, Pos, Preview, Rect, ViewState};

/// The ghosts' picture has this many along each side.
pub const GHOSTS_ACROSS: usize = 4;
/// A mask's sides are multiples of this, so that a drag seldom needs a new texture.
const SIDE_STEP: usize = 32;
/// The camera lies in a square of this side. The mask goes no farther than the squares around that.
const SQUARE: i32 = 256;

// Red: the low three bits say what is done. A facing follows, and what that means.
const ELSEWHERE: u8 = 1;
const MARKED: u8 = 2;
const DUG: u8 = 3;
const FLOOR: u8 = 4;
const WALL: u8 = 5;
const WAY: u8 = 6;
const FITTING: u8 = 7;
const LOOK: u8 = 7;
const FACES: u8 = 64;
const IS_HEAD: u8 = 128;
// Green is one more than the index of the ghost. Blue is how strongly the cell shows.
const ON_OTHER_LEVEL: u8 = 64;
const UNDER_POINTER: u8 = 191;
const DRAWN: u8 = 255;
// Alpha says what the outline warns of.
const TOO_LARGE: u8 = 1;
const SUBTRACTS: u8 = 2;

/// Something that a draft would build, as it would stand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DraftGhost {
    /// Its item or its node.
    pub item: String,
    /// Which way it points.
    pub facing: Facing,
    /// How it is turned, if the player has said.
    pub param2: Option<u8>,
    /// Whether it fills the next cell along the facing too.
    pub has_head: bool,
}

/// All that the picture of a draft is made from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DraftShapes {
    /// Those that have been drawn, and then any that is being drawn.
    pub drawn: Vec<Preview>,
    /// The one that a click would start.
    pointed: Option<Preview>,
    level: i32,
    /// The camera's square, along x and z.
    square: [i32; 2],
}

/// The texels of an area.
#[derive(Debug)]
pub struct DraftMask {
    /// It holds every shape, as far as that is near the camera.
    pub rect: Rect,
    /// In the order of its cells.
    pub texels: Vec<[u8; 4]>,
}

impl DraftShapes {
    /// As the view would show them, with its pointer on a cell.
    pub fn of(view: &ViewState, pointer: Option<Pos>) -> Self {
        let (editor, (x, z)) = (view.editor(), view.camera().centre());
        let (mut drawn, mut pointed) = (editor.draft_previews(), editor.preview(pointer));
        drawn.extend(pointed.take_if(|_| editor.draft().is_some_and(|it| !it.is_complete())));
        Self {
            drawn,
            pointed,
            level: view.camera().level(),
            square: [x, z].map(|at| Pos::node_at(at).div_euclid(SQUARE)),
        }
    }

    /// The picture of what lies near the camera, if anything does. `ghosts` are those that have a picture,
    /// and gets the ones that are lacking.
    pub fn mask(&self, ghosts: &mut Vec<DraftGhost>) -> Option<DraftMask> {
        let [x0, z0] = self.square.map(|at| (at - 1) * SQUARE);
        let [x1, z1] = self.square.map(|at| (at + 2) * SQUARE - 1);
        let window = Rect { x0, x1, z0, z1 };
        let drawn = self.drawn.iter().map(|shape| (shape, DRAWN));
        let pointed = self.pointed.iter().map(|shape| (shape, UNDER_POINTER));
        let shapes = pointed.chain(drawn);
        let areas = shapes
            .clone()
            .filter_map(|(it, _)| it.footprint().overlap(&window));
        let mut rect = areas.reduce(|a, b| a.union(&b))?;
        rect.x1 = rect.x0 + rect.width().next_multiple_of(SIDE_STEP) as i32 - 1;
        rect.z1 = rect.z0 + rect.depth().next_multiple_of(SIDE_STEP) as i32 - 1;
        if ghosts.len() == GHOSTS_ACROSS * GHOSTS_ACROSS {
            ghosts.clear();
        }
        let texels = vec![[0; 4]; rect.area()];
        let mut mask = DraftMask { rect, texels };
        for (shape, strength) in shapes {
            let is_here = shape.level == self.level;
            let strength = if is_here { strength } else { ON_OTHER_LEVEL };
            let warning = if shape.subtracts {
                SUBTRACTS
            } else {
                TOO_LARGE * u8::from(!shape.fits)
            };
            mask.add(shape, [strength, warning], ghosts);
        }
        Some(mask)
    }
}

impl DraftMask {
    fn add(&mut self, shape: &Preview, [strength, warning]: [u8; 2], ghosts: &mut Vec<DraftGhost>) {
        let areas = match (&shape.figure, shape.ends) {
            (MarkedCells::Stamp(blueprint, height, catalogue), _) => {
                let texel = [0, 0, strength, warning];
                return self.add_stamp(shape, (blueprint, *height, catalogue), texel, ghosts);
            }
            (_, Some(ends)) => ends.map(|end| Rect::of_cell(end.x, end.z)).into(),
            (MarkedCells::Runs(runs), _) => runs.iter().map(|run| run.rect()).collect(),
            (MarkedCells::Whole, _) => vec![shape.rect],
        };
        let ghost = shape.item().map(|item| DraftGhost {
            item: item.into(),
            facing: shape.facing.unwrap_or_default(),
            param2: shape.param2,
            has_head: shape.has_head,
        });
        let look = if shape.rooms > 0 { FLOOR } else { MARKED };
        let texel = [look, number_of(ghost, ghosts), strength, warning];
        let window = self.rect;
        for cell in areas
            .iter()
            .filter_map(|it| it.overlap(&window))
            .flat_map(Rect::cells)
        {
            self.paint_facing(cell, texel, shape.facing, shape.has_head);
        }
    }

    fn add_stamp(
        &mut self,
        shape: &Preview,
        (blueprint, height, catalogue): (&Blueprint, i32, &Catalogue),
        [_, _, strength, warning]: [u8; 4],
        ghosts: &mut Vec<DraftGhost>,
    ) {
        let [[west, _, south], _] = blueprint.bounds();
        for (cell, make) in blueprint.cells() {
            let (is_here, has_head) = (cell.y == height, cell.work == Work::Bed);
            let facing = Facing::from_turns(make.facing.into());
            let usual = shape
                .furniture
                .iter()
                .find(|(work, _)| is_here && *work == cell.work);
            let ghost = usual.map(|(_, usual)| DraftGhost {
                item: if make.material.is_empty() {
                    usual
                } else {
                    &*make.material
                }
                .into(),
                facing,
                param2: None,
                has_head,
            });
            let number = number_of(ghost, ghosts);
            let work = match cell.work {
                Work::Place if is_here => catalogue.work_like(&make.material),
                _ => None,
            };
            let look = match work.unwrap_or(cell.work) {
                _ if !is_here => ELSEWHERE,
                _ if number > 0 => MARKED,
                Work::Clear | Work::Chop | Work::Harvest => DUG,
                Work::Floor | Work::Bedroom | Work::Refuse | Work::Field => FLOOR,
                Work::Wall => WALL,
                Work::Stairs | Work::Ladder => WAY,
                Work::Door | Work::Bed | Work::Chest | Work::Ornament | Work::Place => FITTING,
                Work::Bench | Work::Furnace => FITTING,
            };
            let at = (
                shape.rect.x0 + cell.x - west,
                shape.rect.z0 + cell.z - south,
            );
            let facing = (is_here && cell.work.faces()).then_some(facing);
            self.paint_facing(at, [look, number, strength, warning], facing, has_head);
        }
    }

    fn paint_facing(
        &mut self,
        (x, z): (i32, i32),
        texel: [u8; 4],
        facing: Option<Facing>,
        has_head: bool,
    ) {
        let [look, ghost, strength, warning] = texel;
        let Some(facing) = facing else {
            return self.paint(x, z, texel);
        };
        let (turned, (dx, dz)) = (look | (facing as u8) << 4, facing.step());
        self.paint(x, z, [turned | FACES, ghost, strength, warning]);
        if has_head {
            self.paint(x + dx, z + dz, [turned | IS_HEAD, ghost, strength, warning]);
        }
    }

    /// What is on the shown level hides what is not. Otherwise the weightier look and the later ghost show.
    fn paint(&mut self, x: i32, z: i32, new: [u8; 4]) {
        let Some(old) = self.rect.index(x, z).map(|at| &mut self.texels[at]) else {
            return;
        };
        let rank = |[look, _, strength, _]: [u8; 4]| {
            (
                strength > ON_OTHER_LEVEL,
                look & LOOK > ELSEWHERE,
                strength > 0,
            )
        };
        if rank(new) > rank(*old) {
            *old = new;
        } else if rank(new) == rank(*old) {
            let is_plain = new[0] & !LOOK == 0 && new[1] == 0;
            let [turn, ghost, ..] = if is_plain { *old } else { new };
            let look = (old[0] & LOOK).max(new[0] & LOOK);
            *old = [
                turn & !LOOK | look,
                ghost,
                old[2].max(new[2]),
                old[3] | new[3],
            ];
        }
    }
}

/// One more than a ghost's place in the picture, or 0 if there is none or no room for it.
fn number_of(ghost: Option<DraftGhost>, ghosts: &mut Vec<DraftGhost>) -> u8 {
    let Some(ghost) = ghost else {
        return 0;
    };
    if !ghosts.contains(&ghost) && ghosts.len() < GHOSTS_ACROSS * GHOSTS_ACROSS {
        ghosts.push(ghost.clone());
    }
    let place = ghosts.iter().position(|other| *other == ghost);
    place.map_or(0, |at| at as u8 + 1)
}
