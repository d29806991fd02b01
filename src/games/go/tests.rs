use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use rand::seq::IndexedRandom;

use super::*;
use crate::games::played;

/// A 5×5 position with Black to move, drawn from the top left.
fn diagram(drawing: &str) -> Go {
    let mut game = Go::new(5, 5, 0.5).unwrap();
    for (y, row) in drawing.lines().enumerate() {
        for (x, symbol) in row.split_whitespace().enumerate() {
            game.set(y * 5 + x, "XO".find(symbol));
        }
    }
    game
}

fn check(game: &Go, name: &str) -> Result<(), Illegal> {
    game.check(game.geometry.move_named(name).unwrap())
}

#[test]
fn a_group_shares_its_liberties() {
    assert_eq!(diagram("X X O\nX . .").liberties(0), [6, 10]);
}

#[test]
fn captures_come_before_suicide() {
    assert_eq!(check(&diagram(". O\nO ."), "a5"), Err(Illegal::Suicide));
    assert_eq!(check(&diagram(". X O\nO O ."), "a5"), Err(Illegal::Suicide));
    let game = played(diagram(". O X\nO O X\nX X ."), "a5");
    assert_eq!((game.captures, game.liberties(0)), ([3, 0], vec![1, 5]));
}

#[test]
fn a_ko_can_be_retaken_only_after_a_threat() {
    let game = played(diagram(". O X\nO X ."), "a5");
    assert_eq!(check(&game, "b5"), Err(Illegal::Ko));
    assert_eq!(played(game, "e1 e3 b5").captures, [1, 1]);
}

#[test]
fn sending_two_and_returning_one_is_superko() {
    let game = played(diagram(". X . X .\nO O X X ."), "a5 c5");
    assert_eq!((game.captures, check(&game, "b5")), ([0, 2], Err(Illegal::Superko)));
}

#[test]
fn area_counts_stones_and_what_only_they_enclose() {
    let game = diagram(&". X . O O\n".repeat(5));
    assert_eq!((game.areas(), game.outcome()), ([10, 10], None));
    assert_eq!(played(game.clone(), "pass pass").outcome(), Some(GameOutcome::Win(1)));
    assert_eq!(played(game, "pass c1 c2 pass c3 pass pass").outcome(), Some(GameOutcome::Win(0)));
}

#[test]
#[ignore = "needs GNU Go"]
fn legal_moves_agree_with_gnu_go() {
    let mut gnugo =
        Command::new(std::env::var_os("SHISAN_GNUGO").unwrap_or("/usr/games/gnugo".into()))
            .args(["--mode", "gtp", "--chinese-rules", "--positional-superko"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("GNU Go is installed, or SHISAN_GNUGO names it");
    let mut input = gnugo.stdin.take().unwrap();
    let mut replies = BufReader::new(gnugo.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut ask = move |command: String| {
        input.write_all(format!("{command}\n").as_bytes()).unwrap();
        let reply: String = replies.by_ref().take_while(|line| !line.is_empty()).collect();
        reply.strip_prefix('=').unwrap_or_else(|| panic!("{command}: {reply}")).to_lowercase()
    };
    let (mut positions, mut superkos) = (0, 0);
    for seed in 0..1000 {
        let mut rng = Random::seed_from_u64(seed);
        let side = if seed % 20 == 0 { rng.random_range(10..=19) } else { rng.random_range(5..=9) };
        let mut game = Go::new(side, side, 0.5).unwrap();
        ask(format!("boardsize {side}"));
        ask("clear_board".to_owned());
        // GNU Go forgets all but its last 500 moves.
        while game.outcome().is_none() && game.turn < 480 {
            let (colour, legal) = (["black", "white"][game.mover], game.legal_moves());
            let ours: BTreeSet<_> = legal.iter().map(|&next| game.geometry.name(next)).collect();
            let theirs = ask(format!("all_legal {colour}")) + " pass";
            let theirs: BTreeSet<_> = theirs.split_whitespace().map(str::to_owned).collect();
            assert_eq!(ours, theirs, "game {seed}, turn {}", game.turn);
            let repeats = |&cell: &Cell| game.check(Move::Place(cell)) == Err(Illegal::Superko);
            superkos += game.geometry.cells().filter(repeats).count();
            positions += 1;
            let wild = *legal.choose(&mut rng).unwrap();
            let next = if rng.random_bool(0.3) { wild } else { game.playout_move(&mut rng) };
            ask(format!("play {colour} {}", game.geometry.name(next)));
            game.play(next);
        }
    }
    drop(ask);
    gnugo.wait().unwrap();
    println!("{positions} positions agree, with {superkos} moves refused for superko alone");
    assert!(superkos > 0);
}
