//! The match that a candidate must not lose. Its file has a byte for each game: `0`, `1` or `2`
//! for the candidate's half points, and any other for a game that is still to be played.

use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result};
use rayon::prelude::*;

use crate::arena::MatchScore;
use crate::board::Size;
use crate::disk::unwritable;
use crate::eval::Weights;
use crate::opening::Generator;
use crate::search::Engine;
use crate::train::duel::duel;
use crate::train::files::open_alone;
use crate::train::progress::{GoOn, Progress};
use crate::train::selfplay::{engine_with, stream};

pub(super) struct Gate<'a> {
    /// The candidate, and the best so far.
    pub(super) weights: [&'a Weights; 2],
    /// They take turns.
    pub(super) sizes: Vec<Size>,
    /// Rounded up to whole pairs.
    pub(super) games: u32,
    pub(super) nodes: u32,
    pub(super) seed: u64,
}

impl Gate<'_> {
    /// Plays the games that the file lacks. Gives the candidate's score once all are played.
    pub(super) fn play(&self, path: &Path, go_on: GoOn) -> Result<Option<MatchScore>> {
        let (mut file, mut results) = (open_alone(path)?, Vec::new());
        file.read_to_end(&mut results).with_context(|| unwritable(path))?;
        results.resize(self.games.next_multiple_of(2) as usize, 0);
        let missing: Vec<_> =
            (0..results.len()).filter(|&it| half_points(results[it]).is_none()).collect();

        let output = Mutex::new((file, results, Progress::of_games(missing.len())));
        let numbers = missing.into_iter().take_while(|_| go_on());
        let new_engines = || self.weights.map(engine_with);
        let played = numbers.par_bridge().try_for_each_init(new_engines, |engines, number| {
            let result = b'0' + self.play_game(engines, number);
            let (file, results, progress) = &mut *output.lock().expect("no writer panics");
            results[number] = result;
            progress.count_game("in the gate");
            file.seek(SeekFrom::Start(number as u64))?;
            file.write_all(&[result])
        });
        played.with_context(|| unwritable(path))?;
        let (_, results, _) = output.into_inner().expect("no writer panics");
        let results: Option<Vec<_>> = results.into_iter().map(half_points).collect();
        Ok(results.map(|results| MatchScore::new(results.chunks(2).map(<[_]>::to_vec))))
    }

    fn play_game(&self, engines: &mut [Engine; 2], number: usize) -> u8 {
        let (pair, best) = (number / 2, &mut engines[1]);
        let openings =
            Generator::for_selfplay(self.weights[1].rule(), self.sizes[pair % self.sizes.len()]);
        best.clear();
        let opening = openings.draw(best, &mut stream(self.seed, pair as u32));
        duel(engines, &opening, number % 2, self.nodes)
    }
}

fn half_points(result: u8) -> Option<usize> {
    b"012".iter().position(|&digit| digit == result)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::board::Rule;
    use crate::train::model::Model;

    fn gate(weights: [&Weights; 2], games: u32) -> Gate<'_> {
        Gate { weights, sizes: vec![Size::default()], games, nodes: 200, seed: 1 }
    }

    #[test]
    fn weights_that_know_nothing_lose() {
        let folder = tempfile::tempdir().unwrap();
        let random = Model::random(Rule::Freestyle, 1).to_weights();
        let best = Weights::embedded(Rule::Freestyle);
        let score = gate([&random, &best], 20).play(&folder.path().join("gate"), &|| true);
        let score = score.unwrap().unwrap();
        assert!(score.losses > 2 * score.wins, "{score}");
    }

    #[test]
    fn finished_games_are_kept_and_equal_weights_score_even() {
        let folder = tempfile::tempdir().unwrap();
        let (path, weights) = (folder.path().join("gate"), Weights::embedded(Rule::Renju));
        fs::write(&path, b"\0\x0022").unwrap();
        assert!(gate([&weights; 2], 5).play(&path, &|| false).unwrap().is_none());
        let score = gate([&weights; 2], 5).play(&path, &|| true).unwrap().unwrap();
        assert_eq!(score.pentanomial, [0, 0, 2, 0, 1]);
    }
}
