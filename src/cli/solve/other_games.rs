//! `shisan solve --game mnk|reversi`.

use std::time::Duration;

use anyhow::ensure;
use serde_json::{Value, json};

use crate::cli::input::{GameChoice, Input, Place};
use crate::console;
use crate::games::{AnyBoard, Census, Game, GameKind, Picture, Valuation};

const DEFAULT_TIME: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
#[command(next_help_heading = "Other games")]
pub(super) struct SolveOptions {
    #[command(flatten)]
    choice: GameChoice,
    /// mnk: also count the positions and the games that are possible from the empty board
    #[arg(long)]
    count: bool,
}

impl SolveOptions {
    /// Whether the game is not Gomoku.
    pub(super) fn apply(&self) -> anyhow::Result<bool> {
        ensure!(!self.count || self.choice.kind == GameKind::Mnk, "--count is for --game mnk");
        ensure!(self.choice.kind != GameKind::Go, "Go is too large to solve");
        self.choice.is_other_game()
    }

    pub(super) fn run(
        &self,
        input: &Input,
        time: Option<Duration>,
        json: bool,
    ) -> anyhow::Result<()> {
        let has_start = self.choice.position.is_some() || self.choice.kind == GameKind::Mnk;
        let mut is_uncounted = false;
        self.choice.for_each(input, has_start, |place, game| {
            let valuation = match Valuation::of(game, time.unwrap_or(DEFAULT_TIME), self.count) {
                Ok(valuation) => valuation,
                Err(error) => return Ok(Err(error)),
            };
            is_uncounted |= self.count && valuation.census.is_none();
            if json {
                console::print_json(&to_json(place, &game.board, &valuation))?;
            } else {
                console::print(for_people(game, &valuation))?;
            }
            Ok(Ok(()))
        })?;
        ensure!(!is_uncounted, "the positions are too many to count within --time and 500 MB");
        Ok(())
    }
}

fn result(score: Option<i32>) -> &'static str {
    match score {
        Some(1..) => "win",
        Some(0) => "draw",
        Some(_) => "loss",
        None => "unknown",
    }
}

fn to_json(place: &Place, board: &AnyBoard, valuation: &Valuation) -> Value {
    let geometry = board.geometry();
    let mut json = json!(place);
    json["result"] = json!(result(valuation.score));
    json["best"] = json!(valuation.best.map(|best| geometry.name(best)));
    json["nodes"] = json!(valuation.nodes);
    json["ms"] = json!(valuation.time.as_millis() as u64);
    if let AnyBoard::Reversi(_) = board {
        json["score"] = json!(valuation.score);
    } else {
        let value =
            |&(next, score)| json!({ "move": geometry.name(next), "result": result(score) });
        json["moves"] = valuation.moves.iter().map(value).collect();
    }
    if let Some(Census { positions, games }) = valuation.census {
        (json["positions"], json["games"]) = (json!(positions), json!(games));
    }
    json
}

fn for_people(game: &Game, valuation: &Valuation) -> String {
    let (board, geometry) = (&game.board, game.board.geometry());
    let verdict = match (valuation.score, board) {
        _ if board.outcome().is_some() => game.status(),
        (None, _) => {
            format!("{} No result within the limits; --time allows longer.", game.status())
        }
        (Some(score), AnyBoard::Reversi(_)) => {
            format!("{} A {}, with a score of {score:+}.", game.status(), result(valuation.score))
        }
        (Some(_), _) => format!("{} A {} with best play.", game.status(), result(valuation.score)),
    };
    let mut lines =
        vec![board.title(), format!("{}{verdict}", Picture::of_game(game, valuation.best))];
    lines.extend(valuation.best.map(|best| format!("Best move: {}", geometry.name(best))));
    for value in [Some(1), Some(0), Some(-1), None] {
        let moves = valuation.moves.iter().filter(|it| it.1 == value);
        let names: Vec<_> = moves.map(|it| geometry.name(it.0)).collect();
        if !names.is_empty() && valuation.moves.iter().any(|it| it.1.is_some()) {
            lines.push(format!("{:>7}: {}", result(value), names.join(" ")));
        }
    }
    if let Some(Census { positions, games }) = valuation.census {
        let games = games.map_or("too many games to count".to_owned(), |it| format!("{it} games"));
        lines.push(format!("From the empty board: {positions} positions and {games}."));
    }
    lines.push(format!("{} nodes in {:.2} s", valuation.nodes, valuation.time.as_secs_f64()));
    lines.join("\n")
}
