//! Ratings by name.

use serde::{Deserialize, Serialize};

/// The groups of a node or an item. A game has thousands of these, so it is a plain sorted list.
#[derive(Debug, Clone, PartialEq, Eq, Default, Deserialize, Serialize)]
#[serde(from = "Vec<(String, i16)>")]
pub struct Groups(Box<[(Box<str>, i16)]>);

impl Groups {
    /// The rating in a group; 0 for one that it is not in.
    pub fn rating(&self, name: &str) -> i16 {
        let index = self.0.binary_search_by(|(group, _)| (**group).cmp(name));
        index.map_or(0, |index| self.0[index].1)
    }
}

impl From<Vec<(String, i16)>> for Groups {
    fn from(groups: Vec<(String, i16)>) -> Self {
        groups.into_iter().collect()
    }
}

impl<T: Into<Box<str>>> FromIterator<(T, i16)> for Groups {
    fn from_iter<I: IntoIterator<Item = (T, i16)>>(groups: I) -> Self {
        let named = |(name, rating): (T, i16)| (name.into(), rating);
        let mut groups: Box<[_]> = groups.into_iter().map(named).collect();
        groups.sort_unstable();
        Self(groups)
    }
}
