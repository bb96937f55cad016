//! An observation with all that is needed to draw it without its server. Its bytes are JSON in zstd.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use overseer_channel::{Camera, Observation};
use overseer_media::Library;
use overseer_world::{ContentId, NodeDef, NodeDefs};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
const MAX_MIB: u64 = 64;
/// A palette's nodes, each with the two forms of its liquid.
const MAX_NODES: usize = 3 * 8192;

/// It holds only what the player's people had seen, and the files that draw that.
#[derive(Debug, PartialEq, Deserialize, Serialize)]
pub struct SavedLayer {
    version: u32,
    /// One level.
    pub observation: Observation,
    centre: (f32, f32),
    height: f32,
    nodes: Vec<(ContentId, NodeDef)>,
    /// In base64, by name.
    files: BTreeMap<String, String>,
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

impl SavedLayer {
    /// Takes what `observation` uses of a server's definitions and files.
    pub fn new(
        observation: Observation,
        camera: &Camera,
        defs: &NodeDefs,
        library: &Library,
    ) -> Self {
        let shown = (observation.palette().iter()).filter_map(|entry| defs.by_name(&entry.name));
        let ids: BTreeSet<_> = shown
            .flat_map(|def| [&def.name, &def.liquid.source, &def.liquid.flowing])
            .filter_map(|name| defs.id_of(name))
            .collect();
        let nodes: Vec<_> = ids.iter().map(|&id| (id, defs.get(id).clone())).collect();
        let files = (library.file_names().into_iter())
            .filter(|name| nodes.iter().any(|(_, def)| def.mentions(name)))
            .filter_map(|name| Some((name.clone(), BASE64_STANDARD.encode(library.file(&name)?))))
            .collect();
        Self {
            version: VERSION,
            observation,
            centre: camera.centre(),
            height: camera.height(),
            nodes,
            files,
        }
    }

    /// Fails if [`Self::read`] would refuse it for its size.
    pub fn write(&self) -> Result<Vec<u8>, String> {
        let text = serde_json::to_vec(self).map_err(|error| error.to_string())?;
        check_size(&text)?;
        zstd::encode_all(&*text, 0).map_err(|error| error.to_string())
    }

    /// An error is the end of a sentence.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let damaged = |cause: &dyn ToString| format!("it is damaged: {:.200}", cause.to_string());
        let mut text = Vec::new();
        zstd::Decoder::new(bytes)
            .and_then(|unpacked| unpacked.take((MAX_MIB << 20) + 1).read_to_end(&mut text))
            .map_err(|error| damaged(&error))?;
        check_size(&text)?;
        let Header { version } = serde_json::from_slice(&text).map_err(|error| damaged(&error))?;
        if version != VERSION {
            return Err(format!(
                "it has format {version}, and this addon reads {VERSION}"
            ));
        }
        let mut saved: Self = serde_json::from_slice(&text).map_err(|error| damaged(&error))?;
        if saved.nodes.len() > MAX_NODES {
            return Err(format!("it has over {MAX_NODES} kinds of node"));
        }
        let camera = saved.camera();
        (saved.centre, saved.height) = (camera.centre(), camera.height());
        Ok(saved)
    }

    /// Where the player was looking.
    pub fn camera(&self) -> Camera {
        let mut camera = Camera::over(self.observation.rect(), self.observation.level());
        camera.set_centre(self.centre.0, self.centre.1);
        camera.set_height(self.height);
        camera
    }

    /// The definitions of its nodes.
    pub fn defs(&self) -> NodeDefs {
        NodeDefs::new(self.nodes.iter().cloned())
    }

    /// Their textures and models. One that is damaged is missing.
    pub fn library(&self) -> Library {
        let decode =
            |(name, text): (&String, _)| Some((name.clone(), BASE64_STANDARD.decode(text).ok()?));
        Library::new(self.files.iter().filter_map(decode), &[])
    }
}

fn check_size(text: &[u8]) -> Result<(), String> {
    match text.len() as u64 > MAX_MIB << 20 {
        true => Err(format!("it unpacks to over {MAX_MIB} MiB")),
        false => Ok(()),
    }
}
