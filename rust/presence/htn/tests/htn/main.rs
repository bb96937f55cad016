//! Classic domains. Each plan is replayed by rules that are written here, apart from the planner's.

mod blocks;
mod reading;
mod travel;

use overseer_htn::{Domain, Failure, Plan, State, Step, Task, Value};

const EFFORT: usize = 100_000;

fn plan(domain: &Domain, state: &State, tasks: serde_json::Value) -> Result<Plan, Failure> {
    let tasks: Vec<Task> = serde_json::from_value(tasks).expect("tasks");
    domain.plan(state, &tasks, EFFORT)
}

/// The action and its arguments.
fn words(step: &Step) -> Vec<&str> {
    let names = step.arguments.iter().map(|argument| match argument {
        Value::Text(name) => &**name,
        other => panic!("{other:?} is not a name"),
    });
    std::iter::once(&*step.action).chain(names).collect()
}
