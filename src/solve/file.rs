//! Proofs as SGF: the position as a set-up in the root, and the proof's moves below it.

use super::Proof;
use crate::board::{Colour, Point, Position};
use crate::record::sgf::{self, NodeId, Tree};
use crate::record::{ReadError, ReadOptions, Record, RecordedResult, rule_names};
use crate::text::printable;

/// The root property that marks a proof and holds the version of its format.
const VERSION_PROPERTY: &str = "XP";
const VERSION: &str = "1";

impl Proof {
    /// The proof and its position as one SGF game. Several can follow one another in a file.
    ///
    /// ```
    /// # use shisan::{Position, Rule, Size};
    /// # let mut position = Position::new(Rule::Freestyle, Size::default());
    /// # for name in ["h8", "a1", "i8", "a3", "j8", "a5"] {
    /// #     position.play(position.size().point_named(name).unwrap()).unwrap();
    /// # }
    /// # use shisan::solve::{Proof, SolveLimits, Victory, check, prove};
    /// let proof = prove(&position, Victory::Vcf, &SolveLimits::default()).proof.unwrap();
    /// assert!(proof.to_sgf(&position, Some("Puzzle 1")).contains("GN[Puzzle 1]"));
    /// ```
    #[must_use]
    pub fn to_sgf(&self, position: &Position, title: Option<&str>) -> String {
        write(title, position, self)
    }

    /// The proofs of a file with their positions, not yet checked.
    ///
    /// ```
    /// # use shisan::{Position, Rule, Size};
    /// # let mut position = Position::new(Rule::Freestyle, Size::default());
    /// # for name in ["h8", "a1", "i8", "a3", "j8", "a5"] {
    /// #     position.play(position.size().point_named(name).unwrap()).unwrap();
    /// # }
    /// # use shisan::solve::{Proof, SolveLimits, Victory, check, prove};
    /// let proof = prove(&position, Victory::Vcf, &SolveLimits::default()).proof.unwrap();
    /// let (start, copy) = Proof::from_sgf(&proof.to_sgf(&position, None)).next().unwrap()?;
    /// check(&start, &copy)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_sgf(text: &str) -> impl Iterator<Item = Result<(Position, Self), ReadError>> {
        sgf::parse(text).map(|tree| read(&tree?))
    }
}

fn write(title: Option<&str>, position: &Position, proof: &Proof) -> String {
    let attacker = position.side_to_move();
    let record = Record {
        title: title.map(str::to_owned),
        result: Some(RecordedResult::Win(attacker)),
        ..Record::from_position(position)
    };
    let (mut tree, root) = sgf::to_tree(&record);
    tree.add(root, VERSION_PROPERTY, VERSION);
    let mut pending = vec![(Proof::ROOT, root, attacker)];
    while let Some((from, to, colour)) = pending.pop() {
        for &child in proof.children(from) {
            let node = tree.add_child(to);
            tree.add(
                node,
                sgf::letter(colour),
                proof.point(child).map_or(String::new(), sgf::value_of),
            );
            if proof.point(child).is_none() {
                tree.add(node, "C", "Any other move");
            } else if colour != attacker && proof.children(child).is_empty() {
                tree.add(node, "C", "Transposes to an earlier line");
            }
            pending.push((child, node, !colour));
        }
    }
    tree.to_string()
}

/// The position that a tree claims to win, and its moves, not yet checked.
fn read(tree: &Tree) -> Result<(Position, Proof), ReadError> {
    let position = read_position(tree)?;
    let mut proof = Proof::new();
    let mut pending = vec![(Tree::ROOT, Proof::ROOT, position.side_to_move())];
    while let Some((from, to, colour)) = pending.pop() {
        for child in tree.children(from) {
            let point = read_move(tree, child, &position, colour)
                .map_err(|cause| ReadError::at(tree.line(child), cause))?;
            pending.push((child, proof.add(to, point), !colour));
        }
    }
    Ok((position, proof))
}

fn read_position(tree: &Tree) -> Result<Position, ReadError> {
    let error = |cause: &str| ReadError::at(tree.line(Tree::ROOT), cause);
    match tree.value(Tree::ROOT, VERSION_PROPERTY).map(str::trim) {
        Some(VERSION) => {}
        Some(other) => {
            let other = printable(other);
            return Err(error(&format!(
                "the proof's format is version {other}, but this program reads version {VERSION}"
            )));
        }
        None => return Err(error("this game is no proof: `shisan solve --proof` writes them")),
    }
    let rule = tree.value(Tree::ROOT, "RU").and_then(rule_names::known);
    rule.ok_or_else(|| error("the proof names no known rule in RU"))?;
    Ok(sgf::read(tree, &[Tree::ROOT], &ReadOptions::default())?.position())
}

/// A move of `colour`, or `None` for a pass.
fn read_move(
    tree: &Tree,
    node: NodeId,
    position: &Position,
    colour: Colour,
) -> Result<Option<Point>, String> {
    let mut values = tree.values(node, sgf::letter(colour));
    let has_others = [sgf::letter(!colour), "AB", "AW", "AE", "PL"]
        .iter()
        .any(|it| tree.value(node, it).is_some());
    let (Some(value), None, false) = (values.next(), values.next(), has_others) else {
        return Err(format!("expected a node with one {colour} move and no set-up"));
    };
    let size = position.size();
    match sgf::coordinates(value).and_then(|(x, y)| size.point(x, y)) {
        None if sgf::is_pass(value) => Ok(None),
        None => Err(format!("{colour}'s move is not a point of the {size} board")),
        point => Ok(point),
    }
}
