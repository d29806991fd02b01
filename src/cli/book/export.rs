use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::Subject;
use crate::book_file::BookFile;
use crate::cli::convert::library_bytes;
use crate::record::{Encoding, Library, Record};
use crate::{console, disk};

/// Write all that follows a position as SGF or a RenLib library
#[allow(clippy::doc_markdown, reason = "this is help text")]
#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    subject: Subject,
    /// The .sgf or .lib file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The encoding of a library's comments, such as gbk or windows-1251 [default: utf-8]
    #[arg(long, value_name = "NAME")]
    code_page: Option<Encoding>,
}

impl Arguments {
    pub(super) fn run(mut self) -> Result<()> {
        let is_library = match self.output.extension().map(std::ffi::OsStr::to_ascii_lowercase) {
            Some(extension) if extension == "lib" || extension == "sgf" => extension == "lib",
            _ => bail!("the name of the output must end in .sgf or .lib"),
        };
        ensure!(is_library || self.code_page.is_none(), "--code-page is for .lib");
        let inputs = self.subject.input.paths().chain([self.subject.book.as_path()]);
        disk::check_output(&self.output, inputs)?;
        let book = BookFile::read(&self.subject.book, None)?;
        let position = self.subject.only_position(&book)?;
        let (tree, positions) = book.export(&position)?;
        let (rule, size) = (position.rule(), position.size());
        ensure!(positions > 0, "the book has nothing from that position of {rule} on {size}");
        let bytes = if is_library {
            let mut library = Library::new();
            library.add(&Record::from_game(&position), Some(&tree))?;
            library_bytes(library, self.code_page)?
        } else {
            tree.to_string().into_bytes()
        };
        disk::replace(&self.output, &bytes)?;
        Ok(console::print(format_args!("Wrote {positions} of the {} positions.", book.len()))?)
    }
}
