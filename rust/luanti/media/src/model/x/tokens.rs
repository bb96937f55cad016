//! The words, numbers and braces of an X file, in its text or its binary form.

use crate::model::obj::leading_number;
use crate::model::{ModelError, Read};

pub(super) enum Token<'a> {
    Open,
    Close,
    /// A keyword or a name. In text, a number is a word until its place says otherwise.
    Word(&'a [u8]),
    Quoted(&'a [u8]),
    /// Binary numbers, with the size of each and how to read one.
    Numbers(&'a [u8], usize, fn(&[u8]) -> f32),
}

pub(super) struct Tokens<'a> {
    rest: &'a [u8],
    /// The size of a float, if the file is binary.
    binary: Option<usize>,
}

impl<'a> Tokens<'a> {
    pub fn new(bytes: &'a [u8]) -> Read<Self> {
        let (header, rest) = (bytes.split_at_checked(16))
            .filter(|(header, _)| header.starts_with(b"xof "))
            .ok_or(ModelError::Damaged("it does not start with xof"))?;
        let binary = match &header[8..] {
            b"txt 0032" | b"txt 0064" => None,
            b"bin 0032" => Some(4),
            b"bin 0064" => Some(8),
            _ => return Err(ModelError::Unsupported("a compressed or unknown form of X")),
        };
        Ok(Self { rest, binary })
    }

    /// Separators and identifiers of templates say nothing that is needed, and are passed over.
    pub fn next(&mut self) -> Read<Option<Token<'a>>> {
        while !self.rest.is_empty() {
            let token = match self.binary {
                Some(float_size) => self.binary(float_size)?,
                None => self.text()?,
            };
            if token.is_some() {
                return Ok(token);
            }
        }
        Ok(None)
    }

    /// The value of a word that is a number.
    pub fn number(&self, word: &[u8]) -> Option<f32> {
        let numeric =
            self.binary.is_none() && matches!(word, [b'0'..=b'9' | b'-' | b'+' | b'.', ..]);
        numeric.then(|| leading_number(&String::from_utf8_lossy(word)))
    }

    fn text(&mut self) -> Read<Option<Token<'a>>> {
        let separates = |byte: u8| byte <= b' ' || byte == b';' || byte == b',';
        match *self.rest {
            [b'{', ..] => return self.take(1).map(|_| Some(Token::Open)),
            [b'}', ..] => return self.take(1).map(|_| Some(Token::Close)),
            [b'"', ..] => {
                self.take(1)?;
                let text = self.until(|byte| byte == b'"');
                return self.take(1).map(|_| Some(Token::Quoted(text)));
            }
            [b'#', ..] | [b'/', b'/', ..] => self.until(|byte| byte == b'\n' || byte == b'\r'),
            [b'<', ..] => self.until(|byte| separates(byte) || byte == b'}'),
            [first, ..] if separates(first) => self.until(|byte| !separates(byte)),
            _ => {
                let word = self.until(|byte| separates(byte) || byte == b'{' || byte == b'}');
                return Ok(Some(Token::Word(word)));
            }
        };
        Ok(None)
    }

    fn binary(&mut self, float_size: usize) -> Read<Option<Token<'a>>> {
        let whole = |bytes: &[u8]| u32::from_le_bytes(array(bytes)) as f32;
        let float = |bytes: &[u8]| match bytes.len() {
            4 => f32::from_le_bytes(array(bytes)),
            _ => f64::from_le_bytes(array(bytes)) as f32,
        };
        Ok(Some(match u16::from_le_bytes(array(self.take(2)?)) {
            0x01 => Token::Word(self.counted(1)?),
            0x02 => Token::Quoted(self.counted(1)?),
            0x03 => Token::Numbers(self.take(4)?, 4, whole),
            0x05 => return self.take(16).map(|_| None),
            0x06 => Token::Numbers(self.counted(4)?, 4, whole),
            0x07 => Token::Numbers(self.counted(float_size)?, float_size, float),
            0x0a => Token::Open,
            0x0b => Token::Close,
            0x1f => Token::Word(b"template"),
            _ => return Ok(None),
        }))
    }

    fn counted(&mut self, size: usize) -> Read<&'a [u8]> {
        let count = u32::from_le_bytes(array(self.take(4)?));
        self.take(size.saturating_mul(count as usize))
    }

    fn take(&mut self, count: usize) -> Read<&'a [u8]> {
        self.rest.split_off(..count).ok_or(ModelError::Truncated)
    }

    fn until(&mut self, stop: impl Fn(u8) -> bool) -> &'a [u8] {
        let end = self.rest.iter().position(|&byte| stop(byte));
        let (taken, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }
}

fn array<const N: usize>(bytes: &[u8]) -> [u8; N] {
    std::array::from_fn(|index| bytes[index])
}
