//! The fouls and best lines of one position.

use std::io::{self, Write};

use super::live::Live;
use super::{Analyze, LineJson, POSITION_TIME, describe};
use crate::board::{Foul, Point, Position, Size};
use crate::cli::records::drawing::{Drawing, coordinates, names};
use crate::cli::records::input::Game;
use crate::cli::records::summary;
use crate::record::{Origin, Ruling};
use crate::search::{Control, Report};

#[derive(serde::Serialize)]
struct Json<'a> {
    file: &'a str,
    game: usize,
    result: &'static str,
    to_move: String,
    fouls: Vec<[usize; 2]>,
    lines: Vec<LineJson>,
    depth: u32,
    nodes: u64,
    ms: u128,
}

pub(super) fn analyze(command: &Analyze, game: &Game, ruling: &Ruling) -> anyhow::Result<()> {
    if command.json { print_json(command, game, ruling) } else { Ok(print_live(command, ruling)?) }
}

fn fouls(position: &Position) -> impl Iterator<Item = (Point, Foul)> {
    position.size().points().filter_map(|point| Some((point, position.foul(point)?)))
}

fn print_json(command: &Analyze, game: &Game, ruling: &Ruling) -> anyhow::Result<()> {
    let position = &ruling.position;
    let search = || command.engine().search(position, &command.limits(POSITION_TIME));
    let report = ruling.ending.is_none().then(search).flatten();
    let json = Json {
        file: &game.file,
        game: game.number,
        result: summary::result_word(ruling),
        to_move: position.side_to_move().to_string(),
        fouls: coordinates(&fouls(position).map(|(point, _)| point).collect::<Vec<_>>()),
        lines: report.iter().flat_map(|report| &report.lines).map(LineJson::from).collect(),
        depth: report.as_ref().map_or(0, |report| report.depth),
        nodes: report.as_ref().map_or(0, |report| report.nodes),
        ms: report.as_ref().map_or(0, |report| report.time.as_millis()),
    };
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&json)?)?)
}

fn print_live(command: &Analyze, ruling: &Ruling) -> io::Result<()> {
    let (position, origin) = (&ruling.position, command.input.origin());
    let (size, mut out) = (position.size(), io::stdout());
    let decisive = ruling.decisive_points();
    write!(out, "{}", Drawing::new(position, origin).bracket(&decisive).with_fouls())?;
    if ruling.ending.is_some() {
        return writeln!(out, "{}", summary::result(ruling, origin));
    }
    let fouls: Vec<_> = fouls(position)
        .map(|(point, foul)| format!("{} ({foul})", origin.name(size, point)))
        .collect();
    if !fouls.is_empty() {
        writeln!(out, "Forbidden to black: {}.", fouls.join(", "))?;
    }
    writeln!(out, "Best moves for {}:", position.side_to_move())?;

    let (mut live, control, mut written) = (Live::default(), Control::default(), Ok(()));
    let limits = command.limits(POSITION_TIME);
    let report = command.engine().search_with(position, &limits, &control, |report| {
        if let Err(error) = live.update(&table(report, size, origin)) {
            written = Err(error);
            control.stop();
        }
    });
    written?;
    report.map_or(Ok(()), |report| live.finish(&table(&report, size, origin)))
}

fn table(report: &Report, size: Size, origin: Origin) -> Vec<String> {
    let Report { depth, nodes, time, lines, .. } = report;
    let progress = format!("depth {depth:>2} {nodes:>10} nodes {:>6.2} s", time.as_secs_f64());
    let rows = lines.iter().zip(1..).map(|(line, rank)| {
        format!("{rank:>2}. {:>10}  {}", describe(line.score), names(&line.moves, size, origin))
    });
    [progress].into_iter().chain(rows).collect()
}
