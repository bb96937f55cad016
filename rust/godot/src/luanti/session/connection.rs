//! Everything that belongs to one visit to a server, and how its events change it.

use std::cell::RefCell;
use std::error::Error;
use std::net::IpAddr;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use overseer_player::Mover;
use overseer_session::{
    ChannelSignal, Command, Config, Event, Failure, PositionReport, Session, State,
};
use overseer_streaming::MeshQueue;
use overseer_view::Cutaway;
use overseer_world::{
    BLOCK_SIZE, Change, Controls, MAX_BLOCKS, Nodes, ParticleQueue, SoundEvent, SoundSpec, Span,
    Update, World, block_of, node_at,
};

use super::channel::Channel;
use super::loader::Loader;
use super::rejoin_delay;
use crate::frame::assets::Assets;
use crate::frame::problems::Problems;
use crate::workers::Workers;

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
    State(State),
    Progress(f64),
    Media(String),
    Chat(Vec<Span>),
    Formspec(String, String),
    ChannelMessage(String, String, String),
    ChannelJoined(String, bool),
    Hud,
    /// The hit points now, and the loss to show.
    Health(u16, u16),
    PasswordAnswered(bool),
    Ended,
    Failed(Failure),
}

pub struct Connection {
    /// Renderers hold it only during their turn, so changing it does not copy it.
    pub world: Rc<World>,
    pub state: State,
    /// The version that the server has picked, or 0.
    pub protocol: u16,
    /// Known before it plays.
    pub server: Option<IpAddr>,
    /// Present from just before the player enters the world.
    pub assets: Option<Rc<Assets>>,
    pub unmeshed: Rc<RefCell<MeshQueue>>,
    pub cutaway: Rc<RefCell<Option<Cutaway>>>,
    pub particles: Rc<RefCell<ParticleQueue>>,
    pub sounds: Rc<RefCell<Vec<SoundEvent>>>,
    pub mover: Mover,
    /// The server sends the blocks in this cone, in degrees.
    pub field_of_view: f32,
    /// Whether that cone points behind the player.
    pub looks_back: bool,
    pub channel: Channel,
    pub workers: Rc<Workers>,
    pub problems: Problems,
    player: String,
    pub blocks_received: u64,
    /// Real time between the last two steps.
    pub frame_seconds: f32,
    stepped_at: Instant,
    /// `None` once it has failed. The rest stays, so the last view and the stats remain.
    link: Option<Session>,
    loader: Loader,
    is_placed: bool,
    swept_at: Instant,
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.hang_up();
    }
}

impl Connection {
    pub fn start(config: Config, texture_packs: Vec<PathBuf>) -> Result<Self, Box<dyn Error>> {
        let (channel, workers) = (Channel::start()?, Workers::start()?);
        let (world, player) = (World::new(&config.name), config.name.clone());
        let left_at = rejoin_delay::latest(&player);
        let link = Session::connect(Config {
            left_at,
            waits_until_ready: true,
            ..config
        });
        Ok(Self {
            loader: Loader::start(&workers, &link, texture_packs),
            world: Rc::new(world),
            state: State::Connecting,
            protocol: 0,
            server: None,
            assets: None,
            unmeshed: Rc::default(),
            cutaway: Rc::default(),
            particles: Rc::default(),
            sounds: Rc::default(),
            mover: Mover::default(),
            field_of_view: FIELD_OF_VIEW,
            looks_back: false,
            channel,
            workers: Rc::new(workers),
            problems: Problems::default(),
            player,
            blocks_received: 0,
            frame_seconds: 0.0,
            stepped_at: Instant::now(),
            link: Some(link),
            is_placed: false,
            swept_at: Instant::now(),
        })
    }

    pub fn world_mut(&mut self) -> &mut World {
        Rc::make_mut(&mut self.world)
    }

    pub fn is_up(&self) -> bool {
        self.link.is_some()
    }

