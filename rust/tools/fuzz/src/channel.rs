//! The overseer channel, from its grant to what is known of a cell.

use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use overseer_channel::{ChannelClient, Decoder, GRANT_NAME, ViewState};

const CHANNEL: &str = "dorfcraft:o:0123456789abcdef0123456789abcdef";

/// Each line is a message.
pub fn layers(bytes: &[u8]) {
    converse(0, bytes.split(|&byte| byte == b'\n'));
}

/// The stream of records.
pub fn tiles(bytes: &[u8]) {
    let data = STANDARD.encode(crate::packed(bytes));
    converse(
        1,
        [format!(r#"{{"v":1,"t":"tiles","n":1,"data":"{data}"}}"#).as_bytes()],
    );
}

fn converse<'a>(tiles: u8, messages: impl IntoIterator<Item = &'a [u8]>) {
    let hello = format!(
        r#"{{"v":1,"t":"hello","tiles":{tiles},"y":0,"body":{{"x":0,"z":0}},"tools":[],
        "claim":{{"min":{{"x":-2,"y":-1,"z":-2}},"max":{{"x":3,"y":0,"z":3}}}}}}"#
    );
    let (mut client, mut decoder, now) = (ChannelClient::new(), Decoder::new(), Duration::ZERO);
    client.handle_hud(now, [(GRANT_NAME, CHANNEL)]);
    for message in
        std::iter::once(hello.into_bytes()).chain(messages.into_iter().map(<[u8]>::to_vec))
    {
        let mut packet = client.handle_message(now, CHANNEL, "", message);
        while let Some(next) = packet {
            client.handle_decoded(now, decoder.decode(next));
            client.handle_tick(now);
            packet = client.poll_packet(now);
        }
    }
    if let Some(layer) = client.view().and_then(ViewState::shown) {
        for (x, z) in layer.rect().cells() {
            drop((
                layer.inspect(x, z),
                layer.notes(x, z),
                layer.is_reachable(x, z),
            ));
        }
    }
}
