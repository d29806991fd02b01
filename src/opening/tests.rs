//! The state machine against a plain statement of each rule.

use proptest::prelude::*;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::board::Colour;
use crate::board::testing::seeded;

/// The negotiation on 15×15 after some words.
pub(super) fn negotiated(rule: OpeningRule, words: &str) -> Negotiation {
    let size = Size::default();
    let mut state = Negotiation::new(rule, rule.usual_rule(), size).unwrap();
    for word in words.split_whitespace() {
        state.apply(Action::parse(word, |name| size.point_named(name).ok_or(())).unwrap()).unwrap();
    }
    state
}

/// Plays a rule as the rule books word it, by chance, and holds the machine to each step.
struct Umpire {
    machine: Negotiation,
    rng: ChaCha8Rng,
    size: Size,
    stones: Vec<[i32; 2]>,
    black: usize,
    white: usize,
}

impl Umpire {
    fn pick(&mut self, seat: usize, allowed: &[Action]) -> Action {
        assert_eq!(self.machine.seat_to_act(), Some(seat));
        assert_eq!(self.machine.legal_actions(), allowed);
        let others = [Action::Take(Colour::White), Action::Declare(0), Action::Declare(1)];
        for other in others.into_iter().chain([at([4, 4]), at([25, 0])]) {
            assert_eq!(self.machine.clone().apply(other).is_ok(), allowed.contains(&other));
        }
        let action = *allowed.choose(&mut self.rng).unwrap();
        self.machine.apply(action).unwrap();
        action
    }

    fn point(&mut self, seat: usize, is_allowed: impl Fn([i32; 2]) -> bool) -> [i32; 2] {
        let points = self.size.points().map(xy).filter(|it| !self.stones.contains(it));
        let allowed: Vec<_> = points.filter(|&it| is_allowed(it)).map(at).collect();
        xy(self.pick(seat, &allowed).point().unwrap())
    }

    /// A stone at one of these distances from the centre.
    fn stone(&mut self, seat: usize, distances: std::ops::RangeInclusive<i32>) {
        let [cx, cy] = [self.size.width(), self.size.height()].map(|side| side as i32 / 2);
        let stone =
            self.point(seat, |[x, y]| distances.contains(&(x - cx).abs().max((y - cy).abs())));
        self.stones.push(stone);
    }

    fn opening(&mut self) {
        (0..3).for_each(|reach| self.stone(self.black, 0..=reach));
    }

    /// Whether the player took a colour, and not the detour.
    fn swap(&mut self, seat: usize, detour: Option<Detour>) -> bool {
        let colours = [Colour::Black, Colour::White].map(Action::Take);
        let allowed: Vec<_> = colours.into_iter().chain(detour.map(Action::Detour)).collect();
        let Action::Take(colour) = self.pick(seat, &allowed) else { return false };
        self.black = if colour == Colour::Black { seat } else { 1 - seat };
        self.white = 1 - self.black;
        true
    }

    fn declare(&mut self, seat: usize, most: usize) -> usize {
        let counts: Vec<_> = (1..=most).map(Action::Declare).collect();
        let count = self.pick(seat, &counts);
        1 + counts.iter().position(|&it| it == count).unwrap()
    }

    fn fifth(&mut self, count: usize) {
        let (stones, mut offers) = (self.stones.clone(), Vec::new());
        for _ in 0..count {
            let shapes: Vec<_> = offers.iter().map(|&offer| shape(&stones, offer)).collect();
            offers.push(self.point(self.black, |point| !shapes.contains(&shape(&stones, point))));
        }
        let kept = self.point(self.white, |point| offers.contains(&point));
        self.stones.push(kept);
    }

