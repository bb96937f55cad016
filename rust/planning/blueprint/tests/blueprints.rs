//! Files in, cells out, and back.

use overseer_blueprint::{Blueprint, BuildSpec, Game, Import, Work, quickfort, schematic};

/// Each work has one node, named after it.
struct Toy;

impl Game for Toy {
    fn work_for(&self, node: &str) -> Option<(Work, String)> {
        use Work::*;
        let built = [Wall, Stairs, Ladder, Door, Bed, Chest, Ornament].into_iter();
        let found = built
            .map(|work| (work, format!("toy:{}", work.word())))
            .find(|(_, name)| name == node);
        found.or((node == "air").then(|| (Clear, String::new())))
    }

    fn node_for(&self, work: Work, _item: &str) -> String {
        format!("toy:{}", work.word())
    }
}

/// An L over a room, joined by stairs.
const FLAT: &str = "#dig label(a) start(2;3;the stairs) two levels, one comment\n,d,d(2x1)\n\n,j\n#>\n\n\nd,u,mwmd3\n\
                    #build start(2;3) hidden()\n,,b\n#meta label(b)\n/2\n";
const SHIPPED: [&str; 4] = [
    include_str!("../../../../blueprints/bedrooms.csv"),
    include_str!("../../../../blueprints/cottage.csv"),
    include_str!("../../../../blueprints/great_hall.csv"),
    include_str!("../../../../blueprints/ladder_shaft.csv"),
];

fn read(text: impl AsRef<[u8]>) -> Result<Import, String> {
    Import::read(text.as_ref(), None, &Toy)
}

fn plan(text: impl AsRef<[u8]>) -> Blueprint {
    read(text).expect("a blueprint").blueprint
}

fn listed(blueprint: &Blueprint, levels: &[i32]) -> String {
    let cells = blueprint
        .cells()
        .filter(|(cell, _)| levels.contains(&cell.y));
    let words = cells.map(|(cell, make)| {
        let facing = if cell.work == Work::Bed {
            BuildSpec::FACINGS[usize::from(make.facing)]
        } else {
            ""
        };
        format!(
            "{},{},{} {}{facing}",
            cell.x,
            cell.y,
            cell.z,
            cell.work.word()
        )
    });
    Vec::from_iter(words).join("; ")
}

fn jumble(seed: u64) -> Blueprint {
    let mut random = fastrand::Rng::with_seed(seed);
    let names = [
        "air",
        "air",
        "toy:wall",
        "toy:stairs",
        "toy:ladder",
        "toy:door",
        "toy:bed",
        "toy:chest",
        "toy:ornament",
    ];
    let size = [random.i32(1..7), random.i32(1..5), random.i32(1..7)];
    let places = (0..size.iter().product())
        .map(|at: i32| [at % size[0], at / size[0] % size[1], at / size[0] / size[1]]);
    let nodes =
        Vec::from_iter(places.map(|at| (at, names[random.usize(..names.len())], random.u8(0..4))));
    Import::of_nodes(size, nodes, &Toy)
        .expect("a blueprint")
        .blueprint
}

#[test]
fn columns_run_east_rows_south_and_a_level_is_three_nodes() {
    assert_eq!(
        listed(&plan(FLAT), &[0, -1, -3]),
        "-1,-3,0 dig; 0,-3,0 ladder; 1,-3,0 dig; 0,-1,0 ladder; 0,0,0 dig; 0,0,2 dig; 1,0,2 dig; 1,0,2 bedeast; 2,0,2 dig"
    );
    assert_eq!(
        listed(&plan("d(-2x-2),#,d\n#<2\n`,~,7"), &[0, 6]),
        "-1,0,0 dig; 0,0,0 dig; -1,0,1 dig; 0,0,1 dig; 2,6,0 dig"
    );
    assert_eq!(read(FLAT).unwrap().sections, ["a", "b"]);
    assert_eq!(
        Import::read(FLAT.as_bytes(), Some("b"), &Toy)
            .unwrap()
            .blueprint
            .len(),
        1
    );
}

#[test]
fn a_file_as_a_spreadsheet_saves_it_gives_the_same_plan() {
    for text in SHIPPED.into_iter().chain([FLAT]) {
        let cells = |line: &str| match line.starts_with('#') {
            true => vec![line.to_owned()],
            false => line.split(',').map(String::from).collect(),
        };
        for (separator, quotes_all, width) in [
            (",", true, 0),
            (",", false, 30),
            (";", false, 30),
            (";", false, 0),
            ("\t", false, 30),
        ] {
            let quote = |cell: String| {
                if quotes_all || cell.contains(separator) {
                    format!("\"{cell}\"")
                } else {
                    cell
                }
            };
            let row = |line| {
                let mut cells = cells(line);
                cells.resize(cells.len().max(width), String::new());
                Vec::from_iter(cells.into_iter().map(quote)).join(separator) + "\r\n"
            };
            let saved = format!("\u{feff}{}", String::from_iter(text.lines().map(row)));
            assert_eq!(plan(&saved), plan(text), "{saved}");
        }
        assert_eq!(
            plan(text.replace("#dig", "#DIG").replace('\n', "\r")),
            plan(text)
        );
    }
}

