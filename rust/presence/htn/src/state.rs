//! What is so at one moment of a plan.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Deserialize;

use crate::value::{Name, Value};

/// Variables, each with a value for every key, and a graph of relationships. A copy shares
/// whatever it has not changed.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct State {
    variables: BTreeMap<Name, Arc<BTreeMap<Name, Value>>>,
    /// Subject, relation and object.
    relations: Arc<BTreeSet<[Name; 3]>>,
}

impl State {
    /// [`Value::Nothing`] if it is not set.
    pub fn get(&self, variable: &str, key: &str) -> &Value {
        let value = self.variables.get(variable).and_then(|all| all.get(key));
        value.unwrap_or(&Value::Nothing)
    }

    /// Sets one key of a variable.
    pub fn set(&mut self, variable: &str, key: &str, value: Value) {
        if *self.get(variable, key) != value {
            let all = self.variables.entry(variable.into()).or_default();
            Arc::make_mut(all).insert(key.into(), value);
        }
    }

    /// Adds or removes an edge: a subject, a relation and an object.
    pub fn relate(&mut self, edge: [&str; 3], is_so: bool) {
        if self.is_related(edge[0], &[edge[1]], edge[2]) != is_so {
            let (relations, edge) = (Arc::make_mut(&mut self.relations), edge.map(Name::from));
            match is_so {
                true => relations.insert(edge),
                false => relations.remove(&edge),
            };
        }
    }

    /// Whether `object` is reached from `subject` by following each relation of `path` in turn.
    pub fn is_related(&self, subject: &str, path: &[&str], object: &str) -> bool {
        let mut reached = vec![subject];
        for relation in path {
            let is_next =
                |edge: &&[Name; 3]| &*edge[1] == *relation && reached.contains(&&*edge[0]);
            let edges = self.relations.iter().filter(is_next);
            reached = edges.map(|edge| &*edge[2]).collect();
        }
        reached.contains(&object)
    }

    pub(crate) fn keys(&self, variable: &str) -> impl Iterator<Item = &Name> {
        let all = self.variables.get(variable);
        all.into_iter().flat_map(|all| all.keys())
    }

    pub(crate) fn objects(&self, subject: &str, relation: &str) -> impl Iterator<Item = &Name> {
        let is_it = move |edge: &&[Name; 3]| &*edge[0] == subject && &*edge[1] == relation;
        self.relations.iter().filter(is_it).map(|edge| &edge[2])
    }
}
