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

/// The memory of a process and its descendants, as Linux reports it. A figure up to `least` may
/// be too high.
pub(super) fn peak_memory(child: &Child, least: u64) -> u64 {
    let members = members(child);
    let each = |file, keys: &'static [&str]| members.iter().map(move |id| bytes(id, file, keys));
    let peaks: Vec<u64> = each("status", &["VmHWM:", "VmRSS:"]).collect();
    let sum = peaks.iter().sum();
    if peaks.len() == 1 || sum <= least {
        return sum;
    }
    // That sum counts a shared page once for each process. The proportional sizes count it once,
    // but are slow to read and have no peak.
    peaks.into_iter().fold(each("smaps_rollup", &["Pss:"]).sum(), u64::max)
}

fn members(child: &Child) -> Vec<String> {
    let (mut waiting, mut members) = (vec![child.id().to_string()], Vec::new());
    while let Some(id) = waiting.pop() {
        for task in fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten() {
            let children = fs::read_to_string(task.path().join("children")).unwrap_or_default();
            waiting.extend(children.split_whitespace().map(str::to_owned));
        }
        members.push(id);
    }
    members
}

/// The largest size under one of `keys` in a file about a process.
fn bytes(id: &str, file: &str, keys: &[&str]) -> u64 {
    let text = fs::read_to_string(format!("/proc/{id}/{file}")).unwrap_or_default();
    let kilobytes = text.lines().filter_map(|line| {
        let value = keys.iter().find_map(|key| line.strip_prefix(key))?;
        value.split_whitespace().next()?.parse::<u64>().ok()
    });
    kilobytes.max().unwrap_or(0) << 10
}
