//! A client, its decoder and a clock, with the messages that most tests need.

use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use overseer_channel::{
    Camera, ChannelClient, Commands, Decoder, Event, Fault, FortressState, GRANT_NAME, ListId,
    Observation, OrderEditor, Output, ViewState,
};
use serde_json::{Value, json};

pub const CHANNEL: &str = "dorfcraft:o:0123456789abcdef0123456789abcdef";
pub const OTHER_CHANNEL: &str = "dorfcraft:o:ffffffffffffffffffffffffffffffff";

#[derive(Default)]
pub struct Rig {
    pub client: ChannelClient,
    pub decoder: Decoder,
    pub now: Duration,
}

impl Rig {
    pub fn granted() -> Self {
        let mut rig = Self::default();
        rig.grant(CHANNEL);
        rig
    }

    /// Open on level 0 at the origin, with `view` 1 sent and nothing left to poll.
    pub fn open() -> Self {
        Self::open_with(&hello())
    }

    pub fn open_with(hello: &Value) -> Self {
        let mut rig = Self::granted();
        rig.receive(hello);
        rig.sent();
        assert_eq!(rig.events(), [Event::Granted, Event::Opened]);
        rig
    }

    pub fn showing(layer: &Value) -> Self {
        let mut rig = Self::open();
        rig.receive(layer);
        assert_eq!(rig.faults(), []);
        rig
    }

    pub fn grant(&mut self, text: &str) {
        self.client
            .handle_hud(self.now, [("health", "20"), (GRANT_NAME, text)]);
    }

    pub fn revoke(&mut self) {
        self.client.handle_hud(self.now, []);
    }

    pub fn deliver(&mut self, channel: &str, sender: &str, bytes: &[u8]) {
        if let Some(packet) = self.client.handle_message(self.now, channel, sender, bytes) {
            self.client
                .handle_decoded(self.now, self.decoder.decode(packet));
        }
    }

    /// Sends in parts what is too long for one message.
    pub fn receive(&mut self, message: &Value) {
        let text = message.to_string();
        if text.len() <= 60_000 {
            return self.deliver(CHANNEL, "", text.as_bytes());
        }
        parts(1000, text.as_bytes(), 30_000)
            .iter()
            .for_each(|part| self.receive(part));
    }

    pub fn wait(&mut self, milliseconds: u64) {
        self.now += Duration::from_millis(milliseconds);
        self.client.handle_tick(self.now);
        while let Some(packet) = self.client.poll_packet(self.now) {
            self.client
                .handle_decoded(self.now, self.decoder.decode(packet));
        }
    }

    pub fn outputs(&mut self) -> Vec<Output> {
        self.wait(0);
        std::iter::from_fn(|| self.client.poll_output()).collect()
    }

    pub fn sent(&mut self) -> Vec<Value> {
        let message = |output| match output {
            Output::Send { text, .. } => Some(serde_json::from_str(&text).unwrap()),
            _ => None,
        };
        self.outputs().into_iter().filter_map(message).collect()
    }

    pub fn sent_of(&mut self, kind: &str) -> Vec<Value> {
        self.sent()
            .into_iter()
            .filter(|message| message["t"] == kind)
            .collect()
    }

    pub fn events(&mut self) -> Vec<Event> {
        std::iter::from_fn(|| self.client.poll_event()).collect()
    }

    pub fn faults(&self) -> Vec<Fault> {
        self.client.stats().recent_faults.iter().cloned().collect()
    }

    pub fn view(&self) -> &ViewState {
        self.client.view().unwrap()
    }

    pub fn shown(&self) -> &Observation {
        self.view().shown().unwrap()
    }

    pub fn view_mut(&mut self) -> &mut ViewState {
        self.client.view_mut().unwrap()
    }

    pub fn fortress(&mut self) -> &mut FortressState {
        self.view_mut().fortress_mut()
    }

    pub fn watch(&mut self, list: ListId, is_on: bool) {
        self.fortress()
            .watch(Vec::from_iter(is_on.then_some(list)).as_slice());
    }

    pub fn commands(&mut self) -> Commands<'_> {
        self.view_mut().commands()
    }

    pub fn editor(&mut self) -> &mut OrderEditor {
        self.client.view_mut().unwrap().editor_mut()
    }

    /// Drafts one cell on each of so many levels, which makes a plan of many parts.
    pub fn draft_shaft(&mut self, levels: i32) {
        self.editor().select_tool("detail").unwrap();
        for level in [0, 1 - levels] {
            self.camera(|camera| camera.set_level(level));
            self.editor().pick(0, 0).unwrap();
        }
        self.sent();
    }

    pub fn camera(&mut self, movement: impl FnOnce(&mut Camera)) {
        self.client.view_mut().unwrap().move_camera(movement);
        self.wait(0);
    }
}

