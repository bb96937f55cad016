//! Messages from the server.

use base64::Engine;
use overseer_blueprint::CatalogueEntry;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::layer;
use super::value::{
    Coordinate, Count, Integer, cause, entries, label, not_null, objects, optional, prose,
};
use crate::dry_run::DryRun;
use crate::fault::{Fault, LayerError};
use crate::fortress::FortressInfo;
use crate::geometry::Claim;
use crate::lists::{Features, List};
use crate::observation::Observation;
use crate::pages::{MAX_PAGES, Page};
use crate::reassembly::BASE64;
use crate::tiles::{self, Chunk};
use crate::tools::{Material, Tool, ToolEntry};

// Entries past these limits are not read, since each one becomes a control on screen.
const MAX_TOOLS: usize = 512;
const MAX_MATERIALS: usize = 4096;
const MAX_PLANS: usize = 1024;
const MAX_WORKERS: usize = 256;
const MAX_MEMBERS: usize = 256;
const MAX_MOD_OVERLAYS: usize = 32;
const MAX_TABLES: usize = 16;
const MAX_TABLE_ROWS: usize = 256;
const MAX_SHEETS: usize = 8;
const MAX_FEATURES: usize = 64;
/// One message of the catalogue may unpack to this much.
const MAX_CATALOGUE_BYTES: usize = 1 << 20;

/// What one JSON text turned out to be.
pub(crate) enum Incoming {
    OtherVersion,
    Part(Result<Part, Fault>),
    Tiles(Result<Chunk, Fault>),
    Message(Result<Message, Fault>),
}

#[derive(Debug)]
pub(crate) enum Message {
    Hello(Box<Hello>),
    Pong(Option<Capabilities>),
    Layer(LayerMessage),
    Reply {
        req: String,
        ok: bool,
        reason: String,
        plan: Option<String>,
    },
    List(List),
    Catalogue(Vec<CatalogueEntry>),
    DryRun(Box<DryRun>),
    PageRaised(Page),
    PageDone(String),
    Bye,
    /// A type that this client does not use. It still shows that the server is alive.
    Other,
}

#[derive(Debug)]
pub(crate) struct Hello {
    pub claim: Claim,
    pub y: i32,
    pub body: (f32, f32),
    pub tools: Vec<Tool>,
    pub capabilities: Option<Capabilities>,
    pub materials: Vec<Material>,
    pub pages: Vec<Page>,
    /// Whether the server has taken up the tiled channel.
    pub is_tiled: bool,
}

#[derive(Debug)]
pub(crate) struct Capabilities {
    pub info: FortressInfo,
    pub tools: Option<Vec<Tool>>,
    /// The claim's lowest level.
    pub bottom: Option<i32>,
}

#[derive(Debug)]
pub(crate) struct LayerMessage {
    pub seq: i64,
    pub rev: Option<i64>,
    pub y: i32,
    pub materials: Vec<Material>,
    /// `None` for an empty layer. An error waits here because a late layer is not a fault.
    pub contents: Result<Option<Observation>, LayerError>,
}

#[derive(Deserialize)]
pub(crate) struct Part {
    pub id: Integer,
    pub i: Integer,
    pub n: Integer,
    pub data: String,
}

/// The fields that are read before the type is known. Other types may use the same names freely.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Envelope<'a> {
    #[serde(deserialize_with = "optional")]
    v: Option<Integer>,
    #[serde(deserialize_with = "optional")]
    t: String,
    #[serde(deserialize_with = "optional")]
    seq: Option<Integer>,
    #[serde(deserialize_with = "optional")]
    rev: Option<Integer>,
    #[serde(deserialize_with = "optional")]
    y: Option<Coordinate>,
    #[serde(deserialize_with = "optional")]
    empty: bool,
    #[serde(borrow, deserialize_with = "optional")]
    materials: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
struct RawHello<'a> {
    claim: Claim,
    y: Coordinate,
    body: Body,
    #[serde(borrow)]
    tools: Vec<&'a RawValue>,
    #[serde(borrow, default, deserialize_with = "not_null")]
    capabilities: Option<RawCapabilities<'a>>,
    #[serde(borrow, default, deserialize_with = "optional")]
    pages: Vec<&'a RawValue>,
    #[serde(default, deserialize_with = "optional")]
    tiles: Option<Integer>,
}

