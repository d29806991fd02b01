//! The lines of a tree as records, whatever game the tree claims to be.

use super::writer::letter;
use super::{NodeId, TERMINATION, Tree, colour_named, coordinates, points, termination_in_te};
use crate::board::{Colour, PointSet, Size};
use crate::record::error::quote;
use crate::record::{ReadError, ReadOptions, Record, RecordedMove, RecordedResult, rule_names};

/// Each line from the root to a leaf, the main line first.
pub(in crate::record) fn records(
    tree: Tree,
    options: &ReadOptions,
) -> impl Iterator<Item = Result<Record, ReadError>> {
    let mut path = Vec::new();
    let mut pending = vec![(Tree::ROOT, 0)];
    std::iter::from_fn(move || {
        loop {
            let (node, depth) = pending.pop()?;
            path.truncate(depth);
            path.push(node);
            let children = tree.children(node);
            pending.extend(children.iter().rev().map(|&child| (child, depth + 1)));
            if children.is_empty() {
                return Some(read(&tree, &path, options));
            }
        }
    })
}

/// The game along `path`, which begins at the root.
pub(crate) fn read(
    tree: &Tree,
    path: &[NodeId],
    options: &ReadOptions,
) -> Result<Record, ReadError> {
    let mut record = read_root(tree, options)?;
    for (index, &node) in path.iter().enumerate() {
        set_up(&mut record, tree, node)?;
        let may_be_illegal = record.result.is_some() && index + 1 == path.len();
        let moves = record.moves.len();
        let mut values = Colour::BOTH
            .into_iter()
            .flat_map(|it| tree.values(node, letter(it)).map(move |value| (it, value)));
        if let Some((colour, value)) = values.next() {
            play(&mut record, colour, value, tree.line(node), may_be_illegal)?;
        }
        if values.next().is_some() {
            return Err(ReadError::at(tree.line(node), "a node holds two moves: a ';' is missing"));
        }
        match (text(tree, node, "C"), record.moves.get_mut(moves)) {
            (Some(comment), Some(played)) => annotate(played, &comment),
            (comment, _) => record.comment = record.comment.take().or(comment),
        }
    }
    Ok(record)
}

/// For each move of the `record` that is the tree's main line: the node at which another move
/// could be played instead, and its own.
pub(crate) fn move_nodes(tree: &Tree, record: &Record) -> Vec<(Option<NodeId>, NodeId)> {
    let has = |node, name: &&str| tree.value(node, name).is_some();
    let has_stone = |node| {
        let mut values = Colour::BOTH.into_iter().filter_map(|it| tree.value(node, letter(it)));
        values.any(|value| points(record.size, value).is_some())
    };
    let parents = std::iter::once(None).chain(tree.main_line().map(Some));
    let moves = parents.zip(tree.main_line()).filter(|&(_, node)| has_stone(node));
    let has_setup = |node| ["AB", "AW", "AE"].iter().any(|name| has(node, name));
    let mut moves: Vec<_> =
        moves.map(|(parent, node)| (parent.filter(|_| !has_setup(node)), node)).collect();
    // The earlier ones have become part of a set-up.
    moves.split_off(moves.len().saturating_sub(record.moves.len()))
}

fn text(tree: &Tree, node: NodeId, name: &str) -> Option<String> {
    tree.value(node, name).map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned)
}

fn read_root(tree: &Tree, options: &ReadOptions) -> Result<Record, ReadError> {
    let text = |name| text(tree, Tree::ROOT, name);
    let size = text("SZ").map(|size| size.replace(':', "x").parse::<Size>().map_err(|_| size));
    let size = size.transpose().map_err(|size| {
        let cause = format!("SZ is {}, but width and height run from 5 to 26", quote(&size));
        ReadError::at(tree.line(Tree::ROOT), cause)
    })?;
    let rule = text("RU").map(|name| rule_names::read(&name, tree.line(Tree::ROOT), options));
    let termination = tree.values(Tree::ROOT, "GC").find_map(|it| it.strip_prefix(TERMINATION));
    Ok(Record {
        rule: rule.transpose()?,
        black: text("PB"),
        white: text("PW"),
        title: text("GN"),
        event: text("EV"),
        date: text("DT"),
        result: text("RE").and_then(recorded_result),
        termination: termination.or(termination_in_te(tree)).map(str::to_owned),
        ..Record::new(size.or(options.size).unwrap_or_default())
    })
}

fn recorded_result(result: String) -> Option<RecordedResult> {
    Some(match result.to_ascii_lowercase().as_bytes() {
        b"?" | b"void" => return None,
        b"0" | b"draw" => RecordedResult::Draw,
        [b'b'] | [b'b', b'+', ..] => RecordedResult::Win(Colour::Black),
        [b'w'] | [b'w', b'+', ..] => RecordedResult::Win(Colour::White),
        _ => [true, false]
            .map(|first_mover_won| RecordedResult::AfterOpening { first_mover_won })
            .into_iter()
            .find(|known| known.to_string() == result)
            .unwrap_or(RecordedResult::Other(result)),
    })
}

/// Applies `AE`, `AB`, `AW` and `PL`. Moves before such stones become part of the set-up.
fn set_up(record: &mut Record, tree: &Tree, node: NodeId) -> Result<(), ReadError> {
    let error = |name: &str, value: &str, cause: &str| {
        ReadError::at(tree.line(node), format!("{name} holds {}, which {cause}", quote(value)))
    };
    for (name, colour) in [("AE", None), ("AB", Some(Colour::Black)), ("AW", Some(Colour::White))] {
        for value in tree.values(node, name).filter(|value| !value.trim().is_empty()) {
            let off_board = || error(name, value, &format!("is not on the {} board", record.size));
            let points = points(record.size, value).ok_or_else(off_board)?;
            let changed: PointSet = points.clone().collect();
            record.setup.extend(record.moves.drain(..).map(|it| (it.point, it.colour)));
            record.setup.retain(|&(point, _)| !changed.contains(point));
            record.setup.extend(points.map_while(|point| Some((point, colour?))));
        }
    }
    if let Some(value) = tree.value(node, "PL") {
        let unknown = || error("PL", value, "is neither B nor W");
        record.to_move = Some(colour_named(value).ok_or_else(unknown)?);
    }
    Ok(())
}

fn play(
    record: &mut Record,
    colour: Colour,
    value: &str,
    line: usize,
    may_be_illegal: bool,
) -> Result<(), ReadError> {
    let coordinates = coordinates(value);
    let point = coordinates.and_then(|(x, y)| record.size.point(x, y));
    if point.is_none() && super::is_pass(value) {
        record.to_move = Some(!colour);
        return Ok(());
    }
    if coordinates.is_none() {
        let cause =
            format!("expected a point such as hh in {}, found {}", letter(colour), quote(value));
        return Err(ReadError::at(line, cause));
    }
    record.to_move = Some(colour);
    if may_be_illegal && record.push_illegal(point, None) {
        return Ok(());
    }
    record.push_checked(point, value, line)
}

fn annotate(played: &mut RecordedMove, comment: &str) {
    let (time, words) = super::split_time(comment);
    played.time = time;
    played.comment = (!words.is_empty()).then(|| words.to_owned());
}
