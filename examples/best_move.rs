//! Plays the moves on the command line under renju, and names a forced win or the best move.
//!
//! `cargo run --release --example best_move h8 i9 j10`

use std::error::Error;
use std::time::Duration;

use shisan::solve::{SolveLimits, Verdict, Victory, solve};
use shisan::{Engine, Limits, Position, Rule, Size};

fn main() -> Result<(), Box<dyn Error>> {
    let size = Size::default();
    let mut position = Position::new(Rule::Renju, size);
    for name in std::env::args().skip(1) {
        let point = size.point_named(&name).filter(|it| position.legal_moves().contains(it));
        position.play(point.ok_or(format!("{name} is no legal move"))?)?;
    }
    if position.legal_moves().is_empty() {
        return Err("the game is over".into());
    }

    let mut solve_limits = SolveLimits::default();
    solve_limits.nodes = Some(100_000);
    let solution = solve(&position, Victory::Vct, &solve_limits);
    if solution.verdict == Verdict::Win {
        let line: Vec<_> = solution.line.iter().map(|&point| size.name(point)).collect();
        println!("{} wins by {}", position.side_to_move(), line.join(" "));
        return Ok(());
    }

    let mut limits = Limits::default();
    limits.move_time = Some(Duration::from_secs(1));
    let report = Engine::new().search(&position, &limits).ok_or("the board is full")?;
    println!("{} scores {}", size.name(report.best_move()), report.score());
    Ok(())
}
