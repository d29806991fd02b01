//! An engine in a match: its command, its name and its limits.

use std::env;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::text::printable;

/// Our own engine, which is installed beside this program.
pub(crate) const OWN_ENGINE: &str = "pbrain-shisan";
/// The endings of files that another program runs.
const SCRIPTS: [&str; 14] =
    ["py", "pyz", "js", "mjs", "ts", "sh", "rb", "pl", "lua", "jar", "dll", "exe", "bat", "ps1"];

/// An engine and the conditions that it plays under.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Contestant {
    pub name: String,
    /// The program and its arguments.
    pub command: Vec<String>,
    /// Of the program file, to notice that it was rebuilt in mid-match.
    pub checksum: Option<u32>,
    /// The same for the scripts among the arguments. The first release did not store it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script_checksum: Option<u32>,
    pub turn_ms: Option<u64>,
    pub match_ms: Option<u64>,
    pub increment_ms: u64,
    pub tolerance_ms: u64,
    pub startup_ms: u64,
    pub pause_ms: u64,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    pub memory: Option<u64>,
    pub threads: Option<u32>,
    /// Each is a key, a space and a value.
    pub info: Vec<String>,
}

impl Contestant {
    /// The engine that a command line starts, with no limits yet.
    pub(crate) fn new(command: &str) -> Result<Self> {
        let command = split_command(command)?;
        Ok(Self {
            name: default_name(&command[0]),
            checksum: checksum(&command[..1]),
            script_checksum: checksum(scripts(&command)),
            command,
            tolerance_ms: 1000,
            startup_ms: 10_000,
            ..Self::default()
        })
    }

    /// Numbers those that share a name.
    pub(super) fn make_names_distinct(engines: &mut [Self]) {
        while let names = engines.iter().map(|it| it.name.clone()).collect::<Vec<_>>()
            && let Some(shared) = names.iter().find(|a| names.iter().filter(|b| a == b).count() > 1)
        {
            for (number, engine) in (1..).zip(&mut *engines).filter(|it| it.1.name == *shared) {
                engine.name = format!("{shared}#{number}");
            }
        }
    }

    pub(super) fn check_unchanged(&self) -> Result<()> {
        let Self { name, command, .. } = self;
        let is_same_program = checksum(command.first()) == self.checksum;
        ensure!(is_same_program, "the program file of {name} has changed");
        let is_same_script = checksum(scripts(command)) == self.script_checksum;
        ensure!(is_same_script, "the script of {name} has changed");
        Ok(())
    }
}

/// `None` if none is a file, as for a program that is not given by its path.
fn checksum<'a>(paths: impl IntoIterator<Item = &'a String>) -> Option<u32> {
    let files = paths.into_iter().filter_map(|path| fs::read(path).ok());
    files.map(|bytes| crc32fast::hash(&bytes)).reduce(|sum, next| sum.rotate_left(1) ^ next)
}

/// The arguments that are code. Any other file may be one that the engine writes, such as a log.
fn scripts(command: &[String]) -> impl Iterator<Item = &String> {
    let may_interpret = command.first().is_some_and(|it| !it.contains(std::path::is_separator));
    let is_script = move |&(place, word): &(usize, &String)| {
        let path = Path::new(word);
        let is_named_so = |ending: &OsStr| SCRIPTS.iter().any(|it| ending.eq_ignore_ascii_case(it));
        let has_shebang = || {
            let mut start = [0; 2];
            File::open(path).and_then(|mut it| it.read_exact(&mut start)).is_ok() && start == *b"#!"
        };
        path.is_file()
            && ((place == 1 && may_interpret)
                || path.extension().is_some_and(is_named_so)
                || has_shebang())
    };
    command.iter().enumerate().skip(1).filter(is_script).map(|(_, word)| word)
}

/// The words of a command. The path of a file needs no quotes, whatever it contains.
fn split_command(command: &str) -> Result<Vec<String>> {
    let mut words = if Path::new(command).is_file() {
        vec![command.to_owned()]
    } else {
        let escaped = if cfg!(windows) { &command.replace('\\', r"\\") } else { command };
        shlex::split(escaped).with_context(|| format!("the command '{command}' lacks a quote"))?
    };
    let Some(program) = words.first_mut() else { bail!("an engine's command is empty") };
    if program.contains(std::path::is_separator) {
        return Ok(words);
    }
    if Path::new(program).is_file() {
        *program = Path::new(".").join(&program).display().to_string();
    } else if program == OWN_ENGINE {
        words.splice(..1, own_command()?);
    }
    Ok(words)
}

/// This program holds the engine too, for when it was built or copied alone.
fn own_command() -> Result<Vec<String>> {
    let this = env::current_exe().context("cannot find this program's own file")?;
    let beside = this.with_file_name(OWN_ENGINE.to_owned() + env::consts::EXE_SUFFIX);
    Ok(if beside.is_file() {
        vec![beside.display().to_string()]
    } else {
        vec![this.display().to_string(), "engine".to_owned()]
    })
}

fn default_name(program: &str) -> String {
    let file = program.rsplit(std::path::is_separator).next().unwrap_or(program);
    printable(file.trim_start_matches("pbrain-").trim_end_matches(".exe"))
}
