//! A token, signed by the modpack, which proves that a player belongs to a fortress.

use ring::hmac;

/// In seconds. The modpack gives 30.
const LONGEST_LIFE: u64 = 300;

/// `1:FORTRESS:NAME:EXPIRY:MAC`, once its MAC has been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ticket {
    /// The fortress's number.
    pub fortress: u32,
    /// The player's.
    pub name: String,
    /// In seconds since 1970.
    pub expires: u64,
}

/// Why a ticket is not good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TicketError {
    /// It cannot be read.
    #[error("the ticket is missing or malformed")]
    Malformed,
    /// Its MAC is wrong.
    #[error("the ticket was not signed with this zone's key")]
    Forged,
    /// Its time is past.
    #[error("the ticket has expired")]
    Expired,
    /// Its time is too far ahead.
    #[error("the ticket would last more than five minutes")]
    TooLong,
}

impl Ticket {
    /// `now` is in seconds since 1970.
    pub fn verify(text: &str, key: &str, now: u64) -> Result<Self, TicketError> {
        let (claim, mac) = text.rsplit_once(':').ok_or(TicketError::Malformed)?;
        let mac = hex::decode(mac).map_err(|_| TicketError::Malformed)?;
        let key = hmac::Key::new(hmac::HMAC_SHA256, key.as_bytes());
        hmac::verify(&key, claim.as_bytes(), &mac).map_err(|_| TicketError::Forged)?;
        match Self::read(claim).ok_or(TicketError::Malformed)? {
            ticket if ticket.expires <= now => Err(TicketError::Expired),
            ticket if ticket.expires > now + LONGEST_LIFE => Err(TicketError::TooLong),
            ticket => Ok(ticket),
        }
    }

    fn read(claim: &str) -> Option<Self> {
        let ["1", fortress, name, expires] = *Vec::from_iter(claim.split(':')) else {
            return None;
        };
        let ticket = Self {
            fortress: fortress.parse().ok()?,
            name: name.into(),
            expires: expires.parse().ok()?,
        };
        is_name(name).then_some(ticket)
    }
}

/// By Luanti's rules for players.
pub(crate) fn is_name(name: &str) -> bool {
    let is_letter = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
    (1..=20).contains(&name.len()) && name.bytes().all(is_letter)
}
