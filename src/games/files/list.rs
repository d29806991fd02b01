//! A list of moves, under the header of a saved game or bare.

use anyhow::{Context, bail, ensure};

use crate::games::{AnyBoard, Game, GameKind, Geometry, Move, Setup};
use crate::text::printable;

pub(super) const MAGIC: &str = "shisan-game";
const VERSION: &str = "1";
const MOVES_PER_LINE: usize = 16;

pub(super) fn write(game: &Game) -> String {
    let Setup { kind, players, position, .. } = &game.setup;
    let mut lines = vec![format!("{MAGIC} {VERSION}"), format!("game {kind}")];
    if let AnyBoard::Mnk(mnk) = &game.start {
        lines.extend([format!("size {}", game.start.geometry()), format!("win {}", mnk.win())]);
    }
    lines.extend(players.iter().map(|it| format!("players {}", printable(it))));
    lines.extend(
        position
            .iter()
            .map(|it| format!("position {}", printable(&it.replace('\n', row_end(*kind))))),
    );
    lines.extend(game.move_names().chunks(MOVES_PER_LINE).map(|moves| moves.join(" ")));
    lines.join("\n") + "\n"
}

fn row_end(kind: GameKind) -> &'static str {
    if kind == GameKind::Mnk { "/" } else { "" }
}

pub(super) fn read(text: &str, mut setup: Setup, zero_based: bool) -> anyhow::Result<Game> {
    let lines = (1..).zip(text.lines().map(str::trim));
    let mut lines = lines
        .filter(|(_, line)| !line.is_empty() && line.split(' ').next() != Some("#"))
        .peekable();
    while let Some(&(number, line)) = lines.peek()
        && read_header(line, &mut setup).with_context(|| format!("line {number}"))?
    {
        lines.next();
    }
    let lines: Vec<_> = lines.collect();
    let is_row = |line: &str| !line.contains(|it: char| it.is_ascii_digit() || it == '[');
    if setup.kind != GameKind::Go
        && !lines.is_empty()
        && lines.iter().all(|it| is_row(it.1) && it.1 != "pass")
    {
        ensure!(setup.position.is_none(), "with --position, the input must be moves such as b2 c3");
        setup.position = Some(lines.iter().map(|it| it.1).collect::<Vec<_>>().join("\n"));
        return Game::new(setup).context("read as a position, for it holds no moves such as b2");
    }
    let mut game = Game::new(setup)?;
    for (number, line) in lines {
        read_moves(line, &mut game, zero_based)
            .with_context(|| format!("line {number}, move {}", game.moves.len() + 1))?;
    }
    Ok(game)
}

/// Whether `line` belongs to the header.
fn read_header(line: &str, setup: &mut Setup) -> anyhow::Result<bool> {
    let Some((key, value)) = line.split_once(char::is_whitespace) else { return Ok(false) };
    let value = printable(value.trim());
    match key.to_ascii_lowercase().as_str() {
        MAGIC => {
            ensure!(
                value == VERSION,
                "this file is of version {value}, and only {VERSION} is known"
            );
            let is_for_two = setup.entries().len() <= 2;
            *setup =
                Setup { players: setup.players.take().filter(|_| is_for_two), ..Setup::default() };
        }
        "game" => setup.kind = value.parse()?,
        "size" => setup.size = Some(value.parse()?),
        "win" => setup.win = Some(value.parse().with_context(|| format!("win {value}"))?),
        "players" => setup.players = Some(value),
        "position" => setup.position = Some(value),
        _ => return Ok(false),
    }
    Ok(true)
}

/// Takes `f5 d6`, `f5d6`, `1. f5 d6`, `2,2 1,3` and `[[2,2],[1,3]]`.
fn read_moves(line: &str, game: &mut Game, zero_based: bool) -> anyhow::Result<()> {
    let mut words = words(line);
    while let Some(word) = words.next() {
        let geometry = game.board.geometry();
        let next = match word.parse() {
            Ok(x) => pair(geometry, x, words.next(), zero_based)?,
            Err(_) => geometry.move_named(word).map_err(anyhow::Error::msg)?,
        };
        // Reversi players do not write their passes down.
        if next != Move::Pass && game.board.must_pass() {
            game.push(Move::Pass);
        }
        game.check(next)?;
        game.push(next);
    }
    Ok(())
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_move_number =
        |word: &str| word.strip_suffix('.').is_some_and(|it| it.parse::<u32>().is_ok());
    let spaced = line.split(|it: char| it.is_whitespace() || ",;[]()\"".contains(it));
    spaced.filter(move |word| !is_move_number(word)).flat_map(|word| {
        let runs =
            word.as_bytes().chunk_by(|a, b| !(a.is_ascii_digit() && b.is_ascii_alphabetic()));
        runs.filter_map(|name| str::from_utf8(name).ok())
    })
}

fn pair(geometry: Geometry, x: usize, y: Option<&str>, zero_based: bool) -> anyhow::Result<Move> {
    let y: usize =
        y.and_then(|y| y.parse().ok()).with_context(|| format!("{x} is only half of an x,y"))?;
    let base = usize::from(!zero_based);
    if x.min(y) < base {
        bail!("{x},{y} holds a 0, but x,y counts from 1 without --zero-based");
    }
    geometry
        .cell(x - base, y - base)
        .map(Move::Place)
        .with_context(|| format!("{x},{y} is off the {geometry} board"))
}
