//! Many episodes side by side, so that the network answers all their questions in one batch.

use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::episode::{Episode, Kind, Progress, for_black};
use super::lessons::Lessons;
use super::tactics::opening;
use crate::board::{Colour, Position, Rule, Size};
use crate::train::selfplay::stream;

/// What a [`Class`] plays.
pub struct ClassSettings {
    /// One for each seat.
    pub rules: Vec<Rule>,
    /// The board.
    pub size: Size,
    /// For each move. At least one.
    pub simulations: u32,
    /// If set, the teacher plays the engine, which gets this many nodes a move.
    pub rival_nodes: Option<u64>,
    /// Fixes the seats' random numbers.
    pub seed: u64,
}

/// Seats, each of which plays one episode after another.
pub struct Class {
    settings: ClassSettings,
    seats: Vec<Seat>,
}

struct Seat {
    rule: Rule,
    rng: ChaCha8Rng,
    episode: Option<Episode>,
    branches: Vec<Position>,
    /// The colour of the engine in this seat's trials.
    rival: Colour,
    lessons: Lessons,
    first_result: Option<f32>,
}

impl Class {
    /// No seat has a question yet.
    #[must_use]
    pub fn new(settings: ClassSettings) -> Self {
        let seat = |(number, &rule)| Seat {
            rule,
            rng: stream(settings.seed, number),
            episode: None,
            branches: Vec::new(),
            rival: Colour::BOTH[number as usize % 2],
            lessons: Lessons::default(),
            first_result: None,
        };
        Self { seats: (0..).zip(&settings.rules).map(seat).collect(), settings }
    }

    /// Takes the answers to the last questions, and writes the next ones. Each seat has the area
    /// and one more of each: a board, and the logits of the moves and of the win rate.
    pub fn step(&mut self, answers: &[f32], questions: &mut [u8]) {
        let (settings, length) = (&self.settings, self.settings.size.area() + 1);
        let talk = answers.par_chunks(length).zip_eq(questions.par_chunks_mut(length));
        self.seats.par_iter_mut().zip_eq(talk).with_max_len(16).for_each(
            |(seat, (answer, question))| question.copy_from_slice(&seat.step(settings, answer)),
        );
    }

    /// Those of the episodes that have ended since the last call.
    pub fn take_lessons(&mut self) -> Lessons {
        Lessons::join(self.seats.iter_mut().map(|seat| &mut seat.lessons))
    }

    /// The teacher's score in each seat's first game against the engine, once all have ended.
    #[must_use]
    pub fn results(&self) -> Option<Vec<f32>> {
        self.seats.iter().map(|seat| seat.first_result).collect()
    }
}

impl Seat {
    fn step(&mut self, settings: &ClassSettings, answer: &[f32]) -> Vec<u8> {
        if let Some(episode) = &mut self.episode {
            episode.answer(answer);
        }
        loop {
            let mut episode = self.episode.take().unwrap_or_else(|| self.next_episode(settings));
            match episode.run(settings.simulations, &mut self.rng) {
                Progress::Question(board) => {
                    self.episode = Some(episode);
                    return board;
                }
                Progress::Over(value) => {
                    if let Kind::Trial(rival, _) = episode.kind {
                        let result = for_black(!rival, value).round();
                        self.first_result.get_or_insert(f32::midpoint(result, 1.0));
                    }
                    episode.write_lessons(value, &mut self.lessons);
                    self.branches.append(&mut episode.branches);
                }
            }
        }
    }

    fn next_episode(&mut self, settings: &ClassSettings) -> Episode {
        if let Some(branch) = self.branches.pop() {
            return Episode::new(Kind::Branch, branch);
        }
        let kind = settings.rival_nodes.map_or(Kind::Game, |nodes| Kind::Trial(self.rival, nodes));
        Episode::new(kind, opening(self.rule, settings.size, &mut self.rng))
    }
}
