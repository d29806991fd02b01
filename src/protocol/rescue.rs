//! A move to answer with even if the search panics.

use std::panic::{self, AssertUnwindSafe};

/// Piskvork reads stderr as if it were the engine's answer.
pub(super) fn silence_panics() {
    panic::set_hook(Box::new(|_| {}));
}

/// Runs `search`, and gives the message of its panic if it has one.
pub(super) fn attempt<T>(search: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(search)).map_err(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        formatted.or_else(|| payload.downcast_ref().copied()).unwrap_or("no message").to_owned()
    })
}

#[cfg(test)]
mod tests {
    use std::io::{self, Write};
    use std::process::Command;

    use super::*;

    /// Stdout, but the first report of each search, which the search itself sends, is a panic.
    struct Trap;

    impl Write for Trap {
        fn write(&mut self, line: &[u8]) -> io::Result<usize> {
            assert!(!line.starts_with(b"MESSAGE depth"), "trapped");
            io::stdout().write(line)
        }

        fn flush(&mut self) -> io::Result<()> {
            io::stdout().flush()
        }
    }

    /// Runs itself in a child process, where stderr can be seen and the panic hook replaced.
    #[test]
    fn a_search_that_panics_still_answers_and_leaves_stderr_empty() {
        const IS_CHILD: &str = "SHISAN_TEST_CHILD";
        if std::env::var_os(IS_CHILD).is_some() {
            silence_panics();
            let script =
                "START 5\nINFO thread_num 2\nBOARD\n0,0,2\n1,0,2\n2,0,2\n3,0,2\nDONE\nABOUT";
            return crate::protocol::serve(script.as_bytes(), &mut Trap).unwrap();
        }
        let child = Command::new(std::env::current_exe().unwrap())
            .args(["a_search_that_panics_still_answers", "--nocapture"])
            .env(IS_CHILD, "1")
            .output()
            .unwrap();
        let stdout = String::from_utf8_lossy(&child.stdout);
        assert!(stdout.contains("a bug: trapped\n4,0\nname="), "{stdout}");
        assert_eq!(String::from_utf8_lossy(&child.stderr), "");
    }
}
