use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::benchmark::Workloads;
use crate::simd::CodePath;

/// Measure the speed of the search and of the board
///
/// On one thread the node count is a signature: it changes only when play does.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shisan bench --json")]
pub(in crate::cli) struct Bench {
    /// The depth to search each position to
    #[arg(long, default_value_t = 14, value_parser = clap::value_parser!(u32).range(1..=100))]
    depth: u32,
    /// The number of searching threads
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
}

fn supported_path(name: &str) -> Result<CodePath> {
    CodePath::supported().find(|path| path.name() == name).with_context(|| {
        let names: Vec<_> = CodePath::supported().map(CodePath::name).collect();
        format!("there is no code path {name:?} on this processor, only {}", names.join(", "))
    })
}

impl Bench {
    pub(super) fn run(&self) -> Result<()> {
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
        let nodes = workloads.search(self.depth);
        let (nps, path) = (per_second(nodes, started), workloads.path.name());

        let text = if self.json {
            serde_json::json!({"nodes": nodes, "nps": nps, "make_unmake_per_second": pairs, "code_path": path}).to_string()
        } else {
            format!(
                "nodes          {nodes}\nnodes/s        {nps}\nmake/unmake/s  {pairs}\ncode path      {path}"
            )
        };
        Ok(std::io::Write::write_all(&mut std::io::stdout(), format!("{text}\n").as_bytes())?)
    }
}
