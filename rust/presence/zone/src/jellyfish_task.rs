//! An intent as a task for the planner, and the carrying out of its plan.
//!
//! The planner sees one `jellyfish`, its `owner`, and the `other` operator that the intent names.

use std::f64::consts::PI;

use anyhow::{Result, anyhow};
use glam::DVec3;
use overseer_htn::{Domain, Failure, Plan, State, Step, Task, Value};
use overseer_presence::{Intent, Status, TICK, is_in_world};

/// The built-in planning domain.
pub const DOMAIN: &str = include_str!("../jellyfish.json");

const JELLYFISH: &str = "jellyfish";
/// The most that one search may look at. The built-in domain's longest takes under 400.
const EFFORT: usize = 1000;
/// A step that is under way is checked once in this many ticks.
const CHECK_TICKS: u64 = 4;

/// Reads a domain, which must have a task for each intent that needs planning.
pub fn read_domain(text: &str) -> Result<Domain> {
    let domain = Domain::parse(text).map_err(|cause| anyhow!(cause))?;
    for name in &Intent::NAMES[1..=5] {
        domain
            .expect_task(name, 2)
            .map_err(|cause| anyhow!(cause))?;
    }
    Ok(domain)
}

/// The operator that an intent names, while they are in the zone.
#[derive(Clone, Copy)]
pub struct NamedOperator {
    pub place: DVec3,
    pub has_room: bool,
}

/// The domain, and how many more searches this tick has time for.
pub struct Planner<'a> {
    pub domain: &'a Domain,
    pub searches: u32,
}

/// Where a jellyfish is, and what the domain keeps about it.
pub struct JellyfishState {
    pub position: DVec3,
    /// In nodes a second.
    pub velocity: DVec3,
    /// As at the start of the present step.
    state: State,
}

impl JellyfishState {
    pub fn new(domain: &Domain, position: DVec3) -> Self {
        Self {
            position,
            velocity: DVec3::ZERO,
            state: domain.state().clone(),
        }
    }

    /// Brings the state up to date, but for the jellyfish's own motion.
    fn observe(&mut self, other: Option<NamedOperator>) {
        let state = &mut self.state;
        state.relate(["other", "IS_MEMBER_OF", "fortress"], other.is_some());
        state.relate(
            ["other", "HAS_CAPABILITY", "keep"],
            other.is_some_and(|it| it.has_room),
        );
        if let Some(other) = other {
            state.set("at", "other", other.place.to_array().into());
        }
    }

    fn halt(&mut self) {
        self.velocity = DVec3::ZERO;
        self.state
            .set("at", JELLYFISH, self.position.to_array().into());
    }
}

/// How a task has ended.
pub enum End {
    Done,
    /// The jellyfish is the other operator's now.
    Given,
    Failed(Failure),
}

/// What every tick needs of the present step. Reading it from the states would miss every cache.
#[derive(Clone, Copy)]
struct CurrentStep {
    from: DVec3,
    start: f64,
    duration: f64,
    is_guarded: bool,
    /// With the step's name, and where it ends.
    status: Status,
}

impl CurrentStep {
    fn of(step: &Step, from: DVec3) -> Result<Self, Failure> {
        let mut status = Status::default();
        status.set_doing(&step.action);
        status.waypoint = step.after.get("at", JELLYFISH).point()?.into();
        let leg = Self {
            from,
            start: step.start,
            duration: step.duration,
            is_guarded: step.is_guarded,
            status,
        };
        is_in_world(status.waypoint)
            .then_some(leg)
            .ok_or(Failure::Impossible)
    }

    /// Moves straight to where it ends. Says whether its time is up.
    fn travel(&self, being: &mut JellyfishState, now: f64) -> bool {
        let (from, to, spent) = (self.from, self.status.waypoint, now - self.start);
        (being.position, being.velocity) = match spent {
            _ if spent >= self.duration => (to, DVec3::ZERO),
            ..0.0 => (from, DVec3::ZERO),
            _ => (
                from.lerp(to, spent / self.duration),
                (to - from) / self.duration,
            ),
        };
        spent >= self.duration
    }
}

pub struct JellyfishTask {
    task: Task,
    repeats: bool,
    plan: Plan,
    /// The present step's. Past the last, a plan is wanted.
    index: usize,
    leg: Option<CurrentStep>,
    /// The tick at which the plan began.
    began: u64,
    pub replans: u32,
}

