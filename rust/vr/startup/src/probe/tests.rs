//! Against a mock runtime, which can lack what Monado's simulation always has.
#![expect(unsafe_code, reason = "the mock speaks OpenXR's C interface")]

use std::cell::Cell;
use std::ffi::{CStr, c_char};
use std::mem::transmute;

use sys::{Handle, Result as Xr, pfn};

use super::*;

thread_local! {
    /// The call that fails, and how.
    static FAULT: Cell<(&'static str, Xr)> = const { Cell::new(("", Xr::SUCCESS)) };
    static INSTANCES: Cell<i32> = const { Cell::new(0) };
}

fn outcome(call: &str) -> Xr {
    match FAULT.get() {
        (failing, error) if failing == call => error,
        _ => Xr::SUCCESS,
    }
}

fn text<const N: usize>(words: &str) -> [c_char; N] {
    std::array::from_fn(|at| words.as_bytes().get(at).map_or(0, |byte| *byte as c_char))
}

extern "system" fn extensions(
    _layer: *const c_char,
    _room: u32,
    count: &mut u32,
    first: Option<&mut sys::ExtensionProperties>,
) -> Xr {
    *count = 1;
    if let Some(first) = first {
        first.extension_name = text("XR_KHR_vulkan_enable2");
    }
    outcome("extensions")
}

extern "system" fn create(_info: *const (), instance: &mut sys::Instance) -> Xr {
    *instance = sys::Instance::from_raw(1);
    INSTANCES.set(INSTANCES.get() + i32::from(outcome("create") == Xr::SUCCESS));
    outcome("create")
}

extern "system" fn destroy(_instance: sys::Instance) -> Xr {
    INSTANCES.set(INSTANCES.get() - 1);
    Xr::SUCCESS
}

extern "system" fn properties(_instance: sys::Instance, out: &mut sys::InstanceProperties) -> Xr {
    out.runtime_name = text("Mock");
    out.runtime_version = openxr::Version::new(1, 0, 0);
    Xr::SUCCESS
}

extern "system" fn system(_instance: sys::Instance, _info: *const (), _id: *mut ()) -> Xr {
    outcome("system")
}

extern "system" fn never_called() {
    std::process::abort();
}

unsafe extern "system" fn look_up(
    _instance: sys::Instance,
    name: *const c_char,
    out: *mut Option<pfn::VoidFunction>,
) -> Xr {
    // SAFETY: OpenXR passes a C string and a place for the answer, and calls each by its real type.
    unsafe {
        let function = match CStr::from_ptr(name).to_bytes() {
            b"xrEnumerateInstanceExtensionProperties" => extensions as *const (),
            b"xrCreateInstance" => create as *const (),
            b"xrDestroyInstance" => destroy as *const (),
            b"xrGetInstanceProperties" => properties as *const (),
            b"xrGetSystem" => system as *const (),
            _ => never_called as *const (),
        };
        *out = Some(transmute::<*const (), pfn::VoidFunction>(function));
    }
    Xr::SUCCESS
}

fn ask_mock(failing: &'static str, error: Xr, driver: &str) -> Result<(), Problem> {
    FAULT.set((failing, error));
    // SAFETY: `look_up` keeps the contract of `xrGetInstanceProcAddr`.
    let entry = unsafe { Entry::from_get_instance_proc_addr(look_up, &()) }.unwrap();
    let answer = ask(&entry, driver);
    assert_eq!(
        INSTANCES.get(),
        0,
        "a loader allows Godot no second instance"
    );
    answer
}

#[test]
fn each_missing_part_is_named() {
    assert_eq!(ask_mock("", Xr::SUCCESS, "vulkan"), Ok(()));
    let unavailable = Xr::ERROR_RUNTIME_UNAVAILABLE;
    let down = Problem::RuntimeDown;
    let bare = Problem::NoHeadset("Mock".into());
    for (failing, error, expected) in [
        ("extensions", unavailable, Problem::NoRuntime),
        ("create", unavailable, down(unavailable)),
        ("system", Xr::ERROR_FORM_FACTOR_UNAVAILABLE, bare.clone()),
        ("system", Xr::ERROR_FORM_FACTOR_UNSUPPORTED, bare),
        (
            "system",
            Xr::ERROR_INSTANCE_LOST,
            down(Xr::ERROR_INSTANCE_LOST),
        ),
    ] {
        assert_eq!(ask_mock(failing, error, "vulkan"), Err(expected));
    }
}

#[test]
fn a_renderer_that_the_runtime_lacks_is_named() {
    for driver in ["opengl3", "d3d12", "metal", "opengl3_es"] {
        let expected = Problem::Renderer {
            runtime: "Mock".into(),
            driver: driver.into(),
        };
        assert_eq!(ask_mock("", Xr::SUCCESS, driver), Err(expected));
    }
}

#[test]
fn a_runtime_that_hangs_is_left_behind() {
    let (_held, never) = mpsc::channel::<()>();
    let hang = move || never.recv().map_err(|_| Problem::Lost);
    assert_eq!(within(Duration::ZERO, hang), Err(Problem::RuntimeSilent(0)));
    let answer = within(Duration::from_secs(3600), || Err(Problem::NoRuntime));
    assert_eq!(answer, Err(Problem::NoRuntime));
}
