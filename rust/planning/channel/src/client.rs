//! The channel's life: the grant, the handshake, the timers and closing.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use overseer_blueprint::Catalogue;

use crate::decoder::{Decoded, Job, Outcome, Packet, QueueSlot};
use crate::dry_run::DryRun;
use crate::fault::{Fault, Stats};
use crate::lists::ListId;
use crate::requests::Reply;
use crate::tiles;
use crate::view::{Counters, LayerOutcome, ViewState};
use crate::wire::{Message, Outgoing};

/// The name of the HUD element whose text grants a channel.
pub const GRANT_NAME: &str = "dorfcraft:overseer";
const CHANNEL_PREFIX: &str = "dorfcraft:o:";
const CHANNEL_BYTES: usize = 44;

pub(crate) const MAX_MESSAGE_BYTES: usize = 60_000;
const MAX_WAITING: usize = 64;

const READY_INTERVAL: Duration = Duration::from_millis(500);
const PING_INTERVAL: Duration = Duration::from_secs(3);
const GIVE_UP_AFTER: Duration = Duration::from_secs(12);

/// Something for the Luanti connection to do, in the order given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// Join this mod channel.
    Join(String),
    /// Write to a mod channel.
    Send {
        /// The channel's name.
        channel: String,
        /// The message, of at most 8,192 bytes.
        text: String,
    },
    /// Leave this mod channel.
    Leave(String),
}

/// Something for the interface to react to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A channel was granted: show an empty view. Each is followed in time by one `Closed`.
    Granted,
    /// The server said hello, so [`ChannelClient::view`] has a camera and tools.
    Opened,
    /// The view closed.
    Closed(CloseReason),
    /// No layer has come for six seconds. The terrain has been dropped or, on the tiled channel,
    /// lowered to remembered.
    Stale,
    /// The tools or the [`FortressInfo`](crate::FortressInfo) changed.
    CapabilitiesChanged,
    /// The list of materials changed.
    MaterialsChanged,
    /// A list changed.
    ListChanged(ListId),
    /// The server raised, changed or cleared a page.
    PagesChanged,
    /// The outstanding request was answered.
    Reply(Reply),
    /// [`ViewState::dry_run`] has an answer, or a newer one.
    DryRun,
}

/// Why a view closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CloseReason {
    /// The player left.
    Left,
    /// The server removed or changed the grant.
    GrantRemoved,
    /// The server said `bye`.
    Bye,
    /// The server was silent for twelve seconds.
    TimedOut,
}

/// The client's end of the overseer channel, for one Luanti connection.
///
/// Times are measured from any fixed moment. In each frame:
///
/// 1. Call [`handle_hud`](Self::handle_hud) if the HUD may have changed.
/// 2. Give each mod channel message to [`handle_message`](Self::handle_message), each resulting
///    [`Packet`] to a [`Decoder`](crate::Decoder) on any thread, and what that returns to
///    [`handle_decoded`](Self::handle_decoded), keeping their order.
/// 3. Apply the player's input through [`view_mut`](Self::view_mut) and [`escape`](Self::escape).
/// 4. Call [`handle_tick`](Self::handle_tick), and give the decoder any
///    [`poll_packet`](Self::poll_packet).
/// 5. Drain [`poll_output`](Self::poll_output) and [`poll_event`](Self::poll_event), and draw
///    [`ViewState::shown`].
#[derive(Debug, Default)]
pub struct ChannelClient {
    subscription: Option<Subscription>,
    offers_tiles: bool,
    /// Whether `ready` asks for the catalogue. A game's nodes do not change, so it is sent once.
    wants_catalogue: bool,
    catalogue: Arc<Catalogue>,
    /// Grant texts that are still on the HUD, but were refused or are finished with.
    ignored: Vec<String>,
    openings: u64,
    counters: Counters,
    /// Cloned into each packet, so its count of owners is the length of the queue.
    queue_places: Arc<()>,
    outputs: VecDeque<Output>,
    events: VecDeque<Event>,
    stats: Stats,
}

#[derive(Debug)]
struct Subscription {
    channel: String,
    last_heard: Duration,
    /// When to send `ready`, or `ping` once there is a view.
    next_call: Duration,
    view: Option<ViewState>,
}

impl ChannelClient {
    /// A client with no grant.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether later openings offer the server the tiled channel. At first they do not.
    pub fn offer_tiles(&mut self, on: bool) {
        self.offers_tiles = on;
    }

    /// Has the next opening ask the server what can be built. Schematics and copies need that.
    pub fn ask_for_catalogue(&mut self) {
        self.wants_catalogue = true;
    }

    /// The granted channel, from [`Event::Granted`] until [`Event::Closed`].
    pub fn channel(&self) -> Option<&str> {
        self.subscription
            .as_ref()
            .map(|subscription| subscription.channel.as_str())
    }

