//! `SandboxedBehaviour`: a RISC-V guest that moves and shades what is beneath it.

use godot::classes::file_access::ModeFlags;
use godot::classes::notify::Node3DNotification;
use godot::classes::{FileAccess, GeometryInstance3D};
use godot::prelude::*;
use overseer_sandbox::{Guest, GuestInput, GuestOutput, MAX_FILE_BYTES, Program};

use super::{beneath, shade};
use crate::editor;

/// Runs a RISC-V program once in each frame. It can move, turn and scale this node, and set the
/// instance uniforms `colour` and `shine` of the meshes beneath it. It can do nothing else.
///
/// Beneath a [FabricEntity] it senses that entity. Anywhere else it senses only the time.
///
/// ```gdscript
/// var behaviour := SandboxedBehaviour.new()
/// behaviour.program = "res://addons/overseer/behaviours/pulse.elf"
/// behaviour.stopped.connect(printerr)
/// add_child(behaviour)
/// $Mesh.reparent(behaviour)
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct SandboxedBehaviour {
    /// What `cargo xtask behaviour` has built. Setting it starts the program afresh.
    #[export(file = "*.elf")]
    #[var(set = set_program)]
    program: GString,
    /// `None` until its first frame, and an error once it has been stopped.
    guest: Option<Result<Guest, String>>,
    /// Where the scene has put this node.
    rest: Transform3D,
    meshes: Vec<Gd<GeometryInstance3D>>,
    #[init(val = "shine".into())]
    shine: StringName,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for SandboxedBehaviour {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::READY if !editor::is_running() => {
                self.rest = self.base().get_transform();
                self.meshes = beneath(&self.to_gd().upcast());
                self.base_mut().set_process(true);
            }
            Node3DNotification::PROCESS if !editor::is_running() => {
                let seconds = self.base().get_process_delta_time() as f32;
                self.run(&GuestInput {
                    seconds,
                    colour: [1.0; 3],
                    ..GuestInput::default()
                });
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let first_frame = self.load().and_then(|mut guest| {
            guest
                .frame(&GuestInput::default())
                .map_err(|it| it.to_string())
        });
        first_frame
            .err()
            .iter()
            .map(|cause| GString::from(&self.sentence(cause)))
            .collect()
    }
}

#[godot_api]
impl SandboxedBehaviour {
    /// The program cannot be loaded or has broken a rule. The node is back where the scene put it.
    #[signal]
    fn stopped(reason: GString);

    /// Starts another program, or the same afresh.
    #[func]
    fn set_program(&mut self, program: GString) {
        (self.program, self.guest) = (program, None);
        self.base_mut().update_configuration_warnings();
    }

    /// Why it has been stopped, or nothing.
    #[func]
    fn get_problem(&self) -> GString {
        match &self.guest {
            Some(Err(reason)) => reason.into(),
            _ => GString::new(),
        }
    }
}

impl SandboxedBehaviour {
    /// One frame of the guest's.
    pub(super) fn run(&mut self, senses: &GuestInput) {
        let guest = match self.guest.take() {
            None => self.load(),
            Some(Ok(guest)) => Ok(guest),
            stopped => return self.guest = stopped,
        };
        match guest
            .and_then(|mut guest| Ok((guest.frame(senses).map_err(|it| it.to_string())?, guest)))
        {
            Ok((look, guest)) => {
                self.guest = Some(Ok(guest));
                self.wear(&look);
            }
            Err(cause) => {
                let reason = self.sentence(&cause);
                godot_warn!("{reason}");
                self.wear(&GuestOutput::default());
                // Deferred, because a handler may free the entity that is running it.
                self.base_mut()
                    .call_deferred("emit_signal", vslice!["stopped", reason]);
                self.guest = Some(Err(reason));
            }
        }
    }

    fn load(&self) -> Result<Guest, String> {
        let mut file =
            FileAccess::open(&self.program, ModeFlags::READ).ok_or("it cannot be read")?;
        let length = file.get_length().min(MAX_FILE_BYTES as u64 + 1);
        let bytes = file.get_buffer(length as i64);
        Program::load(bytes.as_slice()).map(Guest::new)
    }

    fn sentence(&self, cause: &str) -> String {
        format!("The behaviour \"{}\" is stopped: {cause}.", self.program)
    }

    fn wear(&mut self, look: &GuestOutput) {
        let rotation = Basis::from_euler(EulerOrder::YXZ, Vector3::from_array(look.turn));
        let basis = rotation * Basis::from_scale(Vector3::from_array(look.scale));
        let place = self.rest * Transform3D::new(basis, Vector3::from_array(look.offset));
        self.base_mut().set_transform(place);
        shade(
            &mut self.meshes,
            &self.shine,
            Vector2::from_array(look.shine),
        );
        if let Some([red, green, blue]) = look.colour {
            shade(
                &mut self.meshes,
                &"colour".into(),
                Color::from_rgb(red, green, blue),
            );
        }
    }
}
