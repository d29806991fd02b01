//! The job arrays of the manual, on a Slurm that the test starts for itself.

use std::fs;
use std::process::Command;

use shisan::dataset::Dataset;

use crate::folders::{NODE_LIMITED, assert_shards_give_the_whole};
use crate::{Desk, SHISAN, stdout};

/// Keeps the first task going until it is requeued, and changes no move.
const PAUSE: &str = "--pause 100ms";
const SELF_PLAY: &str = "selfplay --size 9 --nodes 300 --games 30 --seed 7 --threads 1";

fn self_play_games(desk: &Desk, files: &[&str]) -> Vec<(u32, String)> {
    let read = |file: &&str| Dataset::from_bytes(&fs::read(desk.path(file)).unwrap()).unwrap();
    let datasets: Vec<_> = files.iter().map(read).collect();
    let games = datasets.iter().flat_map(Dataset::games);
    let mut games: Vec<_> = games.map(|game| (game.number, format!("{game:?}"))).collect();
    games.sort();
    games
}

#[test]
#[ignore = "needs root, and Debian's slurmctld, slurmd, slurm-client, munge and iproute2"]
fn job_arrays_with_a_requeued_task_give_the_unsharded_results() {
    let desk = Desk::new();
    let task = "$SLURM_ARRAY_TASK_ID";
    let jobs = [
        ("match.sh", format!("{NODE_LIMITED} {PAUSE} --shard {task}/3 --out s{task}")),
        ("selfplay.sh", format!("{SELF_PLAY} --shard {task}/3 --out {task}.games")),
    ];
    for (name, arguments) in jobs {
        let script = format!("#!/bin/sh\n#SBATCH --array=1-3 --requeue\n'{SHISAN}' {arguments}\n");
        fs::write(desk.path(name), script).unwrap();
    }
    let mut cluster = Command::new("unshare");
    cluster.args(["--net", "--uts", "--pid", "--fork", "--mount-proc", "--kill-child"]);
    cluster.args(["bash", "-c", include_str!("slurm.sh")]).current_dir(desk.path(""));
    println!("{}", stdout(cluster));

    let log = desk.read("match-1.log");
    assert!(log.contains("Saving the games in s1") && log.contains("Resuming in s1"), "{log}");
    assert_eq!(log.matches("4 of 4 games").count(), 1, "{log}");
    assert_shards_give_the_whole(&desk);
    stdout(desk.shisan(&format!("{SELF_PLAY} --out whole.games")));
    let whole = self_play_games(&desk, &["whole.games"]);
    assert_eq!(whole.len(), 30);
    assert_eq!(self_play_games(&desk, &["1.games", "2.games", "3.games"]), whole);
}
