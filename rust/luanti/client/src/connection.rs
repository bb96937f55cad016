//! Everything that belongs to one visit to a server, and how its events change it.

use std::cell::RefCell;
use std::error::Error;
use std::net::IpAddr;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use overseer_channel::NearbyClient;
use overseer_media::Library;
use overseer_player::Mover;
use overseer_session::{
    ChannelSignal, Command, Config, Event, Failure, PositionReport, Session, State,
};
use overseer_streaming::{MeshQueue, Workers};
use overseer_view::Cutaway;
use overseer_world::{
    BLOCK_SIZE, Change, Controls, MAX_BLOCKS, Nodes, ParticleQueue, SoundEvent, SoundSpec, Span,
    Update, World, block_of, node_at,
};

use super::channel::{Channel, command_for, names_and_texts};
use super::loader::Loader;
use super::rejoin_delay;
use crate::{BakedAssets, Problems};

/// Blocks are kept this much beyond the range, so that pacing about does not fetch them anew.
const SPARE_BLOCKS: i32 = 3;
/// How often far blocks are looked for. They can arrive, and the range can shrink, at any time.
const SWEEP_INTERVAL: Duration = Duration::from_millis(500);
/// While joining there is nothing to keep smooth, so a frame may overrun its budget by this.
const JOINING_OVERTIME: Duration = Duration::from_millis(50);
/// Until a camera says otherwise: 72° high, on a wide screen.
const FIELD_OF_VIEW: f32 = 110.0;

/// What scripts are told.
pub enum SessionSignal {
    /// Joining has got this far.
    State(State),
    /// This share of the media is at hand.
    Progress(f64),
    /// A file with this name has been added.
    Media(String),
    /// A line of chat.
    Chat(Vec<Span>),
    /// A form's name and text.
    Formspec(String, String),
    /// A mod channel, a sender and a message.
    ChannelMessage(String, String, String),
    /// Whether a mod channel was joined.
    ChannelJoined(String, bool),
    /// A HUD element has changed.
    Hud,
    /// The hit points now, and the loss to show.
    Health(u16, u16),
    /// Whether the old password was right.
    PasswordAnswered(bool),
    /// The connection is over. A failure follows.
    Ended,
    /// Why it is over.
    Failed(Failure),
}

/// A connection and the world that it has built. It outlasts a failure, so that can be looked at.
pub struct Connection {
    /// Renderers hold it only while they draw, so changing it does not copy it.
    pub world: Rc<World>,
    /// How far joining has got.
    pub state: State,
    /// The version that the server has picked, or 0.
    pub protocol: u16,
    /// Known before it plays.
    pub server: Option<IpAddr>,
    /// It is present from just before the player enters the world.
    library: Option<Arc<Library>>,
    /// The blocks whose meshes are out of date.
    pub unmeshed: Rc<RefCell<MeshQueue>>,
    /// What a planning view has drawn. Objects collide with that in place of the map.
    pub cutaway: Rc<RefCell<Option<Cutaway>>>,
    /// Events for a particle renderer to take.
    pub particles: Rc<RefCell<ParticleQueue>>,
    /// Events for a sound renderer to take.
    pub sounds: Rc<RefCell<Vec<SoundEvent>>>,
    /// The simulation of the player's body.
    pub mover: Mover,
    /// The server sends the blocks in this cone, in degrees.
    pub field_of_view: f32,
    /// Whether that cone points behind the player.
    pub looks_back: bool,
    /// The overseer channel.
    pub channel: Channel,
    /// The channel that brings the marks around the body.
    pub nearby: Rc<RefCell<NearbyClient>>,
    /// The threads that everything drawn for this connection shares.
    pub workers: Rc<Workers>,
    /// What could not be handled.
    pub problems: Problems,
    player: String,
    /// How many map blocks have come.
    pub blocks_received: u64,
    /// Real time between the last two steps.
    pub frame_seconds: f32,
    stepped_at: Instant,
    /// `None` once it has failed. The rest stays, so the last view and the stats remain.
    session: Option<Session>,
    loader: Loader,
    is_placed: bool,
    swept_at: Instant,
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.drop_session();
    }
}

