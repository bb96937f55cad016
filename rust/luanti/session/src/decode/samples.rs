//! Packets as a server writes them, for tests.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use crate::media::cache::hash_of;

/// Bytes being written.
#[derive(Debug, Clone, Default)]
pub(crate) struct Wire(pub Vec<u8>);

impl Wire {
    pub fn packet(opcode: u16) -> Self {
        Self::default().words(&[opcode])
    }

    pub fn bytes(mut self, bytes: &[u8]) -> Self {
        self.0.extend(bytes);
        self
    }

    pub fn words(self, words: &[u16]) -> Self {
        words
            .iter()
            .fold(self, |wire, word| wire.bytes(&word.to_be_bytes()))
    }

    pub fn floats(self, floats: &[f32]) -> Self {
        floats
            .iter()
            .fold(self, |wire, float| wire.bytes(&float.to_be_bytes()))
    }

    pub fn part(self, part: impl AsRef<[u8]>) -> Self {
        self.words(&[part.as_ref().len() as u16])
            .bytes(part.as_ref())
    }

    /// A long part that is compressed as this version does it.
    pub fn packed(self, bytes: &[u8], version: u16) -> Self {
        if version > 47 {
            return self.long_part(zstd::encode_all(bytes, 1).unwrap());
        }
        let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(bytes).unwrap();
        self.long_part(encoder.finish().unwrap())
    }

    pub fn long_part(self, part: impl AsRef<[u8]>) -> Self {
        self.bytes(&(part.as_ref().len() as u32).to_be_bytes())
            .bytes(part.as_ref())
    }
}

/// `mechanisms` has 1 for a legacy password, 2 for SRP and 4 for a new name.
pub(crate) fn hello(version: u16, mechanisms: u16) -> Wire {
    Wire::packet(0x02)
        .bytes(&[29])
        .words(&[0, version, 0, mechanisms])
        .part("")
}

pub(crate) fn accepted() -> Wire {
    Wire::packet(0x03)
        .bytes(&[0; 20])
        .floats(&[0.09])
        .words(&[0, 2])
}

pub(crate) fn denied(code: u8, text: &str) -> Wire {
    Wire::packet(0x0a).bytes(&[code]).part(text).bytes(&[0])
}

pub(crate) fn move_player(position: [f32; 3]) -> Wire {
    Wire::packet(0x34).floats(&position).floats(&[15.0, 90.0])
}

pub(crate) fn formspec(text: &str) -> Wire {
    Wire::packet(0x44).long_part(text).part("form")
}

pub(crate) fn media_list(files: &[(&str, &str)]) -> Wire {
    let entry = |wire: Wire, (name, data): &(&str, &str)| {
        wire.part(name)
            .part(STANDARD_NO_PAD.encode(hash_of(data.as_bytes())))
    };
    files
        .iter()
        .fold(Wire::packet(0x3c).words(&[files.len() as u16]), entry)
        .part("")
}

pub(crate) fn media_files(files: &[(&str, &str)]) -> Wire {
    let header = Wire::packet(0x38).words(&[1, 0, 0, files.len() as u16]);
    files
        .iter()
        .fold(header, |wire, (name, data)| wire.part(name).long_part(data))
}

/// A block at (1, -2, 3) whose second node is 258, with parameters 7 and 9.
pub(crate) fn block(metadata: &[u8]) -> Wire {
    let mut nodes = vec![0; 4 * 4096];
    [nodes[2], nodes[3], nodes[2 * 4096 + 1], nodes[3 * 4096 + 1]] = [1, 2, 7, 9];
    let body = [&[0, 0xff, 0xff, 2, 2], &nodes[..], metadata].concat();
    Wire::packet(0x20)
        .words(&[1, 0xfffe, 3])
        .bytes(&zstd::encode_all(&body[..], 1).unwrap())
        .bytes(&[2])
}

