//! The arguments that say which games to read, and how.

mod other_games;
mod source;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::builder::{OsStringValueParser, PossibleValuesParser, TypedValueParser};
pub(super) use other_games::GameChoice;
pub(super) use source::{Source, group};

use crate::board::{Point, Rule, Size};
use crate::console::complain;
use crate::games::Sides;
use crate::record::sgf::Tree;
use crate::record::{
    Document, Encoding, InputFormat, Origin, ReadOptions, Record, looks_like_moves,
};
use crate::text::{count, printable};

#[derive(clap::Args)]
pub(super) struct Input {
    /// Game files of any format, `-` for standard input (the default), moves such as h8 i9 j10, or a link
    // The usual parser of paths refuses "", the empty board.
    #[arg(value_name = "FILE|MOVES", value_parser = OsStringValueParser::new().map(PathBuf::from))]
    inputs: Vec<PathBuf>,
    /// freestyle, standard, renju, caro, caro-overline or a Gomocup code [default: the rule that
    /// the file names, or freestyle]
    #[arg(long)]
    pub(super) rule: Option<Rule>,
    /// The board, as 15 or 20x15, for input that names none [default: 15, or 20 for .rec]
    #[arg(long = "size", value_name = "SIZE")]
    sides: Option<Sides>,
    /// The format, for input that fits two [default: told by the content]
    #[arg(long = "from", value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(InputFormat::names()).try_map(|it| it.parse::<InputFormat>()))]
    format: Option<InputFormat>,
    /// Put a1 at the top left, as c-gomoku-cli and the Gomocup judge do
    #[arg(long)]
    top_left: bool,
    /// Count a bare x,y list from 0, not from 1
    #[arg(long)]
    zero_based: bool,
    /// Take every variation of an .sgf or .lib tree as a game, not only the main line
    #[arg(long)]
    variations: bool,
    /// The encoding of the files, such as gbk, big5 or shift_jis [default: the one that SGF's CA
    /// names, or a guess]
    #[arg(long, value_name = "NAME")]
    #[allow(clippy::doc_markdown, reason = "this is help text")]
    encoding: Option<Encoding>,
}

/// Where a game comes from. Each line of JSON begins with it.
#[derive(serde::Serialize)]
pub(super) struct Place {
    /// The path as given, `<stdin>` or `<moves>`.
    pub(super) file: String,
    /// From one within the file. Broken games count too.
    pub(super) game: usize,
}

impl Place {
    /// The file, and the number of any game after its first.
    pub(super) fn label(&self) -> String {
        match self.game {
            1 => printable(&self.file),
            number => format!("{}, game {number}", printable(&self.file)),
        }
    }

    /// Keeps the first `moves` moves, if that is asked. Complains, and says no, if there are fewer.
    pub(super) fn cut(&self, record: &mut Record, moves: Option<usize>) -> bool {
        let Some(after) = moves else { return true };
        if after > record.moves.len() {
            let moves = count(record.moves.len(), "move", "moves");
            complain(&self.label(), format!("--after {after} is past its {moves}"));
            return false;
        }
        record.truncate(after);
        true
    }

    pub(super) fn heading(&self, record: &Record) -> String {
        format!("{}: {}", self.label(), record.heading())
    }
}

/// Points as JSON has them: `[x, y]`, from zero at the top left.
pub(super) fn coordinates(points: &[Point]) -> Vec<[usize; 2]> {
    points.iter().map(|point| [point.x(), point.y()]).collect()
}

impl Input {
    pub(super) const fn origin(&self) -> Origin {
        if self.top_left { Origin::TopLeft } else { Origin::BottomLeft }
    }

    /// All but the size, whose range depends on the game.
    fn options(&self) -> ReadOptions {
        let Self { rule, encoding, format, zero_based, variations, .. } = *self;
        let origin = self.origin();
        ReadOptions { rule, encoding, format, origin, zero_based, variations, ..Default::default() }
    }

    /// In place of standard input.
    pub(super) fn default_to_empty_board(&mut self) {
        if self.inputs.is_empty() {
            self.inputs.push(PathBuf::new());
        }
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.inputs.iter().map(PathBuf::as_path)
    }

    /// Gives each game to `visit`, with any tree that it stands for. Broken input is complained
    /// of, and the rest still runs; an error from `visit` ends the run.
    pub(super) fn for_each(
        &self,
        mut visit: impl FnMut(Place, Record, Option<Rc<Tree>>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let size = self.sides.map(Size::try_from).transpose()?;
        let options = ReadOptions { size, ..self.options() };
        let is_moves = |text: &str| looks_like_moves(text) && !Path::new(text).is_file();
        for source in group(&self.inputs, is_moves) {
            let file = source.name();
            let place = |game| Place { file: file.clone(), game };
            let Ok(bytes) = source.bytes().map_err(|error| complain(&file, error)) else {
                continue;
            };
            if matches!(source, Source::Typed(_)) && bytes.trim_ascii().is_empty() {
                let empty = Record { rule: self.rule, ..Record::new(size.unwrap_or_default()) };
                visit(place(1), empty, None)?;
                continue;
            }
            for (number, game) in (1..).zip(Document::new(&bytes, &options).records_and_trees()) {
                match game {
                    Ok((record, tree)) => visit(place(number), record, tree)?,
                    Err(error) => complain(&file, error),
                }
            }
        }
        Ok(())
    }
}
