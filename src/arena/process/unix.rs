//! An engine runs in the process group of a guard, which kills the group when its input ends.
//! The system ends that input however the runner dies, even by `kill -9`.

use std::fs;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

const GUARD: &str = "trap '' HUP INT TERM; read line; kill -s KILL 0";

/// A process and its descendants.
pub(super) struct Family {
    guard: Child,
}

impl Family {
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        let guard = Command::new("/bin/sh")
            .args(["-c", GUARD])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        let family = Self { guard };
        let child = command.process_group(family.guard.id() as i32).spawn()?;
        Ok((family, child))
    }

    pub(super) fn kill(&mut self) {
        // Waiting closes the guard's input first.
        self.guard.wait().ok();
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Sums the peaks of a process and its descendants, as Linux reports them.
pub(super) fn peak_memory(child: &Child) -> u64 {
    let mut waiting = vec![child.id().to_string()];
    let mut total = 0;
    while let Some(id) = waiting.pop() {
        let status = fs::read_to_string(format!("/proc/{id}/status")).unwrap_or_default();
        let kilobytes = status.lines().filter_map(|line| {
            let value = line.strip_prefix("VmHWM:").or_else(|| line.strip_prefix("VmRSS:"))?;
            value.split_whitespace().next()?.parse::<u64>().ok()
        });
        total += kilobytes.max().unwrap_or(0) << 10;
        for task in fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten() {
            let children = fs::read_to_string(task.path().join("children")).unwrap_or_default();
            waiting.extend(children.split_whitespace().map(str::to_owned));
        }
    }
    total
}
