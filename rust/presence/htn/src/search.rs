//! Ordered, depth-first decomposition, which backtracks over every choice.

use std::sync::Arc;

use crate::domain::{Alternative, Domain, Method, scope};
use crate::expression::{Context, Scope, split};
use crate::schedule::{self, Past, Window};
use crate::state::State;
use crate::task::{Goal, Task};
use crate::value::{Name, Value};

const MAX_DEPTH: usize = 256;
/// The limit on a plan's steps, and on the tasks that wait their turn.
const MAX_LENGTH: usize = 1024;

/// Why there is no plan.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// Every way was tried.
    #[error("it is impossible")]
    Impossible,
    /// The search ran into a limit, so there may be a plan all the same.
    #[error("it is too hard to plan")]
    TooHard,
    /// The domain or the request is at fault.
    #[error("{0}")]
    Faulty(String),
}

impl From<String> for Failure {
    fn from(cause: String) -> Self {
        Self::Faulty(cause)
    }
}

/// Actions in order.
pub type Plan = Vec<Step>;

/// One action of a plan.
#[derive(Clone, Debug)]
pub struct Step {
    /// Its name in the domain.
    pub action: Name,
    /// One for each of its parameters.
    pub arguments: Arc<[Value]>,
    /// The earliest that it can begin, in seconds from the plan's start.
    pub start: f64,
    /// In seconds.
    pub duration: f64,
    /// Whether something must go on [holding](Domain::holds) while it lasts.
    pub is_guarded: bool,
    /// What should be so when it ends.
    pub after: Arc<State>,
    /// The choice that led to it.
    choice: Option<Arc<Choice>>,
}

#[derive(Debug)]
enum Job {
    Do(Task),
    Verify(Goal),
    /// Ends the window of this index.
    Close(usize),
}

/// A job, and all that is to be done after it.
#[derive(Debug)]
struct Item {
    job: Job,
    choice: Option<Arc<Choice>>,
    next: Option<Arc<Item>>,
    length: usize,
}

/// A task that could be broken down in several ways, and how things stood then.
#[derive(Debug)]
struct Choice {
    item: Arc<Item>,
    state: Arc<State>,
    windows: Vec<Window>,
    depth: usize,
}

fn ancestry(choice: &Option<Arc<Choice>>) -> impl Iterator<Item = &Arc<Choice>> {
    std::iter::successors(choice.as_ref(), |choice| choice.item.choice.as_ref())
}

#[derive(Clone)]
struct Branch {
    state: Arc<State>,
    agenda: Option<Arc<Item>>,
    steps: Plan,
    windows: Vec<Window>,
}

impl Branch {
    fn prepend(
        &mut self,
        jobs: impl DoubleEndedIterator<Item = Job>,
        choice: &Option<Arc<Choice>>,
    ) {
        for job in jobs.rev() {
            let (next, choice) = (self.agenda.take(), choice.clone());
            let length = next.as_ref().map_or(0, |next| next.length) + 1;
            self.agenda = Some(Arc::new(Item {
                job,
                choice,
                next,
                length,
            }));
        }
    }
}

struct Search<'a> {
    domain: &'a Domain,
    past: Past,
    banned: Option<&'a Step>,
    effort: usize,
    /// Whether a limit has cut a branch off.
    has_pruned: bool,
    /// The next to try is last.
    branches: Vec<Branch>,
}

impl Domain {
    /// Finds the first plan that does the tasks in order. `effort` is how many tasks and
    /// alternatives it may look at.
    pub fn plan(&self, state: &State, tasks: &[Task], effort: usize) -> Result<Plan, Failure> {
        let mut root = Branch {
            state: Arc::new(state.clone()),
            agenda: None,
            steps: Vec::new(),
            windows: Vec::new(),
        };
        root.prepend(tasks.iter().cloned().map(Job::Do), &None);
        Search::new(self, Past::default(), None, effort).run(vec![root])
    }

