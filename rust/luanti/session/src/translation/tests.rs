use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::*;

const PO: &str = r#"
msgid ""
msgstr ""
"Plural-Forms: nplurals=3; plural=n==1 ? 0 : n%10>=2 && n%10<=4 && "
"(n%100<10 || n%100>=20) ? 1 : 2;\n"

msgid "Stone"
msgstr "Ka" 
"mie\u0144 \"\101\x42\"\n"
#, c-format, fuzzy
msgid "Guess"
msgstr "Wrong"

msgctxt "other"
msgid "Stone"
msgstr "Pestka"

msgid "@1 file"
msgid_plural "@1 files"
msgstr[0] "@1 plik"
msgstr[1] "@1 pliki"
msgstr[2] "@1 plików"
"#;
const MO: [(&str, &str); 3] = [
    ("", "Plural-Forms: nplurals=2; plural=n != 1;\n"),
    ("other\u{4}Stone", "Kern"),
    ("file\0files", "Datei\0Dateien"),
];

fn read(name: &str, data: impl Into<Vec<u8>>) -> (Translations, Vec<String>) {
    let mut media = Media::from([(name.into(), data.into()), ("a.png".into(), Vec::new())]);
    let read = take_from(&mut media);
    assert_eq!(media.into_keys().collect::<Vec<_>>(), ["a.png"]);
    read
}

fn say(table: &Translations, domain: &str, text: &str) -> String {
    table.plain(&format!("\x1b(T@{domain}){text}\x1bE"))
}

fn mo(entries: &[(&str, &str)], bytes_of: fn(u32) -> [u8; 4]) -> Vec<u8> {
    let count = entries.len() as u32;
    let mut words = vec![0x9504_12de, 0, count, 28, 28 + 8 * count, 0, 0];
    let mut texts = Vec::new();
    for text in entries
        .iter()
        .map(|e| e.0)
        .chain(entries.iter().map(|e| e.1))
    {
        words.extend([text.len() as u32, 28 + 16 * count + texts.len() as u32]);
        texts.extend(text.bytes().chain([0]));
    }
    words.into_iter().flat_map(bytes_of).chain(texts).collect()
}

#[test]
fn a_tr_file_has_domains_escapes_and_long_lines() {
    let file = "\u{feff}# textdomain: m\r\na@=b@@=x@ny=z\r\nno sign\ntwo@\nlines=zwei@\nZeilen\nempty=\n\
                # textdomain:other\n@1 of @2=@2s @1\n";
    let (table, problems) = read("any.de.tr", file);
    assert!(problems.is_empty());
    assert_eq!(say(&table, "m", "a=b@"), "x\ny=z");
    assert_eq!(say(&table, "m", "two\nlines"), "zwei\nZeilen");
    assert_eq!(say(&table, "m", "empty"), "empty");
    assert_eq!(
        say(&table, "other", "\x1bFHut\x1bE of \x1bFAna\x1bE"),
        "Anas Hut"
    );
}

#[test]
fn a_po_file_has_contexts_plurals_and_no_fuzzy_entries() {
    let (table, problems) = read("m.pl.po", PO);
    assert!(problems.is_empty());
    assert_eq!(say(&table, "m", "Stone"), "Kamień \"AB\"\n");
    assert_eq!(say(&table, "other", "Stone"), "Pestka");
    assert_eq!(say(&table, "m", "Guess"), "Guess");
    let count = |n: u32, text| say(&table, &format!("m@{n}"), &format!("\x1bF{n}\x1bE {text}"));
    assert_eq!(
        [count(1, "file"), count(22, "files"), count(12, "files")],
        ["1 plik", "22 pliki", "12 plików"]
    );
}

#[test]
fn a_mo_file_is_read_in_either_byte_order() {
    for order in [u32::to_le_bytes, u32::to_be_bytes] {
        let (table, problems) = read("m.de.mo", mo(&MO, order));
        assert!(problems.is_empty());
        assert_eq!(say(&table, "other", "Stone"), "Kern");
        assert_eq!(
            [say(&table, "m@1", "file"), say(&table, "m@0", "files")],
            ["Datei", "Dateien"]
        );
    }
}

#[test]
fn a_damaged_file_is_one_problem_and_keeps_its_sound_entries() {
    let (table, problems) = read("m.pl.po", format!("\"\nmsgid\n{PO}"));
    assert_eq!(problems, [r#"translation file "m.pl.po" is damaged"#]);
    assert_eq!(say(&table, "other", "Stone"), "Pestka");
    assert_eq!(read("m.de.tr", vec![b'#'; MAX_BYTES + 1]).1.len(), 1);
}

#[test]
fn a_mo_file_cannot_claim_more_text_than_it_holds() {
    let long = "x".repeat(1000);
    let mut file = mo(&[("a", &long), ("b", "y")], u32::to_le_bytes);
    assert!(read("m.de.mo", file.clone()).1.is_empty());
    file.copy_within(44..52, 52);
    assert_eq!(read("m.de.mo", file).1.len(), 1);
}

#[test]
fn mutated_files_give_at_most_one_problem() {
    let mut random = StdRng::seed_from_u64(1);
    for _ in 0..1000 {
        for (name, mut file) in [
            ("m.po", PO.into()),
            ("m.tr", PO.into()),
            ("m.mo", mo(&MO, u32::to_le_bytes)),
        ] {
            for _ in 0..4 {
                let place = random.random_range(0..file.len());
                file[place] = b"\"\\@\n\0\xff"[random.random_range(0..6)];
            }
            assert!(read(name, file).1.len() <= 1);
        }
    }
}

#[test]
fn a_locale_gives_luantis_code() {
    let locales = [
        "de_AT",
        "pt_BR",
        "pt_PT",
        "zh",
        "zh_Hant_HK",
        "sr_RS",
        "fil",
        "C",
        "",
    ];
    let codes = [
        "de", "pt_BR", "pt", "zh_CN", "zh_TW", "sr_Cyrl", "fil", "en", "en",
    ];
    assert_eq!(locales.map(language_of), codes);
}
