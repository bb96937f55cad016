//! Quickfort's CSV and workbooks.

use overseer_blueprint::{Import, quickfort};

use crate::support::*;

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
        Import::read(FLAT.as_bytes(), Some("b"))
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
        "#dig\nd,e\n{}F\n#burrow\nb\n#build\nb,Msm\n",
        ",".repeat(27)
    ))
    .unwrap();
    assert_eq!(
        import.notes,
        [
            "B2: e is not supported",
            "AB3: F is not supported",
            "Row 4: #burrow sections are not supported",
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
fn modelines_and_meta_sections_mean_what_quickforts_guide_says() {
    let all = Vec::from_iter((-9..=9).step_by(3));
    for (file, digs) in [
        ("start-space.csv", "0,0,0 dig"),
        ("start-in-message.csv", "0,0,0 dig"),
        ("ordinal-after-ignore.csv", "5,0,0 dig"),
        ("meta-repeat.csv", "0,-6,0 dig; 0,-3,0 dig; 0,0,0 dig"),
        ("meta-shift.csv", "0,0,0 dig; 4,0,0 dig"),
        (
            "x-pillar.csv",
            "0,0,-2 dig; 1,0,-2 dig; 2,0,-2 dig; 0,0,-1 dig; 2,0,-1 dig; 0,0,0 dig; 1,0,0 dig; 2,0,0 dig",
        ),
    ] {
        let import = read(sample(file)).unwrap();
        assert_eq!(
            (&*listed(&import.blueprint, &all), import.left_out),
            (digs, 0),
            "{file}"
        );
        assert_eq!(
            import.blueprint.len(),
            2 * digs.split(';').count(),
            "{file}"
        );
    }
    // `a` is two tiles east and one south. `b` is `a` moved east, and `c` has two levels.
    let parts = "#dig label(a) hidden()\n\n,,d\n#meta hidden() label(b)\n/a shift(3)\n#dig label(c) hidden()\nd\n#>\n";
    for (meta, digs) in [
        ("/a transform(cw)", "-1,0,-2 dig"),
        ("/a transform(rotccw)", "1,0,2 dig"),
        ("/a transform(fliph)", "-2,0,-1 dig"),
        ("/a transform(flipv)", "2,0,1 dig"),
        ("\"/a transform(cw, flipv)\"", "-1,0,2 dig"),
        ("/a shift(1 2) transform(cw)", "0,0,-4 dig"),
        ("/b transform(cw)", "-1,0,-5 dig"),
        ("/a repeat(<2)", "2,0,-1 dig; 2,3,-1 dig"),
        ("\"sheet/c repeat(DOWN, 2)\"", "0,-6,0 dig; 0,0,0 dig"),
    ] {
        assert_eq!(
            listed(&plan(format!("#meta\n{meta}\n{parts}")), &all),
            digs,
            "{meta}"
        );
    }
    let turned = plan("#meta\n/a transform(cw)\n#build label(a)\nb{name=north/}(2x1)");
    assert_eq!(listed(&turned, &[0]), "0,0,-1 bedeast; 0,0,0 bedeast");
    assert_eq!(
        listed(&plan("#dig a comment, start(2;2) hidden()\nd"), &[0]),
        "0,0,0 dig"
    );
    assert_eq!(plan("#build\nCf:marble(2x1)"), plan("#build\nCf,Cf"));
    let import = read("#meta\n/a\n/a repeat(left)\n/a twice\n/z\n#dig label(a)\nd").unwrap();
    assert_eq!(
        import.notes,
        [
            "A3: repeat(left) is not like repeat(down 3)",
            "A4: twice is not repeat(), shift() or transform()",
            "A5: there is no section /z"
        ]
    );
}

#[test]
fn each_kind_of_workbook_gives_the_same_plan() {
    for file in ["fort.xlsx", "fort.xls", "fort.ods"] {
        let import = read(sample(file)).unwrap();
        assert_eq!(
            listed(&import.blueprint, &[0, -3, -6]),
            "-1,-6,0 dig; 0,-6,0 dig; 1,-6,0 dig; -1,-3,0 dig; 0,-3,0 dig; 1,-3,0 dig; 5,-3,0 dig; \
             1,0,-3 dig; 1,0,-1 dig; 2,0,-1 dig",
            "{file}"
        );
        assert_eq!(import.sections, ["all/fort"], "{file}");
        assert_eq!(
            import.notes,
            ["upper hall, C4: e is not supported"],
            "{file}"
        );
        for label in ["cellar/store", "store"] {
            let part = Import::read(&sample(file), Some(label)).unwrap();
            assert_eq!(part.blueprint.len(), 6, "{file}");
        }
    }
}

#[test]
fn export_then_import_gives_the_same_plan() {
    let in_storeys = [SHIPPED[0], SHIPPED[2], SHIPPED[3], FLAT, "h,r,t,p"];
    for blueprint in in_storeys.map(plan) {
        let text = quickfort::write(&blueprint).unwrap();
        assert!(
            plan(&text) == blueprint && !text.contains("overseer(nodes)"),
            "{text}"
        );
    }
    for blueprint in (0..50).map(jumble).chain([plan(SHIPPED[1])]) {
        assert_eq!(plan(quickfort::write(&blueprint).unwrap()), blueprint);
    }
}

#[test]
fn an_export_from_before_nodes_could_be_placed_still_opens() {
    let text = "#dig start(1 1) overseer(nodes)\nd\n#build start(2 1) overseer(nodes)\n\
                Cw{name=north/default:wood},Cr{name=east/stairs:stair_wood}\n\n#<1\n\
                ,d{name=west/doors:door_wood}\n";
    let resolved = in_game(&plan(text)).blueprint;
    assert_eq!(
        nodes(&resolved),
        [
            "-1,0,0 wall default:wood",
            "0,0,0 dig",
            "0,0,0 stairs stairs:stair_wood",
            "0,1,0 door doors:door_wood"
        ]
    );
    assert_eq!(
        Vec::from_iter(resolved.cells().map(|(_, make)| make.facing)),
        [0, 0, 1, 3]
    );
}

#[test]
fn a_workshop_is_one_node_however_its_area_is_drawn() {
    for text in ["#build\n\n,wc,,,es", "#build\nwm(3x3),,,ek(3x3)"] {
        assert_eq!(listed(&plan(text), &[0]), "1,0,-1 bench; 4,0,-1 furnace");
    }
    assert_eq!(
        listed(&plan("#build\nwc(6x3)"), &[0]),
        "1,0,-1 bench; 4,0,-1 bench"
    );
}

#[test]
fn a_stockpile_is_one_chest_and_zones_keep_their_cells() {
    let text = "#place\nf2(2x2),,ws{name=x}(2x2),,ry\n#zone\n\n\nb(2x1),,d\n#build\n\n\n\np";
    let blueprint = plan(text);
    assert_eq!(
        listed(&blueprint, &[0]),
        "0,0,-3 field; 0,0,-2 bedroom; 1,0,-2 bedroom; 2,0,-2 refuse; 0,0,-1 chest; 2,0,-1 chest; 4,0,0 refuse"
    );
    assert_eq!(plan(quickfort::write(&blueprint).unwrap()), blueprint);
    assert_eq!(read("#zone\nb,n\n#place\n!").unwrap().left_out, 2);
}
