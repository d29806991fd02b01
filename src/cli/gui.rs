use std::fs::File;
use std::io::BufReader;
use std::net::{Ipv4Addr, TcpListener};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result};

use crate::app::App;
use crate::search::DEFAULT_MEMORY;
use crate::{console, disk, gui};

/// Open the analysis board in a browser
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shisan gui\n  shisan gui games.rif --book my.db")]
pub(super) struct Arguments {
    /// A game file of any format
    file: Option<PathBuf>,
    /// A book whose moves and values to show
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// The port on 127.0.0.1, or 0 for any free one. The browser keeps your work for each port
    #[arg(long, default_value_t = 4343)]
    port: u16,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let app = self.app()?;
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port)).with_context(|| {
            format!("cannot listen on port {} (--port chooses another)", self.port)
        })?;
        let address = format!("http://{}/", listener.local_addr()?);
        console::print(format_args!("The board is at {address}"))?;
        console::note("Ctrl-C ends it.");
        if !self.no_open {
            // Some openers return only when the browser ends.
            thread::spawn(move || {
                if let Err(error) = open::that(&address) {
                    console::note(format_args!("warning: no browser could be opened: {error}"));
                }
            });
        }
        Ok(gui::serve(listener, app)?)
    }

    fn app(&self) -> Result<App> {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let mut app = App::new(cores, DEFAULT_MEMORY);
        if let Some(path) = &self.file {
            let bytes = disk::read(path).with_context(|| path.display().to_string())?;
            app.give_file(name(path), bytes, UNIX_EPOCH.elapsed()?.as_millis() as u64);
        }
        if let Some(path) = &self.book {
            let open = || app.open_book(name(path), BufReader::new(File::open(path)?));
            open().with_context(|| path.display().to_string())?;
        }
        Ok(app)
    }
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
