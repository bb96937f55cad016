use std::collections::{BTreeMap, BTreeSet};

use super::*;

#[derive(Debug, Clone)]
struct Voice {
    file: String,
    from: f32,
    pitch: f32,
    level: Loudness,
    is_done: bool,
}

/// Every sound but `missing` has two files, of four seconds.
struct Fake {
    readiness: Readiness,
    voices: BTreeMap<VoiceId, Voice>,
}

impl AudioBackend for Fake {
    fn files(&mut self, name: &str) -> Vec<String> {
        let count = if name == "missing" { 0 } else { 2 };
        (0..count).map(|index| format!("{name}.{index}")).collect()
    }

    fn prepare(&mut self, _: &str) -> Readiness {
        self.readiness
    }

    fn start(&mut self, id: VoiceId, cue: VoiceStart<'_>) {
        let voice = Voice {
            file: cue.file.into(),
            from: cue.from,
            pitch: cue.pitch,
            level: cue.level,
            is_done: false,
        };
        assert!(self.voices.insert(id, voice).is_none() && self.voices.len() <= MAX_VOICES);
    }

    fn adjust(&mut self, id: VoiceId, level: Loudness) -> bool {
        let voice = self.voices.get_mut(&id).expect("it was started");
        voice.level = level;
        !voice.is_done
    }

    fn stop(&mut self, id: VoiceId) {
        self.voices.remove(&id);
    }
}

struct Rig {
    manager: VoiceManager,
    fake: Fake,
    objects: Objects,
}

impl Rig {
    fn new() -> Self {
        Self {
            manager: VoiceManager::default(),
            fake: Fake {
                readiness: Readiness::Ready(4.0),
                voices: BTreeMap::new(),
            },
            objects: Objects::default(),
        }
    }

    fn send(&mut self, event: SoundEvent) -> bool {
        self.manager.handle(event, &mut self.fake)
    }

    /// Returns the handles that ended.
    fn step(&mut self, seconds: f32) -> Vec<i32> {
        self.manager.advance(seconds, &self.objects);
        self.manager.play(&EARS, &mut self.fake)
    }

    fn voice(&self) -> Option<Voice> {
        self.fake.voices.values().next().cloned()
    }

    fn gain_after(&mut self, seconds: f32) -> Option<f32> {
        self.step(seconds);
        self.voice().map(|voice| voice.level.gain)
    }
}

fn play(id: i32, spec: SoundSpec, looped: bool, start_time: f32) -> SoundEvent {
    SoundEvent::Play {
        id: Some(id),
        spec,
        place: SoundPlace::Local,
        looped,
        start_time,
    }
}

fn hum(gain: f32) -> SoundSpec {
    SoundSpec::new("hum", gain)
}

#[test]
fn each_end_is_reported_once_unless_the_server_stopped_it_or_does_not_care() {
    let mut rig = Rig::new();
    rig.send(play(1, hum(1.0), false, 0.0));
    rig.send(play(2, hum(1.0), true, 0.0));
    rig.send(play(3, SoundSpec::new("missing", 1.0), true, 0.0));
    rig.send(SoundEvent::local(hum(1.0)));
    assert_eq!(rig.step(0.0), [3]);
    rig.send(SoundEvent::Stop(2));
    assert_eq!((rig.step(9.0), rig.fake.voices.len()), (vec![], 2));
    (rig.fake.voices.values_mut()).for_each(|voice| voice.is_done = true);
    assert_eq!((rig.step(0.0), rig.step(0.0)), (vec![1], vec![]));
    assert_eq!((rig.manager.count(), rig.fake.voices.len()), (0, 0));

    rig.fake.readiness = Readiness::Never;
    rig.send(play(4, hum(1.0), true, 0.0));
    assert_eq!(rig.step(0.0), [4]);
}

#[test]
fn every_file_of_a_group_gets_its_turn() {
    let mut rig = Rig::new();
    for _ in 0..MAX_VOICES {
        rig.send(SoundEvent::local(hum(1.0)));
        rig.step(0.0);
    }
    let files: BTreeSet<_> = rig.fake.voices.values().map(|voice| &*voice.file).collect();
    assert_eq!(files, ["hum.0", "hum.1"].into());
}

#[test]
fn a_start_time_counts_from_either_end_and_wraps_in_a_loop() {
    let from = |looped, start_time| {
        let mut rig = Rig::new();
        rig.send(play(1, hum(1.0), looped, start_time));
        rig.step(0.5);
        rig.voice().map(|voice| voice.from)
    };
    let times = [1.0, -1.0, -9.0, 5.0];
    assert_eq!(
        times.map(|time| from(false, time)),
        [Some(1.0), Some(3.0), Some(0.0), None]
    );
    assert_eq!(
        times.map(|time| from(true, time)),
        [1.0, 3.0, 3.0, 1.0].map(Some)
    );
}

