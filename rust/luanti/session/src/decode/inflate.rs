//! Decompression, always under a limit.

use std::cell::RefCell;
use std::io::{self, Read};

use flate2::bufread::ZlibDecoder;
use zstd::zstd_safe::{DCtx, ResetDirective, get_error_name};

use super::reader::{Malformed, Reader, Result};
use crate::protocol::since;

/// zstd sets aside a window as large as the data asks for. The engine asks for 4 MiB at most.
const MAX_WINDOW_LOG: u32 = 23;

thread_local! {
    /// Making a context costs more than inflating a block.
    static CONTEXT: RefCell<DCtx<'static>> = RefCell::new(DCtx::create());
}

/// Lets `read` take what it wants of one zstd frame.
pub(super) fn zstd<T>(frame: &[u8], read: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<T> {
    CONTEXT.with_borrow_mut(|context| {
        context
            .reset(ResetDirective::SessionOnly)
            .map_err(|code| io::Error::other(get_error_name(code)))?;
        let mut decoder = zstd::Decoder::with_context(frame, context).single_frame();
        decoder.window_log_max(MAX_WINDOW_LOG)?;
        read(&mut decoder)
    })
}

/// Inflates a part with a 32-bit length before it: zstd, or zlib from an older server.
pub(super) fn long_part(reader: &mut Reader<'_>, limit: usize) -> Result<Vec<u8>> {
    let part = reader.long_part()?.rest;
    if reader.version >= since::ZSTD {
        zstd(part, |decoder| rest(decoder, limit))
    } else {
        rest(&mut ZlibDecoder::new(part), limit)
    }
}

/// All that a decoder has left.
pub(super) fn rest(decoder: &mut dyn Read, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    decoder.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        let size = limit.div_ceil(1 << 20);
        return Err(Malformed(format!("it inflates to more than {size} MiB")));
    }
    bytes.shrink_to_fit();
    Ok(bytes)
}
