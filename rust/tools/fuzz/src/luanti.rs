//! What a Luanti server sends.

use std::io::Read;
use std::sync::Arc;

use flate2::Compression;
use flate2::read::ZlibEncoder;
use overseer_media::Library;
use overseer_mesh::{BakedDefinitions, Style};
use overseer_session::fuzzing::{packets_in, translations_in, updates_in};
use overseer_world::{BLOCK_VOLUME, Connections, Node, World};

use crate::packed;

/// The opcodes of nodes, items, the list of media and a batch of particles.
const PACKED_WHOLE: [u8; 4] = [0x3a, 0x3d, 0x3c, 0x64];
const BLOCK: u8 = 0x20;
const CHANGED_METADATA: u8 = 0x59;
/// Meshing more than this many kinds of node would slow the search.
const MESHED: usize = 8;

pub fn datagrams(bytes: &[u8]) {
    let carried: usize = packets_in(pieces(bytes)).iter().map(Vec::len).sum();
    assert!(carried <= bytes.len());
}

pub fn packets(bytes: &[u8]) {
    world_after(pieces(bytes));
}

/// The inside of each packet that is compressed: the same bytes are tried as every one.
pub fn definitions(bytes: &[u8]) {
    let long = |opcode: u8, part: &[u8]| {
        [&[0, opcode][..], &(part.len() as u32).to_be_bytes(), part].concat()
    };
    let (in_zstd, mut in_zlib) = (packed(bytes), Vec::new());
    drop(ZlibEncoder::new(bytes, Compression::none()).read_to_end(&mut in_zlib));
    let block = [&[0, 0, 0, 2, 2][..], &[0; 4 * BLOCK_VOLUME], bytes].concat();
    let mut packets = Vec::from(PACKED_WHOLE.map(|opcode| long(opcode, &in_zstd)));
    packets.push(long(CHANGED_METADATA, &in_zlib));
    packets.push([&[0, BLOCK, 0, 0, 0, 0, 0, 0][..], &packed(&block), &[2]].concat());

    let defs = world_after(packets.iter().map(Vec::as_slice)).defs;
    let tables = BakedDefinitions::bake(Arc::clone(&defs), &Library::default()).tables;
    let param2 = bytes.last().copied().unwrap_or_default();
    for (id, def) in defs.iter().take(MESHED) {
        def.collision_boxes(param2, Connections::NONE);
        for style in [Style::World, Style::Plan] {
            tables.mesh_node(
                Node {
                    param2,
                    ..Node::new(id)
                },
                style,
            );
        }
    }
}

/// As each kind of file, and then as a text to be translated by them.
pub fn translations(bytes: &[u8]) {
    let files = ["d.de.tr", "d.de.po", "d.de.mo"].map(|name| (name.to_owned(), bytes.to_vec()));
    let translations = translations_in(files.into());
    translations.spans(&String::from_utf8_lossy(bytes));
    translations.spans("\x1b(T@d@5)one\x1bE \x1b(T@d)@1 is \x1bFa\x1bE\x1bE");
}

/// They follow each other, each after a byte that is its length.
fn pieces(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (&length, rest) = bytes.split_first()?;
        let piece;
        (piece, bytes) = rest.split_at(rest.len().min(length.into()));
        Some(piece)
    })
}

fn world_after<'a>(packets: impl Iterator<Item = &'a [u8]>) -> World {
    let mut world = World::new("urist");
    for update in packets.flat_map(updates_in) {
        world.apply(update);
    }
    world.step(0.02, None);
    assert!(world.body.position.is_finite());
    assert!((world.objects.iter()).all(|object| object.position.is_finite()));
    world
}
