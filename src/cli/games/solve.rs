//! `shisan solve --game mnk|reversi`.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{bail, ensure};

use super::board::Board;
use super::input::Place;
use super::picture::Picture;
use super::setup::{Kind, Setup};
use super::transcript::Transcript;
use crate::cli::records::input::Input;
use crate::cli::records::source::Source;
use crate::games::{Census, Game, Mnk, Move, Solver};

const DEFAULT_TIME: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
#[command(next_help_heading = "Other games")]
pub(in crate::cli) struct SolveOptions {
    #[command(flatten)]
    setup: Setup,
    /// mnk: also count the positions and the games that are possible from the empty board
    #[arg(long)]
    count: bool,
}

#[derive(Default)]
struct Solution {
    /// For the mover, unless the time ran out.
    score: Option<i32>,
    best: Option<Move>,
    /// The score after each move of an m,n,k game.
    moves: Vec<(Move, Option<i32>)>,
    census: Option<Census>,
    nodes: u64,
    time: Duration,
}

impl SolveOptions {
    /// Whether the game is not Gomoku.
    pub(in crate::cli) fn apply(&self) -> anyhow::Result<bool> {
        ensure!(!self.count || self.setup.kind == Kind::Mnk, "--count is for --game mnk");
        ensure!(self.setup.kind != Kind::Go, "Go is too large to solve");
        self.setup.is_other_game()
    }

    pub(in crate::cli) fn run(
        &self,
        input: &Input,
        time: Option<Duration>,
        json: bool,
    ) -> anyhow::Result<ExitCode> {
        let has_position = self.setup.position.is_some() || self.setup.kind == Kind::Mnk;
        let default = if has_position {
            Source::Typed(String::new())
        } else {
            Source::Stdin { named: false }
        };
        let mut is_uncounted = false;
        let code = self.setup.describe_each(input, default, |place, game| {
            let solution = self.solve(game, time.unwrap_or(DEFAULT_TIME))?;
            is_uncounted |= self.count && solution.census.is_none();
            Ok(if json { solution.to_json(&place, &game.board) } else { solution.for_people(game) })
        })?;
        ensure!(!is_uncounted, "the positions are too many to count within --time and 500 MB");
        Ok(code)
    }

    fn solve(&self, game: &Transcript, time: Duration) -> anyhow::Result<Solution> {
        ensure!(game.people.len() == 2, "only a game of two players has an exact value");
        let started = Instant::now();
        let must_stop = || started.elapsed() >= time;
        let (mut solver, mut solution) = (Solver::new(&must_stop), Solution::default());
        match &game.board {
            Board::Mnk(mnk) => {
                solution.score = solver.score(mnk);
                solution.best = solution.score.and_then(|score| solver.best_move(mnk, score));
                let moves = if mnk.outcome().is_none() { mnk.legal_moves() } else { Vec::new() };
                let value = |next| (next, solver.score(&mnk.after(next)).map(|score| -score));
                solution.moves = moves.into_iter().map(value).collect();
                if self.count {
                    let empty = Mnk::new(mnk.grid().width, mnk.grid().height, mnk.win(), 2);
                    solution.census = Census::take(&empty.map_err(anyhow::Error::msg)?, &must_stop);
                }
            }
            Board::Reversi(reversi) => {
                solution.score = solver.score(reversi);
                solution.best = solution.score.and_then(|score| solver.best_move(reversi, score));
            }
            Board::Gomoku(_) | Board::Go(_) => bail!("the file holds another game"),
        }
        Ok(Solution { nodes: solver.nodes, time: started.elapsed(), ..solution })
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

impl Solution {
    fn to_json(&self, place: &Place, board: &Board) -> String {
        use serde_json::json;

        let grid = board.grid();
        let mut json = json!(place);
        json["result"] = json!(result(self.score));
        json["best"] = json!(self.best.map(|best| grid.name(best)));
        json["nodes"] = json!(self.nodes);
        json["ms"] = json!(self.time.as_millis() as u64);
        if let Board::Reversi(_) = board {
            json["score"] = json!(self.score);
        } else {
            let value =
                |&(next, score)| json!({ "move": grid.name(next), "result": result(score) });
            json["moves"] = self.moves.iter().map(value).collect();
        }
        if let Some(Census { positions, games }) = self.census {
            (json["positions"], json["games"]) = (json!(positions), json!(games));
        }
        json.to_string()
    }

    fn for_people(&self, game: &Transcript) -> String {
        let (board, grid) = (&game.board, game.board.grid());
        let verdict = match (self.score, board) {
            _ if board.outcome().is_some() => game.status(),
            (None, _) => {
                format!("{} No result within the limits; --time allows longer.", game.status())
            }
            (Some(score), Board::Reversi(_)) => {
                format!("{} A {}, with a score of {score:+}.", game.status(), result(self.score))
            }
            (Some(_), _) => format!("{} A {} with best play.", game.status(), result(self.score)),
        };
        let mut lines = vec![board.title(), format!("{}{verdict}", Picture::new(game, self.best))];
        lines.extend(self.best.map(|best| format!("Best move: {}", grid.name(best))));
        for value in [Some(1), Some(0), Some(-1), None] {
            let moves = self.moves.iter().filter(|it| it.1 == value);
            let names: Vec<_> = moves.map(|it| grid.name(it.0)).collect();
            if !names.is_empty() && self.moves.iter().any(|it| it.1.is_some()) {
                lines.push(format!("{:>7}: {}", result(value), names.join(" ")));
            }
        }
        if let Some(Census { positions, games }) = self.census {
            let games =
                games.map_or("too many games to count".to_owned(), |it| format!("{it} games"));
            lines.push(format!("From the empty board: {positions} positions and {games}."));
        }
        lines.push(format!("{} nodes in {:.2} s", self.nodes, self.time.as_secs_f64()));
        lines.join("\n")
    }
}
