//! Which cell of the sheet of pictures each node has. Nodes keep theirs from one layer to the next,
//! so that the sheet is seldom drawn again.

use overseer_world::Node;

use crate::features::MAX_PICTURES;

/// The nodes on the sheet, row by row.
#[derive(Debug, Default)]
pub struct PictureSlots(Vec<Node>);

impl PictureSlots {
    /// The sheet has this many cells each way.
    pub const SIDE: usize = 16;

    /// Gives each of a layer's [`pictured`](crate::Features::pictured) nodes a slot. The result has
    /// the slot of each picture's number.
    pub fn assign(&mut self, pictured: &[Node]) -> [u8; MAX_PICTURES + 1] {
        let new = pictured.iter().filter(|node| !self.0.contains(node));
        if self.0.len() + new.count() > MAX_PICTURES {
            self.0.clear();
        }
        let mut slots = [0; MAX_PICTURES + 1];
        for (slot, node) in slots[1..].iter_mut().zip(pictured) {
            if !self.0.contains(node) {
                self.0.push(*node);
            }
            *slot = self.0.iter().position(|it| it == node).unwrap_or_default() as u8;
        }
        slots
    }

    /// Each node with its column and row.
    pub fn places(&self) -> impl Iterator<Item = (Node, (i32, i32))> + '_ {
        let side = Self::SIDE as i32;
        (self.0.iter().zip(0..)).map(move |(node, slot)| (*node, (slot % side, slot / side)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nodes_keep_their_slots_until_the_sheet_is_full() {
        let mut slots = PictureSlots::default();
        let nodes: Vec<_> = (0..300).map(Node::new).collect();
        assert_eq!(slots.assign(&nodes[..2])[1..3], [0, 1]);
        assert_eq!(slots.assign(&[nodes[7], nodes[1]])[1..3], [2, 1]);
        assert_eq!(slots.assign(&nodes[45..])[255], 254);
        assert_eq!(slots.places().last(), Some((nodes[299], (14, 15))));
    }
}
