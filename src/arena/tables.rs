//! A match's summary, for people to read.

use std::fmt::{self, Write};

use super::columns::{Table, megabytes, milliseconds, or_dash, whole};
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
    writeln!(out, "{}\n", heading(settings, summary))?;
    for table in [cross_table(&summary.engines), usage_table(&summary.engines)] {
        writeln!(out, "{table}")?;
    }
    let engines = &summary.engines;
    // Of two engines, the second has the mirror image of the first one's figures.
    for standing in &engines[..if engines.len() == 2 { 1 } else { engines.len() }] {
        scores(out, standing)?;
    }
    if let Some(sprt) = summary.sprt {
        writeln!(out, "{sprt}")?;
    }
    remarks(out, summary)
}

pub(super) fn heading(settings: &MatchSettings, summary: &Summary) -> String {
    let Summary { games, scheduled, .. } = summary;
    format!("{} on {}: {games} of {scheduled} games", settings.rule, settings.size)
}

/// What went wrong, and how the announced wins turned out.
pub(super) fn remarks(out: &mut impl Write, summary: &Summary) -> fmt::Result {
    let Summary { games, engines, .. } = summary;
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

pub(super) fn tally(score: &MatchScore) -> String {
    match score.games() {
        0 => "-".to_owned(),
        _ => format!("+{} -{} ={}", score.wins, score.losses, score.draws),
    }
}

pub(super) fn cross_table(engines: &[Standing]) -> Table {
    let mut table = Table::new(engines.iter().map(|it| &it.name));
    for standing in engines {
        table.add(&standing.name, standing.against.iter().map(tally));
    }
    table
}

pub(super) fn usage_table(engines: &[Standing]) -> Table {
    let mut table = Table::new(engines.iter().map(|it| &it.name));
    let mut add = |name, cell: fn(&Standing) -> Option<String>| {
        table.add(name, engines.iter().map(|it| or_dash(cell(it))));
    };
    add("As Black", |it| Some(tally(&it.as_black)));
    add("As White", |it| Some(tally(&it.as_white)));
    add("Time a move", |it| it.usage.ms_per_move.map(milliseconds));
    add("Longest move", |it| it.usage.longest_move_ms.map(milliseconds));
    add("Least time left", |it| it.usage.least_time_left_ms.map(|ms| format!("{ms} ms")));
    add("Depth", |it| it.usage.depth.map(|depth| depth.to_string()));
    add("Nodes a second", |it| it.usage.nodes_per_second.map(whole));
    add("Peak memory", |it| it.usage.peak_memory.map(megabytes));
    table
}

/// `+12.3 ± 4.5`.
pub(super) fn normalised_elo(score: &MatchScore) -> Option<String> {
    Some(format!("{:+.1} ± {:.1}", score.normalised_elo?, score.normalised_elo_margin?))
}

fn scores(out: &mut impl Write, standing: &Standing) -> fmt::Result {
    let Standing { name, score, .. } = standing;
    writeln!(out, "{name}: {score}")?;
    writeln!(out, "  pairs with 0, 0.5, 1, 1.5 and 2 points: {:?}", score.pentanomial)?;
    if let Some(elo) = normalised_elo(score) {
        writeln!(out, "  normalised Elo: {elo}")?;
    }
    for (left_out, rest) in standing.narrower_scores() {
        writeln!(out, "  without {left_out}: {rest}")?;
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
