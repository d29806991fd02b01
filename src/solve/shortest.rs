//! The shortest win, by searches that allow the attacker ever more moves.
//!
//! A length here counts the attacker's moves, with his five, against the longest defence.

use fxhash::FxHashMap;
use smallvec::SmallVec;

use super::allowance::Allowance;
use super::search::Search;
use super::vcf::Effort;
use super::{Solution, Victory};
use crate::board::{Colour, Point, PointSet, Threat};
use crate::simd::Simd;

/// What is known of the length of a position's win.
#[derive(Clone, Copy, Default)]
struct Known {
    too_few: u16,
    /// A length that is enough, and the move that begins it.
    win: Option<(u16, Point)>,
}

pub(super) struct Shortener<'a, S> {
    search: Search<'a, S>,
    victory: Victory,
    table: FxHashMap<u64, Known>,
    max_entries: usize,
}

impl<'a, S: Simd> Shortener<'a, S> {
    pub(super) fn new(search: Search<'a, S>, victory: Victory, memory: usize) -> Self {
        // The dead ends have a quarter, and a table that grows holds its old room too.
        let max_entries = memory / 5 / size_of::<(u64, Known)>();
        Self { search, victory, table: FxHashMap::default(), max_entries }
    }

    /// Replaces the line of a win. The likely attacks soon find a short one, which stands if the
    /// limit comes before all the others have been tried.
    pub(super) fn run(mut self, solution: &mut Solution) {
        let mut likely = None;
        if self.victory == Victory::Vct {
            // The line is not that of the longest defence, so twice its length is allowed.
            likely = self.fewest_moves(solution.line.len() + 1);
            if let Some(moves) = likely {
                solution.line = self.line(moves);
            }
            self.table.values_mut().for_each(|known| known.too_few = 0);
        }
        self.search.is_exhaustive = true;
        let most = likely.map_or(self.search.position.empty_count(), |moves| moves - 1);
        let fewer = self.fewest_moves(most);
        if let Some(moves) = fewer.or(likely.filter(|_| !self.search.allowance.is_spent())) {
            (solution.line, solution.is_shortest) = (self.line(moves), true);
        }
        solution.nodes += self.search.allowance.nodes();
    }

    fn fewest_moves(&mut self, most: usize) -> Option<usize> {
        for moves in 1..=most {
            if self.search.allowance.is_spent() {
                break;
            }
            if self.winning_move(moves).is_some() {
                return Some(moves);
            }
        }
        None
    }

    /// The start of a win that takes at most `moves`.
    fn winning_move(&mut self, moves: usize) -> Option<Point> {
        self.search.simd.enter(
            #[inline(always)]
            || {
                let Search { simd, position, attacker, .. } = &mut self.search;
                let five = position.threat_points(*attacker, Threat::Five).next();
                if five.is_some() || moves < 2 {
                    return five.filter(|_| moves > 0);
                }
                if !position.has_threat(!*attacker, Threat::Five) {
                    let four = position.winning_four(*simd);
                    if four.is_some() || (moves == 2 && !position.rule().has_fouls(!*attacker)) {
                        return four;
                    }
                }
                let key = position.key();
                let known = self.table.get(&key).copied().unwrap_or_default();
                match known.win {
                    Some((enough, point)) if usize::from(enough) <= moves => Some(point),
                    _ if moves <= known.too_few.into() => None,
                    _ => {
                        let found = self.try_attacks(moves);
                        self.remember(key, moves as u16, found);
                        found
                    }
                }
            },
        )
    }

    #[inline(always)]
    fn try_attacks(&mut self, moves: usize) -> Option<Point> {
        let mut attacks = SmallVec::<[(Point, f32); 32]>::new();
        for point in self.attacks(moves).iter() {
            attacks.push((point, self.search.promise(point)));
        }
        attacks.sort_by(|first, second| second.1.total_cmp(&first.1));
        for &(point, _) in &attacks {
            if self.search.allowance.is_spent() {
                break;
            }
            self.search.make(point);
            let wins = self.every_defence_loses(moves - 1);
            self.search.unmake();
            if wins {
                return Some(point);
            }
        }
        None
    }

    fn remember(&mut self, key: u64, moves: u16, found: Option<Point>) {
        if self.table.len() >= self.max_entries {
            self.table.clear();
        }
        let known = self.table.entry(key).or_default();
        match found {
            Some(point) => known.win = Some((moves, point)),
            None if self.search.allowance.is_spent() => {}
            None => known.too_few = moves,
        }
    }

