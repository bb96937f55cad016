//! The top of each column, from the view's layers alone.

use std::rc::Rc;

use glam::{IVec2, IVec3};
use godot::prelude::*;
use overseer_channel::{ColumnEnd, Observation, Pos, ViewState};
use overseer_view::CUT;
use overseer_vr_table::Ground;
use overseer_world::World;

use crate::axes;
use crate::luanti::session::GoannaSession;

pub struct KnownGround {
    shown: Observation,
    /// It says whether there is room on top of what fills the shown level.
    above: Option<Observation>,
    /// For its definitions.
    world: Rc<World>,
}

impl KnownGround {
    pub fn of(session: &Gd<GoannaSession>) -> Option<Self> {
        let session = session.bind();
        let connection = session.connection.as_ref()?;
        let view: &ViewState = connection.channel.client.view()?;
        let shown = view.shown()?.clone();
        let above = (view.kept().iter()).find(|kept| kept.level() == shown.level() + 1);
        Some(Self {
            above: above.cloned(),
            shown,
            world: Rc::clone(&connection.world),
        })
    }

    /// `cell` is Godot's x and z.
    pub fn ground(&self, cell: IVec2) -> Option<Ground> {
        let cell = axes::from_godot(Vector3::new(cell.x as f32, 0.0, cell.y as f32));
        let IVec3 { x, z, .. } = cell.as_ivec3();
        self.shown.rect().index(x, z)?;
        let column = self.shown.column(x, z);
        let end = Pos::new(x, self.shown.level() - i32::from(column.depth), z);
        let is_open_above = column.depth > 0
            || (self.above.as_ref()).is_some_and(|above| above.column(x, z).depth > 0);
        let node = self.shown.node(self.shown.cell(end));
        let def = node.and_then(|node| self.world.defs.by_name(&node.name));
        let is_firm = column.end == ColumnEnd::Surface && def.is_some_and(|def| def.walkable);
        let is_floor = is_firm && is_open_above;
        let is_cut = column.depth == 0 && !is_floor;
        Some(Ground {
            top: end.y as f32 + if is_cut { CUT } else { 0.5 },
            is_floor,
        })
    }
}
