mod other_games;

use self::other_games::JudgeOptions;
use super::input::{Input, Place};
use crate::console::{self, Paragraphs};
use crate::games::Picture;
use crate::opening::OpeningName;
use crate::record::{Origin, Record, Ruling};
use crate::text::{count, printable};

/// Replay games and say who won
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  shisan judge --rule renju games/*.psq\n  shisan judge h8 h9 i8 i9 j8 j9 k8 k9 l8\n  shisan judge --game go games/*.sgf\n  shisan judge --game reversi f5d6c3 --move d3"
)]
pub(super) struct Arguments {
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
    #[serde(flatten)]
    place: &'a Place,
    result: &'static str,
    reason: &'static str,
    moves: usize,
    ended_at: Option<usize>,
    opening: Option<OpeningName>,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<()> {
        console::outlast_reader();
        if self.other_games.apply()? {
            return self.other_games.run(&self.input, self.json);
        }
        let mut paragraphs = Paragraphs::default();
        self.input.for_each(|place, record, tree| {
            let ruling = Ruling::of(&record);
            if self.json {
                return Ok(console::print_json(&json(&place, &record, &ruling))?);
            }
            let mut lines = for_people(&place, &record, &ruling, self.input.origin());
            if tree.is_some_and(|tree| tree.has_variations()) {
                lines.push("This is the main line; --variations judges every line.".to_owned());
            }
            Ok(paragraphs.print(lines.join("\n"))?)
        })
    }
}

fn json<'a>(place: &'a Place, record: &Record, ruling: &Ruling) -> Json<'a> {
    Json {
        place,
        result: ruling.result_name(),
        reason: ruling.reason_name(),
        moves: record.moves.len(),
        ended_at: ruling.ending.as_ref().map(|_| ruling.moves),
        opening: OpeningName::of(&ruling.position),
    }
}

fn for_people(place: &Place, record: &Record, ruling: &Ruling, origin: Origin) -> Vec<String> {
    let board = Picture::of_ruling(ruling, origin);
    let mut lines = vec![place.heading(record), format!("{board}{}", ruling.sentence(origin))];
    lines.extend(OpeningName::of(&ruling.position).map(OpeningName::sentence));
    if record.moves.len() > ruling.moves {
        let rest = count(record.moves.len() - ruling.moves, "more move", "more moves");
        lines.push(format!("The file goes on for {rest}."));
    }
    if let Some(result) = &record.result {
        let how = record.termination.as_ref().map_or_else(String::new, |how| format!(" ({how})"));
        lines.push(printable(&format!("The file records: {result}{how}.")));
    }
    lines
}
