//! The main line of a tree, played out under its rules.

use anyhow::{Context, Result, ensure};

use super::tree::{FlatTree, Turn, point_named};
use crate::board::{Colour, Position, Size};
use crate::games::{Move, Playable, opening_forbids_pass};
use crate::opening::{Action, Negotiation, Seat, Step};
use crate::record::sgf::{self, NodeId, Tree};
use crate::record::{ReadOptions, Record, Ruling};

pub(super) struct Line {
    pub(super) tree: Tree,
    pub(super) nodes: Vec<NodeId>,
    pub(super) record: Record,
    pub(super) ruling: Ruling,
    /// With every stone, even those after the end of the game.
    pub(super) position: Position,
    opening: Option<Negotiation>,
}

impl Line {
    pub(super) fn new(flat: &FlatTree) -> Result<Self> {
        let tree = flat.to_tree()?;
        let nodes: Vec<_> = tree.main_line().collect();
        let record = sgf::read(&tree, &nodes, &ReadOptions::default())?;
        let (ruling, position) = (Ruling::of(&record), record.position());
        let opening = flat.opening.as_ref().map(|rule| negotiate(rule, &flat.moves, &position));
        Ok(Self { tree, nodes, record, ruling, position, opening: opening.transpose()? })
    }

    /// Like [`Self::new`], for work that needs a move to be made.
    pub(super) fn unfinished(flat: &FlatTree) -> Result<Self> {
        let line = Self::new(flat)?;
        ensure!(line.ruling.ending.is_none(), "the game is over");
        Ok(line)
    }

    pub(super) const fn size(&self) -> Size {
        self.record.size
    }

    /// The opening rule, until ordinary play begins.
    pub(super) fn negotiation(&self) -> Option<&Negotiation> {
        self.opening.as_ref().filter(|state| state.step().is_some())
    }

    /// Whose turn it is. Under an opening rule that need not be the colour of the next stone.
    pub(super) fn actor(&self) -> Colour {
        self.negotiation().map_or(self.position.side_to_move(), Negotiation::actor)
    }

    pub(super) fn seat_of(&self, colour: Colour) -> Seat {
        self.opening.as_ref().map_or(colour.index(), |state| state.seat_of(colour))
    }

    /// The text of each node that may follow. A foul may, and loses.
    pub(super) fn legal_turns(&self) -> Vec<String> {
        let (position, size) = (&self.position, self.size());
        if self.ruling.ending.is_some() {
            return Vec::new();
        }
        if let Some(state) = self.negotiation() {
            return state.legal_actions().into_iter().map(|it| turn_of(state, it)).collect();
        }
        let points = size.points().filter(|&point| position.is_empty(point)).map(Some);
        let is_too_early = opening_forbids_pass(self.opening.as_ref(), position.stones().len());
        let pass = (position.check(Move::Pass).is_ok() && !is_too_early).then_some(None);
        points.chain(pass).map(|it| Turn::Move(position.side_to_move(), it).text(size)).collect()
    }
}

/// The text of the node for an action that is due.
pub(super) fn turn_of(state: &Negotiation, action: Action) -> String {
    let (position, size) = (state.position(), state.position().size());
    match action.point().filter(|_| state.step() != Some(Step::Offer)) {
        None => Turn::Action(&Action::words(&[action], |point| size.name(point))).text(size),
        point => Turn::Move(position.side_to_move(), point).text(size),
    }
}

fn negotiate(rule: &str, turns: &[String], end: &Position) -> Result<Negotiation> {
    let size = end.size();
    let mut state = Negotiation::new(rule.parse()?, end.rule(), size)?;
    for text in turns.iter().filter(|text| !text.is_empty()) {
        if state.step().is_none() {
            break;
        }
        let action = match Turn::parse(text, size)? {
            Turn::Move(_, point) => Action::At(point.context("an opening has no passes")?),
            Turn::Action(word) => Action::parse(word, |name| point_named(name, size))?,
        };
        state.apply(action).with_context(|| format!("{} is not allowed", &text[1..]))?;
    }
    Ok(state)
}
