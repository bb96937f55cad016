//! What an owner asks of its session.

use glam::{IVec3, Vec3};
use overseer_world::{Body, Controls};

/// Where the player is and looks. The server chooses the blocks and objects it sends from this.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PositionReport {
    /// The feet, in nodes.
    pub position: Vec3,
    /// In nodes a second.
    pub velocity: Vec3,
    /// In degrees, as [`Body::pitch`].
    pub pitch: f32,
    /// In degrees, as [`Body::yaw`].
    pub yaw: f32,
    /// What is pressed; mods animate the player from it.
    pub controls: Controls,
    /// The wider of the camera's two fields of view, in degrees.
    pub fov: f32,
    /// How far the player wants to see, in nodes.
    pub range: f32,
}

impl PositionReport {
    /// The report for a body, seen with a field of view in degrees and a range in nodes.
    pub fn of(body: &Body, fov: f32, range: f32) -> Self {
        let Body {
            position,
            velocity,
            pitch,
            yaw,
            controls,
            ..
        } = *body;
        Self {
            position,
            velocity,
            pitch,
            yaw,
            controls,
            fov,
            range,
        }
    }
}

/// Something to tell the server. Commands sent before [`crate::State::Playing`] wait for it.
#[derive(Debug, Clone, PartialEq)]
pub enum Command {
    /// Send this every frame once the server has placed the body: the session keeps the newest,
    /// and passes it on and repeats it at the server's pace.
    Position(PositionReport),
    /// A line of chat, or a chat command.
    Chat(String),
    /// Joins a mod channel. A [`crate::ChannelSignal`] answers.
    JoinChannel(String),
    /// Leaves a mod channel.
    LeaveChannel(String),
    /// Writes to a mod channel.
    ChannelMessage {
        /// The channel's name.
        channel: String,
        /// At most 65,535 bytes.
        message: String,
    },
    /// Answers a form.
    Fields {
        /// The name from [`crate::Event::Formspec`].
        form: String,
        /// Names and values. Add `("quit", "true")` when the form closes.
        fields: Vec<(String, String)>,
    },
    /// Comes back to life, by answering the engine's death screen.
    Respawn,
    /// These blocks were forgotten, so the server should send them again when they are in view.
    DeletedBlocks(Vec<IVec3>),
}
