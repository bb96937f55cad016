//! `FabricClient`: a session's connection to the zone that its server offers.

use std::collections::BTreeMap;
use std::time::Duration;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use overseer_presence::{
    Client, ClientThread, Entity, Intent, Record, Request, TICK, ZoneOffer, ZoneStatus, class,
    flags, ids,
};
use overseer_translation::translate;

use super::dictionaries;
use crate::editor;
use crate::luanti::session::{GoannaSession, with_frame};
use crate::node_ref::NodeRef;
use crate::script_enum::ScriptEnum;

/// Joins the zone that the server of its [GoannaSession] offers, and joins it again whenever that
/// is lost. Positions are the server's, and an operator is named by their owner number.
///
/// A method that asks something of the zone returns false, or 0, if it has sent nothing. Either way
/// [signal answered] tells what came of it.
///
/// ```gdscript
/// var fabric := FabricClient.new()
/// fabric.session = $Session
/// add_child(fabric)
/// while not fabric.is_joined():
///     await fabric.changed
/// var id := fabric.spawn_jellyfish(Vector3(0, 10, 0))
/// fabric.go_to(id, Vector3(8, 10, 0))
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct FabricClient {
    /// The session whose server hands out the tickets.
    #[export]
    pub(super) session: NodeRef<GoannaSession>,
    /// It is made when a zone is first offered, and lasts for that visit of the session's.
    link: Option<(u64, ClientThread)>,
    /// The text of the latest offer.
    offered: Option<String>,
    /// What scripts last heard of.
    announced: (ZoneStatus, BTreeMap<u16, String>),
    /// The tick in which the pose was last asked for.
    asked: u64,
    base: Base<Node>,
}

