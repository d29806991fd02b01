//! The fouls and best lines of one position.

use std::io;

use super::{Arguments, LineJson, POSITION_TIME};
use crate::analysis::{lines, outlook};
use crate::board::{Foul, Point, Position, Size};
use crate::cli::input::{Place, coordinates};
use crate::console::{self, Live};
use crate::games::Picture;
use crate::opening::OpeningName;
use crate::record::{Origin, Ruling};
use crate::search::{Control, Engine, Report};

#[derive(serde::Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    place: &'a Place,
    result: &'static str,
    opening: Option<OpeningName>,
    to_move: String,
    fouls: Vec<[usize; 2]>,
    lines: Vec<LineJson>,
    depth: u32,
    nodes: u64,
    ms: u128,
}

pub(super) fn analyze(
    arguments: &Arguments,
    engine: &mut Engine,
    place: &Place,
    ruling: &Ruling,
) -> io::Result<()> {
    if arguments.json {
        print_json(arguments, engine, place, ruling)
    } else {
        print_live(arguments, engine, ruling)
    }
}

fn fouls(position: &Position) -> impl Iterator<Item = (Point, Foul)> {
    position.size().points().filter_map(|point| Some((point, position.foul(point)?)))
}

/// Its lines come best first, and the forced ones go to the end of the game.
fn search(
    arguments: &Arguments,
    engine: &mut Engine,
    position: &Position,
    control: &Control,
    listener: impl FnMut(&Report),
) -> Option<Report> {
    let limits = arguments.limits(POSITION_TIME);
    let mut report = engine.search_with(position, &limits, control, listener)?;
    lines::best_first(&mut report.lines);
    for line in &mut report.lines {
        lines::finish(engine, position, &limits, &Control::default(), line);
    }
    Some(report)
}

fn print_json(
    arguments: &Arguments,
    engine: &mut Engine,
    place: &Place,
    ruling: &Ruling,
) -> io::Result<()> {
    let position = &ruling.position;
    let search = || search(arguments, engine, position, &Control::default(), |_| {});
    let report = ruling.ending.is_none().then(search).flatten();
    let json = Json {
        place,
        result: ruling.result_name(),
        opening: OpeningName::of(position),
        to_move: position.side_to_move().to_string(),
        fouls: coordinates(&fouls(position).map(|(point, _)| point).collect::<Vec<_>>()),
        lines: report.iter().flat_map(|report| &report.lines).map(LineJson::from).collect(),
        depth: report.as_ref().map_or(0, |report| report.depth),
        nodes: report.as_ref().map_or(0, |report| report.nodes),
        ms: report.as_ref().map_or(0, |report| report.time.as_millis()),
    };
    console::print_json(&json)
}

fn print_live(arguments: &Arguments, engine: &mut Engine, ruling: &Ruling) -> io::Result<()> {
    let (position, origin) = (&ruling.position, arguments.input.origin());
    let size = position.size();
    console::print(Picture::of_position(position, origin, &ruling.decisive_points()))?;
    if ruling.ending.is_some() {
        return console::print(ruling.sentence(origin));
    }
    let fouls: Vec<_> = fouls(position)
        .map(|(point, foul)| format!("{} ({foul})", origin.name(size, point)))
        .collect();
    if !fouls.is_empty() {
        console::print(format!("Forbidden to black: {}.", fouls.join(", ")))?;
    }
    console::print(format!("Best moves for {}:", position.side_to_move()))?;

    let (mut live, control, mut written) = (Live::default(), Control::default(), Ok(()));
    let report = search(arguments, engine, position, &control, |report| {
        let mut report = report.clone();
        lines::best_first(&mut report.lines);
        if let Err(error) = live.update(&table(&report, size, origin)) {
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
        format!("{rank:>2}. {:>10}  {}", outlook(line.score), origin.names(size, &line.moves))
    });
    [progress].into_iter().chain(rows).collect()
}
