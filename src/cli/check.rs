//! `shisan check`.

use super::matches::engines::EngineOptions;
use super::matches::values::{Bytes, Millis};
use crate::arena::check::Check;
use crate::board::{Rule, Size};
use crate::console;

/// Test an engine against the Gomocup protocol and the tournament's limits
///
/// The exit status is 1 if it fails a requirement. Advice leaves that alone.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shisan check ./pbrain-mine --rule freestyle,renju\n  \
    shisan check 'python3 bot.py' --only clock")]
pub(super) struct Arguments {
    /// The engine's command
    engine: String,
    /// The rules that it must play [default: freestyle; the others bring only advice]
    #[arg(long, value_delimiter = ',')]
    rule: Vec<Rule>,
    /// The boards that it must accept [default: any that it does accept]
    #[arg(long, value_delimiter = ',')]
    size: Vec<Size>,
    /// Run only the cases whose names begin like this, and those that they rest on
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    only: Vec<String>,
    /// The time for a move
    #[arg(long, value_name = "TIME", default_value = "300ms")]
    turn_time: Millis,
    /// The memory limit
    #[arg(long, value_name = "SIZE", default_value = "350MB")]
    memory: Bytes,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "Engine options")]
    options: EngineOptions,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<()> {
        anyhow::ensure!(self.turn_time.0 > 0, "--turn-time must be above zero");
        anyhow::ensure!(self.memory.0 > 0, "--memory must be above zero");
        let check = Check {
            engine: self.options.players(&[self.engine])?.remove(0),
            turn_ms: self.turn_time.0,
            memory: self.memory.0,
            rules: self.rule,
            sizes: self.size,
            only: self.only,
        };
        console::outlast_reader();
        let report = check.run(&mut |finding| {
            if !self.json {
                // A failure to write shows again with the last line.
                _ = console::print(finding);
            }
        })?;
        if !report.passed {
            console::fail();
        }
        Ok(if self.json { console::print_json(&report) } else { console::print(&report) }?)
    }
}
