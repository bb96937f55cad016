//! Reassembly of chunked messages.

use std::time::Duration;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use crate::fault::PartError;
use crate::wire::Part;

const MAX_PARTS: i64 = 35;
const MAX_DATA_CHARS: usize = 40_000;
const MAX_SET_BYTES: usize = 1 << 20;
const MAX_OPEN_SETS: usize = 2;
/// Open and discarded sets together.
const MAX_TRACKED_SETS: usize = 8;
const SET_LIFETIME: Duration = Duration::from_secs(12);

/// Luanti leaves out the padding, and other servers may not.
pub(crate) const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

#[derive(Debug, Default)]
pub(crate) struct Assembler {
    sets: Vec<PartSet>,
}

#[derive(Debug)]
struct PartSet {
    id: i64,
    started: Duration,
    pieces: Vec<Option<Vec<u8>>>,
    /// A discarded set keeps no bytes, only which parts have come. Otherwise its remaining parts
    /// would open a set that can never finish, and shut out real ones until it expired.
    discarded: bool,
}

impl PartSet {
    fn discard(&mut self) {
        self.discarded = true;
        self.pieces
            .iter_mut()
            .flatten()
            .for_each(|piece| *piece = Vec::new());
    }

    fn admits(&self, index: usize, count: usize) -> Result<(), PartError> {
        if self.pieces.len() != count {
            return Err(PartError::CountChanged);
        }
        if self.pieces[index].is_some() {
            return Err(PartError::Repeated);
        }
        Ok(())
    }
}

impl Assembler {
    pub fn discard_unfinished(&mut self) {
        self.sets.iter_mut().for_each(PartSet::discard);
    }

    /// Returns the whole message when `part` completes it.
    pub fn add(&mut self, now: Duration, part: &Part) -> Result<Option<Vec<u8>>, PartError> {
        if !(1 <= part.i.0 && part.i.0 <= part.n.0 && part.n.0 <= MAX_PARTS) {
            return Err(PartError::Numbering);
        }
        if !(1..=MAX_DATA_CHARS).contains(&part.data.len()) {
            return Err(PartError::Length);
        }
        let piece = BASE64.decode(&part.data).map_err(|_| PartError::Base64)?;
        let (id, index, count) = (part.id.0, part.i.0 as usize - 1, part.n.0 as usize);

        self.sets.retain(|set| {
            let id_reused = set.discarded && set.id == id && set.admits(index, count).is_err();
            !id_reused && now.saturating_sub(set.started) < SET_LIFETIME
        });
        let place = match self.sets.iter().position(|set| set.id == id) {
            Some(place) => place,
            None => self.open(now, id, count)?,
        };
        let set = &mut self.sets[place];
        set.admits(index, count)?;
        set.pieces[index] = Some(if set.discarded { Vec::new() } else { piece });

        if set.pieces.iter().flatten().map(Vec::len).sum::<usize>() > MAX_SET_BYTES {
            // Only a set's last part can take it over the limit, so nothing more will come.
            self.sets.remove(place);
            return Err(PartError::SetTooLong);
        }
        if set.pieces.iter().any(Option::is_none) {
            return Ok(None);
        }
        let set = self.sets.remove(place);
        Ok((!set.discarded).then(|| {
            set.pieces
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .concat()
        }))
    }

    fn open(&mut self, now: Duration, id: i64, count: usize) -> Result<usize, PartError> {
        if self.sets.iter().filter(|set| !set.discarded).count() == MAX_OPEN_SETS {
            return Err(PartError::TooManySets);
        }
        if self.sets.len() == MAX_TRACKED_SETS {
            self.sets.retain(|set| !set.discarded);
        }
        self.sets.push(PartSet {
            id,
            started: now,
            pieces: vec![None; count],
            discarded: false,
        });
        Ok(self.sets.len() - 1)
    }
}
