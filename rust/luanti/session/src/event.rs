//! What a session tells its owner.

use std::collections::HashMap;

use overseer_world::Update;

use crate::Failure;

/// The server's images, models and fonts, by file name.
pub type Media = HashMap<String, Vec<u8>>;

/// How far joining has got. The states come in this order, each once.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    /// Looking for the server.
    Connecting,
    /// Registering, or proving the password.
    LoggingIn,
    /// Receiving definitions and media.
    Loading,
    /// In the world. The node definitions and the media have come before this.
    Playing,
}

/// How much of the media is at hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Progress {
    /// Files read from the cache or downloaded.
    pub done: usize,
    /// How many of those came from the cache.
    pub cached: usize,
    /// Files that are needed. Sounds are not.
    pub total: usize,
}

/// The server's answer about a mod channel.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ChannelSignal {
    /// We are a member now.
    Joined,
    /// Mod channels are switched off, or we were a member already.
    JoinFailed,
    /// We are no member any more.
    Left,
    /// Mod channels are switched off, or we were no member.
    LeaveFailed,
    /// We wrote to a channel that does not exist.
    NotRegistered,
    /// The channel may no longer be written to.
    ReadOnly,
    /// The channel may be written to again.
    Writable,
}

/// One thing that happened on the connection.
#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    /// Joining has reached a new state.
    State(State),
    /// The server has picked this protocol version.
    Protocol(u16),
    /// This one of the host's addresses is being tried. The last is the server's.
    Trying(std::net::IpAddr),
    /// More media is at hand.
    Progress(Progress),
    /// All the media, once, before the player enters the world.
    Media(Media),
    /// A file that the server has added during play. It comes before anything that uses it.
    MediaAdded {
        /// It replaces any file of this name.
        name: String,
        /// Its contents.
        data: Vec<u8>,
    },
    /// The sound files that the server has, once, after [`Event::Media`]. None comes until
    /// [`crate::Command::FetchSounds`] asks for it.
    SoundsOffered(Vec<String>),
    /// A sound file that was asked for.
    SoundFetched {
        /// As it was offered.
        name: String,
        /// Empty if it could not be had.
        data: Vec<u8>,
    },
    /// Whether the old password of a change was right. If so, the new one has been sent, and the
    /// server says in the chat whether it was stored.
    PasswordAnswered(bool),
    /// Something for [`overseer_world::World::apply`].
    World(Update),
    /// A line of chat. See [`overseer_world::Translations`].
    Chat {
        /// Usually empty: the server writes a player's name into the text.
        sender: String,
        /// With Luanti's colour and translation escapes.
        text: String,
    },
    /// A message on a mod channel.
    ChannelMessage {
        /// The channel's name.
        channel: String,
        /// The player who wrote it, as the server vouches; empty for the server itself.
        sender: String,
        /// The message.
        message: String,
    },
    /// The server's answer about a mod channel.
    ChannelSignal {
        /// The channel's name.
        channel: String,
        /// The answer.
        signal: ChannelSignal,
    },
    /// The server shows a form, or closes it when `text` is empty.
    Formspec {
        /// The name to answer with.
        name: String,
        /// The raw formspec.
        text: String,
    },
    /// A packet, file or command could not be handled and was skipped. The session goes on.
    Problem(String),
    /// The session is over. This is the last event.
    Failed(Failure),
}
