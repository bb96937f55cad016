//! One jellyfish, as the zone keeps it.

use glam::DVec3;
use overseer_htn::{Domain, Failure};
use overseer_presence::{Head, Intent, Record, Status, class, flags};

use crate::interest::SentState;
use crate::jellyfish_task::{End, JellyfishState, JellyfishTask, NamedOperator, Planner};
use crate::logging;

const SPAWNING_TICKS: u64 = 10;
/// How long clients go on being told that it has gone: two rounds of a full fortress.
const GONE_TICKS: u64 = 260;

pub struct Jellyfish {
    pub owner: u16,
    pub audience: SentState,
    being: JellyfishState,
    born: u64,
    gone: Option<u64>,
    intent: Intent,
    task: Option<JellyfishTask>,
    /// How the last task ended, as a flag, and how often it was mended.
    outcome: (u8, u32),
}

impl Jellyfish {
    pub fn new(domain: &Domain, owner: u16, position: DVec3, tick: u64) -> Self {
        Self {
            owner,
            audience: SentState::new(tick),
            being: JellyfishState::new(domain, position),
            born: tick,
            gone: None,
            intent: Intent::Stop,
            task: None,
            outcome: (0, 0),
        }
    }

    pub fn is_kept_by(&self, owner: u16) -> bool {
        self.owner == owner && self.gone.is_none()
    }

    pub fn is_forgotten(&self, tick: u64) -> bool {
        self.gone.is_some_and(|gone| tick > gone + GONE_TICKS)
    }

    /// The operator that its task names.
    pub fn other(&self) -> Option<u16> {
        self.task.as_ref().and(self.intent.operator())
    }

    pub fn direct(&mut self, intent: Intent, rank: usize, tick: u64) {
        self.task = JellyfishTask::new(&intent, &mut self.being, rank);
        self.gone = (intent == Intent::Dismiss).then_some(tick);
        (self.intent, self.outcome) = (intent, (0, 0));
        self.audience.alert(tick);
    }

    pub fn advance(&mut self, other: Option<NamedOperator>, planner: &mut Planner, tick: u64) {
        let Some(task) = &mut self.task else {
            return;
        };
        let Some(end) = task.advance(&mut self.being, other, planner, tick) else {
            return;
        };
        self.outcome = (flags::ARRIVED, task.replans);
        match end {
            End::Done => {}
            End::Given => self.owner = self.other().unwrap_or(self.owner),
            End::Failed(Failure::Impossible) => self.outcome.0 = flags::STUCK,
            End::Failed(failure) => {
                self.outcome.0 = flags::STUCK;
                logging::note(
                    tick,
                    format_args!("No plan for {:?}: {failure}", self.intent),
                );
            }
        }
        self.task = None;
        self.audience.alert(tick);
    }

    pub fn record(&self, id: i32, tick: u64) -> Record {
        let flags = self.outcome.0
            | (flags::SPAWNING * u8::from(tick < self.born + SPAWNING_TICKS))
            | (flags::GONE * u8::from(self.gone.is_some()));
        let head = Head {
            class: class::JELLYFISH,
            owner: self.owner,
            flags,
        };
        let mut record = Record::new(id, self.being.position, head);
        record.set_motion(self.being.velocity, DVec3::ZERO);
        let mut status = self
            .task
            .as_ref()
            .and_then(JellyfishTask::status)
            .unwrap_or_else(|| {
                let mut idle = Status::default();
                idle.waypoint = self.being.position;
                idle
            });
        status.intent = self.intent.code();
        status.operator = self.intent.operator().unwrap_or(0);
        status.replans = self
            .task
            .as_ref()
            .map_or(self.outcome.1, |task| task.replans);
        status.write(&mut record);
        record
    }
}
