//! The layout of one UDP datagram.

const PROTOCOL_ID: [u8; 4] = 0x4f45_7403_u32.to_be_bytes();
pub(super) const CHANNELS: usize = 3;
/// The engine's own size for what it sends, which no network on the way will cut up.
const SEND_SIZE: usize = 512;
/// What is left for data after the datagram, reliable and split headers.
pub(super) const PIECE_SIZE: usize = SEND_SIZE - 7 - 3 - 7;

/// What a datagram carries, inside its reliable header if it has one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Body {
    Ack(u16),
    SetPeerId(u16),
    Ping,
    Goodbye,
    Whole(Vec<u8>),
    Piece(Piece),
}

/// Part of a message that is too long for one datagram.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Piece {
    pub message: u16,
    pub count: u16,
    pub index: u16,
    pub data: Vec<u8>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Datagram {
    pub channel: usize,
    /// Present when it is reliable.
    pub sequence: Option<u16>,
    /// `None` when it made no sense. A reliable one still takes up its sequence number.
    pub body: Option<Body>,
}

impl Datagram {
    /// `None` for anything that is not Luanti's protocol.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let [_, _, channel, rest @ ..] = bytes.strip_prefix(&PROTOCOL_ID)? else {
            return None;
        };
        let channel = Some(usize::from(*channel)).filter(|channel| *channel < CHANNELS)?;
        Some(match rest {
            [3, high, low, inner @ ..] => Self {
                channel,
                sequence: Some(word(high, low)),
                body: Body::parse(inner),
            },
            _ => Self {
                channel,
                sequence: None,
                body: Some(Body::parse(rest)?),
            },
        })
    }
}

impl Body {
    fn parse(bytes: &[u8]) -> Option<Self> {
        Some(match bytes {
            [0, 0, high, low, ..] => Self::Ack(word(high, low)),
            [0, 1, high, low, ..] => Self::SetPeerId(word(high, low)),
            [0, 2, ..] => Self::Ping,
            [0, 3, ..] => Self::Goodbye,
            [1, data @ ..] => Self::Whole(data.to_vec()),
            [2, m0, m1, c0, c1, i0, i1, data @ ..] => Self::Piece(Piece {
                message: word(m0, m1),
                count: word(c0, c1),
                index: word(i0, i1),
                data: data.to_vec(),
            }),
            _ => return None,
        })
    }

    /// The whole datagram that carries this.
    pub fn encode(&self, peer_id: u16, channel: usize, sequence: Option<u16>) -> Vec<u8> {
        let mut bytes = PROTOCOL_ID.to_vec();
        bytes.extend(peer_id.to_be_bytes());
        bytes.push(channel as u8);
        let mut put = |tag: &[u8], words: &[u16], data: &[u8]| {
            bytes.extend(tag);
            bytes.extend(words.iter().flat_map(|word| word.to_be_bytes()));
            bytes.extend(data);
        };
        if let Some(sequence) = sequence {
            put(&[3], &[sequence], &[]);
        }
        match self {
            Self::Ack(sequence) => put(&[0, 0], &[*sequence], &[]),
            Self::SetPeerId(id) => put(&[0, 1], &[*id], &[]),
            Self::Ping => put(&[0, 2], &[], &[]),
            Self::Goodbye => put(&[0, 3], &[], &[]),
            Self::Whole(data) => put(&[1], &[], data),
            Self::Piece(piece) => put(
                &[2],
                &[piece.message, piece.count, piece.index],
                &piece.data,
            ),
        }
        bytes
    }
}

fn word(high: &u8, low: &u8) -> u16 {
    u16::from_be_bytes([*high, *low])
}