#[derive(Deserialize)]
struct Body {
    x: f32,
    z: f32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct RawCapabilities<'a> {
    #[serde(deserialize_with = "optional")]
    bottom: Option<Coordinate>,
    #[serde(deserialize_with = "label")]
    key: String,
    #[serde(deserialize_with = "label")]
    fortress: String,
    #[serde(deserialize_with = "prose")]
    summary: String,
    #[serde(borrow, deserialize_with = "optional")]
    features: Vec<&'a RawValue>,
    #[serde(borrow, deserialize_with = "optional")]
    tools: Option<Vec<&'a RawValue>>,
    #[serde(borrow, deserialize_with = "optional")]
    overlays: Vec<&'a RawValue>,
    #[serde(borrow, deserialize_with = "optional")]
    tables: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
struct RawPong<'a> {
    #[serde(borrow, default, deserialize_with = "optional")]
    capabilities: Option<RawCapabilities<'a>>,
}

#[derive(Deserialize)]
struct RawReply {
    req: String,
    #[serde(default, deserialize_with = "optional")]
    ok: bool,
    #[serde(default, deserialize_with = "prose")]
    reason: String,
    #[serde(default, deserialize_with = "optional")]
    id: Option<String>,
}

#[derive(Deserialize)]
struct RawWorkers<'a> {
    #[serde(borrow)]
    workers: Option<Vec<&'a RawValue>>,
}

#[derive(Deserialize)]
struct RawMembers<'a> {
    #[serde(borrow)]
    members: Option<Vec<&'a RawValue>>,
}

#[derive(Deserialize)]
struct RawTable<'a> {
    id: String,
    #[serde(borrow, default, deserialize_with = "optional")]
    rows: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
struct RawSheets<'a> {
    seq: Count,
    #[serde(borrow, default, deserialize_with = "optional")]
    sheets: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
struct RawCatalogue {
    data: String,
}

#[derive(Deserialize)]
struct RawPage {
    #[serde(default, deserialize_with = "optional")]
    what: String,
    page: Page,
}

#[derive(Deserialize)]
struct RawPlans<'a> {
    #[serde(borrow)]
    plans: Vec<&'a RawValue>,
}

/// Fails when `bytes` is not a JSON object at all.
pub(crate) fn parse(bytes: &[u8]) -> Result<Incoming, Fault> {
    let malformed = |cause| Fault::Malformed {
        what: "message",
        cause,
    };
    let text = str::from_utf8(bytes).map_err(|error| malformed(error.to_string()))?;
    // serde would also fill a struct from a list.
    if !text.trim_start().starts_with('{') {
        return Err(malformed("expected a JSON object".into()));
    }
    let envelope: Envelope = read("message", text)?;
    if !matches!(envelope.v, Some(Integer(1))) {
        return Ok(Incoming::OtherVersion);
    }
    Ok(Incoming::Message(match envelope.t.as_str() {
        "part" => return Ok(Incoming::Part(read("part", text))),
        "tiles" => return Ok(Incoming::Tiles(read("tiles", text))),
        "hello" => hello(text, &envelope),
        "layer" => layer(text, &envelope),
        "pong" => read("pong", text)
            .map(|pong: RawPong| Message::Pong(pong.capabilities.map(capabilities))),
        "reply" => read("reply", text).map(
            |RawReply {
                 req,
                 ok,
                 reason,
                 id,
             }| Message::Reply {
                req,
                ok,
                reason,
                plan: id,
            },
        ),
        "catalogue" => catalogue(text),
        "dry_run" => read("dry_run", text).map(Message::DryRun),
        "page" => read("page", text).map(|message: RawPage| match message.what.as_str() {
            "done" => Message::PageDone(message.page.id),
            _ => Message::PageRaised(message.page),
        }),
        "bye" => Ok(Message::Bye),
        kind => list(kind, text).map(|list| list.map_or(Message::Other, Message::List)),
    }))
}

fn read<'a, T: Deserialize<'a>>(what: &'static str, text: &'a str) -> Result<T, Fault> {
    serde_json::from_str(text).map_err(|error| Fault::Malformed {
        what,
        cause: cause(&error),
    })
}

