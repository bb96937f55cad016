//! Wavefront OBJ, as Luanti reads it: mirrored in x, and with a texture slot for each group.

use std::collections::HashMap;

use glam::{Vec2, Vec3};

use super::builder::{Builder, NO_VERTEX};
use super::{Model, ModelError, Read, check_limit};

/// The limit on positions, normals and texture coordinates together.
const MAX_VALUES: usize = 2_000_000;
const MAX_GROUPS: usize = 4096;
const MAX_CORNERS: usize = 4096;

pub(super) fn read(bytes: &[u8]) -> Read<Model> {
    let text = String::from_utf8_lossy(bytes);
    let mut reader = Reader {
        parts: vec![None],
        groups: HashMap::from([("", 0)]),
        ..Reader::default()
    };
    for line in text.split(['\n', '\r']) {
        reader.line(line)?;
    }
    reader.finish()
}

#[derive(Default)]
struct Reader<'a> {
    model: Builder,
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    uvs: Vec<Vec2>,
    /// The vertex made for each combination of the three.
    known: HashMap<[Option<usize>; 3], usize>,
    /// The slot of each run of faces that share a texture, from its first triangle on.
    parts: Vec<Option<usize>>,
    /// The first part of each group.
    groups: HashMap<&'a str, usize>,
    current: usize,
    group: &'a str,
    has_material: bool,
    /// A group or a material was named since the last face.
    renamed: bool,
}

impl<'a> Reader<'a> {
    fn line(&mut self, line: &'a str) -> Read {
        let mut words = line.split_ascii_whitespace();
        let keyword = words.next();
        let mut number = || leading_number(words.next().unwrap_or(""));
        match keyword {
            Some("v") => (self.positions).push(Vec3::new(-number(), number(), number())),
            Some("vn") => self.normals.push(Vec3::new(-number(), number(), number())),
            Some("vt") => self.uvs.push(Vec2::new(number(), 1.0 - number())),
            Some("g") => (self.group, self.renamed) = (words.next().unwrap_or("default"), true),
            Some("usemtl") => (self.has_material, self.renamed) = (words.next().is_some(), true),
            Some("f") => self.face(words)?,
            _ => {}
        }
        let values = self.positions.len() + self.normals.len() + self.uvs.len();
        check_limit(values, MAX_VALUES, "coordinates")
    }

    /// Without materials, a group that is named again carries on. With them, each change of either
    /// starts a new part, but only once there is a group.
    fn choose_part(&mut self) -> Read {
        match self.groups.get(self.group).copied() {
            Some(earlier) if !self.has_material => self.current = earlier,
            _ if self.group.is_empty() => {}
            _ => {
                self.current = self.parts.len();
                self.groups.entry(self.group).or_insert(self.current);
                self.parts.push(None);
            }
        }
        check_limit(self.parts.len(), MAX_GROUPS, "groups")
    }

    fn face(&mut self, words: impl Iterator<Item = &'a str>) -> Read {
        if std::mem::take(&mut self.renamed) {
            self.choose_part()?;
        }
        let mut corners = Vec::new();
        for word in words.take_while(|word| !word.starts_with('#')) {
            check_limit(corners.len() + 1, MAX_CORNERS, "corners in a face")?;
            corners.push(self.corner(word)?);
        }
        let [first, _, _, ..] = corners[..] else {
            return Err(ModelError::Damaged("a face has fewer than three corners"));
        };
        for pair in corners[1..].windows(2) {
            if pair[0] != pair[1] && !pair.contains(&first) {
                let slot = self.slot();
                self.model.triangle(slot, [pair[1], pair[0], first])?;
            }
        }
        Ok(())
    }

    fn slot(&mut self) -> usize {
        self.parts[self.current].unwrap_or_else(|| {
            let taken = self.parts.iter().flatten().count();
            *self.parts[self.current].insert(taken)
        })
    }

    fn corner(&mut self, word: &str) -> Read<usize> {
        let mut numbers = word.split('/');
        let key = [self.positions.len(), self.uvs.len(), self.normals.len()].map(|count| {
            let number: isize = numbers.next()?.parse().ok()?;
            let index = match number {
                ..0 => count.checked_add_signed(number),
                _ => number.unsigned_abs().checked_sub(1),
            };
            index.filter(|&index| index < count)
        });
        if let Some(&vertex) = self.known.get(&key) {
            return Ok(vertex);
        }
        let [position, uv, normal] = key;
        let vertex = self.model.vertex(
            self.positions[position.ok_or(NO_VERTEX)?],
            normal.map(|index| self.normals[index]),
            uv.map_or(Vec2::ZERO, |index| self.uvs[index]),
        )?;
        // A corner without a normal gets its face's, so it cannot be shared.
        if normal.is_some() {
            self.known.insert(key, vertex);
        }
        Ok(vertex)
    }

    fn finish(self) -> Read<Model> {
        if self.parts.iter().all(Option::is_none) {
            return Err(ModelError::Damaged("it has no faces"));
        }
        self.model.finish(1.0)
    }
}

/// The number that `word` starts with, or 0: exporters leave `nan` and `1.#IND` in working models.
pub(super) fn leading_number(word: &str) -> f32 {
    let mut parts = word.split(|c: char| !c.is_ascii_digit() && !"+-.eE".contains(c));
    parts.next().and_then(|n| n.parse().ok()).unwrap_or(0.0)
}
