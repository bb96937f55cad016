//! Luanti's own format: lines of `source=translation`, with `@` as the escape.

use overseer_world::Translations;

use super::MAX_DOMAIN;

/// Lines without a `=` are passed over. Real games have many.
pub(super) fn read(text: &str, table: &mut Translations) {
    let mut domain = "";
    let mut lines = text.lines();
    while let Some(line) = lines.next() {
        if let Some(name) = line.strip_prefix("# textdomain:") {
            domain = name.split(':').next().unwrap_or_default().trim();
        }
        if line.starts_with('#') || domain.len() > MAX_DOMAIN {
            continue;
        }
        let (mut source, mut word) = (None, String::new());
        let mut chars = line.chars();
        while let Some(next) = chars.next() {
            match next {
                '=' if source.is_none() => source = Some(std::mem::take(&mut word)),
                '@' => match chars.next() {
                    Some('=') => word.push('='),
                    Some('n') => word.push('\n'),
                    Some(other) => word.extend(['@', other]),
                    None => {
                        word.push('\n');
                        chars = lines.next().unwrap_or_default().chars();
                    }
                },
                _ => word.push(next),
            }
        }
        if let Some(source) = source {
            table.add(domain, &source, &word);
        }
    }
}
