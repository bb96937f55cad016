//! A renderer's share of one frame.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Instant;

use godot::prelude::*;
use overseer_planning::{Observation, View};
use overseer_terrain::Queue;
use overseer_world::{ParticleQueue, World};

use super::{GoannaSession, Problems};
use crate::assets::Assets;
use crate::owned::live;
use crate::workers::Workers;

/// What a renderer draws from. It borrows nothing from the session, because adding, showing and
/// freeing nodes runs scripts, and those may call the session.
pub struct Turn {
    pub world: Rc<World>,
    pub assets: Rc<Assets>,
    pub workers: Rc<Workers>,
    pub problems: Problems,
    pub unmeshed: Rc<RefCell<Queue>>,
    /// For the particle renderer to take from.
    pub particles: Rc<RefCell<ParticleQueue>>,
    /// What the planning view shows, if anything.
    pub observation: Option<Observation>,
    /// How far the map is drawn, in nodes.
    pub view_range: f32,
    /// Real time since the last frame.
    pub seconds: f32,
    /// When this frame's budget runs out. It may have passed already.
    pub deadline: Instant,
}

impl Turn {
    /// Runs `draw` on the session's meter, with `None` unless a world has been loaded.
    pub fn take<T>(
        session: &Option<Gd<GoannaSession>>,
        draw: impl FnOnce(Option<&Self>) -> T,
    ) -> T {
        let Some(begun) = live(session) else {
            return draw(None);
        };
        let shift = begun.bind().meter.begin();
        let turn = Self::of(&begun.bind(), shift.deadline);
        let result = draw(turn.as_ref());
        if let Some(mut session) = live(session) {
            session.bind_mut().meter.end(shift);
        }
        result
    }

    fn of(session: &GoannaSession, deadline: Instant) -> Option<Self> {
        let connection = session.connection.as_ref()?;
        Some(Self {
            assets: connection.assets.clone()?,
            world: Rc::clone(&connection.world),
            workers: Rc::clone(&connection.workers),
            problems: connection.problems.clone(),
            unmeshed: Rc::clone(&connection.unmeshed),
            particles: Rc::clone(&connection.particles),
            observation: connection
                .channel
                .planner
                .view()
                .and_then(View::shown)
                .cloned(),
            view_range: session.view_range,
            seconds: connection.frame_seconds,
            deadline,
        })
    }
}
