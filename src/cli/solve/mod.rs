mod answer;
mod other_games;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::ensure;

use self::answer::Answer;
use self::other_games::SolveOptions;
use super::destination::Destination;
use super::input::{Input, Place};
use crate::batch;
use crate::console::{self, Paragraphs};
use crate::record::{Record, Ruling};
use crate::solve::{
    FirstMoves, SolveLimits, Verdict, Victory, first_moves_beside, prove, shorten, solve,
};

/// Prove a forced win for the side to move
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  shisan solve h8 a1 i8 a3 j9 a6 j10 o1\n  shisan solve --rule renju --kind vcf --time 1s --proof proofs.sgf puzzles.sgf\n  shisan solve --game mnk --size 4x4 --win 3 --count"
)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The kind of win to seek, in Gomoku
    #[arg(long, value_enum, default_value_t = VictoryName::Vct)]
    kind: VictoryName,
    /// Solve the position after this many moves, not the last one
    #[arg(long, value_name = "MOVES")]
    after: Option<usize>,
    /// Also find the shortest win, against the longest defence. The limit applies anew
    #[arg(long)]
    shortest: bool,
    /// Also find every winning first move, and say if it is unique. The limit applies anew
    #[arg(long)]
    all: bool,
    /// The most time for each position, such as 500ms or 2m [default: 10s, or none with --nodes;
    /// 1m for the other games]
    #[arg(long, value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// The most nodes for each position. Unlike a time, it gives the same answer on every run
    #[arg(long)]
    nodes: Option<u64>,
    /// The most memory for each thread's tables, in MiB, in Gomoku
    #[arg(long, value_name = "MIB", default_value_t = 256, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
    /// The number of Gomoku positions to solve at once [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..))]
    threads: Option<u16>,
    /// Write the proof of each win to this SGF file, for `shisan verify`
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Print one line of JSON for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    other_games: SolveOptions,
}

const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// The most positions that are held at once.
const BATCH: usize = 16_384;

#[derive(Clone, Copy, clap::ValueEnum)]
enum VictoryName {
    /// Victory by continuous fours
    Vcf,
    /// Victory by continuous threats: fours, threes and any other threat of a VCF
    Vct,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<()> {
        if self.other_games.apply()? {
            ensure!(
                self.proof.is_none() && self.nodes.is_none(),
                "--proof and --nodes are for --game gomoku"
            );
            ensure!(
                self.after.is_none() && !self.shortest && !self.all,
                "--after, --shortest and --all are for --game gomoku"
            );
            return self.other_games.run(&self.input, self.time, self.json);
        }
        let mut proofs = Destination::new(self.proof.as_deref(), &self.input)?;
        let (mut paragraphs, mut has_proof) = (Paragraphs::default(), false);
        let mut deliver = |(place, record): &(Place, Record), answer: Answer| {
            if self.json {
                console::print_json(&answer.json(place))?;
            } else {
                paragraphs.print(answer.for_people(place, record, self.input.origin()))?;
            }
            let Some(proof) = answer.solution.proof else { return Ok(()) };
            has_proof = true;
            proofs.write(&proof.to_sgf(&record.position(), Some(&place.label())))
        };
        let mut solve_all = |games: Vec<(Place, Record)>| {
            batch::in_order(&games, self.threads, |game| self.solve(&game.1), &mut deliver)
        };

        let mut games = Vec::new();
        self.input.for_each(|place, mut record, _| {
            if !place.cut(&mut record, self.after) {
                return Ok(());
            }
            let ruling = Ruling::of(&record);
            if ruling.ending.is_some() {
                let result = ruling.sentence(self.input.origin());
                console::complain(&place.label(), format!("the game is over. {result}"));
            } else {
                games.push((place, record));
            }
            if games.len() == BATCH { solve_all(std::mem::take(&mut games)) } else { Ok(()) }
        })?;
        solve_all(games)?;
        if let (Some(path), false) = (&self.proof, has_proof) {
            console::note(format!("No win was found, so {} was not written.", path.display()));
        }
        proofs.finish()
    }

    fn solve(&self, record: &Record) -> Answer {
        let limits = SolveLimits {
            time: self.time.or(self.nodes.is_none().then_some(DEFAULT_TIME)),
            nodes: self.nodes,
            memory: (self.memory as usize).saturating_mul(1 << 20),
        };
        let victory = match self.kind {
            VictoryName::Vcf => Victory::Vcf,
            VictoryName::Vct => Victory::Vct,
        };
        let (seek, start) = (if self.proof.is_some() { prove } else { solve }, Instant::now());
        let position = record.position();
        let mut solution = seek(&position, victory, &limits);
        if self.shortest {
            shorten(&position, victory, &limits, &mut solution);
        }
        let first_moves = self.all.then(|| match solution.verdict {
            Verdict::Win => first_moves_beside(&position, victory, &limits, Some(solution.line[0])),
            Verdict::NoWin => FirstMoves::default(),
            Verdict::Unknown => {
                FirstMoves { undecided: position.legal_moves(), ..FirstMoves::default() }
            }
        });
        let (seeks_shortest, time) = (self.shortest, start.elapsed());
        Answer { victory, solution, seeks_shortest, first_moves, time }
    }
}
