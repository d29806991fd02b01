//! The commands that measure and train the engine, as a user runs them.

#![cfg(feature = "tools")]

use std::fs;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::time::Instant;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use shisan::Engine;
use shisan::dataset::Dataset;

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_shisan"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

fn shisan(folder: &Path, arguments: &str) -> Output {
    command(folder, arguments).output().unwrap()
}

fn succeeds(folder: &Path, arguments: &str) -> String {
    let output = shisan(folder, arguments);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn fails(folder: &Path, arguments: &str) -> String {
    let output = shisan(folder, arguments);
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn the_bench_signature_is_the_same_on_both_code_paths() {
    let [tuned, portable] = ["", " --portable"].map(|flag| {
        let line = succeeds(Path::new("."), &format!("bench --json --depth 5{flag}"));
        serde_json::from_str::<serde_json::Value>(&line).unwrap()
    });
    assert!(tuned["nodes"].as_u64().unwrap() > 0);
    assert_eq!(tuned["nodes"], portable["nodes"]);
    assert_eq!(portable["code_path"], "portable");
}

#[test]
fn the_bench_takes_a_code_path_only_if_the_processor_has_it() {
    let output = succeeds(Path::new("."), "bench --depth 1 --code-path portable");
    assert!(output.contains("code path      portable"), "{output}");
    let foreign = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    let error = fails(Path::new("."), &format!("bench --code-path {foreign}"));
    assert!(error.contains(&format!("no code path \"{foreign}\"")), "{error}");
}

#[test]
fn shards_and_resumed_runs_hold_the_games_of_a_whole_run() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let play =
        |more: &str| succeeds(folder, &format!("selfplay --size 9 --nodes 50 --threads 1 {more}"));
    play("--games 6 --out whole");
    play("--games 2 --out resumed");
    assert!(play("--games 6 --out resumed").contains("2 games kept, 4 new"));
    assert_eq!(fs::read(folder.join("whole")).unwrap(), fs::read(folder.join("resumed")).unwrap());

    play("--games 6 --shard 1/2 --out first");
    play("--games 6 --shard 2/2 --out second");
    let count = |files| {
        let output = succeeds(folder, &format!("train {files} --epochs 1 --out weights"));
        output.lines().next().unwrap().to_owned()
    };
    assert_eq!(count("whole"), count("first second"));

    // The even games come first in this file, as they might from threads.
    play("--games 6 --out first");
    let weights =
        ["whole", "first"].map(|file| (count(file), fs::read(folder.join("weights")).unwrap()));
    assert!(weights[0] == weights[1]);

    assert!(fails(folder, "train whole --out whole").contains("would be lost"));
    assert!(fails(folder, "selfplay --seed 1 --out whole").contains("other settings"));
    assert!(fails(folder, "selfplay --out weights").contains("not a file of self-play games"));
    assert!(
        fails(folder, "train whole --from whole --out x").contains("not a file of Shisan weights")
    );
    assert!(
        fails(folder, "selfplay --rule renju --weights weights --out x").contains("not for renju")
    );
}

#[test]
fn a_generation_ends_with_a_match_and_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let command = "generation --size 9 --games 4 --nodes 50 --epochs 1 --gate-games 2 --gate-time 2ms --out g";
    let first = succeeds(folder.path(), command);
    assert!(
        first.contains("epoch 1") && first.contains("candidate.weights is undecided"),
        "{first}"
    );
    let again = succeeds(folder.path(), command);
    assert!(again.contains("4 games kept, 0 new") && !again.contains("epoch"), "{again}");
}

#[test]
fn tuning_goes_on_from_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("values");
    fs::write(&path, r#"{"version": 1, "pairs_played": 2, "values": {"vcf_fours": 19}}"#).unwrap();
    let output = succeeds(folder.path(), "tune --size 9 --games 6 --nodes 50 --out values");
    assert!(output.contains("vcf_fours = 19"), "{output}");
    assert!(fs::read_to_string(path).unwrap().contains(r#""pairs_played": 3"#));
}

/// The cells of the table that `learn` prints, without the core-hours.
fn table(output: &str) -> Vec<Vec<&str>> {
    let rows = output.lines().skip(1).map(|line| line.rsplit_once(' ').unwrap().0);
    rows.map(|row| row.split_whitespace().collect()).collect()
}

/// The contents of the files with this extension, if the folder exists.
fn contents(folder: &Path, extension: &str) -> Vec<Vec<u8>> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == extension));
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

#[test]
fn learning_reaches_the_same_weights_through_a_few_kills() {
    learn_through_kills(6, 1, 2);
}

