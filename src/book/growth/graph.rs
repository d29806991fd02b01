//! The part of the book that growth has looked at, with links in both directions.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use crate::board::{Point, Position};
use crate::book::{Assessment, Book, Key, Label, Site};
use crate::search::{Report, Score};

/// The cost of a ply more, or of one more move in a position, as a score that a player gives up.
const PLY_COST: i32 = 16;
const ROOT: usize = 0;

pub(super) struct Graph {
    nodes: Vec<Node>,
    indices: HashMap<Key, usize>,
}

struct Node {
    site: Site,
    assessment: Assessment,
    parents: Vec<usize>,
    /// Once they have been looked up.
    children: Option<Vec<usize>>,
    rest: Rest,
}

/// What is known of the moves of a position that have no value in the book.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rest {
    Open,
    /// The best of them has this score.
    Lost(Score),
    /// There are none.
    Nothing,
}

/// A search to make.
pub(super) struct Step {
    node: usize,
    pub(super) position: Position,
    pub(super) excluded: Vec<Point>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    Search,
    Visit,
}

impl Graph {
    pub(super) fn new(root: Site) -> Self {
        let mut graph = Self { nodes: Vec::new(), indices: HashMap::new() };
        graph.index(root, Assessment::default());
        graph
    }

    pub(super) const fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The steps that cost least to reach: by their plies from the root, and by what the moves on
    /// the way give up against the best.
    pub(super) fn most_useful(&mut self, book: &mut Book, count: usize, plies: usize) -> Vec<Step> {
        self.nodes[ROOT].assessment =
            book.get(&self.nodes[ROOT].site).unwrap_or_default().assessment;
        let most_stones = self.nodes[ROOT].site.stone_count().saturating_add(plies);
        let mut queue = BinaryHeap::from([Reverse((0, Task::Visit, ROOT))]);
        let (mut steps, mut is_visited) = (Vec::new(), Vec::new());
        while let Some(Reverse((cost, task, node))) = queue.pop().filter(|_| steps.len() < count) {
            is_visited.resize(self.len(), false);
            if task == Task::Search {
                steps.extend(self.step(book, node));
            } else if !std::mem::replace(&mut is_visited[node], true)
                && self.nodes[node].site.stone_count() < most_stones
            {
                let tasks = self.tasks(book, node).into_iter();
                queue.extend(tasks.map(|(extra, task, node)| Reverse((cost + extra, task, node))));
            }
        }
        steps
    }

    /// What can follow a visit to a node, each with its further cost.
    fn tasks(&mut self, book: &mut Book, index: usize) -> Vec<(i32, Task, usize)> {
        if self.nodes[index].children.is_none() {
            self.link_and_raise(book, index);
        }
        let (node, best) = (&self.nodes[index], self.best_child(index).and_then(Assessment::score));
        // The root gets a move even if its result is known.
        let is_settled = node.assessment.result().is_some() && (index != ROOT || best.is_some());
        let search = |cost| (node.rest == Rest::Open).then_some((cost, Task::Search, index));
        let Some(best) = best.filter(|_| !is_settled) else {
            return search(0).filter(|_| !is_settled).into_iter().collect();
        };
        let (mut tasks, mut worst, mut valued) = (Vec::new(), 0, 0);
        for &child in node.children.iter().flatten() {
            let assessment = self.nodes[child].assessment;
            if assessment.result().is_none() && assessment.label != Label::NEVER {
                let loss = assessment.score().map(|score| best.value() - score.value());
                tasks.push((PLY_COST + loss.unwrap_or(0), Task::Visit, child));
                (worst, valued) =
                    (worst.max(loss.unwrap_or(0)), valued + i32::from(loss.is_some()));
            }
        }
        tasks.extend(search(if self.lacks_its_best(index) {
            0
        } else {
            worst + PLY_COST * valued
        }));
        tasks
    }

