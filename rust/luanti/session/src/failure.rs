//! Why a session ended.

/// Why a session ended. Each prints as a sentence for the player.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// The host name has no address.
    #[error("The address \"{0}\" could not be found. Check its spelling and your network.")]
    UnknownHost(String),
    /// The host says that no program has this port.
    #[error("No server is running at {0}. Check the address and the port.")]
    NothingListening(String),
    /// Nothing ever answered within the timeout.
    #[error("The server at {0} did not answer. Check the address and the port.")]
    NoAnswer(String),
    /// The server fell silent, or joining stalled, for the whole timeout.
    #[error("The connection timed out: the server stopped answering.")]
    TimedOut,
    /// The server's port closed without a goodbye.
    #[error("The server went away without a word. It may have crashed.")]
    ServerGone,
    /// The server said goodbye without a reason.
    #[error("The server closed the connection.")]
    Closed,
    /// The name belongs to an account with another password.
    #[error("Wrong password for this name.")]
    WrongPassword,
    /// Logging in was asked for, and the server has no account of this name.
    #[error("This server has no account named \"{0}\". Check the spelling, or register it first.")]
    UnknownName(String),
    /// Registering was asked for, and the server has an account of this name.
    #[error("The name \"{0}\" is taken on this server. Choose another, or join if it is yours.")]
    NameTaken(String),
    /// The name cannot be used, and why.
    #[error("This name cannot be used: {0}")]
    NameRefused(String),
    /// The server would not let the player in, and why.
    #[error("The server refused to let you in: {0}")]
    Refused(String),
    /// The player was thrown out, with the server's text.
    #[error("You were kicked from the server{}", ending(.0))]
    Kicked(String),
    /// The server is stopping, with its text.
    #[error("The server shut down{}", ending(.0))]
    Shutdown(String),
    /// The server hit an error, with its text.
    #[error("The server crashed{}", ending(.0))]
    Crashed(String),
    /// The server sent something that the session cannot go on from.
    #[error("This server cannot be used: {0}.")]
    Protocol(String),
    /// The owner left too many events untaken.
    #[error("The connection was closed because the game could not keep up with the server.")]
    Overloaded,
    /// This machine's network or threads failed.
    #[error("The connection failed: {0}.")]
    System(String),
}

fn ending(text: &str) -> String {
    if text.is_empty() {
        ".".to_owned()
    } else {
        format!(": {text}")
    }
}