#[godot_api]
impl INode for FabricClient {
    fn on_notification(&mut self, what: NodeNotification) {
        if editor::is_running() {
            return;
        }
        match what {
            NodeNotification::READY => self.base_mut().set_process(true),
            NodeNotification::PROCESS => with_frame(&self.session.clone(), |_| self.advance()),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        editor::needs([("Session", self.session.is_set())])
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum EntityClass {
    Operator,
    Jellyfish,
}

impl ScriptEnum for EntityClass {
    type Class = FabricClient;
    const NAME: &str = "EntityClass";
    const VALUES: &[(Self, i64, &str)] = &[
        (Self::Operator, class::OPERATOR as i64, "CLASS_OPERATOR"),
        (Self::Jellyfish, class::JELLYFISH as i64, "CLASS_JELLYFISH"),
    ];
}

#[derive(Clone, Copy, PartialEq)]
pub enum EntityFlags {
    Spawning,
}

impl ScriptEnum for EntityFlags {
    type Class = FabricClient;
    const NAME: &str = "EntityFlags";
    const IS_BITFIELD: bool = true;
    const VALUES: &[(Self, i64, &str)] =
        &[(Self::Spawning, flags::SPAWNING as i64, "FLAG_SPAWNING")];
}

#[godot_api]
impl FabricClient {
    /// The class of a person's head, hands and pointer.
    #[cfg(false)]
    #[constant]
    const CLASS_OPERATOR: i32 = class::OPERATOR as i32;
    /// The class of a marker.
    #[cfg(false)]
    #[constant]
    const CLASS_JELLYFISH: i32 = class::JELLYFISH as i32;
    /// Asks for a new jellyfish.
    #[cfg(false)]
    #[constant]
    const FLAG_SPAWNING: i32 = flags::SPAWNING as i32;

    /// [method is_offered], [method is_joined], [method get_problem] or who is in the zone has changed.
    #[signal]
    fn changed();
    /// A request about this entity has had its one effect, or is refused for a reason that a player can read.
    #[signal]
    fn answered(entity_id: i32, ok: bool, reason: GString);
    /// It is time to call [method set_presence]. This comes up to twenty times a second.
    #[signal]
    fn presence_wanted();

    /// Whether the server has a zone for this player.
    #[func]
    fn is_offered(&self) -> bool {
        self.announced.0 != ZoneStatus::NoZone
    }

    /// Whether that zone has let us in.
    #[func]
    fn is_joined(&self) -> bool {
        self.announced.0 == ZoneStatus::Joined
    }

    /// Why the last try at joining has failed, or nothing.
    #[func]
    fn get_problem(&self) -> GString {
        match &self.announced.0 {
            ZoneStatus::Connecting(cause) => cause.into(),
            _ => GString::new(),
        }
    }

    /// Our owner number. It may be another after the zone has restarted.
    #[func]
    fn get_owner_id(&self) -> u16 {
        self.read(|client, _| client.owner())
    }

    /// An id for a new jellyfish.
    #[func]
    fn next_entity_id(&self) -> i32 {
        rand::random_range(ids::JELLYFISH)
    }

    /// Sends one CH_PLAYER record, with up to 14 words. A jellyfish's gets its number in `payload[1]`,
    /// and is repeated until it is answered.
    #[func]
    fn send_player_input(
        &mut self,
        entity_id: i32,
        pos: Vector3,
        payload: PackedInt32Array,
    ) -> bool {
        let mut record = Record {
            id: entity_id,
            position: dictionaries::place(pos),
            ..Record::default()
        };
        let Some(words) = record.payload.get_mut(..payload.len()) else {
            return self.refuse(entity_id, "A payload has at most 14 words.");
        };
        (words.iter_mut().zip(payload.as_slice()))
            .for_each(|(word, given)| *word = given.cast_unsigned());
        self.send(record)
    }

    /// Releases a jellyfish, and returns its id.
    #[func]
    fn spawn_jellyfish(&mut self, pos: Vector3) -> i32 {
        let id = self.next_entity_id();
        let record = Request::Spawn(dictionaries::place(pos)).record(id, self.get_owner_id());
        if self.send(record) { id } else { 0 }
    }

    /// Sends one of our jellyfish to a place.
    #[func]
    fn go_to(&mut self, entity_id: i32, pos: Vector3) -> bool {
        self.direct(entity_id, Intent::GoTo(dictionaries::place(pos)))
    }

    /// Has it go round up to four places. With one, it goes between there and where it is.
    #[func]
    fn patrol(&mut self, entity_id: i32, places: PackedVector3Array) -> bool {
        let places = places.as_slice().iter().copied().map(dictionaries::place);
        self.direct(entity_id, Intent::Patrol(places.collect()))
    }

    /// Has it stay by an operator's pointer, or else the middle of what they look at.
    #[func]
    fn follow(&mut self, entity_id: i32, owner_id: i64) -> bool {
        self.direct(entity_id, Intent::Follow(owner_id.try_into().unwrap_or(0)))
    }

    /// Brings it and all our others around a place.
    #[func]
    fn gather(&mut self, entity_id: i32, pos: Vector3) -> bool {
        self.direct(entity_id, Intent::Gather(dictionaries::place(pos)))
    }

    /// Sends it to another operator, whose it then is.
    #[func]
    fn hand_over(&mut self, entity_id: i32, owner_id: i64) -> bool {
        self.direct(
            entity_id,
            Intent::HandOver(owner_id.try_into().unwrap_or(0)),
        )
    }

    /// Has it stay where it is.
    #[func]
    fn stop(&mut self, entity_id: i32) -> bool {
        self.direct(entity_id, Intent::Stop)
    }

    /// Has it vanish.
    #[func]
    fn dismiss(&mut self, entity_id: i32) -> bool {
        self.direct(entity_id, Intent::Dismiss)
    }

    /// Says where this operator is, in Godot's coordinates. `head` is a [Transform3D], and without a
    /// sound one the others do not see us. Optional are `left_hand` and `right_hand`, likewise; the
    /// points `pointer` and `middle`, of what is looked at; `size`, in nodes to one of the operator's
    /// metres; and `embodied`, when the player's body shows where the head is.
    #[func]
    fn set_presence(&mut self, pose: VarDictionary) {
        if let Some((_, link)) = &self.link {
            link.client().set_presence(dictionaries::presence(&pose));
        }
    }

    /// An entity as it shows now, or an empty dictionary. Each has `id`, `class`, `owner`, their
    /// `name` and `colour`, `flags`, `position` and `velocity`. A jellyfish has its `intent`, the
    /// `operator` that this names, the step that it is `doing`, `replans`, `arrived` and `stuck`. An
    /// operator has `facing`, `size`, `focus`, and a point or null for `left_hand`, `right_hand` and
    /// `pointer`.
    #[func]
    fn get_entity(&self, entity_id: i32) -> VarDictionary {
        let find = |client: &Client, now| {
            Some(dictionaries::entity(
                &client.replica().entity(now, entity_id)?,
                client,
            ))
        };
        self.read(find).unwrap_or_default()
    }

    /// The other operators who are in the zone, as [method get_entity] gives them.
    #[func]
    fn get_operators(&self) -> Array<VarDictionary> {
        self.read(|client, now| {
            let entity = |owner: &u16| client.replica().entity(now, ids::operator(*owner));
            let present = client.names().keys().filter_map(entity);
            present
                .map(|entity| dictionaries::entity(&entity, client))
                .collect()
        })
    }

    /// The ids of one operator's jellyfish, in order.
    #[func]
    fn get_jellyfish(&self, owner_id: i64) -> PackedInt32Array {
        let is_theirs =
            |it: &Entity| it.head.class == class::JELLYFISH && i64::from(it.head.owner) == owner_id;
        self.read(|client, now| {
            client
                .replica()
                .entities(now)
                .filter(is_theirs)
                .map(|it| it.id)
                .collect()
        })
    }
}

impl FabricClient {
    /// The default while there has been no zone. `read` is given the client's time too.
    pub(super) fn read<T: Default>(&self, read: impl FnOnce(&Client, Duration) -> T) -> T {
        let link = self.link.as_ref();
        link.map(|(_, link)| read(&link.client(), link.now()))
            .unwrap_or_default()
    }

    fn advance(&mut self) {
        self.follow_offer();
        let (standing, names) = &self.announced;
        let is_known = match &self.link {
            Some(_) => {
                self.read(|client, _| client.standing() == standing && client.names() == names)
            }
            None => *standing == ZoneStatus::NoZone,
        };
        if !is_known {
            self.announced =
                self.read(|client, _| (client.standing().clone(), client.names().clone()));
            self.signals().changed().emit();
        }
        while let Some(answer) = self
            .link
            .as_ref()
            .and_then(|(_, link)| link.client().poll_answer())
        {
            let (ok, reason) = (answer.refusal.is_none(), answer.refusal.unwrap_or_default());
            self.signals()
                .answered()
                .emit(answer.id, ok, &translate(&reason));
        }
        let tick = self.read(|_, now| now.div_duration_f64(TICK) as u64);
        if std::mem::replace(&mut self.asked, tick) != tick && self.is_joined() {
            self.signals().presence_wanted().emit();
        }
    }

    fn follow_offer(&mut self) {
        let session = self.session.get();
        let session = session.as_ref().map(Gd::bind);
        let visit = session.as_ref().map(|session| session.visit);
        if self.link.take_if(|(own, _)| Some(*own) != visit).is_some() {
            self.offered = None;
        }
        let Some((connection, visit)) = session
            .as_ref()
            .and_then(|it| it.connection.as_ref())
            .zip(visit)
        else {
            return;
        };
        let hud = connection
            .world
            .huds
            .iter()
            .find(|(_, hud)| hud.name == ZoneOffer::HUD_NAME);
        let text = hud.map(|(_, hud)| &hud.text);
        if text == self.offered.as_ref() {
            return;
        }
        self.offered = text.cloned();
        let report = |cause: String| {
            connection
                .problems
                .add(format!("the offer of a zone: {cause}"))
        };
        let offer = text.and_then(|text| ZoneOffer::parse(text).map_err(report).ok());
        if let Some(server) = connection
            .server
            .filter(|_| self.link.is_none() && offer.is_some())
        {
            let started = ClientThread::start(server, overseer_session::may_reach);
            self.link = started
                .map(|link| (visit, link))
                .map_err(|error| report(error.to_string()))
                .ok();
        }
        if let Some((_, link)) = &self.link {
            link.offer(offer);
        }
    }

    fn direct(&mut self, id: i32, intent: Intent) -> bool {
        self.send(Request::Direct(intent).record(id, self.get_owner_id()))
    }

    fn send(&mut self, record: Record) -> bool {
        let outcome = self
            .link
            .as_ref()
            .map(|(_, link)| link.client().send(record));
        match outcome.unwrap_or(Err("This server has no zone for you.")) {
            Ok(()) => true,
            Err(reason) => self.refuse(record.id, reason),
        }
    }

    /// Deferred like every other answer, so that `await answered` after the call hears it.
    fn refuse(&mut self, id: i32, reason: &str) -> bool {
        self.base_mut().call_deferred(
            "emit_signal",
            vslice!["answered", id, false, translate(reason)],
        );
        false
    }
}
