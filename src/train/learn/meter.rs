//! The processor time of a generation, over all the processes that have worked on it.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::history::{VERSION, versioned};
use crate::train::files::{read_json, write_json};

const BETWEEN_SAVES: Duration = Duration::from_secs(10);

#[derive(Default, Serialize, Deserialize)]
struct Spent {
    core_hours: f64,
}

pub(super) struct Meter {
    path: PathBuf,
    /// What to add to this process's hours.
    offset: f64,
    saved: Mutex<Instant>,
}

impl Meter {
    pub(super) fn open(path: PathBuf) -> Result<Self> {
        let Spent { core_hours } = read_json(&path, VERSION)?.unwrap_or_default();
        Ok(Self { path, offset: core_hours - process_hours(), saved: Mutex::new(Instant::now()) })
    }

    pub(super) fn hours(&self) -> f64 {
        self.offset + process_hours()
    }

    pub(super) fn save(&self) -> Result<()> {
        write_json(&self.path, &versioned(Spent { core_hours: self.hours() }))
    }

    /// A failure costs no game: the save at the end of the step reports it.
    pub(super) fn save_now_and_then(&self) {
        let mut saved = self.saved.lock().expect("no holder of the lock panics");
        if saved.elapsed() >= BETWEEN_SAVES {
            *saved = Instant::now();
            _ = self.save();
        }
    }
}

#[cfg(unix)]
fn process_hours() -> f64 {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime);
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32).as_secs_f64() / 3600.0
}

#[cfg(windows)]
#[allow(unsafe_code, reason = "the standard library has no clock of processor time")]
fn process_hours() -> f64 {
    use windows_sys::Win32::Foundation::FILETIME;
    use windows_sys::Win32::System::Threading::{GetCurrentProcess, GetProcessTimes};

    const TICKS_AN_HOUR: f64 = 3600.0 * 1e7;
    let mut times = [FILETIME { dwLowDateTime: 0, dwHighDateTime: 0 }; 4];
    let [created, ended, kernel, user] = &mut times;
    // SAFETY: the handle of this process is always valid, and the call writes only to `times`.
    unsafe { GetProcessTimes(GetCurrentProcess(), created, ended, kernel, user) };
    let ticks =
        |time: &FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    times[2..].iter().map(ticks).sum::<u64>() as f64 / TICKS_AN_HOUR
}