#[test]
#[ignore = "takes minutes"]
fn learning_reaches_the_same_weights_through_twenty_kills() {
    learn_through_kills(20, 2, 4);
}

fn learn_through_kills(all_kills: usize, generations: usize, epochs: usize) {
    let learn = format!(
        "learn --out . --rules freestyle,standard --sizes 9 --generations {generations} \
        --games 32 --nodes 50 --epochs {epochs} --rate 0.02 --gate-games 16"
    );
    let calm = tempfile::tempdir().unwrap();
    let started = Instant::now();
    let expected = succeeds(calm.path(), &format!("{learn} --threads 1"));
    let (duration, best) = (started.elapsed(), contents(&calm.path().join("best"), "weights"));
    assert_eq!((table(&expected).len(), best.len()), (2 * generations, 2));

    let (mut kills, mut rng) = (0, ChaCha8Rng::seed_from_u64(1));
    while kills < all_kills {
        let (folder, mut games) = (tempfile::tempdir().unwrap(), 0);
        let folder = folder.path();
        while kills < all_kills {
            let mut run = command(folder, &format!("{learn} --threads 2"));
            let mut run = run.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
            std::thread::sleep(duration.mul_f64(rng.random_range(0.0..0.2)));
            run.kill().unwrap();
            let output = run.wait_with_output().unwrap();
            let log = String::from_utf8_lossy(&output.stderr);
            assert!(!["error", "warning", "panic"].iter().any(|it| log.contains(it)), "{log}");
            if output.status.success() {
                break;
            }
            kills += 1;
            for weights in contents(&folder.join("best"), "weights") {
                Engine::new().load_weights(&weights).unwrap();
            }
            let files = ["freestyle", "standard"]
                .map(|it| contents(&folder.join("games").join(it), "games"));
            let kept = files.iter().flatten().flat_map(|file| Dataset::from_bytes(file));
            let before = std::mem::replace(&mut games, kept.map(|it| it.games().len()).sum());
            assert!(games >= before);
        }
        assert_eq!(table(&succeeds(folder, &learn)), table(&expected));
        assert!(contents(&folder.join("best"), "weights") == best);
        assert_eq!(fs::read_dir(folder.join("best")).unwrap().count(), 2);
    }
}

#[test]
fn learning_takes_in_shards_and_refuses_what_does_not_fit() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let learn = "learn --out run --rules standard --sizes 9 --games 4 --nodes 50 --gate-games 2";
    assert!(table(&succeeds(folder, &format!("{learn} --hours 0"))).is_empty());
    for (rule, name) in [("standard", "shard"), ("standard", "copy"), ("renju", "other")] {
        let play = format!("--rule {rule} --size 10 --games 5 --nodes 50");
        succeeds(folder, &format!("selfplay {play} --out run/inbox/{name}.games"));
    }
    fs::write(folder.join("run/inbox/notes.games"), "no games").unwrap();
    let output = succeeds(folder, &format!("{learn} --generations 2"));
    let rows = table(&output);
    assert_eq!([&rows[0][..3], &rows[1][..3]], [["standard", "1", "9"], ["standard", "2", "13"]]);
    assert_eq!(contents(&folder.join("run/inbox"), "games").len(), 2);

    succeeds(folder, "selfplay --rule standard --games 1 --nodes 50 --out games");
    succeeds(folder, "train games --from-scratch --epochs 1 --out other");
    for (from, cause) in [("other", "other weights"), ("other other", "both for standard")] {
        assert!(fails(folder, &format!("{learn} --hours 0 --from {from}")).contains(cause));
    }
    fs::write(folder.join("run/state.json"), r#"{"version": 2}"#).unwrap();
    assert!(fails(folder, &format!("{learn} --hours 0")).contains("format version 2"));
}

#[test]
fn a_candidate_is_pulled_to_the_start_and_promoted_only_if_that_is_better() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    succeeds(folder, "selfplay --games 1 --nodes 50 --out games");
    succeeds(folder, "train games --from-scratch --rate 0 --epochs 1 --out random");
    for (random, verdict) in [("best", "yes"), ("start", "no")] {
        let learn = format!("learn --out {random} --rules freestyle --games 2 --nodes 200");
        succeeds(folder, &format!("{learn} --hours 0"));
        let run = folder.join(random);
        fs::copy(folder.join("random"), run.join(random).join("freestyle.weights")).unwrap();
        let before = contents(&run.join("best"), "weights");
        let more = "--generations 1 --rate 0 --pull 1 --gate-games 20";
        let output = succeeds(folder, &format!("{learn} {more}"));
        assert_eq!(table(&output)[0].last(), Some(&verdict), "{output}");
        assert_eq!(contents(&run.join("best"), "weights") == before, verdict == "no");
    }
}
