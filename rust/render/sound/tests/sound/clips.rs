use fastrand::Rng;
use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

use super::*;

const TONE: &[u8] = include_bytes!("../../../../../tests/mods/sounds/sounds/sounds_tone.ogg");
const LEFT: &[u8] = include_bytes!("../../../../../tests/mods/sounds/sounds/sounds_left.ogg");
const LONG: &[u8] = include_bytes!("../../../../../tests/mods/sounds/sounds/sounds_long.ogg");

/// Changes bytes in one page of the tone, and mends its checksum so that the decoder sees them.
fn altered(page: usize, change: impl FnOnce(&mut [u8])) -> Vec<u8> {
    let mut file = TONE.to_vec();
    let starts = (0..file.len()).filter(|at| TONE[*at..].starts_with(b"OggS"));
    let starts: Vec<_> = starts.chain([file.len()]).collect();
    let page = &mut file[starts[page]..starts[page + 1]];
    let header = 27 + usize::from(page[26]);
    change(&mut page[header..]);
    page[22..26].fill(0);
    let mut checksum = Crc32::new(0);
    checksum.process_buf_bytes(page);
    page[22..26].copy_from_slice(&checksum.crc().to_le_bytes());
    file
}

#[test]
fn a_short_sound_is_decoded_to_its_exact_length() {
    for (file, channels) in [(TONE, 1), (LEFT, 2)] {
        let Ok(Clip {
            is_stereo,
            samples: Samples::Decoded { rate, bytes },
        }) = Clip::read(file.into())
        else {
            panic!("it was not decoded");
        };
        assert_eq!((is_stereo, rate), (channels == 2, 8000));
        assert_eq!(bytes.len(), 4000 * 2 * channels);
        for (index, frame) in bytes.chunks(2 * channels).enumerate() {
            let sample = f32::from(i16::from_le_bytes([frame[0], frame[1]])) / 16384.0;
            let sine = (index as f32 * 440.0 / 8000.0 * std::f32::consts::TAU).sin();
            assert!((sample - sine).abs() < 0.2, "{sample} at {index}");
        }
    }
}

#[test]
fn a_long_sound_stays_packed() {
    let samples = Clip::read(LONG.into()).map(|clip| clip.samples);
    assert_eq!(samples, Ok(Samples::Vorbis(LONG.into())));
}

#[test]
fn what_cannot_be_played_is_refused_with_the_reason() {
    for file in [&b""[..], b"RIFF", &TONE[..100]] {
        assert!(matches!(
            Clip::read(file.into()),
            Err(ClipError::Damaged(_))
        ));
    }
    let read = |file: Vec<u8>| Clip::read(file.into());
    assert_eq!(
        read(altered(0, |head| head[11] = 6)),
        Err(ClipError::Channels(6))
    );
    assert_eq!(
        read(altered(0, |head| head[15] = 1)),
        Err(ClipError::Rate(8000 + (1 << 24)))
    );
}

#[test]
fn a_mutated_file_is_read_within_bounds_or_refused() {
    let (mut random, mut refused) = (Rng::with_seed(1), 0);
    for round in 0..300 {
        let file = altered(round % 3, |page| {
            (0..3).for_each(|_| page[random.usize(..page.len())] = random.u8(..));
        });
        match Clip::read(file.into()).map(|clip| clip.samples) {
            Ok(Samples::Decoded { bytes, .. }) => assert!(bytes.len() < 1 << 20),
            Ok(Samples::Vorbis(_)) => {}
            Err(_) => refused += 1,
        }
    }
    assert!((50..250).contains(&refused), "{refused}");
}
