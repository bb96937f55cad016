//! Why a session ended.

use overseer_translation::tr;

/// Why a session ended. Each prints as a sentence for the player.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// The host name has no address.
    #[error("{}", tr!("The address \"{0}\" could not be found. Check its spelling and your network.", .0))]
    UnknownHost(String),
    /// The host says that no program has this port.
    #[error("{}", tr!("No server is running at {0}. Check the address and the port.", .0))]
    NothingListening(String),
    /// Nothing ever answered within the timeout.
    #[error("{}", tr!("The server at {0} did not answer. Check the address and the port.", .0))]
    NoAnswer(String),
    /// The server fell silent, or joining stalled, for the whole timeout.
    #[error("{}", tr!("The connection timed out: the server stopped answering."))]
    TimedOut,
    /// The server's port closed without a goodbye.
    #[error("{}", tr!("The server went away without a word. It may have crashed."))]
    ServerGone,
    /// The server said goodbye without a reason.
    #[error("{}", tr!("The server closed the connection."))]
    Closed,
    /// The name belongs to an account with another password.
    #[error("{}", tr!("Wrong password for this name."))]
    WrongPassword,
    /// Logging in was asked for, and the server has no account of this name.
    #[error("{}", tr!("This server has no account named \"{0}\". Check the spelling, or register it first.", .0))]
    UnknownName(String),
    /// Registering was asked for, and the server has an account of this name.
    #[error("{}", tr!("The name \"{0}\" is taken on this server. Choose another, or join if it is yours.", .0))]
    NameTaken(String),
    /// The name cannot be used, and why.
    #[error("{}", tr!("This name cannot be used: {0}", .0))]
    NameRefused(String),
    /// The server would not let the player in, and why.
    #[error("{}", tr!("The server refused to let you in: {0}", .0))]
    Refused(String),
    /// The player was thrown out, with the server's text.
    #[error("{}{}", tr!("You were kicked from the server"), ending(.0))]
    Kicked(String),
    /// The server is stopping, with its text.
    #[error("{}{}", tr!("The server shut down"), ending(.0))]
    Shutdown(String),
    /// The server hit an error, with its text.
    #[error("{}{}", tr!("The server crashed"), ending(.0))]
    Crashed(String),
    /// The server sent something that the session cannot go on from.
    #[error("{}", tr!("This server cannot be used: {0}.", .0))]
    Protocol(String),
    /// The owner left too many events untaken.
    #[error("{}", tr!("The connection was closed because the game could not keep up with the server."))]
    Overloaded,
    /// This machine's network or threads failed.
    #[error("{}", tr!("The connection failed: {0}.", .0))]
    System(String),
}

fn ending(text: &str) -> String {
    if text.is_empty() {
        ".".to_owned()
    } else {
        format!(": {text}")
    }
}
