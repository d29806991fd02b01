//! `shisan match`, `report`, `openings`, `check` and `bench`, run as users run them.
#![cfg(feature = "tools")]

mod check;
#[path = "../common/chromium.rs"]
mod chromium;
mod faults;
mod folders;
mod games;
mod growth;
#[expect(dead_code, reason = "declared here only so that it is formatted and linted")]
mod mock_engine;
mod opening_rules;
mod openings;
mod profiles;
mod reports;
#[cfg(target_os = "linux")]
mod slurm;

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde_json::Value;
use tempfile::TempDir;

const SHISAN: &str = env!("CARGO_BIN_EXE_shisan");
/// Far from the rows in which the mock engine plays.
const OPENINGS: &str = "h8i9\ng8h9i7\n0,0, 1,0\n-1,-1, 1,1, 0,1\n";

static MOCK: LazyLock<PathBuf> = LazyLock::new(|| {
    let build = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let name = format!("mock{}", env::consts::EXE_SUFFIX);
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/arena/mock_engine.rs");
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.arg("--edition=2024").arg(source).arg("-o").arg(build.path().join(&name));
    assert!(rustc.status().unwrap().success());
    let program = build.path().with_file_name(&name);
    fs::rename(build.path().join(name), &program).unwrap();
    program
});

/// The command of a mock engine with these habits.
fn mock(habits: &str) -> String {
    format!("\"{}\" {habits}", MOCK.display())
}

/// A working directory with a file of openings.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        fs::write(desk.path("book"), OPENINGS).unwrap();
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn shisan(&self, arguments: &str) -> Command {
        let mut command = Command::new(SHISAN);
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    /// A match between mock engines. Unless `options` say otherwise, it plays the openings in
    /// `book`, saves to `out`, and has time enough for the busiest machine.
    fn mocks(&self, habits: &[&str], options: &str) -> Command {
        let mut command = self.shisan(&format!("match --json --tolerance 60s {options}"));
        if !options.contains("--swap2") && !options.contains("--opening") {
            command.args(["--openings", "book"]);
        }
        if !options.contains("--out") {
            command.args(["--out", "out"]);
        }
        command.args(habits.iter().map(|it| mock(it)));
        command
    }

    /// The log of a folder, in the order of the schedule.
    fn games(&self, folder: &str) -> Vec<Value> {
        let log = self.read(&format!("{folder}/games.jsonl"));
        let mut games: Vec<Value> = log.lines().map(|it| it.parse().unwrap()).collect();
        games.sort_by_key(|game| game["game"].as_u64());
        games
    }
}

fn spawn(mut command: Command) -> Child {
    command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

fn stdout(mut command: Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

fn summary(command: Command) -> Value {
    stdout(command).lines().last().unwrap().parse().unwrap()
}

#[track_caller]
fn assert_refused(mut command: Command, cause: &str) {
    let Output { status, stderr, .. } = command.output().unwrap();
    let stderr = String::from_utf8_lossy(&stderr);
    assert!(!status.success() && stderr.contains(cause), "{stderr}");
}

/// A summary without what depends on the machine's speed.
fn untimed(mut summary: Value) -> Value {
    for engine in summary["engines"].as_array_mut().unwrap() {
        let usage = engine["usage"].as_object_mut().unwrap();
        usage.retain(|key, _| key == "moves" || key == "depth");
    }
    summary
}

/// Wins, losses and draws.
fn tally(score: &Value) -> [u64; 3] {
    ["wins", "losses", "draws"].map(|key| score[key].as_u64().unwrap())
}

fn points(game: &Value) -> Vec<&str> {
    game["moves"].as_array().unwrap().iter().map(|it| it["point"].as_str().unwrap()).collect()
}

#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(30), "waited in vain");
        thread::sleep(Duration::from_millis(5));
    }
}