#[test]
fn what_is_not_supported_is_listed_by_cell_and_the_rest_is_kept() {
    let import = read(format!(
        "#dig\nd,e\n{}F\n#zone\nb\n#build\nb,Msm\n",
        ",".repeat(27)
    ))
    .unwrap();
    assert_eq!(
        import.notes,
        [
            "B2: e is not supported",
            "AB3: F is not supported",
            "Row 4: #zone sections are not supported",
            "B7: Msm is not supported",
            "A7: no room for this bed, as a bed is two nodes long"
        ]
    );
    assert_eq!(listed(&import.blueprint, &[0]), "0,0,0 dig");
    assert!(
        SHIPPED
            .iter()
            .all(|text| read(text).unwrap().notes.is_empty())
    );
}

#[test]
fn facings_follow_and_four_turns_or_two_flips_give_the_original() {
    let flat = plan("#dig\nd,d\n#build\nb");
    let arranged =
        |is_flipped, quarters, times| flat.arranged(is_flipped, quarters, times).unwrap();
    assert_eq!(
        listed(&arranged(false, 1, 1), &[0]),
        "0,0,-1 dig; 0,0,0 dig; 0,0,0 bedsouth"
    );
    assert_eq!(
        listed(&arranged(true, 0, 2), &[-3]),
        "-1,-3,0 dig; 0,-3,0 dig; 0,-3,0 bedwest"
    );
    for blueprint in (0..50).map(jumble) {
        let turn = |it: Blueprint, _| it.arranged(false, 1, 1).unwrap();
        assert_eq!((0..4).fold(blueprint.clone(), turn), blueprint);
        assert_eq!(
            blueprint
                .arranged(true, 0, 1)
                .unwrap()
                .arranged(true, 0, 1)
                .unwrap(),
            blueprint
        );
    }
}

#[test]
fn export_then_import_gives_the_same_plan() {
    for blueprint in SHIPPED.into_iter().chain([FLAT, "h,r,t,p"]).map(plan) {
        let text = quickfort::write(&blueprint).unwrap();
        assert!(
            plan(&text) == blueprint && !text.contains("overseer(nodes)"),
            "{text}"
        );
    }
    for blueprint in (0..50).map(jumble) {
        assert_eq!(plan(quickfort::write(&blueprint).unwrap()), blueprint);
        assert_eq!(plan(schematic::write(&blueprint, &Toy).unwrap()), blueprint);
    }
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
        "/x\n".repeat(100_000),
        "#dig\n".repeat(100_000)
    );
    for (file, cause) in [
        (maze.as_bytes(), "at most 32,768 cells"),
        (
            &b"d,d(99999999999x99999999999)"[..],
            "B1: A blueprint may have at most 32,768 cells",
        ),
        (b"d(130x130)", "at most 32,768 cells"),
        (bomb.as_bytes(), "at most 32,768 cells"),
        (b"d(2000x1)", "1,024 nodes"),
        (b"d(0x2)", "not a size"),
        (b"#meta\n/a\n#meta label(a)\n/a", "nest 8 deep"),
        (b"e", "Nothing in it can be planned. A1: e"),
        (
            b"MTSM\0\x04\xff\xff\xff\xff\xff\xff",
            "at most 1,048,576 nodes",
        ),
        (b"MTSM\0\x09", "version is 9"),
        (b"MTSM\0\x04\0\x01\0\x01\0\x01", "damaged"),
        (b"PK\x03\x04", "Save it as CSV"),
        (&vec![b','; 5 << 20], "4 MiB"),
    ] {
        let error = read(file).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert!(plan("d").arranged(false, 0, 9999).is_err());
}

#[test]
fn no_damage_makes_a_reader_panic() {
    let (mut random, mut read_anyway) = (fastrand::Rng::with_seed(3), 0);
    let files = [
        FLAT.into(),
        SHIPPED[1].into(),
        schematic::write(&jumble(1), &Toy).unwrap(),
    ];
    for round in 0..1500 {
        let mut file: Vec<u8> = files[round % 3].clone();
        for _ in 0..3 {
            let at = random.usize(..file.len());
            file[at] = random.choice(*b"(x-9)#>\",;\n{=/}\xff\x01").unwrap();
        }
        read_anyway += usize::from(read(file).is_ok());
    }
    assert!((300..1500).contains(&read_anyway), "{read_anyway}");
}
