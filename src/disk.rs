//! Whole files: read within a limit, and written so that a failure leaves the old one as it was.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;

const DRAFT_PREFIX: &str = ".tmp";
const DRAFT_SUFFIX: &str = ".partial";
const MAX_INPUT_MIB: u64 = 256;

/// An object of JSON, with the version of its format among its keys.
#[cfg(feature = "tools")]
#[derive(serde::Serialize)]
pub(crate) struct Versioned<T> {
    pub(crate) version: u32,
    #[serde(flatten)]
    pub(crate) content: T,
}

/// Reads an object of JSON whose `version` must be `known`.
#[cfg(feature = "tools")]
pub(crate) fn parse_versioned<T: serde::de::DeserializeOwned>(
    json: &[u8],
    known: u32,
) -> Result<T> {
    #[derive(serde::Deserialize)]
    struct Stamp {
        version: u32,
    }
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
    let Stamp { version } = serde_json::from_slice(json)?;
    ensure!(version == known, "it has format version {version}, and this release reads {known}");
    Ok(serde_json::from_slice(json)?)
}

/// Locks the file until it is closed, unless another process has. Some network file systems have
/// no locks, which is no reason to refuse them.
pub(crate) fn try_to_hold(file: &File) -> bool {
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

/// A file of games, unless it is larger than the limit.
pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    read_stream(File::open(path)?)
}

pub(crate) fn read_stream(stream: impl Read) -> io::Result<Vec<u8>> {
    let (mut bytes, limit) = (Vec::new(), MAX_INPUT_MIB << 20);
    if stream.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        let cause = format!("the input is larger than the limit of {MAX_INPUT_MIB} MiB");
        return Err(io::Error::other(cause));
    }
    Ok(bytes)
}

/// Makes a write beyond `ulimit -f` an error like any other, where it would end the program.
#[cfg(feature = "tools")]
pub(crate) fn survive_size_limit() {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default()).ok();
}

/// Refuses, before any work is done, a path in no folder or one that is also an input.
pub(crate) fn check_output<'a>(
    path: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<()> {
    let name = path.display();
    ensure!(folder_of(path).is_dir(), "cannot write {name}: no such folder");
    ensure!(!path.is_dir(), "cannot write {name}: it is a folder");
    let is_output = |input| {
        fs::canonicalize(input).is_ok_and(|it| fs::canonicalize(path).is_ok_and(|path| it == path))
    };
    ensure!(!inputs.into_iter().any(is_output), "{name} is an input, and would be lost");
    Ok(())
}

/// Makes `bytes` the whole of the file, in one step.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut replacement = Replacement::begin(path)?;
    replacement.write(bytes)?;
    replacement.commit()
}

/// Clears what killed processes left in a folder that no other process writes to.
pub(crate) fn remove_drafts(folder: &Path) {
    let is_draft = |name: &str| name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(is_draft) {
            _ = fs::remove_file(entry.path());
        }
    }
}

/// The next content of a file. Dropped without [`Self::commit`], it leaves the file as it was.
/// A pipe or a device cannot be replaced, and is written to directly.
pub(crate) struct Replacement {
    path: PathBuf,
    file: File,
    /// Where `file` is, and where it goes.
    draft: Option<(TempPath, PathBuf)>,
}

impl Replacement {
    pub(crate) fn begin(path: &Path) -> Result<Self> {
        let (file, draft) = open(path).with_context(|| unwritable(path))?;
        Ok(Self { path: path.into(), file, draft })
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).with_context(|| unwritable(&self.path))
    }

    pub(crate) fn commit(self) -> Result<()> {
        let Self { path, file, draft } = self;
        let finish = || {
            let Some((draft, target)) = draft else { return io::Result::Ok(()) };
            file.sync_all()?;
            drop(file);
            draft.persist(&target)?;
            // This makes the new name last too, on those systems that can sync a folder.
            _ = File::open(folder_of(&target)).and_then(|folder| folder.sync_all());
            Ok(())
        };
        finish().with_context(|| unwritable(&path))
    }
}

pub(crate) fn unwritable(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn open(path: &Path) -> io::Result<(File, Option<(TempPath, PathBuf)>)> {
    // Opening the old file also refuses one that is read-only, as a rename would not.
    let old = match File::options().append(true).open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        old => Some(old?),
    };
    let metadata = old.as_ref().and_then(|old| old.metadata().ok()).filter(fs::Metadata::is_file);
    let target = follow_links(path);
    if let Some(stream) = old.filter(|_| metadata.is_none() || is_descriptor(&target)) {
        return Ok((stream, None));
    }
    let (file, draft) = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .suffix(DRAFT_SUFFIX)
        .make_in(folder_of(&target), |draft| File::create_new(draft))?
        .into_parts();
    if let Some(metadata) = metadata {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Not everyone may give a file away.
            _ = fchown(&file, None, Some(metadata.gid()));
            _ = fchown(&file, Some(metadata.uid()), None);
        }
        file.set_permissions(metadata.permissions())?;
    }
    Ok((file, Some((draft, target))))
}

/// The file that a link stands for, even if it does not exist yet. Opening it has ruled out a loop.
fn follow_links(path: &Path) -> PathBuf {
    match fs::read_link(path) {
        Ok(next) if !is_descriptor(path) => follow_links(&folder_of(path).join(next)),
        _ => path.into(),
    }
}

/// Whether this names a stream that is already open, as `/dev/stdout` does after `>> log`.
fn is_descriptor(path: &Path) -> bool {
    let folder = folder_of(path).canonicalize();
    folder.is_ok_and(|folder| folder == Path::new("/dev/fd") || folder.starts_with("/proc"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_old_file_stays_until_the_new_one_is_complete() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game");
        replace(&path, b"old").unwrap();
        let mut abandoned = Replacement::begin(&path).unwrap();
        abandoned.write(b"half").unwrap();
        drop(abandoned);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        replace(&path, b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn permissions_and_links_are_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let [path, link, plain] = ["game", "link", "plain"].map(|name| folder.path().join(name));
        let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        symlink("game", &link).unwrap();
        replace(&link, b"old").unwrap();
        fs::write(&plain, "").unwrap();
        assert_eq!(mode(&path), mode(&plain));
        fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
        replace(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!((fs::read(&path).unwrap(), mode(&path)), (b"new".to_vec(), 0o600));
    }

    #[cfg(unix)]
    #[test]
    fn an_open_stream_is_written_to_and_not_replaced() {
        use std::os::fd::AsRawFd;
        let name = |stream: &dyn AsRawFd| PathBuf::from(format!("/dev/fd/{}", stream.as_raw_fd()));
        let (reader, writer) = io::pipe().unwrap();
        replace(&name(&writer), b"piped").unwrap();
        drop(writer);
        assert_eq!(io::read_to_string(reader).unwrap(), "piped");

        let mut log = tempfile::NamedTempFile::new().unwrap();
        log.write_all(b"first, ").unwrap();
        replace(&name(&log), b"second").unwrap();
        assert_eq!(fs::read_to_string(&log).unwrap(), "first, second");
    }
}
