//! The shape of each drawtype, and what picks among a node's shapes.

mod fence;
mod flat;
mod framed;
pub(crate) mod liquid;
pub(crate) mod model;
mod panel;

use glam::{IVec3, Mat3};
use overseer_world::{Aabb, Connections, DrawType, Node, NodeBox, NodeDef, NodeDefs, Param2Kind};

use crate::baked_node::BakedNode;
use crate::shape::Shape;
use crate::{Style, Volume};

/// One cell of a volume, with its neighbours.
#[derive(Clone, Copy)]
pub(crate) struct CellContext<'a> {
    pub volume: &'a Volume,
    pub at: IVec3,
    pub node: Node,
    pub def: &'a NodeDef,
    pub defs: &'a NodeDefs,
    pub style: Style,
}

impl CellContext<'_> {
    pub fn neighbour(&self, offset: IVec3) -> Node {
        self.volume.get(self.at + offset)
    }

    fn connections(&self) -> Connections {
        self.defs
            .connections(self.node, |offset| Some(self.neighbour(offset)))
    }
}

/// What a node's shape depends on. Cells with the same variant number share a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum VariantKind {
    None,
    Rotation,
    Param2,
    Connections,
    TurnedConnections,
    Plant,
    Fence,
    Rail,
    Fire,
    /// There are too many to keep, so the shape is made for each cell.
    Endless,
}

impl VariantKind {
    pub fn of(def: &NodeDef) -> Self {
        let turns = (0..8).any(|param2| def.rotation(param2).index() != 0);
        let degrotates = matches!(
            def.param2_kind,
            Param2Kind::DegRotate | Param2Kind::ColorDegRotate
        );
        match (def.draw_type, &def.node_box) {
            (DrawType::FlowingLiquid | DrawType::GlasslikeFramed, _) => Self::Endless,
            (DrawType::Plantlike | DrawType::PlantlikeRooted, _) => Self::Plant,
            (DrawType::Fencelike, _) => Self::Fence,
            (DrawType::Raillike, _) => Self::Rail,
            (DrawType::Firelike, _) => Self::Fire,
            (DrawType::NodeBox, NodeBox::Connected(_)) if turns => Self::TurnedConnections,
            (DrawType::NodeBox, NodeBox::Connected(_)) => Self::Connections,
            (DrawType::NodeBox, NodeBox::Leveled(_)) => Self::Param2,
            (DrawType::Mesh, _) if degrotates => Self::Param2,
            _ if turns => Self::Rotation,
            _ => Self::None,
        }
    }

    /// One more than the highest variant number.
    pub fn count(self) -> usize {
        match self {
            Self::Endless => 0,
            Self::None => 1,
            Self::Fence => 4,
            Self::Rail => flat::RAIL_VARIANTS,
            Self::Rotation => 24,
            Self::Connections | Self::Fire => 64,
            Self::Param2 | Self::Plant => 256,
            Self::TurnedConnections => 64 * 24,
        }
    }

    #[inline]
    pub fn variant(self, site: &CellContext) -> usize {
        let rotation = || usize::from(site.def.rotation(site.node.param2).index());
        match self {
            Self::None | Self::Endless => 0,
            Self::Rotation => rotation(),
            Self::Param2 | Self::Plant => site.node.param2.into(),
            Self::Connections => site.connections().0.into(),
            Self::TurnedConnections => usize::from(site.connections().0) + 64 * rotation(),
            Self::Fence => fence::joins(site),
            Self::Rail => flat::rail_variant(site),
            Self::Fire => flat::fire_supports(site),
        }
    }
}

pub(crate) fn build(shape: &mut Shape, look: &BakedNode, site: &CellContext) {
    let CellContext { def, node, .. } = *site;
    let tiles = &look.tiles;
    let rotation = def.rotation(node.param2).matrix();
    let is_plan = site.style == Style::Plan;
    // Games model a torch as crossed cards, which from above are only a dot.
    let is_flame = matches!(def.draw_type, DrawType::Torchlike | DrawType::Firelike)
        || def.draw_type == DrawType::Mesh && def.group("torch") != 0;
    if is_plan && is_flame {
        return flat::plant(shape, tiles[0], site, 0.0);
    }
    match def.draw_type {
        DrawType::Airlike => {}
        DrawType::Normal | DrawType::Liquid => shape.add_box(Aabb::NODE, rotation, tiles),
        DrawType::AllFaces | DrawType::AllFacesOptional => {
            shape.add_box(Aabb::NODE, rotation * def.visual_scale, tiles);
        }
        // Luanti joins optional frames only when the player asks it to.
        DrawType::Glasslike | DrawType::GlasslikeFramedOptional => {
            shape.add_box(Aabb::NODE, Mat3::IDENTITY, &[tiles[0]; 6]);
        }
        DrawType::NodeBox => {
            // Textures belong to the unturned node, so each box is turned back to get them.
            let back = rotation.transpose();
            for bounds in def.boxes(node.param2, site.connections()) {
                let unturned = Aabb::new(back * bounds.min, back * bounds.max);
                shape.add_box(unturned, rotation * def.visual_scale, tiles);
            }
        }
        DrawType::PlantlikeRooted => {
            shape.add_box(Aabb::NODE, rotation, tiles);
            flat::plant(shape, look.special[0], site, 1.0);
        }
        DrawType::Plantlike => flat::plant(shape, tiles[0], site, 0.0),
        DrawType::Torchlike => flat::torch(shape, tiles, site),
        DrawType::Signlike => flat::sign(shape, tiles[0], site),
        DrawType::Raillike => flat::rail(shape, tiles, site),
        DrawType::Firelike => flat::fire(shape, tiles[0], site),
        DrawType::Fencelike => fence::build(shape, tiles[0], site),
        DrawType::GlasslikeFramed => framed::build(shape, look, site),
        DrawType::FlowingLiquid => liquid::build(shape, look, site),
        DrawType::Mesh => model::build(shape, look, site),
    }
    if is_plan
        && matches!(
            def.draw_type,
            DrawType::NodeBox | DrawType::Mesh | DrawType::Signlike
        )
    {
        panel::lay_down(shape);
    }
}

/// A turn about the upright that takes +x towards +z.
fn yaw(degrees: f32) -> Mat3 {
    Mat3::from_rotation_y(-degrees.to_radians())
}

/// The turn that `degrotate` gives, in degrees.
fn degrotation(site: &CellContext) -> f32 {
    match site.def.param2_kind {
        Param2Kind::DegRotate => f32::from(site.node.param2 % 240) * 1.5,
        Param2Kind::ColorDegRotate => f32::from((site.node.param2 & 31) % 24) * 15.0,
        _ => 0.0,
    }
}
