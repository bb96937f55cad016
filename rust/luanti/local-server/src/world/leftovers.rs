//! What mods have left in a closed world's databases, where no running mod can look.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use memchr::memmem::Finder;
use rusqlite::{Connection, OpenFlags};

use super::WORLD_MT;
use crate::conf::Conf;
use crate::files;
use crate::process::interrupt;

const MAP: &str = "map.sqlite";
const PLAYERS: &str = "players.sqlite";
const STORAGE: &str = "mod_storage.sqlite";
/// From this format on, a block is one zstd frame. Older ones were saved before the modpack came.
const ZSTD_FORMAT: u8 = 29;
const MAX_BLOCK_BYTES: u64 = 64 << 20;

/// Fails if we could not search the world's map.
pub(super) fn check_backend(dir: &Path) -> Result<()> {
    let conf = Conf::read(&dir.join(WORLD_MT))?;
    let backend = conf.get("backend").unwrap_or("sqlite3");
    ensure!(
        ["sqlite3", "dummy"].contains(&backend),
        "this world's map is kept in {backend}, and the modpack's nodes can be taken out only of \
         SQLite; convert it with Luanti's `--migrate sqlite3` first"
    );
    Ok(())
}

/// The map blocks that name a node, an item or an entity of these mods.
pub(super) fn blocks(dir: &Path, mods: &[String]) -> Result<Vec<[i64; 3]>> {
    let prefixes: Vec<_> = mods.iter().map(|name| format!("{name}:")).collect();
    let finders: Vec<_> = prefixes.iter().map(Finder::new).collect();
    with_database(&dir.join(MAP), |map| {
        let mut query = map.prepare("SELECT * FROM blocks")?;
        // Maps from before Luanti 5.12 have one number for a position.
        let is_packed = query.column_index("pos").is_ok();
        let (mut rows, mut found) = (query.query([])?, Vec::new());
        while let Some(row) = rows.next()? {
            interrupt::check()?;
            let block = unpack(row.get_ref("data")?.as_bytes().unwrap_or_default());
            if finders.iter().any(|finder| finder.find(&block).is_some()) {
                found.push(match is_packed {
                    true => position(row.get("pos")?),
                    false => [row.get("x")?, row.get("y")?, row.get("z")?],
                });
            }
        }
        Ok(found)
    })
}

/// The players who carry nothing.
pub(super) fn empty_handed(dir: &Path) -> Result<Vec<String>> {
    with_database(&dir.join(PLAYERS), |players| {
        let mut query = players.prepare(
            "SELECT name FROM player WHERE name NOT IN \
             (SELECT player FROM player_inventory_items WHERE item != '')",
        )?;
        let names = query.query_map([], |row| row.get(0))?;
        Ok(names.collect::<Result<_, _>>()?)
    })
}

/// Deletes a mod's storage, and its items and fields from every player.
pub(super) fn erase(dir: &Path, name: &str) -> Result<()> {
    with_database(&dir.join(STORAGE), |storage| {
        Ok(storage.execute("DELETE FROM entries WHERE modname = ?", [name])?)
    })?;
    with_database(&dir.join(PLAYERS), |players| {
        let pattern = [format!("{name}:*")];
        let items = "UPDATE player_inventory_items SET item = '' WHERE item GLOB ?";
        players.execute(items, pattern.clone())?;
        Ok(players.execute("DELETE FROM player_metadata WHERE metadata GLOB ?", pattern)?)
    })?;
    // Older worlds keep both in plain files.
    files::remove_file(&dir.join("mod_storage").join(name))?;
    for file in files::entries(&dir.join("players"))? {
        erase_items(&file, name)?;
    }
    Ok(())
}

fn erase_items(player_file: &Path, name: &str) -> Result<()> {
    let (old, prefix) = (files::read(player_file)?, format!("Item {name}:"));
    let lines = old.split_inclusive(|&byte| byte == b'\n');
    let lines = lines.map(|line| match line.starts_with(prefix.as_bytes()) {
        true => b"Empty\n",
        false => line,
    });
    let new = lines.collect::<Vec<_>>().concat();
    if new == old {
        return Ok(());
    }
    files::replace(player_file, new)
}

/// A database that is not there holds nothing.
fn with_database<T: Default>(file: &Path, work: impl Fn(&Connection) -> Result<T>) -> Result<T> {
    if !file.exists() {
        return Ok(T::default());
    }
    // Even reading may have to undo the journal that a killed server has left.
    let open = || Connection::open_with_flags(file, OpenFlags::SQLITE_OPEN_READ_WRITE);
    (open()
        .map_err(Into::into)
        .and_then(|database| work(&database)))
    .with_context(|| format!("cannot use {}", file.display()))
}

/// As much of a block as can be read. Luanti could not load a damaged one either.
fn unpack(saved: &[u8]) -> Vec<u8> {
    let mut block = Vec::new();
    if let Some((ZSTD_FORMAT.., frame)) = saved.split_first()
        && let Ok(decoder) = zstd::Decoder::with_buffer(frame)
    {
        let _ = decoder.take(MAX_BLOCK_BYTES).read_to_end(&mut block);
    }
    block
}

/// The number is x + 4,096 y + 4,096² z, each from −2,048 to 2,047.
fn position(mut packed: i64) -> [i64; 3] {
    [(); 3].map(|()| {
        let part = (packed.rem_euclid(4096) + 2048) % 4096 - 2048;
        packed = packed.wrapping_sub(part) / 4096;
        part
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::tests::folder;

    #[test]
    fn a_map_from_before_luanti_5_12_is_searched_too() {
        let dir = folder(&[]);
        let map = Connection::open(dir.path().join(MAP)).unwrap();
        map.execute("CREATE TABLE blocks (pos INT PRIMARY KEY, data BLOB)", [])
            .unwrap();
        let saved = |names: &str| {
            let frame = zstd::encode_all(names.as_bytes(), 0).unwrap();
            [vec![ZSTD_FORMAT], frame].concat()
        };
        for (pos, data) in [
            (-3 + 4096 * 2047 - 4096 * 4096 * 5, saved("air miasma:heap")),
            (1, saved("air default:stone")),
            (2, vec![ZSTD_FORMAT, 0]),
        ] {
            map.execute("INSERT INTO blocks VALUES (?, ?)", (pos, data))
                .unwrap();
        }
        let found = blocks(dir.path(), &["miasma".into()]).unwrap();
        assert_eq!(found, [[-3, 2047, -5]]);
    }

    #[test]
    fn a_world_of_plain_files_loses_only_what_is_the_mods() {
        let dir = folder(&[
            ("players/ana", "Item miasma:carcass 2\nItem default:mese\n"),
            ("mod_storage/miasma", "{}"),
            ("mod_storage/beds", "{}"),
        ]);
        erase(dir.path(), "miasma").unwrap();
        let ana = files::read_text(&dir.path().join("players/ana")).unwrap();
        assert_eq!(ana, "Empty\nItem default:mese\n");
        let stored = files::entries(&dir.path().join("mod_storage")).unwrap();
        assert_eq!(stored, [dir.path().join("mod_storage/beds")]);
    }
}
