//! Turning a sound's file into Godot's streams, with the slow parts off the main thread.

use std::sync::Arc;
use std::task::Poll;

use crossbeam_channel::Receiver;
use godot::classes::audio_stream_wav::{Format, LoopMode};
use godot::classes::{AudioStream, AudioStreamOggVorbis, AudioStreamWav, ClassDb};
use godot::prelude::*;
use overseer_sound::{Clip, ClipError, Samples};

use overseer_streaming::Workers;

/// Godot keeps looping in the resource, so there is one for each way.
pub struct Stream {
    pub once: Gd<AudioStream>,
    pub looped: Gd<AudioStream>,
    pub is_stereo: bool,
    pub bytes: usize,
}

pub enum Upload {
    Reading(Receiver<Result<Clip, ClipError>>),
    Paging(OggPageSplitter),
}

/// Godot takes several frames' time to split a piece of music into pages. Our workers may not call
/// it, so a thread of its own does.
pub struct OggPageSplitter {
    /// A `Thread`, for which the bindings have no class.
    thread: Variant,
    /// A callable needs an object, even for a static method. It becomes the looped stream.
    looped: Gd<AudioStreamOggVorbis>,
    is_stereo: bool,
    bytes: usize,
}

impl Upload {
    pub fn start(file: Arc<[u8]>, workers: &Workers) -> Self {
        Self::Reading(workers.run(move || Clip::read(file)))
    }

    pub fn poll(&mut self) -> Poll<Result<Stream, ClipError>> {
        let Clip { is_stereo, samples } = match self {
            Self::Paging(pager) => return pager.poll(),
            Self::Reading(job) => match job.try_recv() {
                Ok(clip) => clip?,
                Err(_) => return Poll::Pending,
            },
        };
        match samples {
            Samples::Decoded { rate, bytes } => Poll::Ready(Ok(wave(rate, is_stereo, &bytes))),
            Samples::Vorbis(file) => {
                *self = Self::Paging(OggPageSplitter::start(&file, is_stereo));
                Poll::Pending
            }
        }
    }
}

impl OggPageSplitter {
    fn start(file: &[u8], is_stereo: bool) -> Self {
        let thread = ClassDb::singleton().instantiate("Thread");
        let looped = AudioStreamOggVorbis::new_gd();
        let load = looped.callable("load_from_buffer");
        let load = load.bind(vslice![PackedByteArray::from(file)]);
        thread.call("start", vslice![load]);
        Self {
            thread,
            looped,
            is_stereo,
            bytes: file.len(),
        }
    }

    fn poll(&mut self) -> Poll<Result<Stream, ClipError>> {
        if self.thread.call("is_alive", &[]).booleanize() {
            return Poll::Pending;
        }
        let once: Gd<AudioStreamOggVorbis> = (self.thread.call("wait_to_finish", &[]).try_to())
            .map_err(|_| ClipError::Damaged("Godot refuses it".into()))?;
        let mut looped = self.looped.clone();
        looped.set_packet_sequence(once.get_packet_sequence().as_ref());
        looped.set_loop(true);
        Poll::Ready(Ok(Stream {
            once: once.upcast(),
            looped: looped.upcast(),
            is_stereo: self.is_stereo,
            bytes: self.bytes,
        }))
    }
}

impl Drop for OggPageSplitter {
    fn drop(&mut self) {
        if self.thread.call("is_started", &[]).booleanize() {
            self.thread.call("wait_to_finish", &[]);
        }
    }
}

fn wave(rate: u32, is_stereo: bool, bytes: &[u8]) -> Stream {
    let data = PackedByteArray::from(bytes);
    let frames = bytes.len() / if is_stereo { 4 } else { 2 };
    let [once, looped] = [LoopMode::DISABLED, LoopMode::FORWARD].map(|mode| {
        let mut stream = AudioStreamWav::new_gd();
        stream.set_format(Format::FORMAT_16_BITS);
        stream.set_mix_rate(rate as i32);
        stream.set_stereo(is_stereo);
        stream.set_data(&data);
        stream.set_loop_mode(mode);
        stream.set_loop_end(frames as i32 - 1);
        stream.upcast()
    });
    Stream {
        once,
        looped,
        is_stereo,
        bytes: 2 * bytes.len(),
    }
}
