use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::ensure;

use super::drawing::{Drawing, coordinates, names};
use super::input::{Game, Input, complain};
use super::output::Output;
use super::{batch, proof_file, summary};
use crate::cli::games::SolveOptions;
use crate::record::Ruling;
use crate::solve::{self, Limits, Solution, Verdict};

/// Prove a forced win for the side to move
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  shisan solve h8 a1 i8 a3 j9 a6 j10 o1\n  shisan solve --rule renju --kind vcf --time 1s --proof proofs.sgf puzzles.sgf\n  shisan solve --game mnk --size 4x4 --win 3 --count"
)]
pub(in crate::cli) struct Solve {
    #[command(flatten)]
    input: Input,
    /// The kind of win to seek, in Gomoku
    #[arg(long, value_enum, default_value_t = Kind::Vct)]
    kind: Kind,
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

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Victory by continuous fours
    Vcf,
    /// Victory by continuous threats: fours, threes and any other threat of a VCF
    Vct,
}

#[derive(serde::Serialize)]
struct Json<'a> {
    file: &'a str,
    game: usize,
    result: &'static str,
    line: Vec<[usize; 2]>,
    nodes: u64,
    ms: f64,
}

impl Solve {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        if self.other_games.apply()? {
            ensure!(
                self.proof.is_none() && self.nodes.is_none(),
                "--proof and --nodes are for --game gomoku"
            );
            return self.other_games.run(&self.input, self.time, self.json);
        }
        let mut proofs = Output::new(self.proof.as_deref(), &self.input)?;
        let mut games = Vec::new();
        let mut refusal = None;
        let code = self.input.for_each(|game| {
            let ruling = Ruling::of(&game.record, game.rule());
            if ruling.ending.is_some() {
                let result = summary::result(&ruling, self.input.origin());
                refusal = Some(complain(&game.label(), &format!("the game is over. {result}")));
            } else {
                games.push(game);
            }
            Ok(())
        })?;

        let (mut printer, mut has_proof) = (summary::Printer::default(), false);
        let deliver = |game: &Game, (solution, time): (Solution, Duration)| {
            if self.json {
                writeln!(io::stdout(), "{}", serde_json::to_string(&json(game, &solution, time))?)?;
            } else {
                printer.paragraph(&self.for_people(game, &solution, time))?;
            }
            if let Some(proof) = &solution.proof {
                proofs.write(&proof_file::write(game.label(), &game.position(), proof))?;
                has_proof = true;
            }
            Ok(())
        };
        batch::in_order(&games, self.threads, |game| self.solve(game), deliver)
            .map_err(|error| proofs.unfinished(error))?;
        if let (Some(path), false) = (&self.proof, has_proof) {
            writeln!(io::stderr(), "No win was found, so {} was not written.", path.display()).ok();
        }
        Ok(refusal.unwrap_or(code))
    }

    fn solve(&self, game: &Game) -> (Solution, Duration) {
        let limits = Limits {
            time: self.time.or(self.nodes.is_none().then_some(DEFAULT_TIME)),
            nodes: self.nodes,
            memory: (self.memory as usize).saturating_mul(1 << 20),
        };
        let kind = match self.kind {
            Kind::Vcf => solve::Kind::Vcf,
            Kind::Vct => solve::Kind::Vct,
        };
        let start = Instant::now();
        (solve::solve(&game.position(), kind, &limits, self.proof.is_some()), start.elapsed())
    }

    fn for_people(&self, game: &Game, solution: &Solution, time: Duration) -> String {
        let (position, origin) = (game.position(), self.input.origin());
        let side = position.side_to_move();
        let kind = match self.kind {
            Kind::Vcf => "VCF",
            Kind::Vct => "VCT",
        };
        let result = match solution.verdict {
            Verdict::Win => {
                format!("A {kind} for {side}: {}", names(&solution.line, position.size(), origin))
            }
            Verdict::NoWin => format!("There is no {kind} for {side}."),
            Verdict::Unknown => {
                format!("Unknown: no {kind} for {side} was found within the limit.")
            }
        };
        let first_move = solution.line.get(..1).unwrap_or_default();
        let board = Drawing::new(&position, origin).with_fouls().bracket(first_move);
        let nodes = summary::count(solution.nodes as usize, "node");
        format!("{}\n{board}{result}\n{nodes} in {time:.1?}", summary::heading(game))
    }
}

fn json<'a>(game: &'a Game, solution: &Solution, time: Duration) -> Json<'a> {
    Json {
        file: &game.file,
        game: game.number,
        result: match solution.verdict {
            Verdict::Win => "win",
            Verdict::NoWin => "no-win",
            Verdict::Unknown => "unknown",
        },
        line: coordinates(&solution.line),
        nodes: solution.nodes,
        ms: time.as_micros() as f64 / 1000.0,
    }
}
