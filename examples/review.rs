//! Lists the mistakes in each game of a file.
//!
//! `cargo run --release --example review game.psq`

use std::error::Error;

use shisan::analysis::review;
use shisan::record::{Document, ReadOptions};
use shisan::{Engine, Limits};

fn main() -> Result<(), Box<dyn Error>> {
    let bytes = std::fs::read(std::env::args_os().nth(1).ok_or("name a game file")?)?;
    let (mut engine, mut limits) = (Engine::new(), Limits::default());
    limits.nodes = Some(20_000);
    for (game, record) in (1..).zip(Document::new(&bytes, &ReadOptions::default()).records()) {
        let end = record?.position();
        for (stone, played) in (1..).zip(review(&mut engine, &end, &limits)) {
            if let (Some(fault), Some(better)) = (played.fault, played.alternative) {
                let [point, better] = [played.point, better.moves[0]].map(|it| end.size().name(it));
                println!("game {game}, stone {stone}: {point} is a {fault}; {better} is better");
            }
        }
    }
    Ok(())
}
