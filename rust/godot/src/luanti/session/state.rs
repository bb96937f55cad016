//! How far a session has got, as scripts are told.

use overseer_session::State;

use super::GoannaSession;
use crate::script_enum::ScriptEnum;

#[derive(Clone, Copy, PartialEq)]
pub enum ConnectionState {
    Disconnected,
    Connecting,
    LoggingIn,
    Loading,
    Playing,
}

impl ScriptEnum for ConnectionState {
    type Class = GoannaSession;
    const NAME: &str = "ConnectionState";
    const VALUES: &[(Self, i64, &str)] = &[
        (Self::Disconnected, 0, "STATE_DISCONNECTED"),
        (Self::Connecting, 1, "STATE_CONNECTING"),
        (Self::LoggingIn, 2, "STATE_LOGGING_IN"),
        (Self::Loading, 3, "STATE_LOADING"),
        (Self::Playing, 4, "STATE_PLAYING"),
    ];
}

impl From<State> for ConnectionState {
    fn from(state: State) -> Self {
        match state {
            State::Connecting => Self::Connecting,
            State::LoggingIn => Self::LoggingIn,
            State::Loading => Self::Loading,
            State::Playing => Self::Playing,
        }
    }
}
