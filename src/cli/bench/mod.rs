//! `shisan bench`.

mod engines;

use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use self::engines::ProfileOptions;
use super::matches::engines::EngineOptions;
use crate::benchmark::Workloads;
use crate::simd::CodePath;

const SIGNATURE_DEPTH: u32 = 14;

/// Measure the speed of our search and board, or compare that of any engines
///
/// Without engines and on one thread, the node count is a signature: it changes only when play does.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shisan bench --json\n  \
    shisan bench pbrain-shisan ./pbrain-other --threads 2")]
#[command(mut_group("EngineOptions", |group| group.requires("engines")))]
pub(super) struct Bench {
    /// Each engine's command. They take turns to search the same positions
    #[arg(value_name = "ENGINE", conflicts_with_all = ["code_path", "portable"])]
    engines: Vec<String>,
    /// The depth to search each position to, or with engines to time [default: 14, or one that
    /// the engines reach]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=100))]
    depth: Option<u32>,
    /// The number of searching threads. Engines search with this many and with one
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
    /// The instruction set to use: avx512, avx2, neon or portable [default: the fastest]
    #[arg(long, value_name = "NAME")]
    code_path: Option<String>,
    /// The same as --code-path portable
    #[arg(long, conflicts_with = "code_path")]
    portable: bool,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    profile: ProfileOptions,
    #[command(flatten)]
    options: EngineOptions,
}

fn supported_path(name: &str) -> Result<CodePath> {
    CodePath::supported().find(|path| path.name() == name).with_context(|| {
        let names: Vec<_> = CodePath::supported().map(CodePath::name).collect();
        format!("there is no code path {name:?} on this processor, only {}", names.join(", "))
    })
}

impl Bench {
    pub(super) fn run(&self) -> Result<()> {
        if self.engines.is_empty() { self.time_workloads() } else { self.profile() }
    }

    fn time_workloads(&self) -> Result<()> {
        let mut workloads = Workloads::default();
        workloads.threads = self.threads.into();
        if let Some(name) = &self.code_path {
            workloads.path = supported_path(name)?;
        } else if self.portable {
            workloads.path = CodePath::Portable;
        }
        let per_second =
            |count: u64, since: Instant| (count as f64 / since.elapsed().as_secs_f64()) as u64;

        let (started, mut pairs) = (Instant::now(), 0);
        while started.elapsed() < Duration::from_millis(200) {
            pairs += workloads.make_and_unmake();
        }
        let pairs = per_second(pairs, started);
        let started = Instant::now();
        let nodes = workloads.search(self.depth.unwrap_or(SIGNATURE_DEPTH));
        let (nps, path) = (per_second(nodes, started), workloads.path.name());

        let text = if self.json {
            serde_json::json!({"nodes": nodes, "nps": nps, "make_unmake_per_second": pairs, "code_path": path}).to_string()
        } else {
            format!(
                "nodes          {nodes}\nnodes/s        {nps}\nmake/unmake/s  {pairs}\ncode path      {path}"
            )
        };
        Ok(crate::console::print(text)?)
    }
}