    fn play(&mut self, rule: OpeningRule) {
        const ANYWHERE: std::ops::RangeInclusive<i32> = 0..=26;
        match rule {
            OpeningRule::Rif | OpeningRule::Yamaguchi => {
                self.opening();
                let most = (self.size.area() - 4) / 4;
                let count =
                    if rule == OpeningRule::Rif { 2 } else { self.declare(self.black, most) };
                self.swap(self.white, None);
                self.stone(self.white, ANYWHERE);
                self.fifth(count);
            }
            OpeningRule::Soosorv8 => {
                self.opening();
                self.swap(self.white, None);
                self.stone(self.white, ANYWHERE);
                let count = self.declare(self.white, 8);
                self.swap(self.black, None);
                self.fifth(count);
            }
            OpeningRule::Taraguchi10 => {
                self.stone(self.black, 0..=0);
                self.swap(self.white, None);
                self.stone(self.white, 0..=1);
                self.swap(self.black, None);
                self.stone(self.black, 0..=2);
                self.swap(self.white, None);
                self.stone(self.white, 0..=3);
                if self.swap(self.black, Some(Detour::OfferTen)) {
                    self.stone(self.black, 0..=4);
                    self.swap(self.white, None);
                } else {
                    self.fifth(10);
                }
            }
            OpeningRule::Swap | OpeningRule::Swap2 => {
                (0..3).for_each(|_| self.stone(0, ANYWHERE));
                if !self.swap(1, (rule == OpeningRule::Swap2).then_some(Detour::AddTwo)) {
                    (0..2).for_each(|_| self.stone(1, ANYWHERE));
                    self.swap(0, None);
                }
            }
            OpeningRule::Swap1 => {
                self.stone(0, ANYWHERE);
                self.swap(1, None);
            }
            OpeningRule::Pro | OpeningRule::LongPro => {
                self.stone(0, 0..=0);
                self.stone(1, ANYWHERE);
                self.stone(0, if rule == OpeningRule::Pro { 3 } else { 4 }..=26);
            }
        }
    }
}

fn xy(point: Point) -> [i32; 2] {
    [point.x() as i32, point.y() as i32]
}

fn at([x, y]: [i32; 2]) -> Action {
    Action::At(Point::new(x as usize, y as usize).unwrap())
}

/// The same for fifth moves that can be laid onto each other together with the four stones.
fn shape(stones: &[[i32; 2]], fifth: [i32; 2]) -> [[i32; 3]; 4] {
    let image = |turn: usize| {
        let mut image = [0, 1, 2, 3].map(|index| {
            let [x, y] = [0, 1].map(|axis| stones[index][axis] - fifth[axis]);
            let [x, y] = [[x, y], [-y, x], [-x, -y], [y, -x]][turn % 4];
            [index as i32 % 2, if turn < 4 { x } else { -x }, y]
        });
        image.sort_unstable();
        image
    };
    (0..8).map(image).min().unwrap()
}

#[test]
fn each_rule_is_played_as_it_is_worded() {
    let cases = (any::<u64>(), prop::sample::select(&["9", "9", "15", "12x9"][..]));
    let result = seeded(40).run(&cases, |(seed, size)| {
        for rule in OpeningRule::ALL {
            let size = size.parse().unwrap();
            let machine = Negotiation::new(rule, Rule::Renju, size).unwrap();
            let rng = ChaCha8Rng::seed_from_u64(seed);
            let mut umpire = Umpire { machine, rng, size, stones: Vec::new(), black: 0, white: 1 };
            umpire.play(rule);
            let Umpire { machine, stones, black, .. } = umpire;
            prop_assert_eq!((machine.step(), machine.seat_of(Colour::Black)), (None, black));
            prop_assert!(machine.position().stones().iter().map(|it| xy(it.0)).eq(stones));
        }
        Ok(())
    });
    result.unwrap();
}

#[test]
fn offers_are_alike_about_the_centre_of_the_stones_and_not_of_the_board() {
    let size = Size::default();
    let state = negotiated(OpeningRule::Rif, "h8 h9 h7 white h6 g7");
    let refused: Vec<_> = size
        .points()
        .filter(|&point| state.check(Action::At(point)) == Err(Breach::SameOffer))
        .collect();
    assert_eq!(size.names(&refused), "g8 i8 g7 i7");
}

#[test]
fn names_are_read_as_players_write_them() {
    for rule in OpeningRule::ALL {
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
    assert_eq!("Soosõrv-8".parse(), Ok(OpeningRule::Soosorv8));
    assert_eq!("Long Pro".parse(), Ok(OpeningRule::LongPro));
    let error = "sakata".parse::<OpeningRule>().unwrap_err().to_string();
    assert!(error.starts_with("there is no opening rule 'sakata': try rif, "), "{error}");
}
