//! What the server is likely to make of a right click on a node.

use glam::{IVec3, Vec3};
use overseer_world::{DrawType, ItemDef, ItemStack, Node, NodeDef, Param2Kind, World, node_at};

/// What a node hangs on, by its `wallmounted` value.
const WALLS: [IVec3; 8] = [
    IVec3::Y,
    IVec3::NEG_Y,
    IVec3::X,
    IVec3::NEG_X,
    IVec3::Z,
    IVec3::NEG_Z,
    IVec3::Y,
    IVec3::NEG_Y,
];
/// What lies behind a node, by its `facedir` value about the upright axis.
const BACKS: [IVec3; 4] = [IVec3::Z, IVec3::X, IVec3::NEG_Z, IVec3::NEG_X];
/// A body may overlap a new node by this much, so that one can build at the edge of one's feet.
const LEEWAY: f32 = 0.02;
/// In mid-air its feet may by this much, so that a held button builds under every jump. Landing
/// lifts it out.
const JUMP_LEEWAY: f32 = 0.15;

pub(crate) enum PlacePrediction {
    /// Only the server knows.
    Unknown,
    /// It will probably refuse.
    Fails,
    /// The node would shut the player in, which the server does not check.
    InTheWay,
    Places(IVec3, Node),
}

pub(crate) fn prediction(
    world: &World,
    stack: &ItemStack,
    under: IVec3,
    above: IVec3,
) -> PlacePrediction {
    let item = world.items.get(&stack.name);
    let Some(content) = world.defs.id_of(&item.node_placement_prediction) else {
        return PlacePrediction::Unknown;
    };
    let def_at = |cell| {
        world
            .map
            .node(cell)
            .map(|node| world.defs.get(node.content))
    };
    let is_free = |cell: &IVec3| def_at(*cell).is_some_and(|def| def.buildable_to);
    let Some(cell) = [under, above].into_iter().find(is_free) else {
        return PlacePrediction::Fails;
    };
    let def = world.defs.get(content);
    let param2 = item.place_param2.unwrap_or_else(|| {
        let colour_bits = def.palette_index(u8::MAX).unwrap_or(0);
        turn(item, def, under, above, world.body.position)
            | stack.palette_index().unwrap_or(0) & colour_bits
    });
    if support(def, param2).is_some_and(|step| !def_at(cell + step).is_some_and(|def| def.walkable))
    {
        return PlacePrediction::Fails;
    }
    let passes_through = world.body.modes.noclip && world.has_privilege("noclip");
    if !passes_through && shuts_in(world, def, param2, cell) {
        return PlacePrediction::InTheWay;
    }
    PlacePrediction::Places(
        cell,
        Node {
            param2,
            ..Node::new(content)
        },
    )
}

fn shuts_in(world: &World, def: &NodeDef, param2: u8, cell: IVec3) -> bool {
    let body = &world.body;
    let bounds = body.collision_box.moved(body.position - cell.as_vec3());
    let boxes = def.collision_boxes(param2, Default::default());
    let sole = if body.on_ground { LEEWAY } else { JUMP_LEEWAY };
    let (low, high) = (
        bounds.min + Vec3::new(LEEWAY, sole, LEEWAY),
        bounds.max - LEEWAY,
    );
    (boxes.iter()).any(|solid| low.cmplt(solid.max).all() && high.cmpgt(solid.min).all())
}

fn hangs(def: &NodeDef) -> bool {
    matches!(
        def.param2_kind,
        Param2Kind::Wallmounted | Param2Kind::ColorWallmounted
    )
}

fn faces(def: &NodeDef) -> bool {
    use Param2Kind::{ColorFacedir, ColorFourDir, Facedir, FourDir};
    matches!(
        def.param2_kind,
        Facedir | ColorFacedir | FourDir | ColorFourDir
    )
}

/// The rotation that the server gives a node placed by a player at `feet`.
fn turn(item: &ItemDef, def: &NodeDef, under: IVec3, above: IVec3, feet: Vec3) -> u8 {
    let nearest = |choices: &[IVec3], towards: IVec3| {
        // Among equals the last wins, and the engine prefers z.
        let best = (0..)
            .zip(choices)
            .max_by_key(|(_, choice)| (choice.dot(towards), choice.z != 0));
        best.map_or(0, |(index, _)| index)
    };
    if faces(def) {
        return nearest(&BACKS, under - node_at(feet));
    }
    if !hangs(def) {
        return 0;
    }
    let wall = nearest(&WALLS[..6], under - above);
    let away = above.as_vec3() - feet;
    let is_turned = match def.draw_type {
        DrawType::Torchlike => (away.x * away.z < 0.0) == (wall == 0),
        DrawType::Signlike => away.x.abs() < away.z.abs(),
        _ => away.x.abs() > away.z.abs(),
    };
    wall + 6 * u8::from(wall < 2 && item.wallmounted_rotate_vertical && is_turned)
}

/// The step to the node that has to hold it, if it is in the group `attached_node`.
fn support(def: &NodeDef, param2: u8) -> Option<IVec3> {
    match def.group("attached_node") {
        0 => None,
        2 => faces(def).then(|| BACKS[usize::from(param2 & 3)]),
        3 => Some(IVec3::NEG_Y),
        4 => Some(IVec3::Y),
        _ if hangs(def) => Some(WALLS[usize::from(param2 & 7)]),
        _ => Some(IVec3::NEG_Y),
    }
}
