//! Reading the server's translation files.
//!
//! The gettext crates panic, or allocate what a header asks for, on files that a stranger can send.

mod gettext;
#[cfg(test)]
mod tests;
mod tr;

use overseer_world::Translations;

use crate::Media;

/// The most bytes of translations that are read. A large game has under 1 MiB for a language.
const MAX_BYTES: usize = 16 << 20;
/// Mods' names are far shorter, and each entry holds a copy of its domain.
const MAX_DOMAIN: usize = 128;
/// The languages that Luanti tells apart by region or script.
const VARIANTS: [(&str, &str, &str); 9] = [
    ("es", "US", "es_US"),
    ("ms", "Arab", "ms_Arab"),
    ("pt", "BR", "pt_BR"),
    ("sr", "Latn", "sr_Latn"),
    ("sr", "sr", "sr_Cyrl"),
    ("zh", "Hant", "zh_TW"),
    ("zh", "TW", "zh_TW"),
    ("zh", "HK", "zh_TW"),
    ("zh", "zh", "zh_CN"),
];

/// Luanti's code for the language of a system's locale: `de` for `de_AT`, and `pt_BR` for `pt_BR`.
pub fn language_of(locale: &str) -> &str {
    let parts = || locale.split(['_', '-', '.', '@']);
    let is_code = |code: &&str| matches!(code.len(), 2 | 3);
    let language = parts().next().filter(is_code).unwrap_or("en");
    VARIANTS
        .iter()
        .find(|(of, mark, _)| *of == language && parts().any(|part| part == *mark))
        .map_or(language, |(.., code)| code)
}

/// Takes the translation files out of the media and reads them. Also says which could not be read.
pub(crate) fn take_from(media: &mut Media) -> (Translations, Vec<String>) {
    let is_ours = |name: &String| [".tr", ".po", ".mo"].iter().any(|end| name.ends_with(end));
    let mut files: Vec<_> = media.extract_if(|name, _| is_ours(name)).collect();
    // The first translation of a text wins, and that should not be left to chance.
    files.sort_unstable();
    let (mut table, mut problems, mut room) = (Translations::default(), Vec::new(), MAX_BYTES);
    for (name, data) in files {
        let domain = name.split('.').next().unwrap_or_default();
        let text = || String::from_utf8_lossy(data.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&data));
        let Some(left) = room.checked_sub(data.len()) else {
            let limit = MAX_BYTES >> 20;
            problems.push(format!(
                "translation file {name:?} is past the limit of {limit} MiB"
            ));
            continue;
        };
        room = left;
        let read = if name.ends_with(".tr") {
            tr::read(&text(), &mut table);
            Some(())
        } else if name.ends_with(".po") {
            gettext::read_po(&text(), domain, &mut table)
        } else {
            gettext::read_mo(&data, domain, &mut table)
        };
        if read.is_none() {
            problems.push(format!("translation file {name:?} is damaged"));
        }
    }
    (table, problems)
}
