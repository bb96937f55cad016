//! Reading Ogg Vorbis files.

use std::io::{Cursor, ErrorKind};
use std::panic::catch_unwind;
use std::sync::Arc;

use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, MediaSourceStreamOptions};
use symphonia::default::codecs::VorbisDecoder;
use symphonia::default::formats::OggReader;

/// Longer sounds are left to be decoded as they play.
const MAX_SECONDS: usize = 10;
const MAX_RATE: u32 = 192_000;

/// A sound file that is fit to play.
#[derive(Debug, Clone, PartialEq)]
pub struct Clip {
    /// Otherwise it has one channel.
    pub is_stereo: bool,
    /// Its contents.
    pub samples: Samples,
}

/// The contents of a [`Clip`].
#[derive(Debug, Clone, PartialEq)]
pub enum Samples {
    /// A short sound, which then costs nothing to start.
    Decoded {
        /// Frames a second.
        rate: u32,
        /// Little-endian 16-bit samples, with the channels in turn.
        bytes: Vec<u8>,
    },
    /// The file of a long one, such as music.
    Vorbis(Arc<[u8]>),
}

/// Why a file cannot be played.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum ClipError {
    /// In the decoder's words.
    #[error("it is not a readable Ogg Vorbis file ({0})")]
    Damaged(String),
    /// The engine has the same limit.
    #[error("it has {0} channels, and only 1 or 2 are played")]
    Channels(usize),
    /// In frames a second.
    #[error("its rate of {0} Hz is not from 1 to {MAX_RATE}")]
    Rate(u32),
}

impl From<Error> for ClipError {
    fn from(error: Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

impl Clip {
    /// Reads a file. That takes some milliseconds, so do it on a worker.
    pub fn read(file: Arc<[u8]>) -> Result<Self, ClipError> {
        // The decoder takes some of a file's numbers on trust.
        catch_unwind(|| decode(file))
            .unwrap_or_else(|_| Err(ClipError::Damaged("the decoder gave up".into())))
    }
}

fn decode(file: Arc<[u8]>) -> Result<Clip, ClipError> {
    let source = Box::new(Cursor::new(Arc::clone(&file)));
    let source = MediaSourceStream::new(source, MediaSourceStreamOptions::default());
    let mut reader = OggReader::try_new(source, FormatOptions::default())?;
    let track = reader.default_track(TrackType::Audio);
    let track = track.ok_or(Error::Unsupported("no track"))?.clone();
    let format = track.codec_params.as_ref().and_then(|codec| codec.audio());
    let format = format.ok_or(Error::Unsupported("no audio"))?;
    let channels = format
        .channels
        .as_ref()
        .map_or(0, |channels| channels.count());
    let rate = format.sample_rate.unwrap_or(0);
    if !(1..=2).contains(&channels) {
        return Err(ClipError::Channels(channels));
    }
    if !(1..=MAX_RATE).contains(&rate) {
        return Err(ClipError::Rate(rate));
    }
    let is_stereo = channels == 2;
    let mut decoder = VorbisDecoder::try_new(format, &AudioDecoderOptions::default())?;
    let most_frames = MAX_SECONDS * rate as usize;
    let is_long = track
        .num_frames
        .is_some_and(|frames| frames > most_frames as u64);
    let (mut bytes, mut piece) = (Vec::new(), Vec::<i16>::new());
    while !is_long && bytes.len() <= most_frames * channels * size_of::<i16>() {
        let packet = match reader.next_packet() {
            Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => None,
            // Another stream follows, of which the engine plays nothing either.
            Err(Error::ResetRequired) => None,
            packet => packet?,
        };
        let Some(packet) = packet else {
            let samples = Samples::Decoded { rate, bytes };
            return Ok(Clip { is_stereo, samples });
        };
        if packet.track_id == track.id {
            decoder.decode(&packet)?.copy_to_vec_interleaved(&mut piece);
            bytes.extend(piece.iter().flat_map(|one| one.to_le_bytes()));
        }
    }
    let samples = Samples::Vorbis(file);
    Ok(Clip { is_stereo, samples })
}
