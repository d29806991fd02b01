//! The shortest win and the first moves, against a search of every move that knows only the referee.

use fxhash::FxHashMap;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::subsequence;

use super::*;
use crate::board::referee::Referee;
use crate::board::testing::{diagram, seeded};
use crate::board::{Colour, Outcome, PointSet, Rule, Size, Threat};

const LIMITS: SolveLimits = SolveLimits { time: None, nodes: Some(1_000_000), memory: 1 << 24 };
/// More moves than any of these boards has room for.
const ANY: usize = 99;
/// The most empty points that brute force gets through quickly.
const MOST_POINTS: usize = 11;

struct BruteForce {
    referee: Referee,
    attacker: Colour,
    points: Vec<Point>,
    /// For each colour, the `points` that it has taken.
    taken: [u64; 2],
    known: FxHashMap<([u64; 2], bool, usize), bool>,
    fives: FxHashMap<([u64; 2], usize), bool>,
}

impl BruteForce {
    fn new(position: &Position) -> Self {
        let (referee, attacker) = (Referee::new(position), position.side_to_move());
        let points = referee.empty_points();
        Self {
            referee,
            attacker,
            points,
            taken: [0; 2],
            known: FxHashMap::default(),
            fives: FxHashMap::default(),
        }
    }

    fn free(&self) -> impl Iterator<Item = usize> + use<> {
        let taken = self.taken[0] | self.taken[1];
        (0..self.points.len()).filter(move |index| taken >> index & 1 == 0)
    }

    fn has_five(&mut self, colour: Colour) -> bool {
        let mut free = self.free();
        let has_five = || free.any(|index| self.referee.wins(self.points[index], colour));
        *self.fives.entry((self.taken, colour.index())).or_insert_with(has_five)
    }

    /// `None` for a foul.
    fn after(
        &mut self,
        index: usize,
        by: Colour,
        test: impl Fn(&mut Self) -> bool,
    ) -> Option<bool> {
        let point = self.points[index];
        (!self.referee.is_forbidden(point, by)).then(|| {
            self.referee.place(point, by);
            self.taken[by.index()] ^= 1 << index;
            let result = test(self);
            self.taken[by.index()] ^= 1 << index;
            self.referee.remove(point);
            result
        })
    }

    fn wins(&mut self, victory: Victory, moves: usize) -> bool {
        let moves = moves.min(self.free().count());
        let key = (self.taken, victory == Victory::Vcf, moves);
        if let Some(&wins) = self.known.get(&key) {
            return wins;
        }
        let wins = moves > 0
            && (self.has_five(self.attacker)
                || (moves > 1 && self.free().any(|index| self.wins_with(index, victory, moves))));
        self.known.insert(key, wins);
        wins
    }

    fn wins_with(&mut self, index: usize, victory: Victory, moves: usize) -> bool {
        let (attacker, defender) = (self.attacker, !self.attacker);
        let goes_on = |it: &mut Self| it.wins(victory, moves - 1);
        let every_defence_loses = |it: &mut Self| {
            !it.has_five(defender)
                && (it.has_five(attacker) || victory == Victory::Vct && it.wins(Victory::Vcf, ANY))
                && goes_on(it)
                && it.free().all(|index| it.after(index, defender, goes_on) != Some(false))
        };
        self.referee.wins(self.points[index], attacker)
            || self.after(index, attacker, every_defence_loses) == Some(true)
    }
}

/// Small boards with at most `room` empty points, most of the stones the mover's, and no five point.
fn small_positions(rule: Rule, room: usize) -> impl Strategy<Value = Position> {
    let order = Just((0..42).collect::<Vec<usize>>()).prop_shuffle();
    (order, vec(0..100, 42), any::<bool>()).prop_map(move |(order, rolls, is_black)| {
        let mover = if is_black { Colour::Black } else { Colour::White };
        let mut position = Position::new(rule, Size::new(7, 6).unwrap());
        for (index, roll) in order.into_iter().zip(rolls).take(42 - room) {
            // The opponent's stones stand near the edge, where they leave the most rows open.
            let point = Point::wrapping(index % 7, index / 7);
            let is_edge = matches!(point.x(), 0 | 6) || matches!(point.y(), 0 | 5);
            let colour = if roll < [70, 25][usize::from(is_edge)] { mover } else { !mover };
            position.place(point, colour).unwrap();
            if position.has_threat(colour, Threat::Five) {
                position.undo();
                position.place_dead(point).unwrap();
            }
        }
        position.set_side_to_move(mover);
        position
    })
}

