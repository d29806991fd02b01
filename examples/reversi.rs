//! Level 6 plays Reversi against level 3.
//!
//! `cargo run --release --example reversi`

use std::error::Error;
use std::time::Duration;

use shisan::analysis::Level;
use shisan::games::Game;

fn main() -> Result<(), Box<dyn Error>> {
    let (mut game, levels) = (Game::reversi(), [Level::new(6)?, Level::new(3)?]);
    let (time, seed) = (Duration::from_secs(1), 1);
    while let Some(next) = game.choose_move(levels[game.mover()], time, seed) {
        game.play(next)?;
    }
    println!("{game}");
    Ok(())
}