    fn step(&mut self, book: &Book, node: usize) -> Option<Step> {
        let position = self.nodes[node].site.position();
        if position.five_on_board().is_some() {
            self.nodes[node].rest = Rest::Nothing;
            return None;
        }
        let children = book.children(&self.nodes[node].site).into_iter();
        let excluded =
            children.filter(|it| it.entry.assessment.score().is_some()).map(|it| it.point);
        Some(Step { node, position, excluded: excluded.collect() })
    }

    /// Stores what a step has found, and backs it up to the root.
    pub(super) fn take_in(&mut self, book: &mut Book, step: &Step, report: Option<&Report>) {
        let node = &mut self.nodes[step.node];
        match report.filter(|report| !step.position.is_forbidden(report.best_move())) {
            None => node.rest = Rest::Nothing,
            Some(report) => {
                let found = Assessment::of_move(report.score(), report.depth);
                if found.result() == Some(-1) {
                    node.rest = Rest::Lost(report.score());
                }
                let site = node.site.after(report.best_move());
                book.assess(&site, |old| {
                    if old.score().is_some() { found.or_better(old) } else { found.replacing(old) }
                });
                self.add(book, site);
            }
        }
        self.back_up(book, step.node);
    }

    /// Takes in a position just stored. Other orders of moves may lead to it, or on from it.
    fn add(&mut self, book: &mut Book, site: Site) {
        let known = |(parent, _): (Site, Point)| self.indices.get(parent.key()).copied();
        let parents: Vec<_> = site.parents().filter_map(known).collect();
        let assessment = book.get(&site).unwrap_or_default().assessment;
        let index = self.index(site, assessment);
        self.revalue(book, index, assessment);
        for index in std::iter::once(index).chain(parents) {
            self.link_and_raise(book, index);
        }
    }

    /// A position is at least as good as any of its moves.
    fn link_and_raise(&mut self, book: &mut Book, index: usize) {
        self.link(book, index);
        let Some(best) = self.best_child(index) else { return };
        let own = self.nodes[index].assessment.score_of_position();
        if best.result() == Some(1) || (own.is_some() && own < best.score()) {
            self.back_up(book, index);
        }
    }

    /// Whether the node's value comes from a move that the book does not have yet.
    fn lacks_its_best(&self, index: usize) -> bool {
        let best = self.best_child(index).and_then(Assessment::score);
        self.nodes[index].assessment.score_of_position() > best
    }

    /// Gives a node the value of its best move, and does the same above it while values change.
    fn back_up(&mut self, book: &mut Book, index: usize) {
        let Some(best) = self.best_child(index) else { return };
        let (node, mut score) = (&self.nodes[index], best.score().unwrap_or_default());
        match node.rest {
            Rest::Lost(rest) => score = score.max(rest),
            // A loss needs every move to lose.
            Rest::Open if best.result() == Some(-1) => return,
            Rest::Open | Rest::Nothing => {}
        }
        let new =
            Assessment::of_position(score, best.depth.max(0) as u32 + 1).replacing(node.assessment);
        self.revalue(book, index, new);
    }

    /// A parent that lacks its best move keeps its value, unless this one is now as good.
    fn revalue(&mut self, book: &mut Book, index: usize, new: Assessment) {
        if self.nodes[index].assessment == new {
            return;
        }
        let parents = self.nodes[index].parents.iter();
        let parents: Vec<_> = parents.map(|&it| (it, self.lacks_its_best(it))).collect();
        self.nodes[index].assessment = new;
        book.assess(&self.nodes[index].site, |_| new);
        for (parent, lacked_its_best) in parents {
            if !(lacked_its_best && self.lacks_its_best(parent)) {
                self.back_up(book, parent);
            }
        }
    }

    fn best_child(&self, index: usize) -> Option<Assessment> {
        let children = self.nodes[index].children.iter().flatten();
        let valued =
            children.map(|&it| self.nodes[it].assessment).filter(|it| it.score().is_some());
        valued.max_by_key(|it| (it.score(), it.depth))
    }

