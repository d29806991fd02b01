//! Seeded sessions of good, bad and garbled commands, checked against a model of the board.
//!
//! `SHISAN_FUZZ_SECONDS` keeps it going for that long, and `SHISAN_FUZZ_SEED` sets the first seed.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::brain::{Brain, point, setting};

const LEAST_SESSIONS: u64 = 8;
const STEPS: usize = 150;
const NUMBERS: [&str; 16] = [
    "0",
    "1",
    "2",
    "3",
    "4",
    "6",
    "8",
    "9",
    "11",
    "50",
    "100",
    "-1",
    "2147483647",
    "9223372036854775807",
    "1e9",
    "",
];
const KEYS: [&str; 12] = [
    "rule",
    "timeout_match",
    "time_left",
    "time_increment",
    "max_memory",
    "hash_size",
    "max_depth",
    "thread_num",
    "pondering",
    "show_detail",
    "strength",
    "weights",
];

type Pair = (usize, usize);

struct Session {
    brain: Brain,
    rng: ChaCha8Rng,
    /// The bounds of a point's two numbers.
    sides: Pair,
    taken: BTreeSet<Pair>,
    is_yixin: bool,
}

impl Session {
    fn new(seed: u64) -> Self {
        let mut brain = Brain::ready();
        let is_yixin = seed % 2 == 1;
        brain.send(if is_yixin { "yxshowinfo" } else { "INFO game_type 1" });
        brain.send("INFO max_node 400; INFO timeout_turn 50");
        let rng = ChaCha8Rng::seed_from_u64(seed);
        Self { brain, rng, sides: (15, 15), taken: BTreeSet::new(), is_yixin }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.rng).unwrap()
    }

    /// Now and then it lies just off the board.
    fn pair(&mut self) -> Pair {
        let beyond = usize::from(self.rng.random_ratio(1, 30));
        let (first, second) = (self.sides.0 + beyond, self.sides.1 + beyond);
        (self.rng.random_range(0..first), self.rng.random_range(0..second))
    }

    fn is_free(&self, pair: Pair) -> bool {
        pair.0 < self.sides.0 && pair.1 < self.sides.1 && !self.taken.contains(&pair)
    }

    /// Gives the one reply, or `None` for an error.
    fn request(&mut self, script: &str) -> Option<String> {
        let stop = self.pick(&["", "", "yxstop", "INFO time_left 1"]);
        let mut replies = self.brain.replies(&format!("{script}; {stop}"));
        assert_eq!(replies.len(), 1, "{script}: {replies:?}");
        replies.pop().filter(|it| !it.starts_with("ERROR ") && !it.starts_with("UNKNOWN "))
    }

    fn note_moves(&mut self, reply: &str) {
        for pair in reply.split(' ').filter(|&it| it != "SWAP").map(point) {
            assert!(self.is_free(pair), "{reply} is illegal");
            self.taken.insert(pair);
        }
    }

    fn step(&mut self) {
        match self.rng.random_range(0..20) {
            0 => self.start(),
            1..=3 => {
                let script = format!("INFO {} {}", self.pick(&KEYS), self.pick(&NUMBERS));
                assert_eq!(self.brain.replies(&script), [""; 0]);
            }
            4..=6 => self.set_up(),
            7 => self.take_back(),
            8 => self.exclude(),
            9 => self.garble(),
            10..=12 => self.analyse(),
            _ => self.turn(),
        }
        let failure = self.brain.chatter.drain(..).find(|line| line.contains("a bug"));
        assert_eq!(failure, None);
    }

    fn start(&mut self) {
        let [width, height] = [(); 2].map(|()| self.pick(&[4, 5, 5, 6, 7, 15, 20, 26, 27]));
        let is_valid = [width, height].iter().all(|side| (5..=26).contains(side));
        assert_eq!(self.request(&format!("RECTSTART {width},{height}")).is_some(), is_valid);
        if is_valid {
            self.sides = if self.is_yixin { (height, width) } else { (width, height) };
            self.taken.clear();
        }
    }

    fn turn(&mut self) {
        let pair = self.pair();
        let is_valid = self.is_free(pair) && self.taken.len() + 1 < self.sides.0 * self.sides.1;
        let reply = self.request(&format!("TURN {},{}", pair.0, pair.1));
        assert_eq!(reply.is_some(), is_valid, "{pair:?}");
        if let Some(reply) = reply {
            self.taken.insert(pair);
            self.note_moves(&reply);
        }
    }

    fn take_back(&mut self) {
        let pair = self.pair();
        let reply = self.request(&format!("TAKEBACK {},{}", pair.0, pair.1));
        assert_eq!(reply.is_some(), self.taken.remove(&pair));
    }

    /// A block of points, each followed by one of `fields`.
    fn block(&mut self, count: usize, fields: &[&str]) -> (BTreeSet<Pair>, String) {
        let (mut pairs, mut lines) = (BTreeSet::new(), Vec::new());
        for _ in 0..count {
            let pair = self.pair();
            if pairs.insert(pair) {
                lines.push(format!("{},{}{}; ", pair.0, pair.1, self.pick(fields)));
            }
        }
        (pairs, lines.concat() + "DONE")
    }

    fn set_up(&mut self) {
        let (command, count, fields): (_, _, &[_]) = match self.rng.random_range(0..4) {
            0 => ("SWAP2BOARD", self.pick(&[0, 3, 4, 5]), &[""]),
            1 => ("BOARD", self.rng.random_range(0..150), &[",1", ",2", ",3"]),
            _ => ("BOARD", self.rng.random_range(0..100), &[",1", ",2"]),
        };
        let (pairs, lines) = self.block(count, fields);
        let reply = self.request(&format!("{command}; {lines}"));
        let fits = pairs.iter().all(|pair| pair.0 < self.sides.0 && pair.1 < self.sides.1);
        if command == "BOARD" {
            assert_eq!(reply.is_some(), fits && pairs.len() < self.sides.0 * self.sides.1);
        }
        if let Some(reply) = reply {
            self.taken = pairs;
            self.note_moves(&reply);
        }
    }

    fn exclude(&mut self) {
        let command = self.pick(&["yxblock", "yxblockundo", "yxblockpath", "yxblockpathundo"]);
        let count = self.pick(&[0, 1, 2, 60]);
        let (_, lines) = self.block(count, &[""]);
        let after = self.pick(&["", "yxblockreset", "yxblockpathreset", "yxhashclear"]);
        assert!(self.brain.replies(&format!("{command}; {lines}; {after}")).len() <= 1);
        assert!(self.request("yxshowforbid").unwrap().ends_with('.'));
    }

    fn analyse(&mut self) {
        let script = match self.pick(&["yxnbest", "yxbalanceone", "yxbalancetwo", ""]) {
            "" => self.pick(&["yxsearchdefend", "BEGIN"]).to_owned(),
            command => format!("{command} {}", self.pick(&NUMBERS)),
        };
        if let Some(reply) = self.request(&script) {
            self.note_moves(&reply);
        }
    }

    fn garble(&mut self) {
        let start = self.pick(&["?", "TURN ?", "START ?", "PLAY 1,?", "BOARD\n?"]);
        let length = self.pick(&[1, 40, 9000]);
        let noise = (0..length).map(|_| self.rng.random::<u8>()).filter(|&byte| byte != b'\n');
        self.brain.write(&start.bytes().chain(noise).collect::<Vec<_>>());
        assert_eq!(self.request(if start.contains('\n') { "; DONE" } else { "" }), None);
    }
}

#[test]
fn random_sessions_get_one_legal_answer_to_each_request() {
    let setting = |name| setting(name).unwrap_or(0);
    let deadline = Instant::now() + Duration::from_secs(setting("SHISAN_FUZZ_SECONDS"));
    for count in (0..).take_while(|&count| count < LEAST_SESSIONS || Instant::now() < deadline) {
        let seed = setting("SHISAN_FUZZ_SEED") + count;
        println!("seed {seed}");
        let mut session = Session::new(seed);
        (0..STEPS).for_each(|_| session.step());
        session.brain.send("END");
        assert_eq!(session.brain.last_replies(), [""; 0]);
    }
}