    /// Mends a plan whose step of index `failed` could not be done, `now` seconds after its start.
    ///
    /// The earlier steps stay, and that action is not tried again with those arguments. The search
    /// goes on from `state`, at the nearest choice that led to the step, and then at those above it.
    pub fn replan(
        &self,
        plan: &[Step],
        failed: usize,
        state: &State,
        now: f64,
        effort: usize,
    ) -> Result<Plan, Failure> {
        let step = (plan.get(failed)).ok_or_else(|| format!("the plan has no step {failed}"))?;
        let (finished, state) = (&plan[..failed], Arc::new(state.clone()));
        let starts = finished.iter().map(|step| step.start).collect();
        let resume = |choice: &Arc<Choice>| Branch {
            state: Arc::clone(&state),
            agenda: Some(Arc::clone(&choice.item)),
            steps: finished.to_vec(),
            windows: choice.windows.clone(),
        };
        let roots = ancestry(&step.choice).map(resume).collect();
        Search::new(self, Past { starts, now }, Some(step), effort).run(roots)
    }

    /// Whether a step that is under way can go on.
    pub fn holds(&self, step: &Step, state: &State) -> Result<bool, Failure> {
        let action = self.actions.get(&step.action).ok_or(Failure::Impossible)?;
        Ok(action.still_holds(&step.arguments, state)?)
    }

    /// What a step makes of the state as it really is, or `None` if a guard now forbids it.
    pub fn perform(&self, step: &Step, state: &State) -> Result<Option<State>, Failure> {
        let action = self.actions.get(&step.action).ok_or(Failure::Impossible)?;
        Ok(action
            .apply(&step.arguments, state)?
            .map(|(after, _)| after))
    }
}

impl<'a> Search<'a> {
    fn new(domain: &'a Domain, past: Past, banned: Option<&'a Step>, effort: usize) -> Self {
        Self {
            domain,
            past,
            banned,
            effort,
            has_pruned: false,
            branches: Vec::new(),
        }
    }

    fn run(mut self, roots: Vec<Branch>) -> Result<Plan, Failure> {
        self.branches.extend(roots.into_iter().rev());
        while let Some(mut branch) = self.branches.pop() {
            let Some(item) = branch.agenda.take() else {
                return Ok(branch.steps);
            };
            self.spend()?;
            let depth = item.choice.as_ref().map_or(0, |choice| choice.depth);
            if depth > MAX_DEPTH || item.length.max(branch.steps.len()) > MAX_LENGTH {
                self.has_pruned = true;
                continue;
            }
            branch.agenda = item.next.clone();
            self.expand(&item, branch)?;
        }
        Err(if self.has_pruned {
            Failure::TooHard
        } else {
            Failure::Impossible
        })
    }

    fn spend(&mut self) -> Result<(), Failure> {
        self.effort = self.effort.checked_sub(1).ok_or(Failure::TooHard)?;
        Ok(())
    }

    fn expand(&mut self, item: &Arc<Item>, mut branch: Branch) -> Result<(), Failure> {
        match &item.job {
            Job::Close(window) => branch.windows[*window].end = Some(branch.steps.len()),
            Job::Verify(goal) if !is_met(goal, &branch.state)? => return Ok(()),
            Job::Verify(_) => {}
            Job::Do(Task::Timed {
                tasks,
                from,
                by,
                within,
            }) => {
                let bound =
                    |bound: &Option<Value>, or| bound.as_ref().map_or(Ok(or), Value::number);
                branch.prepend([Job::Close(branch.windows.len())].into_iter(), &item.choice);
                branch.prepend(tasks.iter().cloned().map(Job::Do), &item.choice);
                branch.windows.push(Window {
                    first: branch.steps.len(),
                    end: None,
                    from: bound(from, 0.0)?,
                    by: bound(by, f64::INFINITY)?,
                    within: bound(within, f64::INFINITY)?,
                });
            }
            Job::Do(Task::Call(items)) => {
                let (name, arguments) = split(items)?;
                self.domain.expect_task(name, arguments.len())?;
                let Some(method) = self.domain.methods.get(name) else {
                    return self.act(name, arguments, item, branch);
                };
                let ways = self.ways(name, method, arguments, &branch.state)?;
                self.choose(item, &branch, ways);
                return Ok(());
            }
            Job::Do(Task::Goal { goal }) if !is_met(goal, &branch.state)? => {
                let name = goal[0].name()?;
                let Some(method) = self.domain.goals.get(name) else {
                    return Ok(());
                };
                let mut ways = self.ways(name, method, &goal[1..], &branch.state)?;
                ways.iter_mut()
                    .for_each(|way| way.push(Job::Verify(goal.clone())));
                self.choose(item, &branch, ways);
                return Ok(());
            }
            Job::Do(Task::Goal { .. }) => {}
            Job::Do(all @ Task::Goals { goals }) => {
                // Meeting one may undo another, so all are looked at again.
                let mut ways = Vec::new();
                for goal in goals.iter().cloned() {
                    if !is_met(&goal, &branch.state)? {
                        self.spend()?;
                        ways.push(vec![Job::Do(Task::Goal { goal }), Job::Do(all.clone())]);
                    }
                }
                if !ways.is_empty() {
                    self.choose(item, &branch, ways);
                    return Ok(());
                }
            }
        }
        self.branches.push(branch);
        Ok(())
    }