/// A slab that blocks pointing, with a tinted, animated, world-aligned tile.
pub(crate) fn slab() -> Wire {
    let tile = Wire::default()
        .bytes(&[6])
        .part("a.png")
        .bytes(&[1])
        .words(&[16, 8])
        .floats(&[2.0])
        .words(&[0b11_1001]);
    let tiles = tile.bytes(&[1, 2, 3, 4, 1]).0.repeat(6);
    let sounds = Wire::default()
        .part("thud")
        .floats(&[1.0, 1.0, 0.0])
        .0
        .repeat(3);
    let general = Wire::default()
        .bytes(&[13])
        .part("test:slab")
        .words(&[1])
        .part("cracky")
        .words(&[3])
        .bytes(&[1, 3, 12]);
    let looks = general
        .part("")
        .floats(&[1.0])
        .bytes(&[6])
        .bytes(&tiles)
        .bytes(&tiles)
        .bytes(&[6])
        .bytes(&tiles);
    let colours = looks
        .bytes(&[255, 9, 8, 7])
        .part("")
        .bytes(&[0, 0])
        .words(&[1, 5])
        .bytes(&[64, 10, 20, 30, 0]);
    let behaviour = colours
        .bytes(&[1, 0, 99, 0, 1, 2, 1, 0, 0, 0])
        .words(&[0, 4]);
    let liquid = behaviour
        .bytes(&[0])
        .part("")
        .part("")
        .bytes(&[0, 1, 8, 0, 0]);
    let boxes = liquid
        .bytes(&[6, 1])
        .words(&[1])
        .floats(&[-5.0, -5.0, -5.0, 5.0, 0.0, 5.0])
        .bytes(&[6, 0, 6, 0]);
    boxes
        .bytes(&sounds)
        .bytes(&[0, 0])
        .part("air")
        .bytes(&[127, 1, 2, 0, 1])
}

/// The definitions get the ids 0, 1 and so on.
pub(crate) fn node_defs(defs: &[Wire]) -> Wire {
    let list = (0..).zip(defs).fold(Wire::default(), |wire, (id, def)| {
        wire.words(&[id]).part(&def.0)
    });
    deflated_node_defs(
        &Wire::default()
            .bytes(&[1])
            .words(&[defs.len() as u16])
            .long_part(list.0)
            .0,
    )
}

pub(crate) fn deflated_node_defs(bytes: &[u8]) -> Wire {
    Wire::packet(0x3a).packed(bytes, 47)
}

/// The properties message of a mesh that blocks pointing, with an infotext that is not UTF-8.
pub(crate) fn properties() -> Wire {
    let boxes = [-0.25, 0.0, -0.25, 0.25, 1.75, 0.25].repeat(2);
    let build = Wire::default()
        .bytes(&[0, 4])
        .words(&[20])
        .bytes(&[1])
        .floats(&[0.0])
        .floats(&boxes)
        .bytes(&[2]);
    let looks = build
        .part("mesh")
        .floats(&[1.0; 3])
        .words(&[1])
        .part("skin.png")
        .words(&[1, 1, 0, 0])
        .bytes(&[1, 0]);
    let model = looks
        .floats(&[0.0])
        .part("worker.b3d")
        .words(&[0])
        .bytes(&[1])
        .floats(&[6.0])
        .bytes(&[0])
        .floats(&[0.0]);
    let labels = model
        .bytes(&[1])
        .part("Urist")
        .bytes(&[255, 1, 2, 3])
        .floats(&[-1.0])
        .part(b"\xff")
        .part("");
    labels
        .bytes(&[0])
        .words(&[10])
        .floats(&[1.5, 0.0])
        .bytes(&[0])
        .part("")
        .bytes(&[1, 0, 0, 1, 1, 1, 0])
}

/// Adds the player "urist" as object 9, after removing object 4.
pub(crate) fn add_player(messages: &[Wire]) -> Wire {
    let head = Wire::default()
        .bytes(&[1])
        .part("urist")
        .bytes(&[1])
        .words(&[9])
        .floats(&[10.0, 20.0, 30.0, 0.0, 90.0, 0.0]);
    let object = messages.iter().fold(
        head.words(&[20]).bytes(&[messages.len() as u8]),
        |wire, message| wire.long_part(&message.0),
    );
    Wire::packet(0x31)
        .words(&[1, 4, 1, 9])
        .bytes(&[101])
        .long_part(object.0)
}

pub(crate) fn freeze() -> Wire {
    Wire::default()
        .bytes(&[9])
        .floats(&[0.0; 3])
        .bytes(&[0, 1, 0])
        .floats(&[1.0; 10])
}

/// Messages for object 9.
pub(crate) fn object_messages(messages: &[Wire]) -> Wire {
    messages.iter().fold(Wire::packet(0x32), |wire, message| {
        wire.words(&[9]).part(&message.0)
    })
}

pub(crate) fn hud() -> Wire {
    let texts = Wire::packet(0x49)
        .words(&[0, 5])
        .bytes(&[1])
        .floats(&[0.5, 1.0])
        .part("name")
        .floats(&[1.0; 2])
        .part("text");
    texts
        .words(&[0; 6])
        .floats(&[0.0; 7])
        .words(&[0, 3, 0, 4, 0xfffd])
        .part("")
        .words(&[0, 0])
}