#[test]
fn a_file_that_comes_late_joins_in_or_is_missed() {
    let from = |readiness, wait| {
        let mut rig = Rig::new();
        rig.fake.readiness = readiness;
        rig.send(play(1, hum(1.0), false, 0.0));
        rig.step(0.0);
        rig.fake.readiness = Readiness::Ready(4.0);
        rig.step(wait);
        rig.voice().map(|voice| voice.from)
    };
    let waits = [0.5, 3.0, 5.0];
    assert_eq!(
        waits.map(|wait| from(Readiness::Fetching, wait)),
        [Some(0.0), Some(3.0), None]
    );
    assert_eq!(from(Readiness::Decoding, 5.0), Some(0.0));
}

#[test]
fn it_fades_in_and_down_and_ends_at_silence() {
    let mut rig = Rig::new();
    let fade = |step, gain| SoundEvent::Fade { id: 1, step, gain };
    rig.send(play(
        1,
        SoundSpec {
            fade: 0.25,
            ..hum(0.75)
        },
        true,
        0.0,
    ));
    assert_eq!(
        [0.0, 1.0, 9.0].map(|time| rig.gain_after(time)),
        [0.0, 0.25, 0.75].map(Some)
    );
    rig.send(fade(0.0, 0.0));
    assert_eq!(rig.gain_after(9.0), Some(0.75));
    rig.send(fade(-0.25, 0.25));
    assert_eq!(
        [1.0, 9.0].map(|time| rig.gain_after(time)),
        [0.5, 0.25].map(Some)
    );
    rig.send(fade(1.0, -5.0));
    assert_eq!((rig.step(1.0), rig.fake.voices.len()), (vec![1], 0));
}

#[test]
fn an_absurd_pitch_is_made_playable() {
    let pitches = [2.0, 0.0, -1.0, 1e9].map(|pitch| {
        let mut rig = Rig::new();
        rig.send(play(1, SoundSpec { pitch, ..hum(1.0) }, false, 0.0));
        rig.step(0.0);
        rig.voice().map(|voice| voice.pitch)
    });
    assert_eq!(pitches, [2.0, 1.0, 1.0, 16.0].map(Some));
}

#[test]
fn it_follows_its_object_and_stays_where_that_was_last() {
    let mut rig = Rig::new();
    rig.send(SoundEvent::Play {
        id: None,
        spec: hum(1.0),
        place: SoundPlace::Object(7, Vec3::X * 6.0),
        looped: true,
        start_time: 0.0,
    });
    assert_eq!(rig.gain_after(0.1), Some(0.5));
    rig.objects.add(NewObject {
        id: 7,
        position: Vec3::X * 12.0,
        ..NewObject::default()
    });
    assert_eq!(rig.gain_after(0.1), Some(0.25));
    rig.objects.remove(7);
    assert_eq!(rig.gain_after(0.1), Some(0.25));
}

#[test]
fn the_loudest_get_the_voices_and_the_others_keep_time() {
    let mut rig = Rig::new();
    rig.send(play(-1, hum(0.1), true, 0.0));
    rig.send(play(-2, hum(0.1), false, 0.0));
    rig.step(0.0);
    for id in 0..MAX_VOICES as i32 {
        rig.send(play(id, hum(1.0), true, 0.0));
        rig.step(0.0);
    }
    assert!(
        rig.fake
            .voices
            .values()
            .all(|voice| voice.level.gain == 1.0)
    );
    assert_eq!(rig.step(5.0), [-2]);
    rig.send(SoundEvent::Stop(0));
    rig.step(0.0);
    let back = rig.voice().map(|voice| (voice.level.gain, voice.from));
    assert_eq!(back, Some((0.1, 1.0)));
}

#[test]
fn a_flood_is_cut_off_and_begins_over_several_frames() {
    let mut rig = Rig::new();
    let last = MAX_SOUNDS as i32;
    assert!((0..last).all(|id| rig.send(play(id, hum(1.0), true, 0.0))));
    assert!(!rig.send(play(last, hum(1.0), true, 0.0)));
    assert_eq!((rig.step(0.0), rig.fake.voices.len()), (vec![last], 8));
    (0..20).for_each(|_| drop(rig.step(0.0)));
    assert_eq!(rig.fake.voices.len(), MAX_VOICES);
}