    /// The view, from [`Event::Opened`] until [`Event::Closed`].
    pub fn view(&self) -> Option<&ViewState> {
        self.subscription.as_ref()?.view.as_ref()
    }

    /// The view, for applying the player's input.
    pub fn view_mut(&mut self) -> Option<&mut ViewState> {
        self.subscription.as_mut()?.view.as_mut()
    }

    /// What has been accepted and dropped.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// Takes the `(name, text)` of every HUD element. Pass none when the connection ends.
    pub fn handle_hud<'a>(
        &mut self,
        now: Duration,
        elements: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) {
        let grants: Vec<&str> = elements
            .into_iter()
            .filter_map(|(name, text)| (name == GRANT_NAME).then_some(text))
            .collect();
        if self
            .channel()
            .is_some_and(|channel| !grants.contains(&channel))
        {
            self.close(CloseReason::GrantRemoved);
        }
        self.ignored.retain(|text| grants.contains(&text.as_str()));
        for text in grants {
            if self.subscription.is_some() || self.ignored.iter().any(|ignored| ignored == text) {
                continue;
            }
            if text.len() == CHANNEL_BYTES && text.starts_with(CHANNEL_PREFIX) {
                self.open(now, text);
            } else {
                self.ignored.push(text.to_owned());
                self.stats.record(Fault::Grant);
            }
        }
    }

    /// Takes any mod channel message, and returns it for decoding if the server wrote it to the
    /// granted channel. At most 64 packets are out at a time.
    #[must_use = "the packet must go to a Decoder"]
    pub fn handle_message(
        &mut self,
        now: Duration,
        channel: &str,
        sender: &str,
        message: impl Into<Vec<u8>>,
    ) -> Option<Packet> {
        if self.channel() != Some(channel) {
            return None;
        }
        if !sender.is_empty() {
            self.stats.from_players += 1;
            return None;
        }
        let bytes = message.into();
        if bytes.len() > MAX_MESSAGE_BYTES {
            self.stats.record(Fault::TooLong(bytes.len()));
            return None;
        }
        if Arc::strong_count(&self.queue_places) > MAX_WAITING {
            self.stats.record(Fault::QueueFull);
            return None;
        }
        self.stats.bytes += bytes.len() as u64;
        let seq = self.view().map_or(self.counters, ViewState::counters).seq;
        Some(self.packet(Job::Read {
            received: now,
            seq,
            bytes,
        }))
    }

    /// A layer for the decoder to compose, on the tiled channel.
    #[must_use = "the packet must go to a Decoder"]
    pub fn poll_packet(&mut self, now: Duration) -> Option<Packet> {
        let compose_job = self.view_mut()?.poll_compose_job(now)?;
        Some(self.packet(Job::Compose(compose_job)))
    }

    /// Acts on a decoded message. One from an earlier opening is ignored.
    pub fn handle_decoded(&mut self, now: Duration, decoded: Decoded) {
        let Some(subscription) = self
            .subscription
            .as_mut()
            .filter(|_| decoded.slot.opening == self.openings)
        else {
            return;
        };
        let fault = match decoded.outcome {
            Outcome::Nothing(fault) => fault,
            Outcome::Complete(message) => {
                subscription.last_heard = now;
                message.and_then(|message| self.apply(now, message)).err()
            }
            Outcome::Tiles(update) => {
                subscription.last_heard = now;
                let outcome = subscription
                    .view
                    .as_mut()
                    .map(|view| view.handle_tiles(now, update));
                outcome
                    .and_then(|outcome| outcome.map(|outcome| self.count(outcome)).err())
                    .map(Fault::from)
            }
            Outcome::Composed(composed) => {
                if let Some(view) = &mut subscription.view {
                    view.handle_composed(now, composed);
                }
                None
            }
        };
        if let Some(fault) = fault {
            self.stats.record(fault);
        }
    }

    /// Runs the timers, and sends whatever the player's input has made necessary.
    pub fn handle_tick(&mut self, now: Duration) {
        let Some(subscription) = &mut self.subscription else {
            return;
        };
        if now >= subscription.last_heard + GIVE_UP_AFTER {
            return self.close(CloseReason::TimedOut);
        }
        let mut texts = Vec::new();
        if let Some(view) = &mut subscription.view {
            if view.expire(now) {
                self.events.push_back(Event::Stale);
            }
            texts.extend(view.poll_view(now));
            texts.extend(view.poll_request(now));
            match view.poll_dry_run(now) {
                Ok(asked) => texts.extend(asked),
                Err(refusal) => (self.events)
                    .extend(view.handle_dry_run(now, *refusal).then_some(Event::DryRun)),
            }
            texts.extend(view.fortress_mut().poll(now));
        }
        if now >= subscription.next_call {
            let (call, interval) = match subscription.view {
                Some(_) => (Outgoing::Ping, PING_INTERVAL),
                None => {
                    let tiles = self.offers_tiles.then_some(tiles::VERSION);
                    (
                        Outgoing::Ready {
                            prefetch: true,
                            tiles,
                            catalogue: self.wants_catalogue,
                        },
                        READY_INTERVAL,
                    )
                }
            };
            texts.push(call.text());
            subscription.next_call = now + interval;
        }
        self.outputs
            .extend(texts.into_iter().map(|text| subscription.send(text)));
    }

    /// Discards a lone corner, or else the draft, and with neither leaves.
    pub fn escape(&mut self) {
        if !self
            .view_mut()
            .is_some_and(|view| view.editor_mut().escape())
        {
            self.leave();
        }
    }

    /// Closes the view and tells the server.
    pub fn leave(&mut self) {
        self.close(CloseReason::Left);
    }

    /// The next thing for the connection to do.
    pub fn poll_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    /// The next thing for the interface to react to.
    pub fn poll_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    fn packet(&self, job: Job) -> Packet {
        let slot = QueueSlot {
            opening: self.openings,
            _place: Arc::clone(&self.queue_places),
        };
        Packet { slot, job }
    }

    fn count(&mut self, (outcome, has_new_materials): (LayerOutcome, bool)) {
        *match outcome {
            LayerOutcome::Late => &mut self.stats.layers_late,
            LayerOutcome::Prefetched => &mut self.stats.layers_prefetched,
            LayerOutcome::Accepted => &mut self.stats.layers_accepted,
        } += 1;
        self.events
            .extend(has_new_materials.then_some(Event::MaterialsChanged));
    }

    fn open(&mut self, now: Duration, channel: &str) {
        self.openings += 1;
        self.subscription = Some(Subscription {
            channel: channel.to_owned(),
            last_heard: now,
            next_call: now,
            view: None,
        });
        self.outputs.push_back(Output::Join(channel.to_owned()));
        self.events.push_back(Event::Granted);
    }

    fn close(&mut self, reason: CloseReason) {
        let Some(mut subscription) = self.subscription.take() else {
            return;
        };
        if matches!(reason, CloseReason::Left | CloseReason::TimedOut) {
            // An order submitted since the last tick must not be lost.
            let request = subscription
                .view
                .as_mut()
                .and_then(|view| view.requests_mut().unsent().map(std::mem::take));
            let texts = request
                .into_iter()
                .flatten()
                .chain([Outgoing::Leave.text()]);
            self.outputs
                .extend(texts.map(|text| subscription.send(text)));
        }
        self.counters = subscription
            .view
            .as_ref()
            .map_or(self.counters, ViewState::counters);
        self.ignored.push(subscription.channel.clone());
        self.outputs.push_back(Output::Leave(subscription.channel));
        self.events.push_back(Event::Closed(reason));
    }

    fn apply(&mut self, now: Duration, message: Message) -> Result<(), Fault> {
        let Some(subscription) = &mut self.subscription else {
            return Ok(());
        };
        let event = match (message, &mut subscription.view) {
            (Message::Bye, _) => {
                self.close(CloseReason::Bye);
                None
            }
            (Message::Hello(hello), None) => {
                subscription.view = Some(ViewState::new(
                    *hello,
                    self.counters,
                    Arc::clone(&self.catalogue),
                ));
                self.wants_catalogue = false;
                subscription.next_call = now + PING_INTERVAL;
                Some(Event::Opened)
            }
            (Message::Catalogue(entries), None) if self.wants_catalogue => {
                Arc::make_mut(&mut self.catalogue).extend(entries);
                None
            }
            (Message::Layer(layer), Some(view)) => {
                let outcome = view.handle_layer(now, layer)?;
                self.count(outcome);
                None
            }
            (Message::Pong(Some(capabilities)), Some(view)) => view
                .set_capabilities(capabilities)
                .then_some(Event::CapabilitiesChanged),
            (
                Message::Reply {
                    req,
                    ok,
                    reason,
                    plan,
                },
                Some(view),
            ) => match view.handle_reply(&req, ok, plan) {
                true => Some(Event::Reply(Reply { ok, reason })),
                // A dry run that breaks a limit is refused as any message is.
                false => (view.handle_dry_run(now, DryRun::refusal(req, reason)))
                    .then_some(Event::DryRun),
            },
            (Message::DryRun(answer), Some(view)) => {
                view.handle_dry_run(now, *answer).then_some(Event::DryRun)
            }
            (Message::List(list), Some(view)) => {
                view.fortress_mut().set_list(list).map(Event::ListChanged)
            }
            (Message::PageRaised(page), Some(view)) => view
                .fortress_mut()
                .raise_page(page)
                .then_some(Event::PagesChanged),
            (Message::PageDone(id), Some(view)) => view
                .fortress_mut()
                .clear_page(&id)
                .then_some(Event::PagesChanged),
            _ => None,
        };
        self.events.extend(event);
        Ok(())
    }
}

impl Subscription {
    fn send(&self, text: String) -> Output {
        Output::Send {
            channel: self.channel.clone(),
            text,
        }
    }
}