pub fn hello() -> Value {
    json!({"v": 1, "t": "hello", "y": 0, "body": {"x": 0.2, "y": -0.5, "z": 0.1},
        "claim": {"min": {"x": -500, "y": -20, "z": -500}, "max": {"x": 500, "y": 20, "z": 500}},
        "tools": [
            {"id": "inspect", "title": "Inspect"},
            {"id": "dig", "title": "Dig", "family": "Terrain", "height": 2, "way_in": true},
            {"id": "detail"}, {"id": "chop"}, {"id": "stairs", "material": "stairs"},
            {"id": "room:bedroom"}, {"id": "workshop", "width": 3, "depth": 3}],
        "capabilities": {"fortress": "Deepholm", "summary": "You may plan work"},
        "materials": null, "pages": null})
}

/// A hello that takes large plans, in a claim as deep as the world.
pub fn deep_hello(tools: Value, features: Value) -> Value {
    let hello = set(hello(), "/claim/min/y", json!(-30_000));
    with(
        hello,
        json!({"tools": tools, "capabilities": {"features": features}}),
    )
}

/// Three by two. Row 0: a plant on stone; a pit three deep; remembered stone with a shaft wall
/// under it. Row 1: remembered air; unexplored; unavailable.
pub fn layer() -> Value {
    json!({"v": 1, "t": "layer", "seq": 1, "rev": 0, "y": 0,
        "rect": {"x0": 0, "x1": 2, "z0": 0, "z1": 1},
        "palette": [{"name": "stone", "texture": "", "day": 3},
                    {"name": "grass", "texture": "", "param2": 5, "open": true}],
        "cells": [3, 1, 2, 1, 0, 0], "states": [2, 2, 1, 1, 0, 3],
        "dates": [4, 4, 3, 2, -1, -1], "floors": [2, 1, 0, 2, 0, 0],
        "below": [
            {"cells": [2, 1, 0, 2, 0, 0], "states": [2, 2, 0, 1, 4, 4]},
            {"cells": [0, 1, 0, 0, 0, 0], "states": [0, 2, 4, 0, 4, 4], "walls": [0, 0, 2, 0, 0, 0]},
            {"cells": [0, 2, 0, 0, 0, 0], "states": [4, 2, 4, 4, 4, 4]}],
        "orders": [{"pos": {"x": 2, "y": 0, "z": 0}, "kind": "dig", "state": "blocked",
                    "reason": "No way to reach it"}],
        "materials": [{"name": "cobble", "title": "Cobblestone", "kind": "block"}],
        "overlays": {"traffic": [0, 0, 25], "miasma": null}})
}

pub fn layer_at(seq: i64, rev: i64, y: i32) -> Value {
    with(layer(), json!({"seq": seq, "rev": rev, "y": y}))
}

/// The fullest form: 63 by 63 cells of visible air over eight slices.
pub fn large_layer() -> Value {
    let (air, visible) = (vec![1; 63 * 63], vec![2; 63 * 63]);
    let slice = json!({"cells": air, "states": visible, "walls": vec![0; 63 * 63]});
    json!({"v": 1, "t": "layer", "seq": 1, "rev": 0, "y": 0, "palette": null,
        "rect": {"x0": -31, "x1": 31, "z0": -31, "z1": 31},
        "cells": air, "states": visible, "floors": air, "dates": air, "below": vec![slice; 8]})
}

/// `message` with the top-level fields of `changes`.
pub fn with(mut message: Value, changes: Value) -> Value {
    message
        .as_object_mut()
        .unwrap()
        .extend(changes.as_object().unwrap().clone());
    message
}

pub fn without(mut message: Value, fields: &[&str]) -> Value {
    message
        .as_object_mut()
        .unwrap()
        .retain(|key, _| !fields.contains(&key.as_str()));
    message
}

/// `message` with the value at a JSON pointer replaced.
pub fn set(mut message: Value, pointer: &str, value: Value) -> Value {
    *message.pointer_mut(pointer).unwrap() = value;
    message
}

pub fn parts(id: i64, bytes: &[u8], size: usize) -> Vec<Value> {
    let n = bytes.len().div_ceil(size);
    let part = |(i, piece)| json!({"v": 1, "t": "part", "id": id, "i": i, "n": n, "data": STANDARD_NO_PAD.encode(piece)});
    (1..).zip(bytes.chunks(size)).map(part).collect()
}
