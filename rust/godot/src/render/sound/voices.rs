//! Godot's players. They stand in a circle around a fixed listener, in a world of their own, so
//! Godot only pans and mixes, and no camera of the game changes what is heard.

use std::collections::HashMap;
use std::f32::consts::SQRT_2;

use glam::Vec3;
use godot::classes::audio_stream_player_3d::AttenuationModel;
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{AudioStreamPlayer3D, Camera3D, SubViewport};
use godot::prelude::*;
use overseer_sound::{Loudness, VoiceId, VoiceStart};

use super::exit;
use super::upload::Stream;
use crate::axes;
use crate::owned::Owned;

/// Twelve decibels between the ears, for a sound at one side.
const PANNING: f32 = 1.5;

struct Voice {
    player: Gd<AudioStreamPlayer3D>,
    boost: f32,
    level: Loudness,
}

pub struct Voices {
    room: Owned<SubViewport>,
    busy: HashMap<VoiceId, Voice>,
    idle: Vec<Gd<AudioStreamPlayer3D>>,
}

impl Voices {
    pub fn new(parent: &mut Gd<Node>) -> Self {
        let mut room = SubViewport::new_alloc();
        room.set_size(Vector2i::splat(2));
        room.set_update_mode(UpdateMode::DISABLED);
        room.set_use_own_world_3d(true);
        room.set_as_audio_listener_3d(true);
        room.add_child(&Camera3D::new_alloc());
        parent.add_child(&room);
        Self {
            room: Owned::new(room),
            busy: HashMap::new(),
            idle: Vec::new(),
        }
    }

    pub fn count(&self) -> usize {
        self.busy.len()
    }

    pub fn start(&mut self, id: VoiceId, stream: &Stream, cue: VoiceStart<'_>, bus: &StringName) {
        let idle = self.idle.pop().filter(Gd::is_instance_valid);
        let Some(mut player) = idle.or_else(|| self.new_player()) else {
            return;
        };
        player.set_stream(if cue.looping {
            &stream.looped
        } else {
            &stream.once
        });
        player.set_bus(bus);
        player.set_pitch_scale(cue.pitch);
        // Panning shares a sound between the ears, but a stereo one has a channel for each.
        let is_direct = stream.is_stereo && !cue.is_placed;
        let mut voice = Voice {
            player,
            boost: if is_direct { SQRT_2 } else { 1.0 },
            level: cue.level,
        };
        voice.apply();
        exit::note_played();
        voice.player.play_ex().from_position(cue.from).done();
        self.busy.insert(id, voice);
    }

    /// Says whether it still sounds.
    pub fn adjust(&mut self, id: VoiceId, level: Loudness) -> bool {
        let is_alive = |voice: &&mut Voice| voice.player.is_instance_valid();
        let Some(voice) = self.busy.get_mut(&id).filter(is_alive) else {
            return false;
        };
        if std::mem::replace(&mut voice.level, level) != level {
            voice.apply();
        }
        voice.player.is_playing()
    }

    pub fn stop(&mut self, id: VoiceId) {
        if let Some(Voice { mut player, .. }) = self.busy.remove(&id)
            && player.is_instance_valid()
        {
            // This stops it, and lets the cache free the stream.
            player.set_stream(Gd::null_arg());
            self.idle.push(player);
        }
    }

    fn new_player(&self) -> Option<Gd<AudioStreamPlayer3D>> {
        let mut room = self.room.get()?;
        let mut player = AudioStreamPlayer3D::new_alloc();
        player.set_attenuation_model(AttenuationModel::DISABLED);
        player.set_attenuation_filter_db(0.0);
        player.set_panning_strength(PANNING);
        room.add_child(&player);
        Some(player)
    }
}

impl Voice {
    fn apply(&mut self) {
        let Loudness { gain, direction } = self.level;
        self.player.set_volume_linear(gain * self.boost);
        let place = Vec3::new(direction.x, 0.0, direction.y);
        self.player.set_position(axes::point(place));
    }
}
