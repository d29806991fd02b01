//! Queries and edits of single positions.

use super::request::{Edit, Filter, Query};
use crate::board::Position;
use crate::book::{Assessment, Bound, Child, Label, LongText, Site, Unfit};
use crate::protocol::command::Pair;
use crate::protocol::refusal::Refusal;
use crate::protocol::session::Session;
use crate::text::printable;

impl From<Unfit> for Refusal {
    fn from(error: Unfit) -> Self {
        Self::Database(error.to_string())
    }
}

impl From<LongText> for Refusal {
    fn from(error: LongText) -> Self {
        Self::Database(error.to_string())
    }
}

impl Session<'_> {
    pub(super) fn query_database(&mut self, query: Query, moves: &[Pair]) -> Result<(), Refusal> {
        self.database.files.book()?;
        let site = Site::of(&self.position_after(moves)?)?;
        if matches!(query, Query::Moves | Query::MovesAndComment) {
            // This is how a player enters lines: by playing through them.
            if let Ok(book) = self.database.files.book_mut() {
                book.add(&site);
            }
            self.show_moves(&site)?;
        }
        match query {
            Query::Moves => Ok(()),
            Query::MovesAndComment | Query::Comment => self.show_comment(&site),
            Query::Assessment => self.show_assessment(&site),
        }
    }

    pub(super) fn edit_database(&mut self, edit: Edit, moves: &[Pair]) -> Result<(), Refusal> {
        self.database.files.book_mut()?;
        let (position, dialect) = (self.position_after(moves)?, self.settings.dialect);
        let (site, book) = (Site::of(&position)?, self.database.files.book_mut()?);
        match edit {
            Edit::Assess { depth: Some(depth), .. }
                if !(0..=Assessment::MAX_DEPTH).contains(&depth) =>
            {
                return Err(Refusal::syntax("a depth from 0 to 8191", &depth.to_string()));
            }
            Edit::Assess { label, value, depth } => {
                book.assess(&site, |old| Assessment {
                    label: label.map_or(old.label, Label::from_code),
                    value: value.unwrap_or(old.value),
                    depth: depth.unwrap_or(old.depth),
                    bound: if value.or(depth).is_some() { Bound::Exact } else { old.bound },
                });
                self.show_assessment(&site)?;
            }
            Edit::Comment(comment) => book.edit(&site, |entry| entry.comment = comment)?,
            Edit::BoardText(pair, text) => {
                let point = dialect.point(pair, position.size())?;
                position.check_empty(point).map_err(|_| Refusal::Occupied(pair))?;
                book.set_board_text(&site, point, &text)?;
            }
            Edit::Prefer(is_preferred) => book.assess(&site, |old| match old.label {
                _ if is_preferred => Assessment { label: Label::ALWAYS, ..old },
                Label::ALWAYS => Assessment { label: Label::UNDECIDED, ..old },
                _ => old,
            }),
            Edit::Delete => book.delete(&site),
            Edit::Prune { filter, is_recursive } => {
                let deleted = book.prune(&site, |it| filter.accepts(it), is_recursive);
                self.output.message(format_args!("deleted {deleted} of the positions"));
                self.show_moves(&site)?;
            }
        }
        Ok(())
    }

    fn position_after(&self, moves: &[Pair]) -> Result<Position, Refusal> {
        let mut position = Position::new(self.settings.rules().rule, self.game()?.size());
        for (point, &pair) in self.points(moves)?.into_iter().zip(moves) {
            position.play(point).map_err(|_| Refusal::Occupied(pair))?;
        }
        Ok(position)
    }

    fn show_moves(&mut self, site: &Site) -> Result<(), Refusal> {
        let book = self.database.files.book()?;
        let texts = book.get(site).unwrap_or_default().board_texts;
        self.output.message("DATABASE REFRESH");
        for Child { point, entry, .. } in book.children(site) {
            let Pair(first, second) = self.settings.dialect.pair(point);
            let Assessment { value, depth, bound, .. } = entry.assessment;
            let (tag, has_comment) = (tag(entry.assessment), u8::from(!entry.comment.is_empty()));
            let text = texts.get(&site.spot(point)).map_or("", String::as_str);
            self.output.text_message(format_args!(
                "DATABASE {first} {second} {tag} {value} {depth} {} {has_comment} {text}",
                bound as u8
            ));
        }
        self.output.message("DATABASE DONE");
        Ok(())
    }

    fn show_comment(&mut self, site: &Site) -> Result<(), Refusal> {
        let comment = self.database.files.book()?.get(site).unwrap_or_default().comment;
        let escaped = comment.replace('\\', "\\\\").replace('"', "\\\"").replace('\r', "");
        let lines: Vec<_> = escaped.split('\n').map(printable).collect();
        self.output.lines(&format!("MESSAGE DATABASE TEXT \"{}\"", lines.join("\n")));
        Ok(())
    }

    fn show_assessment(&mut self, site: &Site) -> Result<(), Refusal> {
        let words = self.database.files.book()?.get(site).map(|entry| {
            let Assessment { label, value, depth, bound } = entry.assessment;
            format!("{} {value} {depth} {} {}", label.code(), bound as u8, entry.assessment)
        });
        self.output.message(format_args!("DATABASE ONE {}", words.as_deref().unwrap_or("0 0 0 0")));
        Ok(())
    }
}

/// Up to four characters for the GUI to show, as one number.
fn tag(assessment: Assessment) -> i32 {
    let characters = assessment.to_string();
    characters.bytes().take(4).map(i32::from).reduce(|tag, next| tag << 8 | next).unwrap_or(-1)
}

impl Filter {
    fn accepts(self, assessment: Assessment) -> bool {
        let is_decided = matches!(assessment.label, Label::WIN | Label::LOSS);
        match self {
            Self::All => true,
            Self::Wins => assessment.label == Label::WIN,
            Self::Losses => assessment.label == Label::LOSS,
            Self::Decided => is_decided,
            Self::Undecided => !is_decided,
            Self::DecidedInUnknown => is_decided && assessment.plies().is_none(),
            Self::DecidedWithin(most) => {
                is_decided && assessment.plies().is_some_and(|it| it <= most)
            }
        }
    }
}
