//! Switches OpenXR on for this run, if there is a headset.
//!
//! Godot reads its XR settings once, just after extensions' first stage, and cannot start OpenXR
//! later. So the settings are changed at that stage, and changed back before anything can save them.

use std::cell::RefCell;
use std::env;

use godot::classes::{Engine, Os, ProjectSettings};
use godot::global::printerr;
use godot::init::InitStage;
use godot::prelude::*;
use overseer_vr_startup::{LaunchArgs, Problem, SETTING, VrRequest, probe};

use super::runtime;

const ENABLED: &str = "xr/openxr/enabled";
const ACTION_MAP: &str = "xr/openxr/default_action_map";
const OUR_ACTION_MAP: &str = "res://addons/overseer/action_map.tres";

#[derive(Default)]
struct Start {
    is_wanted: bool,
    problem: Option<Problem>,
    /// The settings that were changed, each with the project's own value if it has one.
    changed: Vec<(&'static str, Option<Variant>)>,
}

thread_local! {
    static START: RefCell<Start> = RefCell::default();
}

pub fn on_stage(stage: InitStage) {
    let is_editor = crate::editor::is_running();
    match stage {
        InitStage::Editor if is_editor => offer_setting(),
        // An extension that a running game loads is too late.
        InitStage::Core if Engine::singleton().get_main_loop().is_some() => {}
        InitStage::Core if !is_editor => START.with_borrow_mut(Start::decide),
        InitStage::MainLoop if !is_editor => START.with_borrow_mut(Start::conclude),
        _ => {}
    }
}

/// Why OpenXR is not running, given that it is not.
pub fn problem() -> Problem {
    START.with_borrow(Start::problem)
}

/// Keeps the cause of a session's end for the headsets of later scenes.
pub fn set_problem(problem: Problem) {
    START.with_borrow_mut(|start| start.problem = Some(problem));
}

/// Whether `--vr` was given in vain. It is true only once, so that one scene tells the player.
pub fn take_failure() -> bool {
    START.with_borrow_mut(|start| std::mem::take(&mut start.is_wanted))
}

/// Whether the project starts VR with no flag.
pub fn is_project_ready() -> bool {
    is_on(SETTING) || is_on(ENABLED)
}

impl Start {
    fn decide(&mut self) {
        let arguments = env::args_os().skip(1);
        let arguments: Vec<_> = arguments
            .map(|word| word.to_string_lossy().into())
            .collect();
        let launch = LaunchArgs::parse(&arguments);
        self.is_wanted = launch.wish == VrRequest::Wanted;
        // A project that starts OpenXR in Godot's own way is left to it, unless the player declines.
        if is_on(ENABLED) {
            if launch.wish == VrRequest::Declined {
                self.problem = Some(Problem::Declined);
                self.change(ENABLED, false);
            }
            return;
        }
        if !launch.is_forced {
            let driver = launch.driver(|name| setting(name).map(|value| value.to_string()));
            let is_server = Os::singleton().has_feature("dedicated_server");
            let found = (launch.may_look(is_on(SETTING), is_server))
                .and_then(|()| probe(driver, launch.wish));
            self.problem = found.err();
        }
        if self.problem.is_none() {
            self.change(ENABLED, true);
            self.change("xr/shaders/enabled", true);
            self.change("xr/openxr/startup_alert", false);
            if setting(ACTION_MAP).is_none() {
                self.change(ACTION_MAP, OUR_ACTION_MAP);
            }
        }
    }

    fn change(&mut self, name: &'static str, value: impl ToGodot) {
        let mut settings = ProjectSettings::singleton();
        let own = settings
            .has_setting(name)
            .then(|| settings.get_setting(name));
        self.changed.push((name, own));
        settings.set_setting(name, &value.to_variant());
    }

    fn conclude(&mut self) {
        let mut settings = ProjectSettings::singleton();
        for (name, own) in self.changed.drain(..) {
            let value = own.unwrap_or_else(|| settings.property_get_revert(name));
            settings.set_setting(name, &value);
        }
        self.is_wanted &= runtime::interface().is_none();
        if self.is_wanted {
            printerr(&[format!("VR did not start. {}", self.problem()).to_variant()]);
        }
    }

    fn problem(&self) -> Problem {
        self.problem.clone().unwrap_or(Problem::NotStarted)
    }
}

/// Godot has not yet defined its defaults at the first stage, so this is the project's own value.
fn setting(name: &str) -> Option<Variant> {
    let settings = ProjectSettings::singleton();
    (settings.has_setting(name)).then(|| settings.get_setting_with_override(name))
}

fn is_on(name: &str) -> bool {
    setting(name).is_some_and(|value| value.booleanize())
}

/// Lists our setting in the editor's Project Settings.
fn offer_setting() {
    let mut settings = ProjectSettings::singleton();
    if !settings.has_setting(SETTING) {
        settings.set_setting(SETTING, &false.to_variant());
    }
    settings.set_initial_value(SETTING, &false.to_variant());
    settings.set_as_basic(SETTING, true);
}
