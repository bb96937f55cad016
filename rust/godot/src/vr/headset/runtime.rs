//! Godot's OpenXR session, as far as we watch and end it.

use godot::classes::open_xr_interface::SessionState;
use godot::classes::{OpenXrApiExtension, OpenXrInterface, XrServer};
use godot::prelude::*;
use overseer_vr_startup::sys::{self, Handle, pfn};
use overseer_vr_startup::{Problem, Watchdog};

/// Godot's interface, if OpenXR has started and has not been given up.
pub fn interface() -> Option<Gd<OpenXrInterface>> {
    let interface = XrServer::singleton().find_interface("OpenXR")?;
    interface
        .is_initialized()
        .then(|| interface.try_cast().ok())?
}

pub struct Runtime {
    interface: Gd<OpenXrInterface>,
    api: Gd<OpenXrApiExtension>,
    watchdog: Watchdog,
}

impl Runtime {
    pub fn find() -> Option<Self> {
        Some(Self {
            interface: interface()?,
            api: OpenXrApiExtension::new_gd(),
            watchdog: Watchdog::default(),
        })
    }

    /// Whether the session runs. Ask once a frame. Only an idle one can run again.
    pub fn check(&mut self) -> Result<(), Problem> {
        match self.interface.get_session_state() {
            SessionState::EXITING => Err(Problem::Ended),
            SessionState::LOSS_PENDING => Err(Problem::Lost),
            _ if !self.interface.is_initialized() => Err(Problem::Ended),
            _ if !self.api.is_running() => Err(Problem::Idle),
            _ if !self
                .watchdog
                .is_alive(self.api.get_predicted_display_time()) =>
            {
                Err(Problem::Lost)
            }
            _ => Ok(()),
        }
    }

    /// Has Godot stop calling a runtime that is gone.
    pub fn give_up(mut self) {
        self.interface.uninitialize();
        XrServer::singleton().set_primary_interface(Gd::null_arg());
    }

    /// Asks the runtime to wind the session down, as its own Quit does. Godot has no call for it.
    #[expect(
        unsafe_code,
        reason = "Godot hands out OpenXR's functions as addresses"
    )]
    pub fn request_exit(&self) {
        let address = self.api.get_instance_proc_addr("xrRequestExitSession") as usize;
        // SAFETY: the address is null or that of the function named, and the session is Godot's,
        // which lasts as long as its interface.
        unsafe {
            let request = std::mem::transmute::<usize, Option<pfn::RequestExitSession>>(address);
            request.map(|request| request(sys::Session::from_raw(self.api.get_session())));
        }
    }
}