impl Connection {
    /// Starts joining.
    pub fn start(config: Config, texture_packs: Vec<PathBuf>) -> Result<Self, Box<dyn Error>> {
        let (channel, workers) = (Channel::start()?, Workers::start()?);
        let (world, player) = (World::new(&config.name), config.name.clone());
        let left_at = rejoin_delay::latest(&player);
        let session = Session::connect(Config {
            left_at,
            waits_until_ready: true,
            ..config
        });
        Ok(Self {
            loader: Loader::start(&workers, &session, texture_packs),
            world: Rc::new(world),
            state: State::Connecting,
            protocol: 0,
            server: None,
            library: None,
            unmeshed: Rc::default(),
            cutaway: Rc::default(),
            particles: Rc::default(),
            sounds: Rc::default(),
            mover: Mover::default(),
            field_of_view: FIELD_OF_VIEW,
            looks_back: false,
            channel,
            nearby: Rc::default(),
            workers: Rc::new(workers),
            problems: Problems::default(),
            player,
            blocks_received: 0,
            frame_seconds: 0.0,
            stepped_at: Instant::now(),
            session: Some(session),
            is_placed: false,
            swept_at: Instant::now(),
        })
    }

    /// For changing the world.
    pub fn world_mut(&mut self) -> &mut World {
        Rc::make_mut(&mut self.world)
    }

    /// Whether it has neither failed nor been closed.
    pub fn is_up(&self) -> bool {
        self.session.is_some()
    }

    /// Whether a planning view is open. Nothing that it draws may then depend on the map.
    pub fn is_planning(&self) -> bool {
        self.channel.client.channel().is_some()
    }

    /// Leaves the server.
    pub fn close(&mut self) {
        self.drop_session();
        self.world_mut().huds = Default::default();
        self.channel.handle_huds(&self.world.huds);
    }

    fn drop_session(&mut self) {
        self.loader.cancel();
        if self.session.take().is_some() && self.state >= State::Loading {
            rejoin_delay::note(&self.player);
        }
    }

    /// Says whether the command was taken.
    pub fn send(&self, command: Command) -> bool {
        let Some(session) = &self.session else {
            return false;
        };
        session
            .send(command)
            .map_err(|error| {
                self.problems
                    .add(format!("a command was not sent: {error}"))
            })
            .is_ok()
    }

    /// Assets that have just been baked: once on joining, and again when a file that nodes use comes
    /// later. Upload them before the next [`Self::receive`], which lets the player in.
    pub fn poll_assets(&mut self) -> Option<BakedAssets> {
        let assets = self.loader.finished()?;
        (assets.baked.problems.iter()).for_each(|line| self.problems.add(line));
        self.library = Some(Arc::clone(&assets.library));
        Some(assets)
    }

    /// Takes in events until there are none or `deadline` has passed.
    pub fn receive(&mut self, deadline: Instant) -> Vec<SessionSignal> {
        let mut signals = Vec::new();
        while let Some(event) = self.next_event() {
            signals.extend(matches!(event, Event::Failed(_)).then_some(SessionSignal::Ended));
            signals.extend(self.handle(event));
            let overtime = JOINING_OVERTIME * u32::from(self.state < State::Playing);
            if Instant::now() > deadline + overtime {
                break;
            }
        }
        if self.state == State::Loading
            && self.can_show_world()
            && let Some(session) = &self.session
        {
            session.set_ready();
        }
        if let Some(library) = self.library.as_ref().filter(|_| self.is_up()) {
            self.loader
                .refresh(&self.workers, &self.world.defs, library);
        }
        signals
    }

    /// Whether the media is uploaded, and the definitions that came before it are in the world.
    fn can_show_world(&self) -> bool {
        self.library.is_some() && !self.loader.has_early_events()
    }

