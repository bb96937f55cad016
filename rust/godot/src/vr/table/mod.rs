//! `OverseerVrTable`: a headset's hands at an `OverseerView`.

mod frame;
mod ground;
mod mouse;
mod tracking;

use glam::{Quat, Vec3};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use overseer_vr_table::{Operator, PanelRequest, RoomPose};

use self::mouse::Mouse;
use crate::editor;
use crate::luanti::session::GoannaSession;
use crate::node_ref::NodeRef;
use crate::planning::view::OverseerView;
use crate::vr::headset::OverseerHeadset;

/// Stands an [OverseerHeadset] at a table with an [OverseerView] on it, or in that view at life size.
///
/// It moves the XR origin, works the view with the controllers, and makes the ray the mouse of its
/// own viewport, which is meant to be shown on a panel. It draws nothing: place your own room, ray
/// and panel on [signal moved]. Their poses are in the room, in metres, so put them beneath a child
/// of the XR origin that is scaled by `world_scale`.
///
/// ```gdscript
/// var table := OverseerVrTable.new()
/// table.session = $Session
/// table.view = $View
/// table.headset = $Headset
/// table.commanded.connect(print)
/// add_child(table)
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct OverseerVrTable {
    /// The session that the view plans through.
    #[export]
    session: NodeRef<GoannaSession>,
    /// The map on the table.
    #[export]
    view: NodeRef<OverseerView>,
    /// Nothing happens unless it is active.
    #[export]
    headset: NodeRef<OverseerHeadset>,
    /// Makes the table smaller and nearer, and lifts the eyes to a standing height at life size.
    #[export]
    seated: bool,
    /// Whether the left hand points. The other one has the panel.
    #[export]
    left_handed: bool,
    /// Whether the panel is in a hand while there is a map. Otherwise it stands behind the table.
    #[export]
    #[init(val = true)]
    holds_panel: bool,
    /// Present from the headset's first pose until it stops.
    operator: Option<Operator>,
    /// The cell that the ray is on, and the middle of its top in Godot's coordinates.
    pointed: Option<(Vector3i, Vec3)>,
    mouse: Mouse,
    base: Base<Node>,
}

#[godot_api]
impl INode for OverseerVrTable {
    fn on_notification(&mut self, what: NodeNotification) {
        if editor::is_running() {
            return;
        }
        match what {
            NodeNotification::READY => {
                // Before the view draws around the focus.
                self.base_mut().set_process_priority(-1);
                self.base_mut().set_process(true);
            }
            NodeNotification::PROCESS => self.advance(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        editor::needs([
            ("Session", self.session.is_set()),
            ("View", self.view.is_set()),
            ("OverseerHeadset", self.headset.is_set()),
        ])
    }
}

#[godot_api]
impl OverseerVrTable {
    /// The poses are up to date for this frame. What is connected counts in the session's stats.
    #[signal]
    fn moved();
    /// A button or a stick asks for `submit`, `discard`, `undo`, `follow`, `menu`, `next_tool` or
    /// `previous_tool`.
    #[signal]
    fn commanded(command: GString);
    /// The operator is about to move the view's focus, so whatever else moves it should stop.
    #[signal]
    fn steered();
    /// The trigger has been pressed and let go on the panel.
    #[signal]
    fn clicked();
    /// The operator could not step down to life size, for a reason that they can read.
    #[signal]
    fn refused(reason: GString);

    /// Brings the table in front of the head, with north at its far side. At life size, also puts
    /// the head back over where it last landed.
    #[func]
    fn recentre(&mut self) {
        self.request(PanelRequest::Recentre);
    }

    /// Steps down to the known floor that is nearest to the ray or the focus, or comes back. It
    /// takes a frame. Moving the view's focus also brings the operator back.
    #[func]
    fn set_life_size(&mut self, on: bool) {
        self.request(PanelRequest::LifeSize(on));
    }

    /// Whether the operator stands in the map.
    #[func]
    fn is_life_size(&self) -> bool {
        self.operator.as_ref().is_some_and(Operator::is_life_size)
    }

    /// Makes the map larger on the table, or smaller when `steps` is negative.
    #[func]
    fn zoom(&mut self, steps: f32) {
        self.request(PanelRequest::Zoom(steps));
    }

    /// The middle of the cut, turned as the operator faced, with the map's width as its x and z scale.
    #[func]
    fn get_table_pose(&self) -> Transform3D {
        self.read(|operator| {
            let table = operator.table();
            let place = RoomPose {
                position: table.middle(),
                rotation: Quat::from_rotation_y(table.heading()),
            };
            Some(transform(place).scaled_local(Vector3::new(table.width(), 1.0, table.width())))
        })
    }

    /// Whether the panel shows. It does not while its hand grips.
    #[func]
    fn has_panel(&self) -> bool {
        self.read(|operator| Some(operator.panel().is_some()))
    }

    /// Puts a [QuadMesh] of size 1 where the panel is.
    #[func]
    fn get_panel_pose(&self) -> Transform3D {
        self.read(|operator| {
            let panel = operator.panel()?;
            Some(transform(panel.place).scaled_local(vector(panel.size.extend(panel.size.x))))
        })
    }

    /// How far the ray reaches from the pointing controller, or 0 while there is none.
    #[func]
    fn get_ray_length(&self) -> f32 {
        self.reach().0
    }

    /// Whether the ray ends on the panel or on a cell.
    #[func]
    fn is_ray_stopped(&self) -> bool {
        self.reach().1
    }

    /// The arc of the teleport that is being aimed. It is empty otherwise.
    #[func]
    fn get_arc(&self) -> PackedVector3Array {
        self.read(|operator| {
            let (pose, points) = (operator.pose(), operator.throw()?.points.iter());
            Some(points.map(|&point| vector(pose.to_room(point))).collect())
        })
    }

    /// Where that teleport would land, or null.
    #[func]
    fn get_landing(&self) -> Variant {
        self.read(|operator| {
            let spot = operator.throw()?.landing?;
            Some(vector(operator.pose().to_room(spot)).to_variant())
        })
    }
}

impl OverseerVrTable {
    fn request(&mut self, request: PanelRequest) {
        if let Some(operator) = &mut self.operator {
            operator.request(request);
        }
    }

    /// The default while there is no operator.
    fn read<T: Default>(&self, read: impl FnOnce(&Operator) -> Option<T>) -> T {
        self.operator.as_ref().and_then(read).unwrap_or_default()
    }

    fn reach(&self) -> (f32, bool) {
        self.read(|operator| operator.reach(self.pointed.map(|(_, top)| top)))
    }
}

/// The table's crate is in Godot's axes already.
fn vector(point: Vec3) -> Vector3 {
    Vector3::from_array(point.to_array())
}

fn transform(place: RoomPose) -> Transform3D {
    let [x, y, z, w] = place.rotation.to_array();
    let basis = Basis::from_quaternion(Quaternion::new(x, y, z, w));
    Transform3D::new(basis, vector(place.position))
}