    fn act(
        &mut self,
        name: &Name,
        arguments: &[Value],
        item: &Item,
        mut branch: Branch,
    ) -> Result<(), Failure> {
        if (self.banned).is_some_and(|step| step.action == *name && *step.arguments == *arguments) {
            return Ok(());
        }
        let applied = (self.domain.actions[name].apply(arguments, &branch.state))
            .map_err(|cause| format!("in the action {name}: {cause}"))?;
        let Some((after, duration)) = applied else {
            return Ok(());
        };
        branch.state = Arc::new(after);
        branch.steps.push(Step {
            action: name.clone(),
            arguments: arguments.into(),
            start: 0.0,
            is_guarded: self.domain.actions[name].holds.is_some(),
            duration,
            after: Arc::clone(&branch.state),
            choice: item.choice.clone(),
        });
        let durations = Vec::from_iter(branch.steps.iter().map(|step| step.duration));
        if let Some(starts) = schedule::earliest(&durations, &branch.windows, &self.past) {
            (branch.steps.iter_mut().zip(starts)).for_each(|(step, start)| step.start = start);
            self.branches.push(branch);
        }
        Ok(())
    }

    /// Opens a branch for each way. A task that meets itself again in the same state is a loop.
    fn choose(&mut self, item: &Arc<Item>, branch: &Branch, ways: Vec<Vec<Job>>) {
        let is_same = |earlier: &Arc<Choice>| {
            matches!((&earlier.item.job, &item.job), (Job::Do(a), Job::Do(b)) if a == b)
                && earlier.state == branch.state
        };
        if ancestry(&item.choice).any(is_same) {
            return;
        }
        let choice = Some(Arc::new(Choice {
            item: Arc::clone(item),
            state: Arc::clone(&branch.state),
            windows: branch.windows.clone(),
            depth: item.choice.as_ref().map_or(0, |choice| choice.depth) + 1,
        }));
        for way in ways.into_iter().rev() {
            let mut branch = branch.clone();
            branch.prepend(way.into_iter(), &choice);
            self.branches.push(branch);
        }
    }

    /// The subtasks of each alternative whose guard holds.
    fn ways(
        &mut self,
        name: &str,
        method: &Method,
        arguments: &[Value],
        state: &State,
    ) -> Result<Vec<Vec<Job>>, Failure> {
        let mut ways = Vec::new();
        for way in &method.alternatives {
            let scope = scope(&method.params, arguments);
            self.bind(way, 0, scope, state, &mut ways)
                .map_err(|failure| match failure {
                    Failure::Faulty(cause) => {
                        format!("in {name}, \"{}\": {cause}", way.about).into()
                    }
                    other => other,
                })?;
        }
        Ok(ways)
    }

    /// Tries every value of the alternative's choices, from that of index `next` on.
    fn bind(
        &mut self,
        way: &Alternative,
        next: usize,
        mut scope: Scope,
        state: &State,
        ways: &mut Vec<Vec<Job>>,
    ) -> Result<(), Failure> {
        self.spend()?;
        if let Some((name, list)) = way.choices.get(next) {
            for value in (Context {
                scope: &scope,
                state,
            })
            .value(list)?
            .list()?
            {
                let scope = [&scope[..], &[(name.clone(), value.clone())]].concat();
                self.bind(way, next + 1, scope, state, ways)?;
            }
            return Ok(());
        }
        for (name, value) in &way.bindings {
            let value = Context {
                scope: &scope,
                state,
            }
            .value(value)?;
            scope.push((name.clone(), value));
        }
        let context = Context {
            scope: &scope,
            state,
        };
        if context.holds(&way.check)? {
            let jobs = way
                .subtasks
                .iter()
                .map(|task| task.ground(context).map(Job::Do));
            ways.push(jobs.collect::<Result<_, _>>()?);
        }
        Ok(())
    }
}

fn is_met([variable, key, value]: &Goal, state: &State) -> Result<bool, String> {
    Ok(state.get(variable.name()?, key.name()?) == value)
}
