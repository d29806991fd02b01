use anyhow::Result;

use super::Subject;
use crate::board::Position;
use crate::book::{Book, Child, Entry, Site};
use crate::book_file::BookFile;
use crate::cli::input::Place;
use crate::console::{self, Paragraphs, complain};
use crate::games::Picture;
use crate::record::Origin;
use crate::text::excerpt;

/// Look up a position, by default the empty board, and list its moves
#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    subject: Subject,
    /// Print one line of JSON for each position
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    place: &'a Place,
    rule: String,
    positions: usize,
    entry: Option<EntryJson>,
    moves: Vec<MoveJson>,
}

#[derive(serde::Serialize)]
struct MoveJson {
    point: [usize; 2],
    board_text: Option<String>,
    #[serde(flatten)]
    entry: EntryJson,
}

#[derive(serde::Serialize)]
struct EntryJson {
    label: Option<char>,
    value: i16,
    depth: i16,
    bound: &'static str,
    shown: String,
    comment: String,
    games: [u32; 3],
}

impl From<&Entry> for EntryJson {
    fn from(entry: &Entry) -> Self {
        let assessment = entry.assessment;
        Self {
            label: assessment.label.letter(),
            value: assessment.value,
            depth: assessment.depth,
            bound: assessment.bound.name(),
            shown: assessment.to_string(),
            comment: entry.prose().to_owned(),
            games: entry.tally().0,
        }
    }
}

/// What a book has on a position.
struct Page {
    entry: Option<Entry>,
    /// Each with its board text.
    moves: Vec<(Child, Option<String>)>,
}

impl Arguments {
    pub(super) fn run(mut self) -> Result<()> {
        let book = BookFile::read(&self.subject.book, None)?;
        let mut paragraphs = Paragraphs::default();
        for (place, record) in self.subject.positions(&book)? {
            let position = record.position();
            match Site::of(&position).map(|site| Page::new(&book, &site)) {
                Err(error) => complain(&place.label(), error),
                Ok(page) if self.json => console::print_json(&page.json(&place, &position, &book))?,
                Ok(page) => {
                    paragraphs.print(place.heading(&record))?;
                    console::print(page.for_people(&position, self.subject.input.origin()))?;
                }
            }
        }
        Ok(())
    }
}

impl Page {
    fn new(book: &Book, site: &Site) -> Self {
        let entry = book.get(site);
        let with_text = |child: Child| {
            let text = entry.as_ref().and_then(|it| it.board_texts.get(&site.spot(child.point)));
            (child, text.cloned())
        };
        let moves = book.distinct_children(site).into_iter().map(with_text).collect();
        Self { entry, moves }
    }

    fn json<'a>(&self, place: &'a Place, position: &Position, book: &Book) -> Json<'a> {
        let move_json = |(child, text): &(Child, Option<String>)| MoveJson {
            point: [child.point.x(), child.point.y()],
            board_text: text.clone(),
            entry: (&child.entry).into(),
        };
        Json {
            place,
            rule: position.rule().to_string(),
            positions: book.len(),
            entry: self.entry.as_ref().map(EntryJson::from),
            moves: self.moves.iter().map(move_json).collect(),
        }
    }

    fn for_people(&self, position: &Position, origin: Origin) -> String {
        let mut lines =
            vec![Picture::of_position(position, origin, &[]).to_string().trim_end().into()];
        lines.extend(self.entry.iter().map(|it| it.comment.clone()).filter(|it| !it.is_empty()));
        lines.push(match (&self.entry, self.moves.len()) {
            (None, 0) => "The book does not have this position.".to_owned(),
            (Some(_), 0) => "The book has this position, and no move from it.".to_owned(),
            _ => format!("The book's moves for {}:", position.side_to_move()),
        });
        for (Child { point, entry, .. }, text) in &self.moves {
            let (assessment, tally) = (entry.assessment, entry.tally());
            let notes = [
                (assessment.depth > 0).then(|| format!("depth {}", assessment.depth)),
                (tally.games() > 0).then(|| tally.to_string()),
                text.as_ref().map(|text| format!("[{}]", excerpt(text, 12))),
                Some(excerpt(entry.prose(), 40)),
            ];
            let notes = notes.into_iter().flatten().collect::<Vec<_>>().join("  ");
            let name = origin.name(position.size(), *point);
            lines.push(
                format!("{name:>4} {:>5}  {notes}", assessment.to_string()).trim_end().into(),
            );
        }
        lines.join("\n")
    }
}
