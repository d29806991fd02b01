//! `shisan judge --game mnk|reversi|go`.

use std::io::{IsTerminal, stdin};
use std::process::ExitCode;

use anyhow::ensure;
use serde_json::{Value, json};

use super::board::{Board, area_count};
use super::input::Place;
use super::picture::Picture;
use super::setup::Setup;
use super::transcript::Transcript;
use crate::cli::records::input::Input;
use crate::cli::records::source::Source;
use crate::games::{Cell, Move, Outcome};
use crate::text::count;

#[derive(clap::Args)]
#[command(next_help_heading = "Other games")]
pub(in crate::cli) struct JudgeOptions {
    #[command(flatten)]
    setup: Setup,
    /// Also say whether this move is legal next, and what it flips or captures
    #[arg(long = "move", value_name = "MOVE")]
    next: Option<String>,
}

impl JudgeOptions {
    /// Whether the game is not Gomoku.
    pub(in crate::cli) fn apply(&self) -> anyhow::Result<bool> {
        let applies = self.setup.is_other_game()?;
        ensure!(applies || self.next.is_none(), "--move is for --game mnk, reversi or go");
        Ok(applies)
    }

    pub(in crate::cli) fn run(&self, input: &Input, json: bool) -> anyhow::Result<ExitCode> {
        let is_asked =
            self.setup.position.is_some() || (self.next.is_some() && stdin().is_terminal());
        let default =
            if is_asked { Source::Typed(String::new()) } else { Source::Stdin { named: false } };
        let mut separator = "";
        let describe = |place: Place, game: &Transcript| {
            let next = self.next.as_ref().map(|name| game.board.grid().move_named(name));
            let next = next.transpose().map_err(anyhow::Error::msg)?;
            let gap = std::mem::replace(&mut separator, "\n");
            Ok(if json {
                to_json(&place, game, next).to_string()
            } else {
                gap.to_owned() + &for_people(&place, game, next)
            })
        };
        self.setup.describe_each(input, default, describe)
    }
}

/// The stones that a legal move takes off the board, or turns.
fn taken(before: &Board, after: &Board) -> Vec<Cell> {
    let is_taken =
        |&cell: &Cell| before.stone(cell).is_some_and(|it| after.stone(cell) != Some(it));
    before.grid().cells().filter(is_taken).collect()
}

fn after(board: &Board, next: Move) -> Board {
    let mut after = board.clone();
    after.play(next);
    after
}

fn points(board: &Board, cells: &[Cell]) -> Value {
    cells.iter().map(|&cell| json!(board.grid().xy(cell))).collect()
}

fn to_json(place: &Place, game: &Transcript, next: Option<Move>) -> Value {
    let (board, outcome) = (&game.board, game.board.outcome());
    let mut json = json!(place);
    json["moves"] = json!(game.moves.len());
    json["result"] = json!(match outcome {
        Some(Outcome::Win(_)) if game.people.len() > 2 => "win",
        Some(Outcome::Win(winner)) => ["black", "white"][winner],
        Some(Outcome::Draw) => "draw",
        None => "pending",
    });
    json["reason"] = json!(match (outcome, board) {
        (None, _) => "unfinished",
        (_, Board::Reversi(_)) => "discs",
        (_, Board::Go(_)) => "area",
        (Some(Outcome::Win(_)), _) => "row",
        (Some(Outcome::Draw), _) => "full-board",
    });
    json["winner"] = match outcome {
        Some(Outcome::Win(winner)) => json!(game.people[winner].name),
        _ => Value::Null,
    };
    match board {
        Board::Reversi(reversi) => json["discs"] = json!(reversi.discs()),
        Board::Go(go) => {
            json["captures"] = json!(go.captures);
            json["area"] = json!(go.areas());
            json["komi"] = json!(go.komi);
        }
        _ => json["line"] = points(board, &board.winning_row()),
    }
    if let Some(next) = next {
        json["move"] = move_to_json(game, next);
    }
    json
}

fn move_to_json(game: &Transcript, next: Move) -> Value {
    if let Err(illegal) = game.check(next) {
        return json!({ "legal": false, "reason": illegal.to_string() });
    }
    let (board, after) = (&game.board, after(&game.board, next));
    match (board, &after, next) {
        (Board::Reversi(reversi), _, Move::Place(cell)) => {
            let lines: Value = reversi.lines(cell).iter().map(|line| points(board, line)).collect();
            json!({ "legal": true, "lines": lines })
        }
        (_, Board::Go(go), Move::Place(cell)) => json!({
            "legal": true,
            "captures": points(board, &taken(board, &after)),
            "liberties": points(board, &go.liberties(cell)),
        }),
        _ => json!({ "legal": true }),
    }
}

fn for_people(place: &Place, game: &Transcript, next: Option<Move>) -> String {
    let (board, moves) = (&game.board, count(game.moves.len(), "move", "moves"));
    let pending = if board.outcome().is_none() { "Pending: " } else { "" };
    let mut lines = vec![
        format!("{}: {}, {moves}", place.file, board.title()),
        format!("{}{pending}{}", Picture::new(game, None), game.status()),
    ];
    lines.extend(game.tallies());
    if let (Board::Go(go), None) = (board, board.outcome()) {
        lines.push(format!("So far, {}.", area_count(go)));
    }
    lines.extend(game.recorded_result.iter().map(|result| format!("The file records: {result}.")));
    lines.extend(next.map(|next| move_for_people(game, next)));
    lines.join("\n")
}

fn move_for_people(game: &Transcript, next: Move) -> String {
    if let Err(illegal) = game.check(next) {
        return format!("Illegal: {illegal}.");
    }
    let (board, after) = (&game.board, after(&game.board, next));
    let mut facts = vec![format!("Legal: {}", board.grid().name(next))];
    if let Move::Place(cell) = next {
        let taken = taken(board, &after);
        if matches!(board, Board::Go(_)) && !taken.is_empty() {
            facts.push(format!("captures {}", board.names(&taken)));
        }
        facts.extend(board.remark(cell).or_else(|| after.remark(cell)));
    }
    facts.join("; ") + "."
}