    /// Looks up the legal moves of a node.
    fn link(&mut self, book: &Book, parent: usize) {
        let position = self.nodes[parent].site.position();
        let children = book.children(&self.nodes[parent].site).into_iter();
        let legal = children.filter(|child| !position.is_forbidden(child.point));
        let mut children: Vec<_> =
            legal.map(|it| self.index(it.site, it.entry.assessment)).collect();
        children.sort_unstable();
        children.dedup();
        for &child in &children {
            if !self.nodes[child].parents.contains(&parent) {
                self.nodes[child].parents.push(parent);
            }
        }
        self.nodes[parent].children = Some(children);
    }

    fn index(&mut self, site: Site, assessment: Assessment) -> usize {
        *self.indices.entry(site.key().clone()).or_insert_with(|| {
            let (parents, children) = Default::default();
            self.nodes.push(Node { site, assessment, parents, children, rest: Rest::Open });
            self.nodes.len() - 1
        })
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use rand::seq::IteratorRandom;
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::book::tests::{point, position, site};
    use crate::search::Variation;

    fn report(best: Point, score: i32) -> Report {
        let lines = vec![Variation { score: Score(score), moves: vec![best] }];
        Report { depth: 5, seldepth: 5, nodes: 1, time: Duration::ZERO, lines }
    }

    /// The score of `asked`, after searches that each found a move and its score in a position.
    fn score_after(searches: &[(&str, &str, i32)], asked: &str) -> i32 {
        let (mut book, mut graph) = (Book::default(), Graph::new(site("a1")));
        for &(moves, best, score) in searches {
            let node = graph.indices[site(moves).key()];
            let step = Step { node, position: position(moves), excluded: Vec::new() };
            graph.take_in(&mut book, &step, Some(&report(point(best), score)));
        }
        book.get(&site(asked)).unwrap().assessment.score_of_position().unwrap().value()
    }

    #[test]
    fn a_move_found_by_another_order_raises_a_position_and_never_lowers_it() {
        let asked = "a1 c5 h8";
        let start = [("a1", "b3", 0), ("a1 b3", "h8", 0), ("a1", "c5", 0)];
        let own = ("a1 c5", "h8", 0);
        for (score, expected) in [(70, 70), (-70, 0)] {
            let other = ("a1 b3 h8", "c5", score);
            let deeper = [own, ("a1 b3 h8", "c5", -9), ("a1 b3 h8 c5", "j9", -score)];
            for rest in [&[own, other][..], &[other, own], &deeper] {
                assert_eq!(score_after(&[&start, rest].concat(), asked), expected, "{rest:?}");
            }
        }
    }

    #[test]
    fn a_searched_position_equals_its_best_move_however_the_moves_transpose() {
        let few_points = ["b3", "c5", "h8", "j9", "e12"].map(point);
        let mut above_their_moves = 0;
        for seed in 0..8 {
            let mut rng = ChaCha8Rng::seed_from_u64(seed);
            let (mut book, mut graph) = (Book::default(), Graph::new(site("a1")));
            let mut searched = Vec::new();
            while let Some(step) = graph.most_useful(&mut book, 1, 4).pop() {
                let is_new =
                    |it: &Point| step.position.is_empty(*it) && !step.excluded.contains(it);
                let best = few_points.into_iter().filter(is_new).choose(&mut rng);
                let found = best.map(|best| report(best, rng.random_range(-60..=60)));
                graph.take_in(&mut book, &step, found.as_ref());
                searched.push(step.node);
                for (index, node) in graph.nodes.iter().enumerate() {
                    let Some(best) = graph.best_child(index) else { continue };
                    let own = book.get(&node.site).unwrap().assessment.score_of_position();
                    let may_be_higher = !searched.contains(&index);
                    assert!(own == best.score() || (may_be_higher && own > best.score()), "{seed}");
                    above_their_moves += usize::from(own > best.score());
                }
            }
        }
        assert!(above_their_moves > 0);
    }
}
