//! A move to answer with even if the search panics.

use std::panic::{self, AssertUnwindSafe};

use crate::board::{Point, Position, Threat};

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

/// Without a search: a five, a block, or the most central point, and no foul if that can be helped.
pub(super) fn plain_move(position: &Position, excluded: &[Point]) -> Option<Point> {
    let (us, size) = (position.side_to_move(), position.size());
    let free = size.points().filter(|point| position.is_empty(*point) && !excluded.contains(point));
    free.max_by_key(|&point| {
        let fives = [us, !us].map(|colour| position.count_lines(point, colour, Threat::Five) > 0);
        (!position.is_forbidden(point), fives, std::cmp::Reverse(point.distance(size.centre())))
    })
}

#[cfg(test)]
mod tests {
    use std::io::{self, Write};
    use std::process::Command;

    use super::*;
    use crate::board::Rule;
    use crate::board::testing::diagram;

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

    #[test]
    fn a_plain_move_wins_or_else_blocks() {
        let (position, marked) = diagram(Rule::Freestyle, "O O O O *\nX X X X *");
        assert_eq!(plain_move(&position, &[]), Some(marked[1]));
        assert_eq!(plain_move(&position, &marked[1..]), Some(marked[0]));
    }

    #[test]
    fn a_plain_move_is_no_foul() {
        let (position, marked) = diagram(
            Rule::Renju,
            "X X X * X X
             . . . O . .
             . . . O . .
             . . . O . .
             . . . O . .
             . . . X . .",
        );
        assert_ne!(plain_move(&position, &[]).unwrap(), marked[0]);
    }
}
