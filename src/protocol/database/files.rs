//! Which book is open, and the commands that name files.

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::Request;
use crate::book::{Book, Omissions};
use crate::book_file::BookFile;
use crate::disk;
use crate::protocol::leaving;
use crate::protocol::refusal::Refusal;
use crate::protocol::session::Session;
use crate::record::{Document, Encoding, Library, ReadOptions, Record};

/// What `usedatabase` opens before any file is named, if it is there.
const DEFAULT_FILE: &str = "shisan.db";
const NONE_OPEN: Refusal = Refusal::NoDatabase("open one with yxsetdatabase");

#[derive(Default)]
pub(super) struct Files {
    open: Option<BookFile>,
    /// The last one named.
    path: Option<PathBuf>,
    is_off: bool,
    is_read_only: bool,
    /// Whether the open file could not be saved.
    is_protected: bool,
}

impl Files {
    pub(super) fn book(&self) -> Result<&Book, Refusal> {
        Ok(&self.open.as_ref().ok_or(NONE_OPEN)?.book)
    }

    pub(super) fn book_mut(&mut self) -> Result<&mut Book, Refusal> {
        let file = self.open.as_mut().ok_or(NONE_OPEN)?;
        if self.is_read_only || self.is_protected {
            Err(Refusal::ReadOnly)
        } else {
            Ok(&mut file.book)
        }
    }
}

impl From<anyhow::Error> for Refusal {
    fn from(error: anyhow::Error) -> Self {
        Self::Database(format!("{error:#}"))
    }
}

impl Session<'_> {
    pub(super) fn obey_database(&mut self, request: Request) -> Result<(), Refusal> {
        match request {
            Request::Use(is_on) => {
                let outcome = self.use_database(is_on);
                self.remark_on("usedatabase", outcome);
            }
            Request::ReadOnly(is_read_only) => self.database.files.is_read_only = is_read_only,
            Request::Setting(path) => {
                let outcome = self.set_database(path);
                self.remark_on("database", outcome);
            }
            Request::Open(path) => self.set_database(path)?,
            Request::Save => {
                self.database.files.book()?;
                self.save_database()?;
            }
            Request::Merge(path) => self.merge_database(&path)?,
            Request::Import(path) => self.import_library(&path)?,
            Request::Export(path) => self.export_library(&path)?,
            Request::Query(query, moves) => self.query_database(query, &moves)?,
            Request::Edit(edit, moves) => self.edit_database(edit, &moves)?,
        }
        Ok(())
    }

    pub(in crate::protocol) fn leave_database(&mut self) {
        if let Err(refusal) = self.save_database() {
            self.output.line(format_args!("ERROR {refusal}"));
        }
    }

    fn remark_on(&mut self, key: &str, outcome: Result<(), Refusal>) {
        if let Err(refusal) = outcome {
            self.output.message(format_args!("{key} is unchanged: {refusal}"));
        }
    }

    fn use_database(&mut self, is_on: bool) -> Result<(), Refusal> {
        let files = &self.database.files;
        let default = || Some(PathBuf::from(DEFAULT_FILE)).filter(|path| path.exists());
        if !is_on {
            self.save_database()?;
            self.database.files.open = None;
        } else if let (None, Some(path)) = (&files.open, files.path.clone().or_else(default)) {
            self.open_database(&path)?;
        }
        self.database.files.is_off = !is_on;
        Ok(())
    }

    /// The book that is open stays so, unless it is saved and the other can be read.
    fn set_database(&mut self, path: PathBuf) -> Result<(), Refusal> {
        if !self.database.files.is_off {
            self.save_database()?;
            self.open_database(&path)?;
        }
        self.database.files.path = Some(path);
        Ok(())
    }

    fn open_database(&mut self, path: &Path) -> Result<(), Refusal> {
        let file = if path.exists() {
            self.with_dialog("LOAD", path, |_| BookFile::open(path))?
        } else {
            BookFile::open(path)?
        };
        let protection = file.check_writable().err();
        if file.is_new() {
            self.output.text_message(format_args!("{} is a new database", path.display()));
        }
        if let Some(error) = &protection {
            self.output.text_message(format_args!("the database is read-only: {error:#}"));
        }
        leaving::stay_to_save();
        (self.database.files.open, self.database.files.is_protected) =
            (Some(file), protection.is_some());
        Ok(())
    }

    fn save_database(&mut self) -> Result<(), Refusal> {
        let Some(file) = self.database.files.open.as_ref().filter(|it| it.needs_saving()) else {
            return Ok(());
        };
        let save = |files: &mut Files| files.open.as_mut().map_or(Ok(None), BookFile::save);
        let path = file.path().to_owned();
        if let Some(merged) = self.with_dialog("SAVE", &path, save)? {
            self.output
                .message("another program had changed the database, and its work is merged in");
            merged.sentences().for_each(|sentence| self.output.message(sentence));
        }
        Ok(())
    }

    /// The GUI shows a dialog from `START` to `DONE`, which must therefore follow a failure too.
    fn with_dialog<T>(&mut self, name: &str, path: &Path, work: impl FnOnce(&mut Files) -> T) -> T {
        self.output.text_message(format_args!("DATABASE {name} START {}", path.display()));
        let result = work(&mut self.database.files);
        self.output.message(format_args!("DATABASE {name} DONE"));
        result
    }

    fn merge_database(&mut self, path: &Path) -> Result<(), Refusal> {
        let book = self.database.files.book_mut()?;
        let before = book.len();
        let merged = book.merge(&BookFile::read(path, None)?)?;
        self.report_gain(before, merged.sentences())
    }

    fn import_library(&mut self, path: &Path) -> Result<(), Refusal> {
        let rule = self.settings.rules().rule;
        let book = self.database.files.book_mut()?;
        let (before, mut omissions, mut whole) =
            (book.len(), Omissions::default(), Book::default());
        let mut import = || {
            let options = ReadOptions { rule: Some(rule), ..ReadOptions::default() };
            for game in Document::new(&disk::read(path)?, &options).records_and_trees() {
                let (record, tree) = game?;
                omissions += whole.import(&record, tree.as_deref())?;
            }
            anyhow::Ok(())
        };
        import().with_context(|| format!("cannot import {}", path.display()))?;
        let merged = book.merge(&whole)?;
        self.report_gain(before, omissions.sentences().chain(merged.sentences()))
    }

    fn report_gain(
        &mut self,
        before: usize,
        remarks: impl Iterator<Item = String>,
    ) -> Result<(), Refusal> {
        let now = self.database.files.book()?.len();
        self.output.message(format_args!(
            "the database has {now} positions, {} of them new",
            now - before
        ));
        remarks.for_each(|remark| self.output.message(remark));
        Ok(())
    }

    fn export_library(&mut self, path: &Path) -> Result<(), Refusal> {
        let file = self.database.files.open.as_ref().ok_or(NONE_OPEN)?;
        let position = self.game()?.position(self.settings.rules());
        let export = || {
            disk::check_output(path, [file.path()])?;
            let ((tree, positions), mut library) = (file.book.export(&position)?, Library::new());
            anyhow::ensure!(positions > 0, "the database has nothing from this position");
            library.add(&Record::from_game(&position), Some(&tree))?;
            disk::replace(path, &library.into_bytes(Encoding::UTF_8)?).map(|()| positions)
        };
        let positions = export()?;
        self.output.message(format_args!("the library has {positions} positions"));
        Ok(())
    }
}
