//! Gettext's text and binary catalogues. Luanti takes an entry's context as its domain.

use std::sync::Arc;

use overseer_world::{PluralRule, Translations};

use super::MAX_DOMAIN;

const MO_MAGIC: u32 = 0x9504_12de;
/// No language has more than six.
const MAX_FORMS: usize = 16;

#[derive(Default)]
struct Entry {
    context: Option<String>,
    /// The singular, then any plural.
    sources: Vec<String>,
    forms: Vec<String>,
    is_fuzzy: bool,
}

struct Catalogue<'a> {
    domain: &'a str,
    rule: Option<Arc<PluralRule>>,
    table: &'a mut Translations,
}

impl Catalogue<'_> {
    /// `None` for an entry that makes no sense.
    fn add(&mut self, entry: &Entry) -> Option<()> {
        let domain = entry.context.as_deref().unwrap_or(self.domain);
        match (&entry.sources[..], &entry.forms[..]) {
            ([], []) => {}
            ([source], [header]) if source.is_empty() => {
                let line = header
                    .lines()
                    .find(|line| line.starts_with("Plural-Forms:"));
                let expression =
                    line.and_then(|line| line.split_once("plural=")?.1.split(';').next());
                // A template's placeholder is no rule, but does no harm until a plural needs one.
                self.rule = expression.and_then(PluralRule::parse).map(Arc::new);
            }
            (_, forms) if entry.is_fuzzy || forms.iter().all(String::is_empty) => {}
            _ if domain.len() > MAX_DOMAIN => return None,
            ([source], [translated]) => self.table.add(domain, source, translated),
            (sources @ [_, _], forms) if forms.len() <= MAX_FORMS => {
                for source in sources {
                    self.table
                        .add_plural(domain, source, self.rule.as_ref()?, forms);
                }
            }
            _ => return None,
        }
        Some(())
    }
}

/// `None` when a part was damaged. The sound entries are kept all the same.
pub(super) fn read_po(text: &str, domain: &str, table: &mut Translations) -> Option<()> {
    let rule = None;
    let mut catalogue = Catalogue {
        domain,
        rule,
        table,
    };
    let (mut entry, mut outcome) = (Entry::default(), Some(()));
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let goes_on = line.starts_with('"') || line.starts_with("msgstr");
        if !goes_on && !entry.forms.is_empty() {
            outcome = outcome.and(catalogue.add(&std::mem::take(&mut entry)));
        }
        if let Some(flags) = line.strip_prefix("#,") {
            entry.is_fuzzy |= flags.split(',').any(|flag| flag.trim() == "fuzzy");
        } else if line.starts_with("#~") {
            // The flags were those of an entry that is commented out.
            entry.is_fuzzy = false;
        } else if !line.starts_with('#') {
            outcome = outcome.and(read_line(line, &mut entry));
        }
    }
    outcome.and(catalogue.add(&entry))
}

fn read_line(line: &str, entry: &mut Entry) -> Option<()> {
    let (keyword, quoted) = line.split_once('"')?;
    let text = unescape(quoted.strip_suffix('"')?)?;
    match keyword.trim_end() {
        "msgctxt" => entry.context = Some(text),
        "msgid" | "msgid_plural" if entry.sources.len() < 2 => entry.sources.push(text),
        keyword if keyword.starts_with("msgstr") && entry.forms.len() < MAX_FORMS => {
            entry.forms.push(text)
        }
        "" => {
            let last = entry.forms.last_mut().or(entry.sources.last_mut());
            *last.or(entry.context.as_mut())? += &text;
        }
        _ => return None,
    }
    Some(())
}

/// Resolves the escapes of a C string.
fn unescape(text: &str) -> Option<String> {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('\\') {
        let mut chars = after.chars();
        let (letter, tail) = (chars.next()?, chars.as_str());
        let meant;
        (meant, rest) = match letter {
            '0'..='7' => number(after, 8, 3)?,

            'x' | 'u' => number(tail, 16, 4)?,
            'U' => number(tail, 16, 8)?,
            _ => {
                let control = "abefnrtv"
                    .find(letter)
                    .map(|at| b"\x07\x08\x1b\x0c\n\r\t\x0b"[at]);
                (control.map_or(letter, char::from), tail)
            }
        };
        plain += before;
        plain.push(meant);
    }
    Some(plain + rest)
}

/// The character that up to `most` digits stand for, and the text after them.
fn number(text: &str, radix: u32, most: usize) -> Option<(char, &str)> {
    let digits = text.chars().take(most).take_while(|c| c.is_digit(radix));
    let (digits, rest) = text.split_at(digits.count());
    Some((
        char::from_u32(u32::from_str_radix(digits, radix).ok()?)?,
        rest,
    ))
}

/// `None` when the file is damaged. The entries before the damage are kept.
pub(super) fn read_mo(data: &[u8], domain: &str, table: &mut Translations) -> Option<()> {
    let from_bytes = [u32::from_le_bytes, u32::from_be_bytes]
        .into_iter()
        .find(|read| data.first_chunk().map(|bytes| read(*bytes)) == Some(MO_MAGIC))?;
    let word = |at: usize| Some(from_bytes(*data.get(at..)?.first_chunk()?) as usize);
    // Entries can point at the same bytes, and so claim far more text than the file holds.
    let mut room = data.len();
    let mut text = |list: usize, index: usize| {
        let place = word(list)?.checked_add(index.checked_mul(8)?)?;
        let (length, start) = (word(place)?, word(place + 4)?);
        room = room.checked_sub(length)?;
        Some(String::from_utf8_lossy(data.get(start..)?.get(..length)?))
    };
    let parts = |text: &str| {
        text.split('\0')
            .take(MAX_FORMS + 1)
            .map(str::to_owned)
            .collect()
    };
    let rule = None;
    let mut catalogue = Catalogue {
        domain,
        rule,
        table,
    };
    for index in 0..word(8)? {
        let (key, forms) = (text(12, index)?, text(16, index)?);
        let (context, sources) = key.split_once('\u{4}').unzip();
        catalogue.add(&Entry {
            context: context.map(str::to_owned),
            sources: parts(sources.unwrap_or(&key)),
            forms: parts(&forms),
            is_fuzzy: false,
        })?;
    }
    Some(())
}
