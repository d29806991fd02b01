//! Full disks, closed pipes and control characters, for every subcommand that meets them.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use assert_cmd::Command;

use crate::{FIVE, Run, finish, folder_with, shisan};

const OPEN_THREE: &str = "(;AB[hh][ih][jh]PL[B])";
const MATCH: &str = "match --games 2 --nodes 50 --draw-after 12 --out out";

/// Runs a script in which `$0` is the program.
fn shell(folder: impl AsRef<Path>, script: &str) -> Run {
    finish(Command::new("sh").current_dir(folder).args([
        "-c",
        script,
        env!("CARGO_BIN_EXE_shisan"),
    ]))
}

#[test]
fn a_file_is_replaced_whole_and_with_its_permissions_or_not_at_all() {
    for command in [
        "$0 convert game --to psq -o old",
        "$0 analyze game --depth 1 --html old",
        "$0 solve puzzle --proof old",
        "$0 openings --count 1 --nodes 100 --out old",
        "printf 'save old\\nsave old\\n' | $0 play",
    ] {
        let folder = folder_with(&[("game", FIVE), ("puzzle", OPEN_THREE), ("old", "old")]);
        let old = folder.path().join("old");
        fs::set_permissions(&old, fs::Permissions::from_mode(0o600)).unwrap();

        let full = shell(&folder, &format!("ulimit -f 0; {command}"));
        assert!((full.out + &full.errors).contains("cannot write old"), "{command}");
        assert_eq!(full.succeeded, command.ends_with("play"), "{command}");
        assert_eq!(fs::read(&old).unwrap(), b"old", "{command}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 3, "{command}");

        assert!(shell(&folder, command).succeeded, "{command}");
        assert_ne!(fs::read(&old).unwrap(), b"old", "{command}");
        assert_eq!(fs::metadata(&old).unwrap().permissions().mode() & 0o777, 0o600, "{command}");
    }
}

#[test]
fn standard_output_can_be_named_as_the_file() {
    assert_eq!(shell(".", "$0 convert h8 i9 --to pos -o /dev/stdout").out, "h8i9\n");
}

#[test]
fn a_closed_pipe_hides_no_failure_and_spoils_no_file() {
    let proof = "(;RU[1]AB[hh][ih][jh]PL[B]XP[1];B[gh];W[fh];B[kh])";
    let gap = proof.replace(";B[kh]", "");
    let folder =
        folder_with(&[("game", FIVE), ("puzzle", OPEN_THREE), ("proof", proof), ("gap", &gap)]);
    for (arguments, succeeds) in [
        ("judge game", true),
        ("judge missing game", false),
        ("judge game missing", false),
        ("judge --game mnk ./missing b2", false),
        ("verify proof", true),
        ("verify proof gap", false),
        ("convert --to pos missing game", false),
        ("solve puzzle puzzle --proof both", true),
    ] {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_shisan"));
        let (_, closed) = std::io::pipe().unwrap();
        let run = command.current_dir(&folder).args(arguments.split(' ')).stdout(closed).output();
        assert_eq!(run.unwrap().status.code(), Some((!succeeds).into()), "{arguments}");
    }
    assert_eq!(shell(&folder, "$0 verify --json both").json().len(), 2);
}

#[test]
fn a_full_standard_error_changes_no_exit_code() {
    let folder = folder_with(&[("tree", "(;B[hh](;W[aa])(;W[bb]))")]);
    for (arguments, code) in
        [("convert --to pos tree", 0), (MATCH, 0), ("report missing", 1), ("judge --nonsense", 2)]
    {
        let run = shell(&folder, &format!("$0 {arguments} > /dev/null 2> /dev/full; echo $?"));
        assert_eq!(run.out.trim(), code.to_string(), "{arguments}");
    }
}

#[test]
fn control_characters_reach_neither_the_terminal_nor_the_log() {
    const NAME: &str = "a\x1b[2J\u{9b}\u{202e}z";
    let folder = folder_with(&[(NAME, OPEN_THREE)]);
    let run = |arguments: &str| {
        let arguments = arguments.replace("NAME", NAME);
        finish(shisan().current_dir(&folder).args(arguments.split(' ')))
    };
    let is_safe = |text: &str| text.contains('z') && !text.contains(['\x1b', '\u{9b}', '\u{202e}']);
    for arguments in [
        "judge NAME",
        "judge NAME.missing",
        "judge --json NAME",
        "judge --game go NAME",
        "judge --rule NAME",
        "solve NAME",
        "analyze --depth 1 NAME",
        "verify NAME",
        "report NAME.missing",
        "play --players NAME,b",
        &format!("{MATCH} --name 1:NAME"),
    ] {
        let Run { out, errors, .. } = run(arguments);
        assert!(is_safe(&format!("{out}{errors}")), "{arguments}: {out:?} {errors:?}");
    }
    assert!(is_safe(&fs::read_to_string(folder.path().join("out/games.jsonl")).unwrap()));
    assert_eq!(run("judge --json NAME").json()[0]["file"], NAME);
}

#[test]
fn a_file_of_many_games_takes_the_memory_of_few() {
    let folder = folder_with(&[("many", &"(;)".repeat(30_000))]);
    let run = shell(&folder, "ulimit -d 30000; $0 judge --game go --json many");
    assert_eq!((run.out.lines().count(), run.errors.as_str()), (30_000, ""));
}