    #[inline(always)]
    fn attacks(&mut self, moves: usize) -> PointSet {
        let search = &mut self.search;
        if search.position.has_threat(!search.attacker, Threat::Five) {
            return search.position.blocks(search.simd).into_iter().collect();
        }
        let fours: PointSet =
            search.position.threat_points(search.attacker, Threat::Four).collect();
        if self.victory == Victory::Vcf || moves == 2 {
            return search.legal(&fours);
        }
        // A move that makes no three can threaten only with the fours that there are, and in two
        // moves only by changing a foul.
        let may_be_quiet = fours.iter().any(|four| moves > 3 || search.may_be_foul(four));
        if may_be_quiet && search.is_exhaustive {
            return search.legal_moves();
        }
        search.helpers = Some(PointSet::default());
        if may_be_quiet {
            search.has_vcf(Effort::QUICK);
        }
        let helpers = search.helpers.take().unwrap_or_default();
        search.likely_attacks(helpers)
    }

    /// With the defender to move, and `moves` left to the attacker.
    #[inline(always)]
    fn every_defence_loses(&mut self, moves: usize) -> bool {
        let Some(defences) = self.defences(moves) else { return false };
        // His fours use up the attacker's moves, so they refute soonest.
        let defender = !self.search.attacker;
        let mut fours: PointSet =
            self.search.position.threat_points(defender, Threat::Four).collect();
        fours &= defences;
        for point in fours.iter().chain(defences.without(&fours).iter()) {
            self.search.make(point);
            let wins = self.winning_move(moves).is_some();
            self.search.unmake();
            if !wins {
                return false;
            }
        }
        true
    }

    /// The moves that might hold out for longer than `moves`, unless the defender needs none.
    #[inline(always)]
    fn defences(&mut self, moves: usize) -> Option<PointSet> {
        let search = &mut self.search;
        if search.position.has_threat(!search.attacker, Threat::Five) {
            return None;
        }
        if search.position.has_threat(search.attacker, Threat::Five) {
            return Some(search.position.blocks(search.simd).into_iter().collect());
        }
        if self.victory == Victory::Vcf || moves < 2 {
            return None;
        }
        search.position.pass();
        let has_short_vcf = search.has_vcf(Effort { length: moves - 2, ..Effort::QUICK });
        // The VCF that makes the move a threat can be longer than the win.
        let wins_otherwise = !has_short_vcf
            && search.is_exhaustive
            && (moves == 2 || search.has_vcf(Effort::FULL))
            && self.winning_move(moves).is_some();
        let search = &mut self.search;
        search.position.pass();
        if has_short_vcf {
            return Some(search.defences());
        }
        wins_otherwise.then(|| search.legal_moves())
    }

    /// The best play of both sides in a win that takes just `moves`. No limit applies.
    fn line(&mut self, mut moves: usize) -> Vec<Point> {
        let allowance =
            std::mem::replace(&mut self.search.allowance, Allowance::new(None, None, None));
        let mut line = Vec::new();
        while let Some(attack) = self.winning_move(moves) {
            self.search.make(attack);
            line.push(attack);
            let Some(defence) = self.longest_defence(moves - 1) else { break };
            self.search.make(defence);
            line.push(defence);
            moves = self.fewest_moves(moves - 1).expect("every defence loses");
        }
        for _ in &line {
            self.search.unmake();
        }
        self.search.allowance = allowance;
        line
    }

    /// There is none after the five, or if Black has only fouls left.
    fn longest_defence(&mut self, moves: usize) -> Option<Point> {
        let fewer = moves.checked_sub(1)?;
        let (position, attacker) = (&self.search.position, self.search.attacker);
        let fives: PointSet = position.threat_points(attacker, Threat::Five).collect();
        let empty = PointSet::empty_points(position.grid());
        let natural = [self.defences(moves).unwrap_or_default(), fives, empty];
        let legal = natural.map(|points| self.search.legal(&points));
        let mut defences = legal.iter().flat_map(PointSet::iter).peekable();
        let first = defences.peek().copied();
        let holds_out = |&point: &Point| {
            self.search.make(point);
            let is_longest = self.winning_move(fewer).is_none();
            self.search.unmake();
            is_longest
        };
        defences.find(holds_out).or(first)
    }
}

impl<S: Simd> Search<'_, S> {
    /// Whether `point` is a foul, or a distant stone could make it one.
    #[inline(always)]
    fn may_be_foul(&self, point: Point) -> bool {
        self.position.rule().has_fouls(Colour::Black)
            && (self.position.count_lines(point, Colour::Black, Threat::OpenThree) > 1
                || self.position.foul(point).is_some())
    }
}
