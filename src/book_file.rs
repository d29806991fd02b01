//! A book and its file, which other programs may be using too.
//!
//! A save takes a lock, merges in whatever has been written since, and replaces the file in one
//! step. The lock's file holds the fingerprint of the last such save. Any other content is the
//! work of a program that does not merge.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use crate::book::{Book, Merged, Successor};
use crate::disk::{self, Replacement};
use crate::record::Encoding;

/// Longer than another program takes to save the largest book.
const LOCK_PATIENCE: Duration = Duration::from_secs(300);

pub(crate) struct BookFile {
    pub(crate) book: Book,
    path: PathBuf,
    /// Of the file as we last read or wrote it, if there was one.
    fingerprint: Option<String>,
}

impl BookFile {
    /// A file that is missing is an empty book.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        disk::check_output(path, [])?;
        let (book, fingerprint) = load(path, None)?.unzip();
        Ok(Self { book: book.unwrap_or_default(), path: path.into(), fingerprint })
    }

    /// A book that must exist, and is not to be saved.
    pub(crate) fn read(path: &Path, encoding: Option<Encoding>) -> Result<Book> {
        let missing = || format!("cannot read {}: no such file", path.display());
        Ok(load(path, encoding)?.with_context(missing)?.0)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) const fn is_new(&self) -> bool {
        self.fingerprint.is_none()
    }

    /// Finds out before any work is done that it could not be saved.
    pub(crate) fn check_writable(&self) -> Result<()> {
        Replacement::begin(&self.path).map(drop)
    }

    /// Also says what came of merging, if another program had changed the file. After an error the
    /// file is as it was, and the book still has its changes.
    pub(crate) fn save(&mut self) -> Result<Option<Merged>> {
        let name = self.path.display().to_string();
        let mut lock = lock(&self.beside("lock")).with_context(|| format!("cannot lock {name}"))?;
        let merged = self.catch_up(&mut lock)?;
        if self.book.old_encoding.is_some() && !self.is_new() && !self.beside("old").exists() {
            // The encoding of the texts may have been guessed wrongly.
            disk::replace(&self.beside("old"), &fs::read(&self.path)?)?;
        }
        let mut draft = Fingerprinted::new(Replacement::begin(&self.path)?);
        self.book.write(&mut draft).with_context(|| format!("{name} is unchanged"))?;
        let fingerprint = draft.fingerprint();
        draft.stream.commit()?;
        // Without this note, the next program only takes more care.
        _ = lock.set_len(0).and(lock.rewind()).and(lock.write_all(fingerprint.as_bytes()));
        self.book.mark_saved();
        (self.book.old_encoding, self.fingerprint) = (None, Some(fingerprint));
        Ok(merged)
    }

    /// Whether the file lacks changes of ours, or may have lost them to another program.
    pub(crate) fn needs_saving(&self) -> bool {
        let has_been_replaced = || fingerprint(&self.path).ok().flatten() != self.fingerprint;
        self.book.is_unsaved() || (self.book.has_changes() && has_been_replaced())
    }

    fn catch_up(&mut self, lock: &mut File) -> Result<Option<Merged>> {
        let now = fingerprint(&self.path).with_context(|| unreadable(&self.path))?;
        if now == self.fingerprint {
            return Ok(None);
        }
        let loaded =
            load(&self.path, None).context("nothing is saved until the file is moved away")?;
        let Some((newer, fingerprint)) = loaded else {
            self.fingerprint = None;
            return Ok(None);
        };
        let is_ours = io::read_to_string(lock.take(64)).is_ok_and(|noted| noted == fingerprint);
        let merged =
            self.book.rebase(newer, if is_ours { Successor::Careful } else { Successor::Blind })?;
        self.fingerprint = Some(fingerprint);
        Ok(Some(merged))
    }

    /// `book.db.lock` for `book.db`, by whatever link that was reached.
    fn beside(&self, extension: &str) -> PathBuf {
        let mut path = fs::canonicalize(&self.path).unwrap_or(self.path.clone()).into_os_string();
        path.extend([".".as_ref(), std::ffi::OsStr::new(extension)]);
        path.into()
    }
}

fn unreadable(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

/// `None` if there is no such file.
fn open(path: &Path) -> Result<Option<Fingerprinted<File>>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        // Opening a pipe would wait for ever.
        metadata => ensure!(metadata?.is_file(), "it is not a file"),
    }
    Ok(Some(Fingerprinted::new(File::open(path)?)))
}

fn load(path: &Path, encoding: Option<Encoding>) -> Result<Option<(Book, String)>> {
    let load = || {
        let Some(mut file) = open(path)? else { return Ok(None) };
        let book = Book::read(&mut file, encoding)?;
        let is_whole = file.read(&mut [0])? == 0;
        ensure!(is_whole, "it is damaged, or no book: it goes on after its compressed data");
        Ok(Some((book, file.fingerprint())))
    };
    load().with_context(|| unreadable(path))
}

fn fingerprint(path: &Path) -> Result<Option<String>> {
    let Some(mut file) = open(path)? else { return Ok(None) };
    io::copy(&mut file, &mut io::sink())?;
    Ok(Some(file.fingerprint()))
}

/// The lock lasts until its file is closed, also by a crash.
fn lock(path: &Path) -> Result<File> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    let started = Instant::now();
    loop {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) if started.elapsed() < LOCK_PATIENCE => {
                std::thread::sleep(Duration::from_millis(20));
            }
            Err(TryLockError::WouldBlock) => bail!("another program does not let go of it"),
            Err(TryLockError::Error(error)) if error.kind() != ErrorKind::Unsupported => {
                bail!(error)
            }
            _ => return Ok(file),
        }
    }
}

/// A stream that takes note of all that passes.
struct Fingerprinted<S> {
    stream: S,
    checksum: crc32fast::Hasher,
    bytes: u64,
}

impl<S> Fingerprinted<S> {
    fn new(stream: S) -> Self {
        Self { stream, checksum: crc32fast::Hasher::new(), bytes: 0 }
    }

    fn note(&mut self, bytes: &[u8]) {
        self.checksum.update(bytes);
        self.bytes += bytes.len() as u64;
    }

    fn fingerprint(&self) -> String {
        format!("1 {} {:08x}\n", self.bytes, self.checksum.clone().finalize())
    }
}

impl<S: Read> Read for Fingerprinted<S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer).inspect(|&count| self.note(&buffer[..count]))
    }
}

impl Write for Fingerprinted<Replacement> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.note(bytes);
        let written = self.stream.write(bytes);
        written.map(|()| bytes.len()).map_err(|error| io::Error::other(format!("{error:#}")))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
