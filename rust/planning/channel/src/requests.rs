//! The one request that may be waiting for its reply.

use std::collections::VecDeque;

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
    unsent: VecDeque<String>,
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
        if let Some(request) = self.outstanding.as_mut().filter(|it| it.unsent.is_empty()) {
            request.unsent = request.texts.iter().cloned().collect();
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

    /// Fails while another request could not be sent.
    pub(crate) fn check_idle(&self) -> Result<(), Blocked> {
        match self.is_waiting() {
            true => Err(Blocked::Waiting),
            false => Ok(()),
        }
    }

    pub(crate) fn send(&mut self, message: &Outgoing, purpose: Purpose) -> Result<(), Blocked> {
        self.check_idle()?;
        self.begin(vec![encode(message)?], purpose);
        Ok(())
    }

    pub(crate) fn begin(&mut self, texts: Vec<String>, purpose: Purpose) {
        self.last_number += 1;
        self.outstanding = Some(Request {
            unsent: texts.iter().cloned().collect(),
            texts,
            purpose,
        });
    }

    /// Ends the outstanding request, if it has this id.
    pub(crate) fn answer(&mut self, id: &str) -> Option<Purpose> {
        let request = self
            .outstanding
            .take_if(|_| id == id_of(self.last_number))?;
        Some(request.purpose)
    }

    /// The messages of the outstanding request that have yet to go.
    pub(crate) fn unsent(&mut self) -> Option<&mut VecDeque<String>> {
        Some(&mut self.outstanding.as_mut()?.unsent)
    }
}

/// The text of a message, if it is short enough to send.
pub(crate) fn encode(message: &Outgoing) -> Result<String, Blocked> {
    Some(message.text())
        .filter(|text| text.len() <= MAX_SENT_BYTES)
        .ok_or(Blocked::TooLong)
}

fn id_of(number: u64) -> String {
    format!("camera:{number}")
}