/// `None` for a type of message that is no list.
fn list(kind: &str, text: &str) -> Result<Option<List>, Fault> {
    Ok(Some(match kind {
        "plans" => {
            let RawPlans { plans } = read("plans", text)?;
            List::Plans(entries(&plans, MAX_PLANS).collect())
        }
        "workers" => {
            let RawWorkers { workers } = read("workers", text)?;
            List::Workers(entries(&workers.unwrap_or_default(), MAX_WORKERS).collect())
        }
        "members" => {
            let RawMembers { members } = read("members", text)?;
            List::Members(objects(&members.unwrap_or_default(), MAX_MEMBERS).collect())
        }
        "table" => {
            let RawTable { id, rows } = read("table", text)?;
            List::Table(id, objects(&rows, MAX_TABLE_ROWS).collect())
        }
        "sheets" => {
            let RawSheets { seq, sheets } = read("sheets", text)?;
            List::Sheets(seq.0, objects(&sheets, MAX_SHEETS).collect())
        }
        "clock" => List::Clock(read("clock", text)?),
        _ => return Ok(None),
    }))
}

/// Its `data` is a JSON list, in zstd, in base64.
fn catalogue(text: &str) -> Result<Message, Fault> {
    let RawCatalogue { data } = read("catalogue", text)?;
    let unpack = || {
        let json = zstd::bulk::decompress(&BASE64.decode(data).ok()?, MAX_CATALOGUE_BYTES).ok()?;
        let list: Vec<&RawValue> = serde_json::from_slice(&json).ok()?;
        Some(objects(&list, list.len()).collect())
    };
    let entries = unpack().ok_or_else(|| Fault::Malformed {
        what: "catalogue",
        cause: "its data is not a packed list of nodes".into(),
    })?;
    Ok(Message::Catalogue(entries))
}

fn hello(text: &str, envelope: &Envelope) -> Result<Message, Fault> {
    let raw: RawHello = read("hello", text)?;
    let claim = raw.claim.checked().ok_or_else(|| Fault::Malformed {
        what: "hello",
        cause: "the claim is inside out".into(),
    })?;
    Ok(Message::Hello(Box::new(Hello {
        claim,
        y: raw.y.0,
        body: (raw.body.x, raw.body.z),
        tools: tools(&raw.tools),
        capabilities: raw.capabilities.map(capabilities),
        materials: entries(&envelope.materials, MAX_MATERIALS).collect(),
        pages: objects(&raw.pages, MAX_PAGES).collect(),
        is_tiled: raw.tiles == Some(Integer(tiles::VERSION.into())),
    })))
}

fn layer(text: &str, envelope: &Envelope) -> Result<Message, Fault> {
    let (Some(Integer(seq)), Some(Coordinate(y))) = (envelope.seq, envelope.y) else {
        return Err(LayerError::Malformed("`seq` and `y` must be whole numbers".into()).into());
    };
    Ok(Message::Layer(LayerMessage {
        seq,
        rev: envelope.rev.map(|rev| rev.0).filter(|&rev| rev >= 0),
        y,
        materials: entries(&envelope.materials, MAX_MATERIALS).collect(),
        contents: if envelope.empty {
            Ok(None)
        } else {
            layer::read(text, y).map(Some)
        },
    }))
}

/// From a JSON list.
pub(crate) fn materials(text: &[u8]) -> Option<Vec<Material>> {
    let list: Vec<&RawValue> = serde_json::from_slice(text).ok()?;
    Some(entries(&list, MAX_MATERIALS).collect())
}

fn capabilities(raw: RawCapabilities) -> Capabilities {
    Capabilities {
        bottom: raw.bottom.map(|Coordinate(y)| y),
        info: FortressInfo {
            key: raw.key,
            name: raw.fortress,
            summary: raw.summary,
            features: Features::named(&entries(&raw.features, MAX_FEATURES).collect::<Vec<_>>()),
            overlays: objects(&raw.overlays, MAX_MOD_OVERLAYS).collect(),
            tables: objects(&raw.tables, MAX_TABLES).collect(),
        },
        tools: raw.tools.as_deref().map(tools),
    }
}

fn tools(list: &[&RawValue]) -> Vec<Tool> {
    entries(list, MAX_TOOLS)
        .filter_map(ToolEntry::into_tool)
        .collect()
}
