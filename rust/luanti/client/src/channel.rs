//! The overseer channel of one connection: the client, and the thread that decodes for it.

use std::io;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, bounded};
use overseer_channel::{ChannelClient, Decoded, Decoder, Output, Packet};
use overseer_session::Command;
use overseer_world::Huds;

/// This is more messages than are ever in flight, so that neither thread waits on the other.
const CAPACITY: usize = 128;
/// A longer frame is our own stall, and must not count as the server's silence.
const LONGEST_TICK: Duration = Duration::from_secs(1);

/// It decodes on a thread of its own, which is joined when this is dropped.
pub struct Channel {
    /// The channel's state machine.
    pub client: ChannelClient,
    /// Whether the server would not let us join the channel that was granted last.
    pub refused: bool,
    /// Whether the server has said that it has no `/overseer`, since the view last looked.
    pub lacks_modpack: bool,
    /// The client's time, and the real time at which it was last moved on.
    clock: (Duration, Instant),
    packets: Sender<Packet>,
    decoded: Receiver<Decoded>,
    thread: Option<JoinHandle<()>>,
}

impl Channel {
    pub(crate) fn start() -> io::Result<Self> {
        let (packets, inbox) = bounded(CAPACITY);
        let (outbox, decoded) = bounded(CAPACITY);
        let decode = move || {
            let mut decoder = Decoder::new();
            for packet in inbox {
                drop(outbox.send(decoder.decode(packet)));
            }
        };
        let builder = thread::Builder::new().name("overseer-decoder".into());
        let mut client = ChannelClient::new();
        client.ask_for_catalogue();
        Ok(Self {
            client,
            refused: false,
            lacks_modpack: false,
            clock: (Duration::ZERO, Instant::now()),
            packets,
            decoded,
            thread: Some(builder.spawn(decode)?),
        })
    }

    pub(crate) fn is(&self, name: &str) -> bool {
        self.client.channel() == Some(name)
    }

    pub(crate) fn handle_huds(&mut self, huds: &Huds) {
        self.client.handle_hud(self.now(), names_and_texts(huds));
    }

    /// The engine answers "Invalid command: overseer" in the player's language. What a player
    /// says begins otherwise.
    pub(crate) fn handle_chat(&mut self, text: &str) {
        self.lacks_modpack |= text.starts_with("-!- ") && text.ends_with(": overseer");
    }

    pub(crate) fn handle_message(&mut self, channel: &str, sender: &str, message: String) {
        if let Some(packet) = self
            .client
            .handle_message(self.now(), channel, sender, message)
        {
            drop(self.packets.send(packet));
        }
    }

    /// Applies what has been decoded, runs the timers, and returns what to tell the server.
    pub(crate) fn tick(&mut self) -> Vec<Command> {
        let now = self.now();
        self.clock = (now, Instant::now());
        for decoded in self.decoded.try_iter() {
            self.client.handle_decoded(now, decoded);
        }
        self.client.handle_tick(now);
        if let Some(packet) = self.client.poll_packet(now) {
            drop(self.packets.send(packet));
        }
        let outputs = Vec::from_iter(std::iter::from_fn(|| self.client.poll_output()));
        self.refused &= !outputs
            .iter()
            .any(|output| matches!(output, Output::Join(_)));
        outputs.into_iter().map(command_for).collect()
    }

    fn now(&self) -> Duration {
        self.clock.0 + self.clock.1.elapsed().min(LONGEST_TICK)
    }
}

pub(crate) fn command_for(output: Output) -> Command {
    match output {
        Output::Join(channel) => Command::JoinChannel(channel),
        Output::Leave(channel) => Command::LeaveChannel(channel),
        Output::Send { channel, text } => Command::ChannelMessage {
            channel,
            message: text,
        },
    }
}

pub(crate) fn names_and_texts(huds: &Huds) -> impl Iterator<Item = (&str, &str)> {
    huds.iter().map(|(_, hud)| (&*hud.name, &*hud.text))
}

impl Drop for Channel {
    fn drop(&mut self) {
        // Closing the inbox ends the thread's loop.
        self.packets = bounded(0).0;
        drop(self.thread.take().map(JoinHandle::join));
    }
}
