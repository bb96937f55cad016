//! Web addresses that a form asks to have opened.

const MAX_BYTES: usize = 2048;

/// An `http` or `https` address, written so that it cannot pass for another.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Link {
    /// With everything but plain ASCII percent-encoded, so that look-alike letters show.
    pub url: String,
    /// Where it leads, without the user's name that may stand before that.
    pub host: String,
}

impl Link {
    pub(crate) fn new(text: &str) -> Option<Self> {
        let encode = |byte: u8| match byte.is_ascii_graphic() && !b"\\\"<>^`{|}".contains(&byte) {
            true => char::from(byte).to_string(),
            false => format!("%{byte:02X}"),
        };
        let text = Some(text.trim()).filter(|text| text.len() <= MAX_BYTES)?;
        let url = String::from_iter(text.bytes().map(encode));
        let rest = url
            .strip_prefix("https://")
            .or(url.strip_prefix("http://"))?;
        let host = rest
            .split(['/', '?', '#'])
            .next()?
            .rsplit('@')
            .next()?
            .to_owned();
        (!host.is_empty()).then_some(Self { url, host })
    }
}
