//! What Linux says that a running program has used.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::files;

pub fn peak_mib(process: u32) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status"))?;
    let kib = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))
        .context("the kernel gives no peak memory")?;
    Ok(kib.trim().parse::<f64>()? / 1024.0)
}

/// The processor time of the threads that have this name.
pub fn thread_milliseconds(process: u32, name: &str) -> Result<f64> {
    let mut total = 0.0;
    for thread in files::entries(Path::new(&format!("/proc/{process}/task")))? {
        if fs::read_to_string(thread.join("comm")).is_ok_and(|own| own.trim_end() == name) {
            let times = fs::read_to_string(thread.join("schedstat"))?;
            total += times.split(' ').next().unwrap_or("").parse::<f64>()? / 1e6;
        }
    }
    ensure!(
        total > 0.0,
        "the kernel gives no time for a thread `{name}`"
    );
    Ok(total)
}
