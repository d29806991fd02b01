//! A match's summary, for people to read.

use std::fmt::{self, Write};

use super::summary::Standing;
use super::{MatchScore, MatchSettings, Summary};
use crate::console;

/// The most games that a warning names. The JSON names them all.
const NAMED_GAMES: usize = 20;

impl Summary {
    /// Prints the tables, and after them the JSON if that is wanted.
    pub(crate) fn print(&self, settings: &MatchSettings, json: bool) -> anyhow::Result<()> {
        let mut text = String::new();
        tables(&mut text, settings, self)?;
        console::print(text)?;
        if json {
            console::print_json(self)?;
        }
        Ok(())
    }
}

fn tables(out: &mut impl Write, settings: &MatchSettings, summary: &Summary) -> fmt::Result {
    let Summary { games, scheduled, engines, .. } = summary;
    writeln!(out, "{} on {}: {games} of {scheduled} games\n", settings.rule, settings.size)?;
    cross_table(out, engines)?;

    // Of two engines, the second has the mirror image of the first one's figures.
    for standing in &engines[..if engines.len() == 2 { 1 } else { engines.len() }] {
        scores(out, standing)?;
    }
    if let Some(sprt) = summary.sprt {
        writeln!(out, "{sprt}")?;
    }
    for standing in engines {
        conduct(out, standing)?;
    }
    if summary.repeated_games > 0 {
        writeln!(
            out,
            "warning: {} of {games} games repeat an earlier one move for move, so the error bars \
             of the full score are too narrow. Use more openings (`shisan openings`).",
            summary.repeated_games
        )?;
    }
    Ok(())
}

fn cross_table(out: &mut impl Write, engines: &[Standing]) -> fmt::Result {
    let cell = |score: &MatchScore| match score.games() {
        0 => "-".to_owned(),
        _ => format!("+{} -{} ={}", score.wins, score.losses, score.draws),
    };
    let names = engines.iter().map(|it| it.name.clone());
    let mut rows = vec![[String::new()].into_iter().chain(names).collect::<Vec<_>>()];
    for standing in engines {
        let cells = standing.against.iter().map(cell);
        rows.push([standing.name.clone()].into_iter().chain(cells).collect());
    }
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    for row in &rows {
        write!(out, "{:1$}", row[0], width(0))?;
        for (column, cell) in row.iter().enumerate().skip(1) {
            write!(out, "  {cell:>0$}", width(column))?;
        }
        writeln!(out)?;
    }
    writeln!(out)
}

fn scores(out: &mut impl Write, standing: &Standing) -> fmt::Result {
    let Standing { name, score, without_forfeits, without_repeats, .. } = standing;
    writeln!(out, "{name}: {score}")?;
    writeln!(out, "  pairs with 0, 0.5, 1, 1.5 and 2 points: {:?}", score.pentanomial)?;
    for (left_out, rest) in [("forfeits", without_forfeits), ("repeats", without_repeats)] {
        if rest.games() < score.games() {
            writeln!(out, "  without {left_out}: {rest}")?;
        }
    }
    Ok(())
}

fn conduct(out: &mut impl Write, standing: &Standing) -> fmt::Result {
    let Standing { name, announced_wins, missed_wins, missed_win_games: games, .. } = standing;
    if !standing.forfeits.is_empty() {
        let causes: Vec<_> =
            standing.forfeits.iter().map(|(why, n)| format!("{why} {n}")).collect();
        writeln!(out, "Forfeits by {name}: {}", causes.join(", "))?;
    }
    if *announced_wins > 0 {
        write!(out, "Wins announced by {name}: {announced_wins}, of which {missed_wins} ")?;
        write!(out, "did not arrive in time")?;
        if !games.is_empty() {
            let named: Vec<_> = games.iter().take(NAMED_GAMES).map(usize::to_string).collect();
            let more = if games.len() > NAMED_GAMES { ", ..." } else { "" };
            write!(out, " (games {}{more})", named.join(", "))?;
        }
        writeln!(out)?;
    }
    match &standing.first_error {
        Some(error) => writeln!(out, "warning: {name} wrote '{error}' and played on"),
        None => Ok(()),
    }
}
