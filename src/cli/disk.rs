//! Writing files so that nothing is lost.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

/// Refuses, before any work is done, a path in no folder or one that is also an input.
pub(super) fn check_output<'a>(
    path: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<()> {
    let name = path.display();
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(folder.is_none_or(Path::is_dir), "cannot write {name}: no such folder");
    ensure!(!path.is_dir(), "cannot write {name}: it is a folder");
    let is_output = |input| {
        fs::canonicalize(input).is_ok_and(|it| fs::canonicalize(path).is_ok_and(|path| it == path))
    };
    ensure!(!inputs.into_iter().any(is_output), "{name} is an input, and would be lost");
    Ok(())
}

/// Replaces a file in one step, so that a failure or an interruption leaves the old one whole.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        if path.exists() && !path.is_file() {
            bail!("it is not a regular file");
        }
        let mut partial = path.clone().into_os_string();
        partial.push(format!(".{}.partial", std::process::id()));
        let written = fs::File::create(&partial)?.write_all(bytes);
        Ok(written
            .and_then(|()| fs::rename(&partial, &path))
            .inspect_err(|_| _ = fs::remove_file(&partial))?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
