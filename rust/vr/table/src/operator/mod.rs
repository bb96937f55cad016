//! What the operator's hands mean, frame by frame.

mod locomotion;
mod pointing;

use glam::{IVec2, Vec2, Vec3};

use self::pointing::Target;
use crate::hand::{ControllerState, Hand};
use crate::life_size::LifeSize;
use crate::panel::Panel;
use crate::pose::{OriginTransform, Posture, RoomPose};
use crate::table::Table;
use crate::teleport::{Ground, TeleportArc};

/// How many nodes must be drawn around a walker. More would fetch new layers more often.
const WALKING_SPAN: f32 = 24.0;

/// The operator's settings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct OperatorSettings {
    /// Changing it recentres.
    pub posture: Posture,
    /// Whether the left hand points. The other one has the panel.
    pub is_left_handed: bool,
    /// Otherwise the panel stands behind the table.
    pub holds_panel: bool,
}

/// All that is known in one frame.
pub struct FrameInput<'a> {
    /// In the room.
    pub head: RoomPose,
    /// Left, then right.
    pub hands: [ControllerState; 2],
    /// As they are now.
    pub settings: OperatorSettings,
    /// The view's centre, at the height of its cut. `None` while there is no map.
    pub focus: Option<Vec3>,
    /// What is drawn in the column at an x and z.
    pub ground: &'a dyn Fn(IVec2) -> Option<Ground>,
    /// The panel's width divided by its height.
    pub aspect: f32,
    /// Since the last frame.
    pub seconds: f32,
}

/// What the interface can ask for. It is done in the next frame.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum PanelRequest {
    /// Bring the table, or the spot that was landed on, to the head.
    Recentre,
    /// Step down to life size, or come back.
    LifeSize(bool),
    /// See [`Table::zoom`].
    Zoom(f32),
}

/// What is to be done about a frame, in order.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum OperatorAction {
    /// Move the view's focus, which the operator has taken charge of.
    Focus(Vec3),
    /// Go up a level, or down.
    Level(i32),
    /// Point from somewhere in the map along a direction, or at none of it.
    Point(Option<(Vec3, Vec3)>),
    /// Press on the map, or let go.
    Pick(bool),
    /// Put the mouse on the panel (see [`Panel::meet`]), or take it off.
    Hover(Option<Vec2>),
    /// Press on the panel, or let go.
    Click(bool),
    /// Scroll the panel down a notch, or up.
    Scroll(i32),
    /// A button whose meaning is the game's to give.
    Command(&'static str),
    /// There is no known floor to step down to.
    NoFloor,
}

/// Someone in a headset.
#[derive(Debug, Clone)]
pub struct Operator {
    table: Table,
    life_size: Option<LifeSize>,
    settings: OperatorSettings,
    hands: [Hand; 2],
    requests: Vec<PanelRequest>,
    focus: Vec3,
    panel: Option<Panel>,
    /// What the ray is on. It stays so while the trigger is held.
    target: Target,
    is_pressing: bool,
    hover: Option<(Vec2, f32)>,
    throw: Option<TeleportArc>,
}

impl Operator {
    /// Someone with a table in front of them.
    pub fn new(head: RoomPose, settings: OperatorSettings) -> Self {
        Self {
            table: Table::before(head, settings.posture),
            life_size: None,
            settings,
            hands: Default::default(),
            requests: Vec::new(),
            focus: Vec3::ZERO,
            panel: None,
            target: Target::Nothing,
            is_pressing: false,
            hover: None,
            throw: None,
        }
    }

    /// Keeps a wish for the next frame.
    pub fn request(&mut self, request: PanelRequest) {
        self.requests.push(request);
    }

    /// Takes in a frame. `pointed` is the top of the cell that the last [`OperatorAction::Point`] found.
    pub fn step(&mut self, frame: &FrameInput, pointed: Option<Vec3>) -> Vec<OperatorAction> {
        if std::mem::replace(&mut self.settings, frame.settings).posture != frame.settings.posture {
            self.request(PanelRequest::Recentre);
        }
        for (hand, reading) in self.hands.iter_mut().zip(frame.hands) {
            hand.read(reading, frame.seconds);
        }
        let mut actions = Vec::new();
        self.move_about(frame, pointed, &mut actions);
        self.point(frame, &mut actions);
        let (pointer, other) = (self.pointer(), self.other());
        let buttons = [
            (pointer.lower, "submit"),
            (pointer.upper, "discard"),
            (other.lower, "follow"),
            (other.upper, "undo"),
            (pointer.menu, "menu"),
            (other.menu, "menu"),
        ];
        let pressed = buttons.iter().filter(|(switch, _)| switch.is_pressed());
        actions.extend(pressed.map(|&(_, command)| OperatorAction::Command(command)));
        actions
    }

    /// The room in the map.
    pub fn pose(&self) -> OriginTransform {
        (self.life_size).map_or_else(|| self.table.pose(self.focus), |life_size| life_size.pose())
    }

    /// It keeps its place while the operator is away at life size.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Whether they have stepped down into the map.
    pub fn is_life_size(&self) -> bool {
        self.life_size.is_some()
    }

    /// How many nodes around the focus must be drawn, from side to side.
    pub fn span(&self) -> f32 {
        self.life_size.map_or(self.table.span(), |_| WALKING_SPAN)
    }

    /// `None` while the hand that would hold it grips the map.
    pub fn panel(&self) -> Option<Panel> {
        self.panel
    }

    /// The teleport that is being aimed.
    pub fn throw(&self) -> Option<&TeleportArc> {
        self.throw.as_ref()
    }

    /// 0 for the left hand and 1 for the right.
    pub fn pointing_side(&self) -> usize {
        usize::from(!self.settings.is_left_handed)
    }

    fn pointer(&self) -> Hand {
        self.hands[self.pointing_side()]
    }

    fn other(&self) -> Hand {
        self.hands[1 - self.pointing_side()]
    }
}