impl JellyfishTask {
    /// `None` for an intent that needs no plan. `rank` gives it a perch among others that come to
    /// the same place.
    pub fn new(intent: &Intent, being: &mut JellyfishState, rank: usize) -> Option<Self> {
        being.halt();
        let point = |place: &DVec3| Value::from(place.to_array());
        let argument = match intent {
            Intent::Stop | Intent::Dismiss => return None,
            Intent::GoTo(place) | Intent::Gather(place) => point(place),
            Intent::Patrol(places) if places.len() == 1 => {
                [places[0], being.position].iter().map(point).collect()
            }
            Intent::Patrol(places) => places.iter().map(point).collect(),
            Intent::Follow(_) | Intent::HandOver(_) => "other".into(),
        };
        let state = &mut being.state;
        state.set("perch", JELLYFISH, point(&perch(rank)));
        state.set("keeper", JELLYFISH, "owner".into());
        state.relate(["owner", "OWNS", JELLYFISH], true);
        state.relate(["other", "OWNS", JELLYFISH], false);
        let name = Intent::NAMES[usize::from(intent.code())];
        Some(Self {
            task: Task::Call(vec![name.into(), JELLYFISH.into(), argument]),
            repeats: matches!(intent, Intent::Patrol(_) | Intent::Follow(_)),
            plan: Plan::new(),
            index: 0,
            leg: None,
            began: 0,
            replans: 0,
        })
    }

    /// The step that is under way, and where it ends.
    pub fn status(&self) -> Option<Status> {
        self.leg.map(|leg| leg.status)
    }

    /// One tick's work. Whatever needs a search waits for a tick that has one to spare.
    pub fn advance(
        &mut self,
        being: &mut JellyfishState,
        other: Option<NamedOperator>,
        planner: &mut Planner,
        tick: u64,
    ) -> Option<End> {
        self.try_advance(being, other, planner, tick)
            .unwrap_or_else(|failure| {
                being.halt();
                Some(End::Failed(failure))
            })
    }

    fn try_advance(
        &mut self,
        being: &mut JellyfishState,
        other: Option<NamedOperator>,
        planner: &mut Planner,
        tick: u64,
    ) -> Result<Option<End>, Failure> {
        let domain = planner.domain;
        let Some(leg) = self.leg else {
            if planner.searches == 0 {
                return Ok(None);
            }
            planner.searches -= 1;
            being.observe(other);
            let plan = domain.plan(&being.state, std::slice::from_ref(&self.task), EFFORT)?;
            (self.plan, self.index, self.began) = (plan, 0, tick);
            return self.next_step(being);
        };
        let now = (tick - self.began) as f64 * TICK.as_secs_f64();
        let is_over = leg.travel(being, now);
        let is_checked = leg.is_guarded && (tick - self.began).is_multiple_of(CHECK_TICKS);
        if !is_over && !is_checked {
            return Ok(None);
        }
        being.observe(other);
        let step = &self.plan[self.index];
        if is_over && let Some(after) = domain.perform(step, &being.state)? {
            (being.state, self.index) = (after, self.index + 1);
            being.halt();
            return self.next_step(being);
        }
        if (is_over || !domain.holds(step, &being.state)?) && planner.searches > 0 {
            planner.searches -= 1;
            being.halt();
            self.plan = domain.replan(&self.plan, self.index, &being.state, now, EFFORT)?;
            self.replans = self.replans.saturating_add(1);
            return self.next_step(being);
        }
        Ok(None)
    }

    fn next_step(&mut self, being: &JellyfishState) -> Result<Option<End>, Failure> {
        let step = self.plan.get(self.index);
        self.leg = step
            .map(|step| CurrentStep::of(step, being.position))
            .transpose()?;
        Ok(
            match being.state.is_related("other", &["OWNS"], JELLYFISH) {
                true => Some(End::Given),
                false => (step.is_none() && !self.repeats).then_some(End::Done),
            },
        )
    }
}

/// Like the seeds of a sunflower, about a node apart, and clear of the middle.
fn perch(rank: usize) -> DVec3 {
    let (radius, angle) = (
        0.75 * (rank as f64 + 2.0).sqrt(),
        rank as f64 * PI * (3.0 - 5f64.sqrt()),
    );
    DVec3::new(radius * angle.cos(), 0.0, radius * angle.sin())
}
