//! `shisan judge --game mnk|reversi|go`.

use std::io::{IsTerminal, stdin};

use anyhow::ensure;
use serde_json::{Value, json};

use crate::cli::input::{GameChoice, Input, Place};
use crate::console::{self, Paragraphs};
use crate::games::{AnyBoard, Cell, Game, GameOutcome, Move, Picture, area_count};
use crate::text::{count, printable};

#[derive(clap::Args)]
#[command(next_help_heading = "Other games")]
pub(super) struct JudgeOptions {
    #[command(flatten)]
    choice: GameChoice,
    /// Also say whether this move is legal next, and what it flips or captures
    #[arg(long = "move", value_name = "MOVE")]
    next: Option<String>,
}

impl JudgeOptions {
    /// Whether the game is not Gomoku.
    pub(super) fn apply(&self) -> anyhow::Result<bool> {
        let applies = self.choice.is_other_game()?;
        ensure!(applies || self.next.is_none(), "--move is for --game mnk, reversi or go");
        Ok(applies)
    }

    pub(super) fn run(&self, input: &Input, json: bool) -> anyhow::Result<()> {
        let has_start =
            self.choice.position.is_some() || (self.next.is_some() && stdin().is_terminal());
        let mut paragraphs = Paragraphs::default();
        self.choice.for_each(input, has_start, |place, game| {
            match self.next.as_ref().map(|name| game.move_named(name)).transpose() {
                Ok(next) if json => console::print_json(&to_json(place, game, next))?,
                Ok(next) => paragraphs.print(for_people(place, game, next))?,
                Err(error) => return Ok(Err(error.into())),
            }
            Ok(Ok(()))
        })
    }
}

fn points(board: &AnyBoard, cells: &[Cell]) -> Value {
    cells.iter().map(|&cell| json!(board.geometry().xy(cell))).collect()
}

fn to_json(place: &Place, game: &Game, next: Option<Move>) -> Value {
    let (board, outcome) = (&game.board, game.board.outcome());
    let mut json = json!(place);
    json["moves"] = json!(game.moves.len());
    json["result"] = json!(match outcome {
        Some(GameOutcome::Win(_)) if game.people.len() > 2 => "win",
        Some(GameOutcome::Win(winner)) => ["black", "white"][winner],
        Some(GameOutcome::Draw) => "draw",
        None => "pending",
    });
    json["reason"] = json!(match (outcome, board) {
        (None, _) => "unfinished",
        (_, AnyBoard::Reversi(_)) => "discs",
        (_, AnyBoard::Go(_)) => "area",
        (Some(GameOutcome::Win(_)), _) => "row",
        (Some(GameOutcome::Draw), _) => "full-board",
    });
    json["winner"] = match outcome {
        Some(GameOutcome::Win(winner)) => json!(game.people[winner].name),
        _ => Value::Null,
    };
    match board {
        AnyBoard::Reversi(reversi) => json["discs"] = json!(reversi.discs()),
        AnyBoard::Go(go) => {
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

fn move_to_json(game: &Game, next: Move) -> Value {
    if let Err(illegal) = game.check(next) {
        return json!({ "legal": false, "reason": illegal.to_string() });
    }
    let (board, after) = (&game.board, game.board.after(next));
    match (board, &after, next) {
        (AnyBoard::Reversi(reversi), _, Move::Place(cell)) => {
            let lines: Value = reversi.lines(cell).iter().map(|line| points(board, line)).collect();
            json!({ "legal": true, "lines": lines })
        }
        (_, AnyBoard::Go(go), Move::Place(cell)) => json!({
            "legal": true,
            "captures": points(board, &board.taken_in(&after)),
            "liberties": points(board, &go.liberties(cell)),
        }),
        _ => json!({ "legal": true }),
    }
}

fn for_people(place: &Place, game: &Game, next: Option<Move>) -> String {
    let (board, moves) = (&game.board, count(game.moves.len(), "move", "moves"));
    let pending = if board.outcome().is_none() { "Pending: " } else { "" };
    let mut lines = vec![
        format!("{}: {}, {moves}", printable(&place.file), board.title()),
        format!("{}{pending}{}", Picture::of_game(game, None), game.status()),
    ];
    lines.extend(game.tallies());
    if let (AnyBoard::Go(go), None) = (board, board.outcome()) {
        lines.push(format!("So far, {}.", area_count(go)));
    }
    lines.extend(game.recorded_result.iter().map(|result| format!("The file records: {result}.")));
    lines.extend(next.map(|next| move_for_people(game, next)));
    lines.join("\n")
}

fn move_for_people(game: &Game, next: Move) -> String {
    if let Err(illegal) = game.check(next) {
        return format!("Illegal: {illegal}.");
    }
    let (board, after) = (&game.board, game.board.after(next));
    let mut facts = vec![format!("Legal: {}", board.geometry().name(next))];
    if let Move::Place(cell) = next {
        let taken = board.taken_in(&after);
        if matches!(board, AnyBoard::Go(_)) && !taken.is_empty() {
            facts.push(format!("captures {}", board.names(&taken)));
        }
        facts.extend(board.remark(cell).or_else(|| after.remark(cell)));
    }
    facts.join("; ") + "."
}