/// Four rows of six among dead stones: room for threes, and few enough points for brute force.
fn crossing_rows(rule: Rule) -> impl Strategy<Value = Position> {
    let size = Size::new(7, 7).unwrap();
    let row = |start: Point, (dx, dy): (isize, isize)| -> Option<Vec<Point>> {
        let along = |from: usize, step: isize| from.checked_add_signed(step);
        (0..6).map(|n| size.point(along(start.x(), n * dx)?, along(start.y(), n * dy)?)).collect()
    };
    let from = |start| [(1, 0), (0, 1), (1, 1), (1, -1)].map(|step| row(start, step));
    let rows: Vec<_> = size.points().flat_map(from).flatten().collect();
    (subsequence(rows, 4), vec(0..100, 49), any::<bool>()).prop_map(move |(rows, rolls, black)| {
        let mover = if black { Colour::Black } else { Colour::White };
        let mut position = Position::new(rule, size);
        let (open, dead): (Vec<_>, _) = size.points().partition(|it| rows.concat().contains(it));
        for point in dead {
            position.place_dead(point).unwrap();
        }
        for (point, roll) in open.into_iter().zip(rolls).filter(|it| it.1 < 65) {
            let crossings = rows.iter().filter(|row| row.contains(&point)).count();
            let colour = if roll < 20 && rows[0].contains(&point) { !mover } else { mover };
            position.place(point, colour).unwrap();
            if crossings > 1 || position.has_threat(colour, Threat::Five) {
                position.undo();
            }
        }
        position.set_side_to_move(mover);
        position
    })
}

/// Whether the solver thinks that a threat wins faster than fours, or that its first win was slow.
fn is_subtle(position: &Position) -> bool {
    let limits = SolveLimits { memory: 1 << 14, ..LIMITS };
    let plain = solve(position, Victory::Vct, &limits).line.len();
    let least = |victory| shortest(position, victory, &limits).line.len();
    plain > 0 && [plain, least(Victory::Vcf)] != [least(Victory::Vct); 2]
}

/// Subtle positions are rare, so half of these are sought out.
fn puzzles(rule: Rule) -> impl Strategy<Value = Position> {
    let room = |it: &Position| it.size().points().filter(|&point| it.is_empty(point)).count();
    let small =
        move || crossing_rows(rule).prop_filter("too roomy", move |it| room(it) <= MOST_POINTS);
    prop_oneof![small(), small().prop_filter("plain", is_subtle)]
}

#[test]
fn the_shortest_win_and_the_first_moves_agree_with_brute_force() {
    // The wins that take more than two moves, need a threat, are unique, and were shortened.
    let seen = std::cell::RefCell::new([0; 4]);
    for rule in Rule::ALL {
        let run = seeded(16).run(&puzzles(rule), |position| {
            let (mut brute, mut lengths) = (BruteForce::new(&position), Vec::new());
            for victory in [Victory::Vcf, Victory::Vct] {
                let first = first_moves(&position, victory, &LIMITS);
                let indices = brute.free().filter(|&it| brute.wins_with(it, victory, ANY));
                let indices: Vec<_> = indices.collect();
                let winning: PointSet = indices.iter().map(|&it| brute.points[it]).collect();
                let winning: Vec<_> = winning.iter().collect();
                prop_assert_eq!(&first.winning, &winning);
                prop_assert_eq!(first.is_unique(), Some(winning.len() == 1));

                let solution = shortest(&position, victory, &LIMITS);
                prop_assert_eq!(solution.is_shortest, !winning.is_empty());
                if solution.is_shortest {
                    let moves = (1..ANY).find(|&moves| brute.wins(victory, moves)).unwrap();
                    prop_assert_eq!(solution.line.len(), 2 * moves - 1);
                    assert_ends_in_five(&position, &solution.line);
                    let plain = solve(&position, victory, &LIMITS).line.len();
                    let needs_threat = victory == Victory::Vct && lengths.first() != Some(&moves);
                    let facts = [moves > 2, needs_threat, winning.len() == 1, plain >= 2 * moves];
                    for (count, fact) in seen.borrow_mut().iter_mut().zip(facts) {
                        *count += usize::from(fact);
                    }
                    lengths.push(moves);
                }
            }
            Ok(())
        });
        run.unwrap_or_else(|failure| panic!("{rule}: {failure}"));
    }
    assert!(seen.borrow().iter().all(|&count| count > 3), "{seen:?}");
}

