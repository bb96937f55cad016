//! Files that are enormous or damaged.

use std::io::{Cursor, Write};

use overseer_blueprint::{Turn, schematic};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::*;

fn ods(content: &str) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive
        .start_file("content.xml", SimpleFileOptions::default())
        .unwrap();
    archive.write_all(content.as_bytes()).unwrap();
    archive.finish().unwrap().into_inner()
}

#[test]
fn an_enormous_or_damaged_file_is_refused_with_the_cause() {
    let bomb = format!(
        "#meta label(a)\n{}#meta label(b)\n{}#dig label(c)\nd(99x99)\n",
        "/b\n".repeat(99),
        "/c\n".repeat(99)
    );
    let maze = format!(
        "#meta\n{}{}",
        "/x repeat(up 9999)\n".repeat(999),
        "#dig label(x)\n"
    );
    for (file, cause) in [
        (maze.as_bytes(), "at most 262,144 cells"),
        (
            &b"d,d(99999999999x99999999999)"[..],
            "B1: A blueprint may have at most 262,144 cells",
        ),
        (b"d(400x400)", "at most 262,144 cells"),
        (bomb.as_bytes(), "at most 262,144 cells"),
        (b"d(2000x1)", "1,024 nodes"),
        (b"d(0x2)", "not a size"),
        (b"#meta\n/a\n#meta label(a)\n/a", "nest 8 deep"),
        (b"e", "Nothing in it can be planned. A1: e"),
        (
            b"MTSM\0\x04\xff\xff\xff\xff\xff\xff",
            "at most 4,194,304 nodes",
        ),
        (b"MTSM\0\x09", "version is 9"),
        (b"MTSM\0\x04\0\x01\0\x01\0\x01", "damaged"),
        (b"PK\x03\x04", "cannot be read as an .xlsx"),
        (b"\xd0\xcf\x11\xe0", "cannot be read as an .xlsx"),
        (
            &ods(
                r#"<table:table-row table:number-rows-repeated="9000"><table:table-cell table:number-columns-repeated="9000" office:value="1"/>"#,
            ),
            "span 4,194,304 cells",
        ),
        (
            &ods(
                r#"<table:table-row table:number-rows-repeated="9000"><table:table-cell office:value-type="string"><text:s text:c="30000"/>"#,
            ),
            "unpack to 64 MiB",
        ),
        (&sample("damaged.xls"), "it is damaged"),
        (b"6:return {}", "version is 6"),
        (
            b"5:return {{x=0,y=0,name='a:b'}}",
            "node 1 lacks a name or a place",
        ),
        (
            b"5:return {{x=0,y=0,z=0,name=\"a:b}}",
            "a text does not end, on line 1",
        ),
        (b"5:os.execute('true') return {}", "it holds more than data"),
        (
            b"5:return {{x=0,y=0,z=0,name=tostring(1)}}",
            "it holds more than data",
        ),
        (
            format!("5:return {}", "{".repeat(9999)).as_bytes(),
            "nest 32 deep",
        ),
        (
            format!("5:return {}", "_[".repeat(9999)).as_bytes(),
            "nest 32 deep",
        ),
        (b"0 0 0 a:b 0 0\n0 0", "line 2 is not"),
        (b"0 0 0 a:b 0 0\n0 0 9000 a:b 0 0", "1,024 nodes"),
        (&vec![b','; 33 << 20], "32 MiB"),
    ] {
        let error = read(file).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert!(plan("d").arranged(Turn::default(), 9999, &game()).is_err());
}

#[test]
fn no_damage_makes_a_reader_panic() {
    let (mut random, mut read_anyway) = (fastrand::Rng::with_seed(3), 0);
    let files = [
        FLAT.into(),
        SHIPPED[1].into(),
        schematic::write(&jumble(1), &game(), &|_| None).unwrap(),
        sample("two-planks.we"),
        sample("fort.xls"),
    ];
    for round in 0..2000 {
        let mut file: Vec<u8> = files[round % files.len()].clone();
        for _ in 0..3 {
            let at = random.usize(..file.len());
            file[at] = random.choice(*b"(x-9)#>\",;\n{=/}\xff\x01").unwrap();
        }
        read_anyway += usize::from(read(file).is_ok());
    }
    assert!((300..2000).contains(&read_anyway), "{read_anyway}");
}
