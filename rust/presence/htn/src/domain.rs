//! A domain file: its actions and methods, checked as it is read.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::expression::{self, Context, Scope, split};
use crate::state::State;
use crate::task::Task;
use crate::value::{Name, Value};

const VERSION: u32 = 1;
const MAX_BYTES: usize = 1 << 20;

/// What can be done, and the ways of getting things done.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Domain {
    version: u32,
    #[serde(default)]
    state: State,
    pub(crate) actions: BTreeMap<Name, Action>,
    #[serde(default)]
    pub(crate) methods: BTreeMap<Name, Method>,
    /// By variable. Each takes a key and the value that is wanted.
    #[serde(default)]
    pub(crate) goals: BTreeMap<Name, Method>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Action {
    params: Vec<Name>,
    /// Must hold for it to begin.
    check: Option<Value>,
    /// Must hold then, and for as long as it lasts.
    pub holds: Option<Value>,
    set: Vec<[Value; 3]>,
    relate: Vec<[Value; 3]>,
    unrelate: Vec<[Value; 3]>,
    duration: Option<Value>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Method {
    pub params: Vec<Name>,
    pub alternatives: Vec<Alternative>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Alternative {
    /// For readers, and for errors.
    pub about: String,
    /// A variable and a list: each item makes an alternative of its own.
    #[serde(rename = "for")]
    pub choices: Vec<(Name, Value)>,
    #[serde(rename = "let")]
    pub bindings: Vec<(Name, Value)>,
    pub check: Option<Value>,
    pub subtasks: Vec<Task>,
}

impl Domain {
    /// Reads a domain. An error names the place and the cause.
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.len() > MAX_BYTES {
            return Err("a domain may be at most 1 MiB".into());
        }
        let text = text.trim_start_matches('\u{feff}');
        let domain: Self = serde_json::from_str(text).map_err(|error| error.to_string())?;
        if domain.version != VERSION {
            return Err(format!("its version is {}, not {VERSION}", domain.version));
        }
        for (name, action) in &domain.actions {
            let clash = domain.methods.contains_key(name);
            let checked = if clash {
                Err("a method has that name too".into())
            } else {
                action.verify()
            };
            checked.map_err(|cause| format!("in the action {name}: {cause}"))?;
        }
        for (name, method) in domain.methods.iter().chain(&domain.goals) {
            for way in &method.alternatives {
                (domain.verify(way, method.params.clone()))
                    .map_err(|cause| format!("in {name}, \"{}\": {cause}", way.about))?;
            }
        }
        match domain
            .goals
            .iter()
            .find(|(_, method)| method.params.len() != 2)
        {
            Some((name, _)) => Err(format!("the goal {name} must take a key and a value")),
            None => Ok(domain),
        }
    }

    /// What is so before anything else is known.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Says why no action or method can be called so, if none can.
    pub fn expect_task(&self, name: &str, arguments: usize) -> Result<(), String> {
        let action = self.actions.get(name).map(|action| &action.params);
        match action.or(self.methods.get(name).map(|method| &method.params)) {
            None => Err(format!("there is no action or method {name}")),
            Some(params) if params.len() == arguments => Ok(()),
            Some(params) => Err(format!(
                "{name} takes {} arguments, not {arguments}",
                params.len()
            )),
        }
    }

    fn verify(&self, way: &Alternative, mut bound: Vec<Name>) -> Result<(), String> {
        for (name, value) in way.choices.iter().chain(&way.bindings) {
            expression::check(value, &bound)?;
            bound.push(name.clone());
        }
        verify_names(&bound)?;
        way.check
            .iter()
            .try_for_each(|guard| expression::check(guard, &bound))?;
        let mut tasks = Vec::from_iter(&way.subtasks);
        while let Some(task) = tasks.pop() {
            task.map(&mut |each| expression::check(each, &bound).map(|()| Value::Nothing))?;
            match task {
                Task::Call(items) => self.expect_task(split(items)?.0, items.len() - 1)?,
                Task::Timed { tasks: inner, .. } => tasks.extend(inner),
                Task::Goal { .. } | Task::Goals { .. } => {}
            }
        }
        Ok(())
    }
}

fn verify_names(names: &[Name]) -> Result<(), String> {
    match names.iter().find(|name| !name.starts_with('?')) {
        Some(name) => Err(format!("the variable {name} must begin with ?")),
        None => Ok(()),
    }
}

pub fn scope(params: &[Name], arguments: &[Value]) -> Scope {
    params
        .iter()
        .cloned()
        .zip(arguments.iter().cloned())
        .collect()
}

impl Action {
    fn verify(&self) -> Result<(), String> {
        verify_names(&self.params)?;
        let effects = [&self.set, &self.relate, &self.unrelate]
            .into_iter()
            .flatten()
            .flatten();
        let others = [&self.check, &self.holds, &self.duration]
            .into_iter()
            .flatten();
        (effects.chain(others)).try_for_each(|each| expression::check(each, &self.params))
    }

    pub fn still_holds(&self, arguments: &[Value], state: &State) -> Result<bool, String> {
        let scope = &scope(&self.params, arguments);
        Context { scope, state }.holds(&self.holds)
    }

    /// The state afterwards and the seconds that it takes, unless a guard forbids it.
    pub fn apply(
        &self,
        arguments: &[Value],
        state: &State,
    ) -> Result<Option<(State, f64)>, String> {
        let scope = &scope(&self.params, arguments);
        let before = Context { scope, state };
        if !(before.holds(&self.holds)? && before.holds(&self.check)?) {
            return Ok(None);
        }
        let mut after = state.clone();
        for [variable, key, value] in &self.set {
            let (variable, key) = (before.value(variable)?, before.value(key)?);
            after.set(variable.name()?, key.name()?, before.value(value)?);
        }
        for (edges, is_so) in [(&self.unrelate, false), (&self.relate, true)] {
            for edge in edges {
                let edge = before.values(edge)?;
                after.relate([edge[0].name()?, edge[1].name()?, edge[2].name()?], is_so);
            }
        }
        match (self.duration.as_ref()).map_or(Ok(0.0), |it| before.value(it)?.number())? {
            seconds if seconds < 0.0 => Err(format!("it would take {seconds} seconds")),
            seconds => Ok(Some((after, seconds))),
        }
    }
}
