//! Pointing, digging, placing and the camera, in a small world.

mod camera;
mod digging;
mod placing;
mod pointing;

use std::sync::Arc;

use glam::{IVec3, Vec3};
use overseer_player::*;
use overseer_world::*;

const NODES: [&str; 9] = [
    "stone", "dirt", "slab", "water", "grass", "torch", "chest", "door", "barrier",
];
const PLAYER: ObjectId = 1;
const FRAME: f32 = 0.02;

fn id(name: &str) -> ContentId {
    NODES
        .iter()
        .position(|known| *known == name)
        .expect("a known node") as ContentId
}

fn node_def(name: &str) -> NodeDef {
    let mut def = NodeDef {
        dig_prediction: "air".into(),
        ..NodeDef::solid(name, "any.png")
    };
    let fixed =
        |min: [f32; 3], max: [f32; 3]| NodeBox::Fixed(vec![Aabb::new(min.into(), max.into())]);
    def.sounds.dig = SoundSpec::new("__group", 1.0);
    def.sounds.dug = SoundSpec::new("dug", 1.0);
    match name {
        "stone" => def.groups = [("cracky", 3)].into_iter().collect(),
        "dirt" => def.groups = [("crumbly", 3)].into_iter().collect(),
        "slab" => {
            def.node_box = fixed([-0.5; 3], [0.5, 0.0, 0.5]);
            def.selection_box = def.node_box.clone();
        }
        "water" => {
            (def.walkable, def.buildable_to, def.pointable) = (false, true, Pointable::No);
            def.liquid.kind = LiquidKind::Source;
        }
        "grass" => (def.walkable, def.buildable_to) = (false, true),
        "torch" => {
            (def.walkable, def.param2_kind) = (false, Param2Kind::Wallmounted);
            def.groups = [("dig_immediate", 3), ("attached_node", 1)]
                .into_iter()
                .collect();
        }
        "chest" => (def.rightclickable, def.param2_kind) = (true, Param2Kind::ColorFacedir),
        "door" => def.selection_box = fixed([-0.5; 3], [0.5, 1.5, -0.4]),
        _ => def.pointable = Pointable::Blocking,
    }
    def
}

fn item_defs() -> ItemDefs {
    let digging = |group: &str, max_level, seconds| {
        let abilities = vec![GroupAbility {
            group: group.into(),
            max_level,
            times: vec![(3, seconds)],
        }];
        Some(Box::new(Tool {
            full_punch_interval: 1.0,
            abilities,
        }))
    };
    let item = |name| ItemDef::new(name, "any.png");
    let mut defs = Vec::from(NODES.map(|name| {
        let mut def = ItemDef {
            node_placement_prediction: name.into(),
            ..item(name)
        };
        def.sounds.place = SoundSpec::new("placed", 1.0);
        def.sounds.place_failed = SoundSpec::new("failed", 1.0);
        def
    }));
    let rules = Pointabilities {
        nodes: vec![("grass".into(), Pointable::No)],
        node_groups: vec![
            ("cracky".into(), Pointable::No),
            ("crumbly".into(), Pointable::Blocking),
        ],
        ..Pointabilities::default()
    };
    defs.extend([
        ItemDef {
            tool: digging("crumbly", 1, 0.7),
            range: 4.0,
            ..item("")
        },
        ItemDef {
            tool: digging("cracky", 2, 2.0),
            ..item("pick")
        },
        ItemDef {
            usable: true,
            liquids_pointable: true,
            ..item("bucket")
        },
        ItemDef {
            pointabilities: Some(Box::new(rules)),
            range: 8.0,
            ..item("wand")
        },
    ]);
    ItemDefs::new(defs, Default::default())
}

/// The player, in empty air, with the eye at the origin and looking along +z.
struct Scene {
    world: World,
    interactor: Interactor,
    ray: Ray,
}

impl Scene {
    fn holding(item: &str) -> Self {
        let mut world = World::new("urist");
        let defs = NodeDefs::new(NODES.map(|name| (id(name), node_def(name))));
        world.apply(Update::NodeDefs(Arc::new(defs)));
        world.apply(Update::ItemDefs(Arc::new(item_defs())));
        for corner in 0..8 {
            let block = -IVec3::new(corner & 1, corner >> 1 & 1, corner >> 2);
            world.apply(Update::Block(block, Arc::new(Block::filled(Node::AIR))));
        }
        let items = vec![ItemStack::parse(item), ItemStack::parse("pick")];
        world.apply(Update::Inventory(vec![(
            "main".into(),
            Some(InventoryList { width: 0, items }),
        )]));
        (world.hp, world.privileges) = (20, vec!["interact".into()]);
        world.body.position = Vec3::NEG_Y * world.body.eye_height;
        let ray = Ray {
            origin: Vec3::ZERO,
            direction: Vec3::Z,
        };
        let mut scene = Self {
            world,
            interactor: Interactor::default(),
            ray,
        };
        scene.spawn(PLAYER, Vec3::ZERO);
        scene
    }

    fn set(&mut self, cell: [i32; 3], name: &str) -> &mut Self {
        self.world
            .apply(Update::Node(cell.into(), Node::new(id(name))));
        self
    }

    fn spawn(&mut self, id: ObjectId, position: Vec3) {
        let properties = ObjectProperties {
            selection_box: Aabb::new(Vec3::splat(-0.25), Vec3::splat(0.25)),
            is_visible: true,
            zoom_fov: 15.0,
            ..ObjectProperties::default()
        };
        let body = self.world.body.clone();
        self.world.apply(Update::AddObject(Box::new(NewObject {
            id,
            name: "urist".into(),
            is_player: id == PLAYER,
            position,
            messages: vec![ObjectMessage::Properties(Box::new(properties))],
            ..NewObject::default()
        })));
        self.world.body = body;
    }

    /// One frame, with its predictions applied.
    fn step(&mut self, dig: Button, place: Button) -> Vec<PlayerAction> {
        let player_actions =
            self.interactor
                .step(&self.world, Some(self.ray), Buttons { dig, place }, FRAME);
        for player_action in &player_actions {
            if let PlayerAction::Predict(update) = player_action {
                self.world.apply(update.clone());
            }
        }
        player_actions
    }

    fn target(&mut self) -> Target {
        self.step(Button::Up, Button::Up);
        self.interactor.target()
    }

    /// Presses the dig button and holds it. Gives what the server is told, and in which frame.
    fn dig_for(&mut self, frames: usize) -> Vec<(usize, Interaction)> {
        let button = |frame| {
            if frame == 0 {
                Button::Pressed
            } else {
                Button::Held
            }
        };
        let each = |frame| {
            told(&self.step(button(frame), Button::Up))
                .into_iter()
                .map(move |action| (frame, action))
        };
        (0..frames).flat_map(each).collect()
    }

    fn node(&self, cell: [i32; 3]) -> Node {
        self.world.map.node(cell.into()).expect("a loaded cell")
    }
}

fn told(player_actions: &[PlayerAction]) -> Vec<Interaction> {
    let action = |player_action: &PlayerAction| match player_action {
        PlayerAction::Tell(action, _) => Some(*action),
        _ => None,
    };
    player_actions.iter().filter_map(action).collect()
}

fn heard(player_actions: &[PlayerAction]) -> Vec<&str> {
    let names = player_actions
        .iter()
        .filter_map(|player_action| match player_action {
            PlayerAction::Sound(spec) => Some(spec.name.as_str()),
            _ => None,
        });
    names.collect()
}

fn face(under: [i32; 3], above: [i32; 3]) -> Target {
    Target::Node {
        under: under.into(),
        above: above.into(),
    }
}