fn assert_ends_in_five(position: &Position, line: &[Point]) {
    let mut game = position.clone();
    for &point in line {
        assert!(game.stones() == position.stones() || game.outcome().is_none());
        game.play(point).unwrap();
    }
    assert_eq!(game.outcome(), Some(Outcome::Five(position.side_to_move())));
}

#[test]
fn a_limit_leaves_the_shortest_win_unproven_and_moves_undecided() {
    let drawing = "
        . . . . . . .
        . . . . . . .
        . . X X . . .
        . . . . X . .
        . . . . X . .";
    let (position, _) = diagram(Rule::Freestyle, drawing);
    let mut solution = solve(&position, Victory::Vct, &LIMITS);
    let one_node = SolveLimits { nodes: Some(1), ..LIMITS };
    shorten(&position, Victory::Vct, &one_node, &mut solution);
    assert!(!solution.is_shortest);
    assert_ends_in_five(&position, &solution.line);

    let first = first_moves_beside(&position, Victory::Vct, &one_node, Some(solution.line[0]));
    assert_eq!((first.is_unique(), &first.winning[..]), (None, &solution.line[..1]));
}

#[test]
fn a_table_far_too_small_changes_no_length() {
    let cramped = SolveLimits { memory: 1 << 10, ..LIMITS };
    let run = seeded(100).run(&small_positions(Rule::Renju, 28), |position| {
        let [roomy, cramped] = [LIMITS, cramped].map(|limits| {
            let mut solution = solve(&position, Victory::Vct, &LIMITS);
            shorten(&position, Victory::Vct, &limits, &mut solution);
            solution
        });
        prop_assert!(!cramped.is_shortest || roomy.line.len() == cramped.line.len());
        Ok(())
    });
    run.unwrap();
}

#[test]
fn no_defence_outlasts_the_plies_of_a_proof() {
    let run = seeded(200).run(&small_positions(Rule::Freestyle, 28), |position| {
        if let Some((plies, line)) = bounded_win(&position, &LIMITS, &Control::default()) {
            let least = shortest(&position, Victory::Vct, &LIMITS).line.len();
            prop_assert!(plies >= least.max(line.len()));
        }
        Ok(())
    });
    run.unwrap();
}

#[test]
fn the_defender_is_lost_only_once_the_threat_is_made() {
    let drawing = "
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . X X . . . . .
        . . . . X . . . .
        . . . . X . . . .
        . . . . . . . . .
        . . . . . . . . .";
    let (mut position, _) = diagram(Rule::Freestyle, drawing);
    let mut loss_after = |point| {
        position.place(point, Colour::Black).unwrap();
        position.set_side_to_move(Colour::White);
        bounded_loss(&position, &LIMITS, &Control::default())
    };
    assert_eq!(loss_after(Point::wrapping(8, 0)), None);
    assert!(loss_after(Point::wrapping(4, 3)).is_some_and(|plies| plies >= 4));
}

#[test]
fn a_quiet_move_begins_no_vcf_even_beside_an_open_four() {
    let (position, fives) = diagram(Rule::Freestyle, "* X X X X *");
    let winning = first_moves(&position, Victory::Vcf, &LIMITS).winning;
    assert!(fives.iter().all(|five| winning.contains(five)));
    assert!(winning.iter().all(|point| point.y() == 0 && point.x() < 7), "{winning:?}");
}
