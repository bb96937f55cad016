//! What states hold, and what expressions are written in.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// The name of a thing, a variable, a relation or a task.
pub type Name = Arc<str>;

/// Any JSON but an object. A point is a list of three numbers.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(
    untagged,
    expecting = "expected null, a flag, a number, a text or a list"
)]
pub enum Value {
    /// What an unset variable holds.
    #[default]
    Nothing,
    /// True or false.
    Flag(bool),
    /// Always finite.
    Number(f64),
    /// A name.
    Text(Name),
    /// In an expression, an operator and its operands.
    List(Arc<[Value]>),
}

impl Value {
    /// The point that this is, if it is one.
    pub fn point(&self) -> Result<[f64; 3], String> {
        match self.list() {
            Ok([Self::Number(x), Self::Number(y), Self::Number(z)]) => Ok([*x, *y, *z]),
            _ => Err(self.is_not("a point")),
        }
    }

    pub(crate) fn flag(&self) -> Result<bool, String> {
        match self {
            Self::Flag(flag) => Ok(*flag),
            _ => Err(self.is_not("true or false")),
        }
    }

    pub(crate) fn number(&self) -> Result<f64, String> {
        match self {
            Self::Number(number) => Ok(*number),
            _ => Err(self.is_not("a number")),
        }
    }

    pub(crate) fn name(&self) -> Result<&Name, String> {
        match self {
            Self::Text(name) => Ok(name),
            _ => Err(self.is_not("a name")),
        }
    }

    pub(crate) fn list(&self) -> Result<&[Self], String> {
        match self {
            Self::List(items) => Ok(items),
            _ => Err(self.is_not("a list")),
        }
    }

    pub(crate) fn is_not(&self, kind: &str) -> String {
        let text = serde_json::to_string(self).unwrap_or_default();
        format!("{text:.80} is not {kind}")
    }
}

impl From<&str> for Value {
    fn from(name: &str) -> Self {
        Self::Text(name.into())
    }
}

impl From<[f64; 3]> for Value {
    fn from(point: [f64; 3]) -> Self {
        point.into_iter().map(Self::Number).collect()
    }
}

impl FromIterator<Value> for Value {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        Self::List(items.into_iter().collect())
    }
}
