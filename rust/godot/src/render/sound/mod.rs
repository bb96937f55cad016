//! `LuantiSoundRenderer`: the server's sounds and the player's own.

mod exit;
mod streams;
mod upload;
mod voices;

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use overseer_session::Command;
use overseer_sound::{
    AudioBackend, Footsteps, Listener, Loudness, MAX_SOUNDS, Readiness, VoiceId, VoiceManager,
    VoiceStart, everyday_sounds,
};
use overseer_world::{SoundEvent, SoundSpec};

use crate::axes;
use crate::editor;
use crate::frame::context::FrameContext;
use crate::luanti::session::{GoannaSession, with_frame};
use crate::node_ref::NodeRef;
pub use exit::await_mixer;
use streams::Streams;
use voices::Voices;

/// Plays the sounds of a [GoannaSession]. Use one for each session.
///
/// It listens at its viewport's camera. With no camera, or while a planning view is open, it
/// listens at the player's body.
///
/// ```gdscript
/// var sound := LuantiSoundRenderer.new()
/// sound.session = $Session
/// add_child(sound)
/// sound.play("default_place_node")
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct LuantiSoundRenderer {
    /// The session whose sounds are played.
    #[export]
    session: NodeRef<GoannaSession>,
    /// The audio bus that new sounds go to.
    #[export]
    #[init(val = StringName::from("Master"))]
    bus: StringName,
    /// What scripts have asked for since the last frame.
    requests: Vec<SoundEvent>,
    heard: Option<Playback>,
    base: Base<Node>,
}

struct Playback {
    /// Stands for the connection.
    queue: Rc<RefCell<Vec<SoundEvent>>>,
    manager: VoiceManager,
    footsteps: Footsteps,
    streams: Streams,
    voices: Voices,
}

/// Godot's audio, for one frame.
struct Output<'a> {
    ctx: &'a FrameContext,
    streams: &'a mut Streams,
    voices: &'a mut Voices,
    bus: &'a StringName,
    started: Vec<String>,
}

#[godot_api]
impl INode for LuantiSoundRenderer {
    fn on_notification(&mut self, what: NodeNotification) {
        if editor::is_running() {
            return;
        }
        match what {
            NodeNotification::READY => {
                self.base_mut().set_process(true);
                // After the camera has moved.
                self.base_mut().set_process_priority(2);
            }
            NodeNotification::PROCESS => self.update(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        editor::needs([("Session", self.session.is_set())])
    }
}

#[godot_api]
impl LuantiSoundRenderer {
    /// A voice has begun to play this file of the server's, such as `default_dig_choppy.2.ogg`.
    #[signal]
    fn sound_started(file: GString);

    /// Plays one of the server's sounds for this player alone. A name that it lacks is silent.
    #[func]
    fn play(&mut self, name: String) {
        if self.requests.len() < MAX_SOUNDS {
            let spec = SoundSpec::new(&name, 1.0);
            self.requests.push(SoundEvent::local(spec));
        }
    }

    /// How many sounds are playing or waiting for their files.
    #[func]
    fn get_sound_count(&self) -> i64 {
        (self.heard.as_ref()).map_or(0, |heard| heard.manager.count() as i64)
    }

    /// How many of those are heard: the loudest 64 at most.
    #[func]
    fn get_voice_count(&self) -> i64 {
        (self.heard.as_ref()).map_or(0, |heard| heard.voices.count() as i64)
    }
}

impl LuantiSoundRenderer {
    fn update(&mut self) {
        let is_playing = |session: &Gd<GoannaSession>| session.bind().is_playing();
        let session = NodeRef::new(self.session.get().filter(is_playing));
        let (mut heard, requests) = (self.heard.take(), std::mem::take(&mut self.requests));
        let (mut node, bus) = (self.to_gd().upcast::<Node>(), self.bus.clone());
        let reentrant = self.base_mut();
        let started = with_frame(&session, |ctx| {
            heard.take_if(|old| !ctx.is_some_and(|now| Rc::ptr_eq(&now.sounds, &old.queue)));
            let ctx = ctx?;
            let listener = listener(&node, ctx);
            let heard = heard.get_or_insert_with(|| Playback::new(ctx, &mut node));
            let (started, commands) = heard.update(ctx, requests, &listener, &bus);
            for command in commands {
                session.get()?.bind().send(command);
            }
            Some(started)
        });
        drop(reentrant);
        self.heard = heard;
        for file in started.unwrap_or_default() {
            self.signals().sound_started().emit(&file);
        }
    }
}

/// A planning camera roams, and would hear what nobody in the fortress has seen.
fn listener(node: &Gd<Node>, ctx: &FrameContext) -> Listener {
    let viewport = node.get_viewport().filter(|_| !ctx.is_planning);
    let Some(camera) = viewport.and_then(|viewport| viewport.get_camera_3d()) else {
        return Listener::of(&ctx.world.body);
    };
    let Transform3D { basis, origin } = camera.get_camera_transform();
    Listener {
        position: axes::from_godot(origin),
        ahead: axes::from_godot(-basis.col_c()),
        right: axes::from_godot(basis.col_a()),
    }
}

impl Playback {
    fn new(ctx: &FrameContext, parent: &mut Gd<Node>) -> Self {
        let mut streams = Streams::new();
        for name in everyday_sounds(&ctx.world) {
            streams.files(name, ctx);
        }
        Self {
            queue: Rc::clone(&ctx.sounds),
            manager: VoiceManager::default(),
            footsteps: Footsteps::default(),
            streams,
            voices: Voices::new(parent),
        }
    }

    /// Returns the files that have begun to play, and what the session must be told.
    fn update(
        &mut self,
        ctx: &FrameContext,
        requests: Vec<SoundEvent>,
        listener: &Listener,
        bus: &StringName,
    ) -> (Vec<String>, Vec<Command>) {
        self.streams.take_decoded(ctx);
        let mut output = Output {
            ctx,
            streams: &mut self.streams,
            voices: &mut self.voices,
            bus,
            started: Vec::new(),
        };
        let steps = self.footsteps.take(&ctx.world, listener);
        // What has just come has not been playing during the last frame.
        let objects = &ctx.world.objects;
        self.manager.advance(ctx.seconds, objects);
        for event in [ctx.sounds.take(), requests, steps].into_iter().flatten() {
            if !self.manager.handle(event, &mut output) {
                let line = format!("more than {MAX_SOUNDS} sounds at once: the rest are left out");
                ctx.problems.add(line);
            }
        }
        let ended = self.manager.play(listener, &mut output);
        let started = output.started;
        let wanted = self.streams.take_wanted();
        let commands = [
            (!ended.is_empty()).then_some(Command::SoundsEnded(ended)),
            (!wanted.is_empty()).then_some(Command::FetchSounds(wanted)),
        ];
        (started, commands.into_iter().flatten().collect())
    }
}

impl AudioBackend for Output<'_> {
    fn files(&mut self, name: &str) -> Vec<String> {
        self.streams.files(name, self.ctx)
    }

    fn prepare(&mut self, file: &str) -> Readiness {
        self.streams.prepare(file, self.ctx)
    }

    fn start(&mut self, voice: VoiceId, cue: VoiceStart<'_>) {
        if let Some(stream) = self.streams.get(cue.file) {
            self.voices.start(voice, stream, cue, self.bus);
            self.started.push(cue.file.into());
        }
    }

    fn adjust(&mut self, voice: VoiceId, level: Loudness) -> bool {
        self.voices.adjust(voice, level)
    }

    fn stop(&mut self, voice: VoiceId) {
        self.voices.stop(voice);
    }
}
