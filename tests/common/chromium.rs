//! Pages in Chromium, which `CHROMIUM` names if it is not `chromium` on the path.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use assert_cmd::Command;

/// The document once its scripts have run. The browser keeps its files in `folder`.
pub(crate) fn rendered(folder: &Path, page: &Path) -> String {
    let mut profile = OsString::from("--user-data-dir=");
    profile.push(folder.join("profile"));
    let mut chromium = Command::new(env::var_os("CHROMIUM").unwrap_or_else(|| "chromium".into()));
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--no-first-run",
        "--disable-background-networking",
    ]);
    chromium.args(["--disable-component-update", "--disable-sync", "--disable-quic", "--dump-dom"]);
    // Chromium refuses to start its sandbox as root.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&fs::metadata(page).unwrap()) == 0 {
        chromium.arg("--no-sandbox");
    }
    let run = chromium.arg(profile).arg(page).timeout(Duration::from_secs(120)).assert().success();
    String::from_utf8_lossy(&run.get_output().stdout).replace("&lt;", "<").replace("&gt;", ">")
}