    /// What follows the media waits, so that scripts hear of it only once they can act.
    fn next_event(&self) -> Option<Event> {
        let session = self.session.as_ref().filter(|_| self.library.is_some());
        self.loader.early_event().or_else(|| session?.try_recv())
    }

    /// Moves the body and the objects, and tells the server where the player is.
    pub fn step(&mut self, controls: Controls, range: f32) {
        // Godot's own delta is capped on slow frames and can be scaled. The server's time is not.
        let before = std::mem::replace(&mut self.stepped_at, Instant::now());
        self.frame_seconds = (self.stepped_at - before).as_secs_f32();
        self.update_nearby();
        if !self.is_up() {
            return;
        }
        if self.is_placed {
            self.move_body(controls);
            let cutaway = self.cutaway.borrow();
            let known = self.is_planning().then_some::<&dyn Nodes>(&*cutaway);
            Rc::make_mut(&mut self.world).step(self.frame_seconds, known);
            let report = PositionReport::of(&self.world.body, self.field_of_view, range);
            self.send(Command::Position(PositionReport {
                looks_back: self.looks_back,
                ..report
            }));
        }
        if self.swept_at.elapsed() >= SWEEP_INTERVAL || self.world.map.blocks().len() > MAX_BLOCKS {
            self.drop_far_blocks(range);
        }
    }

    pub(super) fn update(&mut self, update: Update) -> Option<SessionSignal> {
        let change = self.world_mut().apply(update)?;
        self.apply_change(change)
    }

    fn drop_far_blocks(&mut self, range: f32) {
        self.swept_at = Instant::now();
        let here = block_of(node_at(self.world.body.position));
        let radius = range as i32 / BLOCK_SIZE + SPARE_BLOCKS;
        let dropped = self.world_mut().map.remove_far(here, radius);
        if !dropped.is_empty() {
            let mut unmeshed = self.unmeshed.borrow_mut();
            dropped.iter().for_each(|&block| unmeshed.forget(block));
            self.send(Command::DeletedBlocks(dropped));
        }
    }

    /// Takes up a grant if there is one, and keeps the overseer channel going.
    pub fn update_channel(&mut self) {
        self.channel.handle_huds(&self.world.huds);
        for command in self.channel.tick() {
            self.send(command);
        }
    }

    fn update_nearby(&self) {
        let mut nearby = self.nearby.borrow_mut();
        nearby.handle_hud(names_and_texts(&self.world.huds));
        for output in nearby.poll_outputs() {
            self.send(command_for(output));
        }
    }

    fn handle(&mut self, event: Event) -> Option<SessionSignal> {
        match event {
            Event::State(state) => {
                self.state = state;
                Some(SessionSignal::State(state))
            }
            Event::Progress(progress) => Some(SessionSignal::Progress(
                progress.done as f64 / progress.total.max(1) as f64,
            )),
            Event::Protocol(version) => {
                self.protocol = version;
                None
            }
            Event::Trying(address) => {
                self.server = Some(address);
                None
            }
            // The loader has taken it.
            Event::Media(_) => None,
            Event::SoundsOffered(files) => {
                self.library.as_ref()?.offer_sounds(&files);
                None
            }
            Event::SoundFetched { name, data } => {
                self.library.as_ref()?.insert(name, data);
                None
            }
            Event::PasswordAnswered(is_accepted) => {
                Some(SessionSignal::PasswordAnswered(is_accepted))
            }
            Event::MediaAdded { name, data } => {
                self.library.as_ref()?.insert(name.clone(), data);
                Some(SessionSignal::Media(name))
            }
            Event::World(update) => self.update(update),
            Event::Chat { text, .. } => {
                self.channel
                    .handle_chat(&self.world.translations.plain(&text));
                Some(SessionSignal::Chat(self.world.translations.spans(&text)))
            }
            Event::ChannelMessage {
                channel,
                sender,
                message,
            } => {
                if self.channel.is(&channel) {
                    self.channel.handle_message(&channel, &sender, message);
                    return None;
                }
                if self.nearby.borrow().is(&channel) {
                    self.nearby.borrow_mut().handle_message(&sender, message);
                    return None;
                }
                Some(SessionSignal::ChannelMessage(channel, sender, message))
            }
            Event::ChannelSignal { channel, signal } => {
                let joined = signal == ChannelSignal::Joined;
                if signal == ChannelSignal::JoinFailed && self.channel.is(&channel) {
                    self.channel.refused = true;
                    self.channel.client.leave();
                }
                (joined || signal == ChannelSignal::JoinFailed)
                    .then_some(SessionSignal::ChannelJoined(channel, joined))
            }
            Event::Formspec { name, text } => Some(SessionSignal::Formspec(name, text)),
            Event::Problem(line) => {
                self.problems.add(line);
                None
            }
            Event::Failed(failure) => {
                self.close();
                Some(SessionSignal::Failed(failure))
            }
        }
    }

