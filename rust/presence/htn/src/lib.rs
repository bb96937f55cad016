//! A relationship-enabled capability-temporal goal-task-network planner.
//!
//! A [`Domain`] is read from JSON, which `docs/planner.md` describes. [`Domain::plan`] breaks tasks
//! and goals down into timed actions, and [`Domain::replan`] mends a plan whose step has failed.

mod domain;
mod expression;
mod schedule;
mod search;
mod state;
mod task;
mod value;

pub use domain::Domain;
pub use search::{Failure, Plan, Step};
pub use state::State;
pub use task::{Goal, Task};
pub use value::{Name, Value};
