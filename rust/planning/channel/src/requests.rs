//! The one request that may be waiting for its reply.

use crate::draft::Blocked;
use crate::wire::Outgoing;

pub(crate) const MAX_SENT_BYTES: usize = 8192;

/// The server's answer to a request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    /// Whether the server agreed.
    pub ok: bool,
    /// Text for the player, either way.
    pub reason: String,
}

/// Numbers requests, and holds the last until it is answered. It leaves with the client's next tick.
#[derive(Debug, Default)]
pub struct Requests {
    last_number: u64,
    outstanding: Option<Request>,
}

#[derive(Debug)]
struct Request {
    /// Any parts come first, and then the request itself.
    texts: Vec<String>,
    purpose: Purpose,
    is_unsent: bool,
}

/// What a request is for, as far as its reply changes anything here.
#[derive(Debug)]
pub(crate) enum Purpose {
    /// It has the ids of the plans that were listed when it was sent.
    Order {
        earlier: Vec<String>,
    },
    Cancel(String),
    Undo,
    Other,
}

impl Requests {
    /// Whether a request has had no reply yet.
    pub fn is_waiting(&self) -> bool {
        self.outstanding.is_some()
    }

    /// Resends the request that has had no reply, if there is one. The server applies it once.
    pub fn retry(&mut self) {
        if let Some(request) = &mut self.outstanding {
            request.is_unsent = true;
        }
    }

    pub(crate) fn after(last_number: u64) -> Self {
        Self {
            last_number,
            outstanding: None,
        }
    }

    pub(crate) fn last_number(&self) -> u64 {
        self.last_number
    }

    pub(crate) fn next_id(&self) -> String {
        id_of(self.last_number + 1)
    }

    /// The text of a message, if it could be sent now.
    pub(crate) fn encode(&self, message: &Outgoing) -> Result<String, Blocked> {
        if self.is_waiting() {
            return Err(Blocked::Waiting);
        }
        Some(message.text())
            .filter(|text| text.len() <= MAX_SENT_BYTES)
            .ok_or(Blocked::TooLong)
    }

    pub(crate) fn send(&mut self, message: &Outgoing, purpose: Purpose) -> Result<(), Blocked> {
        self.begin(vec![self.encode(message)?], purpose);
        Ok(())
    }

    pub(crate) fn begin(&mut self, texts: Vec<String>, purpose: Purpose) {
        self.last_number += 1;
        self.outstanding = Some(Request {
            texts,
            purpose,
            is_unsent: true,
        });
    }

    /// Ends the outstanding request, if it has this id.
    pub(crate) fn answer(&mut self, id: &str) -> Option<Purpose> {
        let request = self
            .outstanding
            .take_if(|_| id == id_of(self.last_number))?;
        Some(request.purpose)
    }

    pub(crate) fn poll(&mut self) -> Vec<String> {
        match &mut self.outstanding {
            Some(request) if request.is_unsent => {
                request.is_unsent = false;
                request.texts.clone()
            }
            _ => Vec::new(),
        }
    }
}

fn id_of(number: u64) -> String {
    format!("camera:{number}")
}