    fn apply_change(&mut self, change: Change) -> Option<SessionSignal> {
        match change {
            Change::Block(block, replaced) => {
                self.blocks_received += 1;
                self.unmeshed.borrow_mut().block_changed(
                    &self.world.map,
                    &self.world.defs,
                    block,
                    replaced.as_deref(),
                );
            }
            Change::Node(node, relit) => {
                let mut unmeshed = self.unmeshed.borrow_mut();
                unmeshed.node_changed(&self.world.map, node);
                for (block, replaced) in relit {
                    unmeshed.block_changed(
                        &self.world.map,
                        &self.world.defs,
                        block,
                        Some(&replaced),
                    );
                }
            }
            Change::Particles(event) => self.particles.borrow_mut().push(event),
            Change::PlayerMoved => self.is_placed = true,
            Change::Hud(_) => return Some(SessionSignal::Hud),
            Change::Sound(event) => self.queue_sound(event),
            Change::Refused(line) => self.problems.add(line),
            Change::Hp { new, damage } => {
                if damage > 0 {
                    self.queue_sound(SoundEvent::local(SoundSpec::new("player_damage", 0.5)));
                }
                return Some(SessionSignal::Health(new, damage));
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use std::net::UdpSocket;

    use super::*;

    const CHANNEL: &str = "dorfcraft:o:0123456789abcdef0123456789abcdef";

    /// Its server never answers, so only the test's events reach it.
    fn granted() -> (Connection, UdpSocket) {
        let server = UdpSocket::bind("127.0.0.1:0").unwrap();
        let config = Config::new("127.0.0.1", server.local_addr().unwrap().port(), "ana");
        let mut connection = Connection::start(config, Vec::new()).unwrap();
        let grant = [(overseer_channel::GRANT_NAME, CHANNEL)];
        connection.channel.client.handle_hud(Duration::ZERO, grant);
        (connection, server)
    }

    #[test]
    fn scripts_hear_every_channel_but_the_views() {
        let (mut connection, _server) = granted();
        let heard = [CHANNEL, "other"].map(|channel| {
            let (channel, sender, message) = (channel.into(), String::new(), "{}".into());
            connection
                .handle(Event::ChannelMessage {
                    channel,
                    sender,
                    message,
                })
                .is_some()
        });
        assert_eq!(heard, [false, true]);
    }

    #[test]
    fn a_refused_channel_closes_the_view_and_is_remembered() {
        let (mut connection, _server) = granted();
        assert!(connection.is_planning());
        connection.handle(Event::ChannelSignal {
            channel: CHANNEL.into(),
            signal: ChannelSignal::JoinFailed,
        });
        assert!(!connection.is_planning() && connection.channel.refused);
    }

    #[test]
    fn only_damage_is_heard() {
        let (mut connection, _server) = granted();
        for damage in [0, 3] {
            let signal = connection.apply_change(Change::Hp { new: 17, damage });
            assert!(matches!(signal, Some(SessionSignal::Health(17, shown)) if shown == damage));
        }
        assert_eq!(connection.sounds.borrow().len(), 1);
    }
}
