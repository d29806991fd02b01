//! What the games of a match add up to. This is also the JSON that `--json` prints.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use super::folder::Digests;
use super::log::Cause;
use super::schedule::Schedule;
use super::statistics::{GamePair, SprtWalk};
use super::usage::Usage;
use super::{Digest, Hypothesis, MatchScore, MatchSettings, SprtState, VERSION};
use crate::board::Colour;

#[derive(Debug, Serialize)]
pub(crate) struct Summary {
    version: u32,
    /// The first engine's, against all others.
    #[serde(flatten)]
    pub score: MatchScore,
    pub games: usize,
    pub scheduled: usize,
    pub sprt: Option<SprtState>,
    /// The test's LLR after each pair that it has counted, from none.
    #[serde(skip)]
    pub sprt_course: Vec<f64>,
    /// The games that repeat an earlier one move for move.
    pub repeated_games: usize,
    pub engines: Vec<Standing>,
}

/// One engine's results against all others.
#[derive(Debug, Serialize)]
pub(crate) struct Standing {
    pub name: String,
    #[serde(flatten)]
    pub score: MatchScore,
    /// Without the games that either side forfeited.
    pub without_forfeits: MatchScore,
    pub without_repeats: MatchScore,
    pub as_black: MatchScore,
    pub as_white: MatchScore,
    /// Against each engine, in order.
    pub against: Vec<MatchScore>,
    /// Its own.
    pub forfeits: BTreeMap<Cause, usize>,
    /// Moves that came with an announced win.
    pub announced_wins: usize,
    /// Those whose five did not arrive within the announced distance.
    pub missed_wins: usize,
    pub missed_win_games: Vec<usize>,
    /// The first `ERROR`, or refusal of a setting, that it wrote while playing on.
    pub first_error: Option<String>,
    pub usage: Usage,
}

impl Standing {
    /// The scores that leave some of its games out, each with the name of those.
    pub(super) fn narrower_scores(&self) -> impl Iterator<Item = (&'static str, &MatchScore)> {
        let scores = [("forfeits", &self.without_forfeits), ("repeats", &self.without_repeats)];
        scores.into_iter().filter(|(_, rest)| rest.games() < self.score.games())
    }
}

/// A game with its place in the match.
struct Placed<'a> {
    number: usize,
    pair: usize,
    is_repeat: bool,
    game: &'a Digest,
}

impl Summary {
    pub(crate) fn new(settings: &MatchSettings, games: &Digests) -> Self {
        let (schedule, entries) = (Schedule::new(settings), entries(settings, games));
        let engines: Vec<_> =
            (0..settings.engines.len()).map(|it| standing(settings, &entries, it)).collect();
        let mut sprt_course = vec![0.0];
        let sprt = settings.sprt.map(|test| {
            let mut walk = SprtWalk::new(test);
            for pair in pairs_in_order(games, 0) {
                walk.add(&pair);
                sprt_course.resize(walk.state().pairs + 1, walk.state().llr);
            }
            walk.state()
        });
        Self {
            version: VERSION,
            score: score(&entries, 0, |_| true),
            games: games.len(),
            scheduled: schedule.fixtures(settings.shard).count(),
            sprt,
            sprt_course,
            repeated_games: entries.iter().filter(|entry| entry.is_repeat).count(),
            engines,
        }
    }

    pub(crate) fn verdict(&self) -> Option<Hypothesis> {
        self.sprt?.verdict
    }

    /// [`Self::score`] alone, which is cheap enough to show after every game.
    pub(crate) fn first_score(settings: &MatchSettings, games: &Digests) -> MatchScore {
        score(&entries(settings, games), 0, |_| true)
    }
}

/// The pairs from `first` on, up to a missing game. An SPRT takes them in the order of the
/// schedule, since the order in which they end favours short games.
pub(super) fn pairs_in_order(games: &Digests, first: usize) -> impl Iterator<Item = GamePair> {
    (first..).map_while(|pair| {
        Some(GamePair::new([games.get(&(2 * pair + 1))?, games.get(&(2 * pair + 2))?], 0))
    })
}

fn entries<'a>(settings: &MatchSettings, games: &'a Digests) -> Vec<Placed<'a>> {
    let (schedule, mut seen) = (Schedule::new(settings), HashSet::new());
    let entry = |(&number, game): (&usize, &'a Digest)| {
        let is_repeat = !seen.insert(game.fingerprint);
        Placed { number, pair: schedule.fixture(number).pair, is_repeat, game }
    };
    games.iter().map(entry).collect()
}

fn score(entries: &[Placed], engine: usize, keep: impl Fn(&Placed) -> bool) -> MatchScore {
    MatchScore::new(entries.chunk_by(|a, b| a.pair == b.pair).map(|pair| {
        let kept = pair.iter().filter(|it| it.game.engines.contains(&engine) && keep(it));
        kept.map(|entry| entry.game.half_points(engine)).collect()
    }))
}

fn standing(settings: &MatchSettings, entries: &[Placed], engine: usize) -> Standing {
    let against =
        |other| score(entries, engine, |it| other != engine && it.game.engines.contains(&other));
    let playing = |colour| score(entries, engine, |it| it.game.colour_of(engine) == Some(colour));
    let spending = entries.iter().filter_map(|Placed { game, .. }| {
        game.colour_of(engine).map(|colour| &game.spending[colour.index()])
    });
    let mut standing = Standing {
        name: settings.engines[engine].name.clone(),
        score: score(entries, engine, |_| true),
        without_forfeits: score(entries, engine, |it| !it.game.cause.is_forfeit()),
        without_repeats: score(entries, engine, |it| !it.is_repeat),
        as_black: playing(Colour::Black),
        as_white: playing(Colour::White),
        against: (0..settings.engines.len()).map(against).collect(),
        forfeits: BTreeMap::new(),
        announced_wins: 0,
        missed_wins: 0,
        missed_win_games: Vec::new(),
        first_error: None,
        usage: Usage::new(&spending.collect::<Vec<_>>()),
    };
    for &Placed { number, game, .. } in entries {
        let Some(colour) = game.colour_of(engine) else { continue };
        if game.cause.is_forfeit() && game.winner != Some(colour) {
            *standing.forfeits.entry(game.cause).or_default() += 1;
        }
        let announcements = game.announcements[colour.index()];
        standing.announced_wins += announcements.made;
        standing.missed_wins += announcements.missed;
        if announcements.missed > 0 {
            standing.missed_win_games.push(number);
        }
        if standing.first_error.is_none() {
            standing.first_error.clone_from(&game.first_errors[colour.index()]);
        }
    }
    standing
}
