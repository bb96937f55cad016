//! What scripts can ask a session about its world.

use glam::Quat;
use godot::prelude::*;
use overseer_world::{Location, World};

use super::{GoannaSession, dictionaries};
use crate::axes;

#[godot_api(secondary)]
impl GoannaSession {
    /// Where the player's feet are.
    #[func]
    fn get_body_position(&self) -> Vector3 {
        self.read(|world| axes::unchanged(world.body.position))
    }

    /// Where a first-person camera goes, in Godot's coordinates.
    #[func]
    fn get_eye_transform(&self) -> Transform3D {
        self.read(
            |World {
                 body, viewpoint, ..
             }| {
                let facing = Quat::from_rotation_y(-body.yaw.to_radians());
                let look = facing * Quat::from_rotation_x(body.pitch.to_radians());
                Transform3D::new(
                    Basis::from_quaternion(axes::rotation(look)),
                    axes::point(body.eye() + facing * viewpoint.eye_offsets[0]),
                )
            },
        )
    }

    /// The name of the node at a position, or nothing where the map has not been received.
    #[func]
    fn get_node_name(&self, position: Vector3i) -> GString {
        self.read(|world| {
            let node = world.map.node(axes::cell(position));
            node.map_or("", |node| &world.defs.get(node.content).name)
                .into()
        })
    }

    /// The light at a position by day (x) and by night (y), from 0 to 15, or -1 where the map has
    /// not been received.
    #[func]
    fn get_node_light(&self, position: Vector3i) -> Vector2i {
        self.read(|world| dictionaries::light(world, axes::cell(position)))
            .unwrap_or(-Vector2i::ONE)
    }

    /// What an item string such as `default:dirt 5` stands for: `name`, `count`, `description`,
    /// `inventory_image`, `wield_image`, `wield_scale`, and `place_param2` or -1.
    #[func]
    fn get_item(&self, item_string: String) -> VarDictionary {
        self.read(|world| dictionaries::item(world, &item_string))
    }

    /// What the server wants of the player's camera and own model: `camera`, `eye_offsets` and
    /// `animations`, in the order of Luanti's API.
    #[func]
    fn get_viewpoint(&self) -> VarDictionary {
        self.read(dictionaries::viewpoint)
    }

    /// The server's text, such as a label of a form, translated and without colours.
    #[func]
    fn get_plain_text(&self, text: String) -> String {
        self.read(|world| world.translations.plain(&text))
    }

    /// The text of the HUD element with this name, or nothing.
    #[func]
    fn get_hud_text(&self, name: String) -> GString {
        self.read(|world| {
            let found = world.huds.iter().find(|(_, hud)| hud.name == name);
            found.map_or("", |(_, hud)| &hud.text).into()
        })
    }

    /// From 0 to 1. Noon is 0.5.
    #[func]
    fn get_time_of_day(&self) -> f32 {
        self.read(|world| world.clock.time)
    }

    /// How bright the sky is, from 0.175 at night to 1.
    #[func]
    fn get_daylight(&self) -> f32 {
        self.read(|world| world.clock.daylight())
    }

    /// The fields of the node at a position that the server shares, such as `infotext`.
    #[func]
    fn get_node_fields(&self, position: Vector3i) -> VarDictionary {
        self.read(|world| {
            let mut fields = VarDictionary::new();
            for (name, value) in world
                .meta(axes::cell(position))
                .iter()
                .flat_map(|meta| &meta.fields)
            {
                fields.set(name.as_str(), value.as_str());
            }
            fields
        })
    }

    /// A list of the player's inventory, such as `main`. Each stack has `name`, `count` and `wear`,
    /// and an empty one has no name.
    #[func]
    fn get_inventory_list(&self, list: String) -> Array<VarDictionary> {
        self.read(|world| {
            let list = world
                .inventory(&Location::Player)
                .and_then(|own| own.list(&list));
            list.iter()
                .flat_map(|list| &list.items)
                .map(dictionaries::stack)
                .collect()
        })
    }

    /// The player's hit points.
    #[func]
    fn get_health(&self) -> i32 {
        self.read(|world| world.hp.into())
    }

    /// The names of the players who are online.
    #[func]
    fn get_player_names(&self) -> PackedStringArray {
        self.read(|world| world.screen.players.iter().map(GString::from).collect())
    }
}
