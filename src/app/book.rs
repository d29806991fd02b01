//! The open book, and what it has on a position.

use std::io::Read;
use std::sync::{PoisonError, RwLockReadGuard};

use anyhow::Result;
use serde_json::{Value, json};

use super::App;
use crate::board::Position;
use crate::book::{Book, Child, Site};

pub(super) struct OpenBook {
    name: String,
    book: Book,
}

impl App {
    pub(crate) fn open_book(&self, name: String, file: impl Read) -> Result<()> {
        self.set_book(Some(OpenBook { name, book: Book::read(file, None)? }));
        Ok(())
    }

    pub(super) fn close_book(&self) {
        self.set_book(None);
    }

    pub(super) fn has_book(&self) -> bool {
        self.book().is_some()
    }

    /// The moves come best first. Those that are symmetric to one of them are on the board too.
    pub(super) fn look_up(&self, position: &Position) -> Value {
        let Some(OpenBook { name, book }) = &*self.book() else { return Value::Null };
        let Ok(site) = Site::of(position) else {
            return json!({ "name": name, "comment": "", "moves": [] });
        };
        let entry = book.get(&site).unwrap_or_default();
        let describe = |child: &Child| {
            json!({
                "point": position.size().name(child.point),
                "value": child.entry.assessment.to_string(),
                "text": entry.board_texts.get(&site.spot(child.point)),
                "games": child.entry.tally().0,
                "comment": child.entry.prose(),
            })
        };
        let mut children = book.children(&site);
        children.sort_by_cached_key(Child::rank);
        let moves: Vec<_> = children.iter().map(describe).collect();
        json!({ "name": name, "comment": entry.prose(), "moves": moves })
    }

    fn book(&self) -> RwLockReadGuard<'_, Option<OpenBook>> {
        self.book.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn set_book(&self, book: Option<OpenBook>) {
        *self.book.write().unwrap_or_else(PoisonError::into_inner) = book;
    }
}
