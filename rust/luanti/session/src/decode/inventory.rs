//! Inventories and node metadata.

use std::sync::Arc;

use flate2::bufread::ZlibDecoder;
use glam::IVec3;
use overseer_world::{
    Inventory, InventoryList, InventoryUpdate, ItemStack, MAX_SLOTS, NodeMeta, Update,
};

use super::reader::{Malformed, Reader, Result, grid_position};
use super::{Packet, inflate};
use crate::protocol::since;

#[cfg(test)]
mod tests;

/// For one block or one packet, inflated: a chest with a long form in every cell of a block.
pub(super) const MAX_META_BYTES: usize = 16 << 20;
/// What that may take once it is read, as an empty slot is far larger in memory than on the wire.
const MAX_META_MEMORY: usize = 64 << 20;

pub(super) fn of_player(reader: &mut Reader<'_>) -> Result<Update> {
    if reader.version >= since::INVENTORY_LENGTH {
        *reader = reader.long_part()?;
    }
    Ok(Update::Inventory(lists(reader)?))
}

pub(super) fn detached(reader: &mut Reader<'_>) -> Result<Update> {
    let name = reader.text()?;
    let update = reader.flagged(|reader| {
        let _unused_length = reader.u16()?;
        lists(reader)
    })?;
    Ok(Update::Detached(name, update))
}

pub(super) fn changed_metas(reader: &mut Reader<'_>) -> Result<Vec<Packet>> {
    let part = reader.long_part()?.rest;
    let bytes = inflate::rest(&mut ZlibDecoder::new(part), MAX_META_BYTES)?;
    let metas = metas(&mut reader.over(&bytes), |reader| {
        Ok(grid_position(reader.codec()?))
    })?;
    let updates = metas
        .into_iter()
        .map(|(at, meta)| Update::Meta(at, meta).into());
    Ok(updates.collect())
}

/// A list of node metadata, each after a position that `position` reads.
pub(super) fn metas(
    reader: &mut Reader<'_>,
    position: fn(&mut Reader<'_>) -> Result<IVec3>,
) -> Result<Vec<(IVec3, Arc<NodeMeta>)>> {
    match reader.u8()? {
        0 => return Ok(Vec::new()),
        2 => {}
        version => {
            return Err(Malformed(format!(
                "metadata version {version} is not supported"
            )));
        }
    }
    let mut memory = 0;
    reader.list(|reader| {
        let position = position(reader)?;
        let fields = (0..reader.u32()?).map(|_| {
            let field = (reader.text()?, reader.long_text()?);
            let _is_private = reader.bool()?;
            Ok(field)
        });
        let mut meta = NodeMeta {
            fields: fields.collect::<Result<_>>()?,
            inventory: Inventory::default(),
        };
        meta.inventory.update(lists(reader)?);
        memory += meta.bytes();
        if memory > MAX_META_MEMORY {
            return Err(Malformed(format!(
                "metadata takes more than {} MiB",
                MAX_META_MEMORY >> 20
            )));
        }
        Ok((position, Arc::new(meta)))
    })
}

/// An inventory is lines of text, each a keyword and what goes with it.
fn lists(reader: &mut Reader<'_>) -> Result<InventoryUpdate> {
    let (mut lists, mut slots) = (InventoryUpdate::new(), 0);
    loop {
        let end = reader.rest.iter().position(|byte| *byte == b'\n');
        let end = end.ok_or_else(|| Malformed("an inventory has no end".to_owned()))?;
        let line = String::from_utf8_lossy(&reader.take(end + 1)?[..end]);
        let (keyword, rest) = line.split_once(' ').unwrap_or((&line, ""));
        let name = || rest.split(' ').next().unwrap_or_default().to_owned();
        let open = lists.last_mut().and_then(|(_, list)| list.as_mut());
        match (keyword, open) {
            ("EndInventory", _) => return Ok(lists),
            ("List", _) => lists.push((name(), Some(InventoryList::default()))),
            ("KeepList", _) => lists.push((name(), None)),
            ("Item", Some(list)) => list.items.push(ItemStack::parse(rest)),
            ("Empty", Some(list)) => list.items.push(ItemStack::default()),
            ("Width", Some(list)) => {
                list.width = rest.parse().unwrap_or(0);
                continue;
            }
            ("EndInventoryList", _) => continue,
            _ => {
                return Err(Malformed(format!(
                    "an inventory has the line {keyword:.20}"
                )));
            }
        }
        slots += 1;
        if slots > MAX_SLOTS {
            return Err(Malformed(format!(
                "an inventory has more than {MAX_SLOTS} slots"
            )));
        }
    }
}