    /// Whether a planning view is open. Nothing that it draws may then depend on the map.
    pub fn is_planning(&self) -> bool {
        self.channel.client.channel().is_some()
    }

    pub fn close(&mut self) {
        self.hang_up();
        self.world_mut().huds = Default::default();
        self.channel.handle_huds(&self.world.huds);
    }

    fn hang_up(&mut self) {
        self.loader.cancel();
        if self.link.take().is_some() && self.state >= State::Loading {
            rejoin_delay::note(&self.player);
        }
    }

    /// Says whether the command was taken.
    pub fn send(&self, command: Command) -> bool {
        let Some(link) = &self.link else { return false };
        link.send(command)
            .map_err(|error| {
                self.problems
                    .add(format!("a command was not sent: {error}"))
            })
            .is_ok()
    }

    /// Takes in events until there are none or `deadline` has passed.
    pub fn receive(&mut self, deadline: Instant) -> Vec<SessionSignal> {
        let mut news = Vec::new();
        if let Some(prepared) = self.loader.finished() {
            prepared
                .baked
                .problems
                .iter()
                .for_each(|line| self.problems.add(line));
            let assets = Assets::upload(prepared);
            // Forms and scripts hold on to its textures.
            self.assets
                .iter()
                .for_each(|old| assets.canvas.swap(&old.canvas));
            self.assets = Some(Rc::new(assets));
        }
        while let Some(event) = self.next_event() {
            news.extend(matches!(event, Event::Failed(_)).then_some(SessionSignal::Ended));
            news.extend(self.handle(event));
            let overtime = JOINING_OVERTIME * u32::from(self.state < State::Playing);
            if Instant::now() > deadline + overtime {
                break;
            }
        }
        if self.state == State::Loading
            && self.can_show_world()
            && let Some(link) = &self.link
        {
            link.set_ready();
        }
        if let Some(assets) = self.assets.as_ref().filter(|_| self.is_up()) {
            self.loader
                .refresh(&self.workers, &self.world.defs, &assets.library);
        }
        news
    }

    /// Whether the media is uploaded, and the definitions that came before it are in the world.
    fn can_show_world(&self) -> bool {
        self.assets.is_some() && !self.loader.has_early_events()
    }

    /// What follows the media waits, so that scripts hear of it only once they can act.
    fn next_event(&self) -> Option<Event> {
        let link = self.link.as_ref().filter(|_| self.assets.is_some());
        self.loader.early_event().or_else(|| link?.try_recv())
    }

    /// Moves the body and the objects, and tells the server where the player is.
    pub fn step(&mut self, controls: Controls, range: f32) {
        // Godot's own delta is capped on slow frames and can be scaled. The server's time is not.
        let before = std::mem::replace(&mut self.stepped_at, Instant::now());
        self.frame_seconds = (self.stepped_at - before).as_secs_f32();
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
        self.follow(change)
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
    pub fn tend_channel(&mut self) {
        self.channel.handle_huds(&self.world.huds);
        for command in self.channel.tick() {
            self.send(command);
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
                self.assets.as_ref()?.library.offer_sounds(&files);
                None
            }
            Event::SoundFetched { name, data } => {
                self.assets.as_ref()?.library.insert(name, data);
                None
            }
            Event::PasswordAnswered(is_accepted) => {
                Some(SessionSignal::PasswordAnswered(is_accepted))
            }
            Event::MediaAdded { name, data } => {
                self.assets.as_ref()?.library.insert(name.clone(), data);
                Some(SessionSignal::Media(name))
            }
            Event::World(update) => self.update(update),
            Event::Chat { text, .. } => {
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

    fn follow(&mut self, change: Change) -> Option<SessionSignal> {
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
            Change::Sound(event) => self.hear(event),
            Change::Refused(line) => self.problems.add(line),
            Change::Hp { new, damage } => {
                if damage > 0 {
                    self.hear(SoundEvent::local(SoundSpec::new("player_damage", 0.5)));
                }
                return Some(SessionSignal::Health(new, damage));
            }
        }
        None
    }
}
