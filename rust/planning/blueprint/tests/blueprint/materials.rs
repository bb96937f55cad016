//! What a game lacks, and stand-ins.

use overseer_blueprint::{Blueprint, Catalogue, Outcome, Resolved, StandIns};

use crate::support::*;

fn swapped(blueprint: &Blueprint, swaps: &[(&str, &str)]) -> Resolved {
    let stand_ins = swaps.iter().map(|&(from, to)| (from.into(), to.into()));
    blueprint.resolve(&game(), &stand_ins.collect()).unwrap()
}

#[test]
fn what_cannot_be_had_is_counted_by_name_and_the_rest_is_planned() {
    let names = [
        "x:barrel",
        "default:wood",
        "x:barrel",
        "default:water_source",
        "default:furnace_active",
        "m:light",
        "m:gone",
        "m:circle",
    ];
    let blueprint = row(&names.map(|name| (name, 2)));
    let resolved = in_game(&blueprint);
    assert_eq!(
        nodes(&resolved.blueprint),
        [
            "1,0,0 default:wood 2",
            "4,0,0 default:furnace 2",
            "5,0,0 dig",
            "6,0,0 dig"
        ]
    );
    assert_eq!(
        Vec::from_iter(resolved.materials.iter().map(|it| (
            &*it.name,
            it.count,
            it.outcome.clone()
        ))),
        [
            ("x:barrel", 2, Outcome::Lacking),
            ("default:water_source", 1, Outcome::Unplaceable),
            ("m:circle", 1, Outcome::Unplaceable),
            (
                "default:furnace_active",
                1,
                Outcome::Replaced("default:furnace".into())
            ),
            ("default:wood", 1, Outcome::Built),
        ]
    );
    let unchanged = blueprint
        .resolve(&Catalogue::default(), &StandIns::new())
        .unwrap();
    assert_eq!(unchanged.blueprint, blueprint);
}

#[test]
fn a_stand_in_is_turned_like_what_it_stands_for() {
    let blueprint = row(&[
        ("x:stair", 21),
        ("default:tree", 12),
        ("default:torch_wall", 4),
        ("m:beam", 96 + 5),
        ("x:fire", 0),
    ]);
    let swaps = [
        ("x:stair", "stairs:stair_wood"),
        ("default:tree", "default:cobble"),
        ("default:torch_wall", "m:plaque"),
        ("m:beam", "default:tree"),
        ("x:fire", "air"),
    ];
    assert_eq!(
        nodes(&swapped(&blueprint, &swaps).blueprint),
        [
            "0,0,0 stairs:stair_wood 21",
            "1,0,0 default:cobble 0",
            "2,0,0 m:plaque 4",
            "3,0,0 default:tree 5",
            "4,0,0 dig"
        ]
    );
    let bed = row(&[("beds:bed_bottom", 1), ("beds:bed_top", 1)]);
    let sofa = swapped(&bed, &[("beds:bed_bottom", "m:sofa")]);
    assert_eq!(nodes(&sofa.blueprint), ["0,0,0 m:sofa 1"]);
}

#[test]
fn quickforts_materials_can_be_lacking_and_swapped_too() {
    let blueprint = plan("#build overseer(nodes)\nCw,Cf,Cr{name=east/x:stair}");
    assert_eq!(
        nodes(&in_game(&blueprint).blueprint),
        ["0,0,0 wall", "1,0,0 floor"]
    );
    assert_eq!(
        nodes(
            &swapped(
                &blueprint,
                &[("block", "default:wood"), ("x:stair", "m:sofa")]
            )
            .blueprint
        ),
        [
            "0,0,0 wall default:wood",
            "1,0,0 floor default:wood",
            "2,0,0 m:sofa 1"
        ]
    );
    assert_eq!(
        nodes(&swapped(&blueprint, &[("block", "stairs:slab_wood")]).blueprint),
        ["1,-1,0 stairs:slab_wood 0", "0,0,0 stairs:slab_wood 0"]
    );
}
