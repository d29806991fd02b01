//! An m,n,k position drawn as rows of symbols.

use anyhow::{Context, ensure};

use super::{Person, Setup, Sides};
use crate::games::{Cell, Mnk, Move, Playable};

const EMPTY: &str = ".-_";

/// Reads rows from the top, between slashes or on lines of their own.
pub(super) fn read(text: &str, setup: &Setup, people: &[Person]) -> anyhow::Result<Mnk> {
    let symbols = |row: &str| row.chars().filter(|it| !it.is_whitespace()).collect::<Vec<_>>();
    let rows: Vec<_> = text.split(['/', '\n']).map(symbols).filter(|row| !row.is_empty()).collect();
    let width = rows.first().context("the position is empty")?.len();
    ensure!(rows.iter().all(|row| row.len() == width), "the rows of the position differ in length");
    let sides = Sides(width, rows.len());
    ensure!(
        setup.size.is_none_or(|size| size == sides),
        "the position is {width}x{}, unlike --size: put / between its rows",
        rows.len()
    );
    let empty = setup.empty_mnk(sides, people.len())?;

    let mut stones = vec![Vec::new(); people.len()];
    for (cell, symbol) in rows.concat().into_iter().enumerate() {
        let owner = |symbol| people.iter().position(|person| person.symbol == symbol);
        match owner(symbol).or_else(|| owner(symbol.to_ascii_uppercase())) {
            Some(player) => stones[player].push(cell),
            None => ensure!(
                EMPTY.contains(symbol),
                "{symbol:?} is no player's symbol, nor . for an empty cell"
            ),
        }
    }
    let total: usize = stones.iter().map(Vec::len).sum();
    let in_turn = |turn: usize| stones[turn % people.len()].get(turn / people.len()).copied();
    let order: Vec<_> = (0..total).map(in_turn).collect::<Option<_>>().with_context(|| {
        format!("the numbers of stones do not fit play in turn, with {} first", people[0].name)
    })?;

    // A winning row can only have been finished by the last stone, which may be any in the row.
    let mut row = match replay(&empty, &order) {
        Ok(game) => return Ok(game),
        Err(row) => row.into_iter(),
    };
    let ending_on = |last: Cell| {
        let mut order = order.clone();
        let turn = order.iter().position(|&cell| cell == last)?;
        order.swap(turn, total - 1);
        replay(&empty, &order).ok().filter(|_| (total - 1 - turn).is_multiple_of(people.len()))
    };
    row.find_map(ending_on).context("the position cannot arise: play has gone on after a win")
}

/// The position after the stones, or the row that wins before the last of them.
fn replay(empty: &Mnk, stones: &[Cell]) -> Result<Mnk, Vec<Cell>> {
    let mut game = empty.clone();
    for &cell in stones {
        if game.outcome().is_some() {
            return Err(game.winning_row());
        }
        game.play(Move::Place(cell));
    }
    Ok(game)
}
