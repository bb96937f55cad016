//! Expressions: `?name` is a variable, a list is an operator with its operands, and anything else
//! stands for itself.

use std::ops::RangeInclusive;

use crate::state::State;
use crate::value::{Name, Value};

const MANY: usize = 64;

/// Variables and their values, the innermost last.
pub type Scope = Vec<(Name, Value)>;

fn operand_count(operator: &str) -> Option<RangeInclusive<usize>> {
    Some(match operator {
        "not" | "first" | "rest" | "count" | "keys" => 1..=1,
        "get" | "objects" | "can" | "in" | "distance" => 2..=2,
        "==" | "!=" | "<" | "<=" | "+" | "-" | "*" | "/" | "min" | "max" => 2..=2,
        "related" => 3..=8,
        "and" | "or" | "list" => 0..=MANY,
        _ => return None,
    })
}

/// Finds what is wrong with an expression before it is ever used.
pub fn check(expression: &Value, bound: &[Name]) -> Result<(), String> {
    match expression {
        Value::Text(name) if name.starts_with('?') && !bound.contains(name) => {
            Err(format!("{name} is not a parameter or a variable here"))
        }
        Value::List(items) => {
            let (operator, operands) = split(items)?;
            let counts = operand_count(operator)
                .ok_or_else(|| format!("there is no operator `{operator}`"))?;
            if !counts.contains(&operands.len()) {
                return Err(format!(
                    "`{operator}` cannot take {} operands",
                    operands.len()
                ));
            }
            operands.iter().try_for_each(|each| check(each, bound))
        }
        _ => Ok(()),
    }
}

/// The name that a list begins with, and the rest.
pub fn split(items: &[Value]) -> Result<(&Name, &[Value]), String> {
    let (head, rest) = items.split_first().ok_or("a list must begin with a name")?;
    Ok((head.name()?, rest))
}

/// Where a checked expression is worked out.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub scope: &'a Scope,
    pub state: &'a State,
}

impl Context<'_> {
    /// A guard that is left out holds.
    pub fn holds(self, guard: &Option<Value>) -> Result<bool, String> {
        (guard.as_ref()).map_or(Ok(true), |guard| self.value(guard)?.flag())
    }

    pub fn value(self, expression: &Value) -> Result<Value, String> {
        match expression {
            Value::Text(name) if name.starts_with('?') => {
                let found = self.scope.iter().rfind(|(bound, _)| bound == name);
                Ok(found.map(|(_, value)| value.clone()).unwrap_or_default())
            }
            Value::List(items) => match split(items)? {
                (operator, operands) if &**operator == "and" => self.settle(operands, false),
                (operator, operands) if &**operator == "or" => self.settle(operands, true),
                (operator, operands) => self.apply(operator, &self.values(operands)?),
            },
            constant => Ok(constant.clone()),
        }
    }

    pub fn values(self, expressions: &[Value]) -> Result<Vec<Value>, String> {
        expressions.iter().map(|each| self.value(each)).collect()
    }

    /// Stops at the first operand that is `decisive`, so that it can guard the later ones.
    fn settle(self, operands: &[Value], decisive: bool) -> Result<Value, String> {
        for operand in operands {
            if self.value(operand)?.flag()? == decisive {
                return Ok(Value::Flag(decisive));
            }
        }
        Ok(Value::Flag(!decisive))
    }

    fn apply(self, operator: &str, operands: &[Value]) -> Result<Value, String> {
        let state = self.state;
        Ok(match (operator, operands) {
            ("list", items) => items.iter().cloned().collect(),
            ("not", [flag]) => Value::Flag(!flag.flag()?),
            ("first", [list]) => list.list()?.first().cloned().unwrap_or_default(),
            ("rest", [list]) => list.list()?.iter().skip(1).cloned().collect(),
            ("count", [list]) => Value::Number(list.list()?.len() as f64),
            ("in", [item, list]) => Value::Flag(list.list()?.contains(item)),
            ("keys", [name]) => state.keys(name.name()?).cloned().map(Value::Text).collect(),
            ("get", [name, key]) => state.get(name.name()?, key.name()?).clone(),
            ("objects", [subject, relation]) => {
                let objects = state.objects(subject.name()?, relation.name()?);
                objects.cloned().map(Value::Text).collect()
            }
            ("related", [subject, path @ .., object]) => {
                let path: Result<Vec<_>, String> =
                    path.iter().map(|it| Ok(&**it.name()?)).collect();
                Value::Flag(state.is_related(subject.name()?, &path?, object.name()?))
            }
            ("can", [who, what]) => {
                let (who, what) = (who.name()?, what.name()?);
                let path = ["IS_MEMBER_OF", "HAS_CAPABILITY"];
                Value::Flag(
                    state.is_related(who, &path[1..], what) || state.is_related(who, &path, what),
                )
            }
            ("==", [a, b]) => Value::Flag(a == b),
            ("!=", [a, b]) => Value::Flag(a != b),
            ("<", [a, b]) => Value::Flag(a.number()? < b.number()?),
            ("<=", [a, b]) => Value::Flag(a.number()? <= b.number()?),
            ("distance", [a, b]) => {
                let gaps = a.point()?.into_iter().zip(b.point()?).map(|(a, b)| a - b);
                finite(gaps.map(|gap| gap * gap).sum::<f64>().sqrt())?
            }
            ("+", [a, b]) => arithmetic(a, b, |a, b| a + b)?,
            ("-", [a, b]) => arithmetic(a, b, |a, b| a - b)?,
            ("*", [a, b]) => arithmetic(a, b, |a, b| a * b)?,
            ("/", [a, b]) => arithmetic(a, b, |a, b| a / b)?,
            ("min", [a, b]) => arithmetic(a, b, f64::min)?,
            ("max", [a, b]) => arithmetic(a, b, f64::max)?,
            _ => return Err(format!("`{operator}` cannot take these operands")),
        })
    }
}

/// On numbers, or on each axis of a point, with another point or a number.
fn arithmetic(a: &Value, b: &Value, work: fn(f64, f64) -> f64) -> Result<Value, String> {
    let Value::List(_) = a else {
        return finite(work(a.number()?, b.number()?));
    };
    let b = b
        .number()
        .map(|number| [number; 3])
        .or_else(|_| b.point())?;
    let axes = a.point()?.into_iter().zip(b);
    axes.map(|(a, b)| finite(work(a, b))).collect()
}

fn finite(number: f64) -> Result<Value, String> {
    match number.is_finite() {
        true => Ok(Value::Number(number)),
        false => Err(format!("a sum has come to {number}")),
    }
}
