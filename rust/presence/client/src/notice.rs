//! The one reliable stream of a connection. The zone writes notices to it and the client fresh
//! tickets, each as a line of JSON.

use std::io;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use wtransport::{RecvStream, SendStream};

const MAX_LINE: u64 = 8192;

/// What the zone tells a client, besides where things are.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(tag = "t", rename_all = "snake_case")]
pub enum Notice {
    /// The first on each connection.
    Welcome {
        /// The fortress's number.
        fortress: u32,
        /// The client's own.
        owner: u16,
        /// Never 0. It is the last welcome's if the zone still knows this client, and then requests
        /// are numbered on from before.
        token: u64,
    },
    /// Everyone who is connected, or has left so lately that their jellyfish remain.
    Roster {
        /// Each owner number and its player's name.
        names: Vec<(u16, String)>,
    },
    /// A request has had its one effect, or has been refused.
    Answer {
        /// The request's, or 0 for a datagram that had none.
        number: u32,
        /// A sentence for the operator.
        refusal: Option<String>,
    },
}

/// Writes one line.
pub async fn write(stream: &mut SendStream, value: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    AsyncWriteExt::write_all(stream, &line).await
}

/// Reads one line, of up to 8 KiB.
pub async fn read<T: DeserializeOwned>(stream: &mut BufReader<RecvStream>) -> io::Result<T> {
    let mut line = Vec::new();
    stream.take(MAX_LINE).read_until(b'\n', &mut line).await?;
    Ok(serde_json::from_slice(&line)?)
}
