//! The marks around the player's body, which come on a channel of their own while no view is open.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use crate::client::{MAX_MESSAGE_BYTES, Output};
use crate::fault::TileError;
use crate::observation::OrderMark;
use crate::tiles::{Reader, TileStore};
use crate::wire::{self, Incoming, Outgoing};

/// The name of the HUD element whose text is the channel's name.
pub const NEARBY_OFFER_NAME: &str = "overseer:nearby";
const CHANNEL_PREFIX: &str = "overseer:n:";
const CHANNEL_BYTES: usize = CHANNEL_PREFIX.len() + 32;
const MAX_WAITING: usize = 512;

/// Joins the offered channel for as long as someone holds a [`NearbyFeed`].
///
/// In each frame call [`Self::handle_hud`], and carry out what [`Self::poll_outputs`] gives.
#[derive(Debug, Default)]
pub struct NearbyClient {
    offered: Option<String>,
    joined: Option<String>,
    inbox: Weak<RefCell<Vec<String>>>,
    is_new: bool,
}

/// One run of the server's messages, from its first. Dropping it stops them.
#[derive(Debug)]
pub struct NearbyFeed(Rc<RefCell<Vec<String>>>);

/// Reads the messages of one [`NearbyFeed`], on any thread.
#[derive(Debug, Default)]
pub struct NearbyMarks {
    reader: Reader,
    store: TileStore,
}

impl NearbyClient {
    /// Takes the name and the text of every HUD element. A change of the offer ends the feed.
    pub fn handle_hud<'a>(&mut self, elements: impl IntoIterator<Item = (&'a str, &'a str)>) {
        let offered = elements.into_iter().find_map(|(name, text)| {
            let is_channel = text.len() == CHANNEL_BYTES && text.starts_with(CHANNEL_PREFIX);
            (name == NEARBY_OFFER_NAME && is_channel).then_some(text)
        });
        if self.offered.as_deref() != offered {
            (self.offered, self.inbox) = (offered.map(str::to_owned), Weak::new());
        }
    }

    /// Whether the server would send this player marks.
    pub fn is_offered(&self) -> bool {
        self.offered.is_some()
    }

    /// Whether a mod channel is the offered one.
    pub fn is(&self, channel: &str) -> bool {
        self.offered.as_deref() == Some(channel)
    }

    /// Starts a feed, which ends the one before. `None` without an offer.
    pub fn watch(&mut self) -> Option<NearbyFeed> {
        self.offered.as_ref()?;
        let inbox = Rc::default();
        (self.inbox, self.is_new) = (Rc::downgrade(&inbox), true);
        Some(NearbyFeed(inbox))
    }

    /// Takes a message of the offered channel. Only the server's count.
    pub fn handle_message(&mut self, sender: &str, message: String) {
        if let Some(inbox) = self.inbox.upgrade()
            && sender.is_empty()
            && message.len() <= MAX_MESSAGE_BYTES
            && inbox.borrow().len() < MAX_WAITING
        {
            inbox.borrow_mut().push(message);
        }
    }

    /// What to tell the server, in order.
    pub fn poll_outputs(&mut self) -> Vec<Output> {
        let wanted = (self.offered.as_ref()).filter(|_| self.inbox.strong_count() > 0);
        let watch = |channel: &String, on| Output::Send {
            channel: channel.clone(),
            text: Outgoing::Watch { on }.text(),
        };
        let mut outputs = Vec::new();
        if let Some(old) = self.joined.take_if(|joined| Some(&*joined) != wanted) {
            outputs.extend([watch(&old, false), Output::Leave(old)]);
        }
        if let Some(channel) = wanted.filter(|_| std::mem::take(&mut self.is_new)) {
            if self.joined.replace(channel.clone()).is_none() {
                outputs.push(Output::Join(channel.clone()));
            }
            outputs.push(watch(channel, true));
        }
        outputs
    }
}

impl NearbyFeed {
    /// Whether the offer has changed, or another feed has been started.
    pub fn has_ended(&self) -> bool {
        Rc::weak_count(&self.0) == 0
    }

    /// The messages that have come since the last call.
    pub fn take(&self) -> Vec<String> {
        self.0.take()
    }
}

impl NearbyMarks {
    /// After an error there are no marks, until the server starts again.
    pub fn read(&mut self, message: &str) -> Result<(), TileError> {
        let Ok(Incoming::Tiles(Ok(chunk))) = wire::parse(message.as_bytes()) else {
            return Ok(());
        };
        let has_begun = std::mem::take(&mut self.store).revision() > 0;
        match self.reader.read(&chunk) {
            Ok(update) => self.store = update.store,
            // The end of an earlier feed may still have been on its way.
            Err(TileError::OutOfTurn(_)) if !has_begun => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// The marks by a tile's x, their level and the tile's z. A list that changes is a new `Arc`.
    pub fn records(&self) -> &HashMap<[i32; 3], Arc<Vec<OrderMark>>> {
        self.store.mark_records()
    }
}
