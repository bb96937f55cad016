//! What a planner can be asked for.

use serde::Deserialize;

use crate::expression::{Context, split};
use crate::value::Value;

/// A variable, one of its keys, and the value that is wanted there.
pub type Goal = [Value; 3];

/// In a domain its parts are expressions, and in a request they are values.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "expected a task: a list, or an object with `goal`, `goals` or `do`")]
pub enum Task {
    /// The name of an action or a method, and its arguments.
    Call(Vec<Value>),
    /// Met by the methods that are named after its variable.
    Goal {
        /// What must come to hold.
        goal: Goal,
    },
    /// A multigoal: the planner picks the order.
    Goals {
        /// What must all hold at once.
        goals: Vec<Goal>,
    },
    /// Tasks in order, within a window of time. The bounds are seconds.
    Timed {
        /// What to do.
        #[serde(rename = "do")]
        tasks: Vec<Task>,
        /// The earliest start, counted from the plan's.
        from: Option<Value>,
        /// The latest end, likewise.
        by: Option<Value>,
        /// The longest time from the start of the first to the end of the last.
        within: Option<Value>,
    },
}

impl Task {
    /// This task with each expression replaced.
    pub(crate) fn map(
        &self,
        change: &mut impl FnMut(&Value) -> Result<Value, String>,
    ) -> Result<Self, String> {
        let mut goal = |[a, b, c]: &Goal| Ok::<_, String>([change(a)?, change(b)?, change(c)?]);
        Ok(match self {
            Self::Goal { goal: one } => Self::Goal { goal: goal(one)? },
            Self::Goals { goals } => Self::Goals {
                goals: goals.iter().map(goal).collect::<Result<_, _>>()?,
            },
            Self::Call(items) => {
                let (name, arguments) = split(items)?;
                let name = std::iter::once(Ok(Value::Text(name.clone())));
                Self::Call(
                    name.chain(arguments.iter().map(change))
                        .collect::<Result<_, _>>()?,
                )
            }
            Self::Timed {
                tasks,
                from,
                by,
                within,
            } => Self::Timed {
                tasks: tasks
                    .iter()
                    .map(|task| task.map(change))
                    .collect::<Result<_, _>>()?,
                from: from.as_ref().map(&mut *change).transpose()?,
                by: by.as_ref().map(&mut *change).transpose()?,
                within: within.as_ref().map(change).transpose()?,
            },
        })
    }

    pub(crate) fn ground(&self, context: Context) -> Result<Self, String> {
        self.map(&mut |expression| context.value(expression))
    }
}
