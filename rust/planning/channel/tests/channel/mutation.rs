use fastrand::Rng;
use overseer_channel::{Cell, Pos, Sight};
use serde_json::{Value, json};

use crate::rig::*;

fn mutate(rng: &mut Rng, value: &mut Value) {
    match value {
        Value::Array(list) if !list.is_empty() && rng.u8(..8) > 0 => {
            let entry = rng.choice(list).unwrap();
            mutate(rng, entry);
        }
        Value::Object(map) if !map.is_empty() && rng.u8(..8) > 0 => {
            let field = rng.choice(map.values_mut()).unwrap();
            mutate(rng, field);
        }
        _ if rng.bool() => *value = json!(rng.u8(..5)),
        _ => {
            let odd = json!([
                null,
                true,
                -1,
                0.5,
                31_000,
                -31_000,
                1e300,
                i64::MIN,
                "",
                [],
                {}
            ]);
            *value = rng.choice(odd.as_array().unwrap()).unwrap().clone();
        }
    }
}

/// Whatever got through must be safe to draw and to act on.
fn use_view(rig: &mut Rig) {
    let Some(view) = rig.client.view_mut() else {
        return;
    };
    if let Some(shown) = view.shown() {
        assert!(view.requested().unwrap().encloses(&shown.rect()));
        for (x, z) in shown.rect().cells() {
            let facts = shown.inspect(x, z);
            let seen = matches!(facts.sight, Sight::Visible | Sight::Remembered);
            assert_eq!(facts.node.is_some(), seen);
        }
        for cell in shown.slices().iter().flat_map(|slice| slice.geometry()) {
            assert_eq!(shown.node(cell).is_some(), matches!(cell, Cell::Node(_)));
        }
    }
    view.move_camera(|camera| camera.jump_to(Pos::new(40_000, -40_000, 7)));
    let editor = view.editor_mut();
    if editor
        .select_tool("dig")
        .and(editor.pick(0, 0))
        .and(editor.pick(3, 3))
        .is_ok()
    {
        assert_eq!(view.can_submit(), view.submit());
    }
    rig.wait(1);
    let view = rig.view();
    let rect = view.requested().unwrap();
    assert!(view.claim().rect().encloses(&rect) && rect.width() <= 63 && rect.depth() <= 63);
}

fn conversation() -> Vec<Value> {
    let plan = json!({"id": "o1", "kind": "dig", "state": "", "by": "", "total": 2, "done": 0});
    let overlays = json!({"traffic": [0, 0, 25], "miasma": [{"x": 0, "y": 1, "z": 0, "scent": 3}],
        "watch": [{"x": 1, "z": 0, "kind": "night", "ring": 2}], "workers": [{"trail": [1, 0]}]});
    let mut messages = vec![
        hello(),
        with(layer(), json!({"overlays": overlays})),
        json!({"v": 1, "t": "plans", "plans": [plan]}),
        json!({"v": 1, "t": "page", "what": "raised", "page": {"id": "p1", "level": "danger"}}),
    ];
    messages.extend(parts(1, layer_at(1, 0, 1).to_string().as_bytes(), 500));
    messages
}

#[test]
fn changed_values_never_panic_or_break_an_invariant() {
    let (mut rng, original) = (Rng::with_seed(1), conversation());
    let (mut accepted, mut rejected) = (0, 0);
    for _ in 0..1500 {
        let (mut rig, mut messages) = (Rig::granted(), original.clone());
        for _ in 0..rng.u8(1..4) {
            let message = rng.choice(&mut messages).unwrap();
            mutate(&mut rng, message);
        }
        for message in &messages {
            rig.receive(message);
            rig.wait(1);
        }
        use_view(&mut rig);
        accepted += rig.client.stats().layers_accepted;
        rejected += rig.client.stats().layers_rejected;
    }
    assert!(
        accepted > 100 && rejected > 100,
        "{accepted} accepted, {rejected} rejected"
    );
}

#[test]
fn changed_bytes_never_panic_or_break_an_invariant() {
    let mut rng = Rng::with_seed(2);
    let original: Vec<_> = conversation()
        .iter()
        .map(|m| m.to_string().into_bytes())
        .collect();
    let mut faults = 0;
    for _ in 0..1000 {
        let (mut rig, mut messages) = (Rig::granted(), original.clone());
        let bytes = rng.choice(&mut messages).unwrap();
        let at = rng.usize(..bytes.len());
        match rng.u8(..3) {
            0 => bytes.truncate(at),
            1 => bytes[at] = rng.u8(..),
            _ => bytes.insert(at, *rng.choice(b"0123456789-.e[]{},").unwrap()),
        }
        for bytes in &messages {
            rig.deliver(CHANNEL, "", bytes);
            rig.wait(1);
        }
        use_view(&mut rig);
        faults += rig.client.stats().faults;
    }
    assert!(faults > 500, "{faults} faults");
}

#[test]
fn deep_nesting_is_refused_without_overflowing_the_stack() {
    let nest = format!("{}{}", "[".repeat(25_000), "]".repeat(25_000));
    for field in ["cells", "palette", "dates", "below"] {
        let text = with(layer(), json!({field: "NEST"}))
            .to_string()
            .replace("\"NEST\"", &nest);
        let mut rig = Rig::open();
        rig.deliver(CHANNEL, "", text.as_bytes());
        assert_eq!(rig.client.stats().layers_rejected, 1);
    }
}
