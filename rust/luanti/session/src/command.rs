//! What an owner asks of its session.

use glam::{IVec3, UVec2, Vec2, Vec3};
use overseer_world::{Body, Controls, Interaction, InventoryAction, Target};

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
    /// Whether the camera looks back at the player, so that the map behind them is wanted.
    pub looks_back: bool,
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
            looks_back: false,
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
    /// Answers a node's own form.
    NodeFields {
        /// The node.
        position: IVec3,
        /// Empty, as the stock client sends it.
        form: String,
        /// As in [`Command::Fields`].
        fields: Vec<(String, String)>,
    },
    /// Moves, drops or crafts items.
    Inventory(InventoryAction),
    /// Acts on something. The newest [`Command::Position`] goes with it.
    Interact {
        /// What is done.
        action: Interaction,
        /// To what.
        target: Target,
        /// With this slot of the list `main`.
        wield_index: u16,
    },
    /// Wields this slot of the list `main`.
    Wield(u16),
    /// The player has lost this many hit points by falling.
    Damage(u16),
    /// The sounds with these handles are over.
    SoundsEnded(Vec<i32>),
    /// What mods read with `core.get_player_window_information`.
    WindowInfo {
        /// In pixels.
        size: UVec2,
        /// The factor on forms.
        gui_scaling: f32,
        /// The factor on the HUD.
        hud_scaling: f32,
        /// The size of a form that fills the window.
        max_form_size: Vec2,
        /// Whether the player uses a touch screen.
        touch: bool,
    },
    /// Gets files of [`crate::Event::SoundsOffered`], from the cache if they are there. Each comes once.
    FetchSounds(Vec<String>),
    /// Changes the player's password. [`crate::Event::PasswordAnswered`] follows.
    ChangePassword {
        /// The present one.
        old: crate::Password,
        /// The one to have instead.
        new: crate::Password,
    },
    /// These blocks were forgotten, so the server should send them again when they are in view.
    DeletedBlocks(Vec<IVec3>),
}
