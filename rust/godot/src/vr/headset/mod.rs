//! `OverseerHeadset`: the XR nodes, for as long as OpenXR runs.

mod nodes;
mod runtime;
pub mod startup;

use godot::classes::notify::NodeNotification;
use godot::classes::{SubViewport, XrCamera3D, XrController3D, XrOrigin3D};
use godot::prelude::*;
use overseer_vr_startup::{Problem, SETTING};

use nodes::Nodes;
use runtime::Runtime;

use crate::editor;
use crate::script_enum::{EnumValue, ScriptEnum};

/// Adds an [XROrigin3D], its camera and both controllers while a VR session runs, in a viewport of
/// their own. Without one it adds nothing. Use one at a time.
///
/// VR starts when a headset is found and either `--vr` is given or the project setting
/// `overseer/vr/start_when_present` is on.
///
/// ```gdscript
/// var headset := OverseerHeadset.new()
/// add_child(headset)
/// await headset.started
/// headset.pulse(OverseerHeadset.HAND_RIGHT, 0.5, 0.1)
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct OverseerHeadset {
    runtime: Option<Runtime>,
    nodes: Option<Nodes>,
    /// [method stop] was called, so a session that falls idle will not be back.
    is_leaving: bool,
    base: Base<Node>,
}

#[godot_api]
impl INode for OverseerHeadset {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE if !editor::is_running() => {
                self.runtime = Runtime::find();
                self.base_mut().set_process_internal(true);
            }
            NodeNotification::INTERNAL_PROCESS => self.advance(),
            NodeNotification::EXIT_TREE => {
                if let Some(nodes) = self.nodes.take() {
                    nodes.remove();
                }
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let warning =
            format!("VR starts only with --vr until the project setting {SETTING} is on.");
        let warning = (!startup::is_project_ready()).then(|| GString::from(&warning));
        warning.into_iter().collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum HandSide {
    Left,
    Right,
}

impl ScriptEnum for HandSide {
    type Class = OverseerHeadset;
    const NAME: &str = "HandSide";
    const VALUES: &[(Self, i64, &str)] =
        &[(Self::Left, 0, "HAND_LEFT"), (Self::Right, 1, "HAND_RIGHT")];
}

impl HandSide {
    /// In the order in which the table numbers them.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];
}

#[godot_api]
impl OverseerHeadset {
    /// The left controller.
    #[cfg(false)]
    #[constant]
    const HAND_LEFT: i32 = 0;
    /// The right controller.
    #[cfg(false)]
    #[constant]
    const HAND_RIGHT: i32 = 1;

    /// The XR nodes have been added. It never comes before the first frame.
    #[signal]
    fn started();
    /// The session has stopped. The XR nodes are freed after this, with all that is beneath them.
    /// If the headset was only put down, [signal started] can come again.
    #[signal]
    fn stopped(reason: GString);
    /// `--vr` was given, and VR could not start. It comes once in a run, in the first frame.
    #[signal]
    fn failed(reason: GString);
    /// [method pulse] has shaken a controller.
    #[signal]
    fn pulsed(hand: EnumValue<HandSide>, strength: f64, seconds: f64);

    /// Whether the XR nodes exist. The getters return null while they do not.
    #[func]
    pub fn is_active(&self) -> bool {
        self.nodes.is_some()
    }

    /// Why there is no VR, or nothing while there is.
    #[func]
    fn get_problem(&self) -> String {
        match (&self.nodes, &self.runtime) {
            (Some(_), _) => String::new(),
            (None, Some(_)) => Problem::Idle.to_string(),
            (None, None) => startup::problem().to_string(),
        }
    }

    /// What the headset shows. Its world is empty until you fill it or set `world_3d`.
    #[func]
    pub fn get_xr_viewport(&self) -> Option<Gd<SubViewport>> {
        self.node(|nodes| Some(&nodes.viewport))
    }

    /// The floor of the player's room.
    #[func]
    pub fn get_origin(&self) -> Option<Gd<XrOrigin3D>> {
        self.node(|nodes| Some(&nodes.origin))
    }

    /// The player's head.
    #[func]
    pub fn get_camera(&self) -> Option<Gd<XrCamera3D>> {
        self.node(|nodes| Some(&nodes.camera))
    }

    /// A hand's controller, at its `aim` pose. It is hidden while it is not tracked.
    #[func]
    pub fn get_controller(&self, hand: EnumValue<HandSide>) -> Option<Gd<XrController3D>> {
        self.node(|nodes| nodes.controllers.get(hand.get()? as usize))
    }

    /// Shakes a hand's controller, with a strength from 0 to 1.
    #[func]
    pub fn pulse(&mut self, hand: EnumValue<HandSide>, strength: f64, seconds: f64) {
        if let Some(mut controller) = self.get_controller(hand) {
            controller.trigger_haptic_pulse("haptic", 0.0, strength, seconds, 0.0);
            self.signals().pulsed().emit(hand, strength, seconds);
        }
    }

    /// Leaves VR for the rest of the run. [signal stopped] follows within a few frames.
    #[func]
    pub fn stop(&mut self) {
        if let (Some(runtime), Some(_)) = (&self.runtime, &self.nodes) {
            runtime.request_exit();
            self.is_leaving = true;
        }
    }
}

impl OverseerHeadset {
    /// A script may have freed it.
    fn node<T: GodotClass>(&self, pick: impl Fn(&Nodes) -> Option<&Gd<T>>) -> Option<Gd<T>> {
        let node = pick(self.nodes.as_ref()?)?;
        node.is_instance_valid().then(|| node.clone())
    }

    fn advance(&mut self) {
        let Some(runtime) = &mut self.runtime else {
            self.base_mut().set_process_internal(false);
            if startup::take_failure() {
                let reason = startup::problem().to_string();
                self.signals().failed().emit(&reason);
            }
            return;
        };
        match runtime.check() {
            Ok(()) if self.nodes.is_none() => self.begin(),
            Ok(()) => {}
            Err(Problem::Idle) if !self.is_leaving => self.end(&Problem::Idle),
            Err(problem) => {
                let problem = if self.is_leaving {
                    Problem::Ended
                } else {
                    problem
                };
                startup::set_problem(problem.clone());
                let runtime = self.runtime.take();
                self.end(&problem);
                // Removing the trackers runs scripts.
                let _reentrant = self.base_mut();
                runtime.into_iter().for_each(Runtime::give_up);
            }
        }
    }

    fn begin(&mut self) {
        let viewport = self.nodes.insert(Nodes::new()).viewport.clone();
        self.base_mut().add_child(&viewport);
        self.signals().started().emit();
    }

    fn end(&mut self, problem: &Problem) {
        if self.nodes.is_some() {
            self.signals().stopped().emit(&problem.to_string());
        }
        if let Some(nodes) = self.nodes.take() {
            nodes.remove();
        }
    }
}
