//! All that the page shows of a position, so that it needs to know no rules.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::line::Line;
use crate::board::{Colour, Point, Size};
use crate::opening::{Area, Negotiation, OpeningName, Step};
use crate::record::{Ending, sgf};

/// The marks of SGF, and the text that stands for each.
const MARKS: [(&str, &str); 4] = [("MA", "✕"), ("TR", "△"), ("SQ", "□"), ("CR", "○")];

pub(super) fn of(line: &Line, book: &Value) -> Value {
    let (record, position, size) = (&line.record, &line.position, line.size());
    let stone = |(index, &(point, colour)): (usize, &(Point, Colour))| {
        let number = index.checked_sub(record.setup.len()).map(|moves| moves + 1);
        json!({ "point": size.name(point), "colour": colour.to_string(), "number": number })
    };
    let offers = line.negotiation().map_or(&[][..], Negotiation::offers);
    json!({
        "width": size.width(),
        "height": size.height(),
        "stones": position.stones().iter().enumerate().map(stone).collect::<Vec<_>>(),
        "turn": position.side_to_move().to_string(),
        "actor": line.actor().to_string(),
        "seats": { "black": line.seat_of(Colour::Black), "white": line.seat_of(Colour::White) },
        "legal": line.legal_turns(),
        "fouls": fouls(line),
        "ending": line.ruling.ending.as_ref().map(|it| ending(line, it)),
        "step": line.negotiation().and_then(step),
        "offers": names(size, offers),
        "openingName": OpeningName::of(position).map(|name| name.to_string()),
        "labels": labels(line),
        "black": record.black,
        "white": record.white,
        "title": record.title.as_ref().or(record.event.as_ref()),
        "book": book,
    })
}

pub(super) fn names(size: Size, points: &[Point]) -> Vec<String> {
    points.iter().map(|&point| size.name(point)).collect()
}

fn fouls(line: &Line) -> BTreeMap<String, String> {
    let (position, size) = (&line.position, line.size());
    let foul = |point| Some((size.name(point), position.foul(point)?.to_string()));
    size.points().filter(|_| line.ruling.ending.is_none()).filter_map(foul).collect()
}

fn ending(line: &Line, ending: &Ending) -> Value {
    let foul = if let Ending::Foul { foul, .. } = ending { Some(foul.to_string()) } else { None };
    json!({
        "winner": ending.winner().map(|colour| colour.to_string()),
        "reason": foul.as_deref().unwrap_or(line.ruling.reason_name()),
        "points": names(line.size(), ending.points()),
    })
}

/// What the opening rule asks for, and the side of the square that it names.
fn step(state: &Negotiation) -> Option<Value> {
    let (kind, side) = match state.step()? {
        Step::Place(Area::Anywhere) => ("place", None),
        Step::Place(Area::Within(1)) => ("centre", Some(1)),
        Step::Place(Area::Within(side)) => ("within", Some(side)),
        Step::Place(Area::Outside(side)) => ("outside", Some(side)),
        Step::Choose(_) => ("choose", None),
        Step::Declare(_) => ("declare", None),
        Step::Offer => ("offer", None),
        Step::Keep => ("keep", None),
    };
    let centre = state.position().size().name(state.position().size().centre());
    Some(json!({ "kind": kind, "side": side, "centre": centre, "due": state.offers_due() }))
}

/// The texts that the file puts on points of this position.
fn labels(line: &Line) -> BTreeMap<String, &str> {
    let size = line.size();
    let properties = line.nodes.last().into_iter().flat_map(|&node| line.tree.properties(node));
    let labels = properties.filter_map(|(name, value)| {
        let mark = MARKS.iter().find(|mark| mark.0 == name).map(|mark| (value, mark.1));
        let (point, text) = mark.or(value.split_once(':').filter(|_| name == "LB"))?;
        let (x, y) = sgf::coordinates(point)?;
        Some((size.name(size.point(x, y)?), text))
    });
    labels.collect()
}
