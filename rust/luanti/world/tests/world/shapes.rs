use super::*;

/// Luanti's `core.facedir_to_dir` for 0 to 23: where the node's +z side points.
const BACKS: &str = "+z +x -z -x  -y +x +y -x  +y +x -y -x  +z -y -z +y  +z +y -z -y  +z -x -z +x";
const TOPS: &str = "+y +z -z +x -x -y";

fn directions(names: &str) -> Vec<IVec3> {
    let direction = |name: &str| {
        IVec3::AXES[usize::from(name.as_bytes()[1] - b'x')]
            * if name.starts_with('-') { -1 } else { 1 }
    };
    names.split_whitespace().map(direction).collect()
}

fn shaped(param2_kind: Param2Kind, node_box: NodeBox) -> NodeDef {
    NodeDef {
        param2_kind,
        node_box,
        draw_type: DrawType::NodeBox,
        ..NodeDef::solid("shaped", "any.png")
    }
}

#[test]
fn every_facedir_points_where_the_engine_says() {
    for (facedir, back) in (0..24).map(Facedir::new).zip(directions(BACKS)) {
        assert_eq!(facedir.apply(Vec3::Z).as_ivec3(), back, "{facedir:?}");
        assert_eq!(
            facedir.apply(Vec3::Y).as_ivec3(),
            directions(TOPS)[usize::from(facedir.index() / 4)]
        );
        assert_eq!(facedir.matrix().determinant(), 1.0);
    }
}

#[test]
fn a_wallmounted_node_stands_on_its_support() {
    for (param2, support) in (0..).zip(directions("+y -y +x -x +z -z +y -y")) {
        assert_eq!(
            Facedir::from_wallmounted(param2)
                .apply(Vec3::NEG_Y)
                .as_ivec3(),
            support
        );
    }
}

#[test]
fn colour_bits_do_not_turn_a_node() {
    let def = shaped(
        Param2Kind::ColorFacedir,
        NodeBox::Fixed(vec![aabb([-0.5, 0.0, 0.0], [0.5; 3])]),
    );
    assert_eq!(
        def.boxes(0b1110_0001, Connections::NONE),
        [aabb([0.0, 0.0, -0.5], [0.5; 3])]
    );
    assert_eq!(def.palette_index(0b1110_0001), Some(224));
    assert_eq!(
        shaped(Param2Kind::ColorFourDir, NodeBox::Regular)
            .rotation(0b1111_1110)
            .index(),
        2
    );
}

#[test]
fn a_wallmounted_box_moves_to_its_wall() {
    let side = aabb([-0.5, 0.0, 0.0], [-0.4, 0.1, 0.2]);
    let def = shaped(
        Param2Kind::Wallmounted,
        NodeBox::Wallmounted {
            top: Aabb::NODE,
            bottom: Aabb::default(),
            side,
        },
    );
    let expected = [
        Aabb::NODE,
        Aabb::default(),
        aabb([0.4, 0.0, -0.2], [0.5, 0.1, 0.0]),
        side,
        aabb([0.0, 0.0, 0.4], [0.2, 0.1, 0.5]),
        aabb([-0.2, 0.0, -0.5], [0.0, 0.1, -0.4]),
    ];
    for (param2, bounds) in (0..).zip(expected) {
        assert_eq!(def.boxes(param2, Connections::NONE), [bounds]);
    }
}

#[test]
fn a_leveled_box_is_as_high_as_its_level() {
    let def = NodeDef {
        leveled: 8,
        ..shaped(Param2Kind::Leveled, NodeBox::Leveled(vec![Aabb::NODE]))
    };
    assert_eq!(def.boxes(48, Connections::NONE)[0].max.y, 0.25);
    assert_eq!(def.boxes(0, Connections::NONE)[0].max.y, -0.375);
}

#[test]
fn collision_uses_the_node_box_unless_it_has_its_own() {
    let (low, tall) = (
        aabb([-0.5; 3], [0.5, 0.0, 0.5]),
        aabb([-0.5; 3], [0.5, 1.0, 0.5]),
    );
    let mut def = shaped(Param2Kind::None, NodeBox::Fixed(vec![low]));
    assert_eq!(def.collision_boxes(0, Connections::NONE), [low]);
    def.collision_box = NodeBox::Fixed(vec![tall]);
    assert_eq!(def.collision_boxes(0, Connections::NONE), [tall]);
    def.walkable = false;
    assert_eq!(def.collision_boxes(0, Connections::NONE), []);
}

#[test]
fn a_fence_joins_what_it_lists_on_the_sides_that_allow_it() {
    let marker = |size: f32| vec![aabb([0.0; 3], [size; 3])];
    let mut parts = ConnectedBoxes {
        fixed: marker(0.1),
        no_sides: marker(0.3),
        ..ConnectedBoxes::default()
    };
    parts.connected[Side::Right as usize] = marker(0.2);
    let fence = NodeDef {
        connects_to: vec![1, 2],
        ..shaped(Param2Kind::None, NodeBox::Connected(Box::new(parts)))
    };
    let socket = NodeDef {
        connect_sides: Side::Back.bit(),
        param2_kind: Param2Kind::Facedir,
        ..NodeDef::solid("socket", "")
    };
    let defs = NodeDefs::new([(1, fence.clone()), (2, socket)]);
    let beside =
        |node: Node| defs.connections(Node::new(1), |offset| (offset == IVec3::X).then_some(node));

    assert_eq!(
        fence.boxes(0, beside(Node::new(1))),
        [marker(0.1), marker(0.2)].concat()
    );
    assert_eq!(
        fence.boxes(0, beside(Node::AIR)),
        [marker(0.1), marker(0.3)].concat()
    );
    let joined = [0, 1, 2, 3].map(|param2| {
        beside(Node {
            param2,
            ..Node::new(2)
        })
        .has(Side::Right)
    });
    assert_eq!(joined, [false, true, false, false]);
}
