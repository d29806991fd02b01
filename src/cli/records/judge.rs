use std::io::{self, Write};
use std::process::ExitCode;

use super::drawing::Drawing;
use super::input::{Game, Input};
use super::summary;
use crate::cli::games::JudgeOptions;
use crate::record::{Ending, Origin, Ruling};
use crate::text::printable;

/// Replay games and say who won
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  shisan judge --rule renju games/*.psq\n  shisan judge h8 h9 i8 i9 j8 j9 k8 k9 l8\n  shisan judge --game go games/*.sgf\n  shisan judge --game reversi f5d6c3 --move d3"
)]
pub(in crate::cli) struct Judge {
    #[command(flatten)]
    input: Input,
    /// Print one line of JSON for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    other_games: JudgeOptions,
}

#[derive(serde::Serialize)]
struct Json<'a> {
    file: &'a str,
    game: usize,
    result: &'static str,
    reason: &'static str,
    moves: usize,
    ended_at: Option<usize>,
}

impl Judge {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        if self.other_games.apply()? {
            return self.other_games.run(&self.input, self.json);
        }
        let mut printer = summary::Printer::default();
        self.input.for_each(|game| {
            let ruling = Ruling::of(&game.record, game.rule());
            Ok(if self.json {
                writeln!(io::stdout(), "{}", serde_json::to_string(&json(&game, &ruling))?)
            } else {
                printer.paragraph(&for_people(&game, &ruling, self.input.origin()))
            }?)
        })
    }
}

fn json<'a>(game: &'a Game, ruling: &Ruling) -> Json<'a> {
    let ending = ruling.ending.as_ref();
    Json {
        file: &game.file,
        game: game.number,
        result: summary::result_word(ruling),
        reason: match ending {
            Some(Ending::Five { .. }) => "five",
            Some(Ending::Foul { .. }) => "foul",
            Some(Ending::IllegalMove { .. }) => "illegal-move",
            Some(Ending::FullBoard) => "full-board",
            None => "unfinished",
        },
        moves: game.record.moves.len(),
        ended_at: ending.map(|_| ruling.moves),
    }
}

fn for_people(game: &Game, ruling: &Ruling, origin: Origin) -> String {
    let record = &game.record;
    let decisive = ruling.decisive_points();
    let board = Drawing::new(&ruling.position, origin).bracket(&decisive);
    let mut lines =
        vec![summary::heading(game), format!("{board}{}", summary::result(ruling, origin))];
    if record.moves.len() > ruling.moves {
        let rest = summary::count(record.moves.len() - ruling.moves, "more move");
        lines.push(format!("The file goes on for {rest}."));
    }
    if let Some(verdict) = &record.verdict {
        let how = record.termination.as_ref().map_or_else(String::new, |how| format!(" ({how})"));
        lines.push(printable(&format!("The file records: {verdict}{how}.")));
    }
    if game.hides_variations {
        lines.push("This is the main line; --variations judges every line.".to_owned());
    }
    lines.join("\n")
}
