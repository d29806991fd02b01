//! Matches in which the engines open by a rule.

use std::collections::BTreeSet;

use crate::{Desk, assert_refused, points, summary, tally};

const SOOSORV: &str = "--opening-rule soosorv8 --games 1 --name 1:opener";

#[test]
fn swaps_and_offers_decide_the_colours_and_the_stones() {
    let habits = ["opens=7,7+7,6+8,6/9,5+2/3,3", "weak opens=black/black/8,7+3,3"];
    let desk = Desk::new();
    assert_eq!(tally(&summary(desk.mocks(&habits, SOOSORV))), [1, 0, 0]);
    let game = &desk.games("out")[0];
    assert_eq!([&game["white"], &game["result"], &game["cause"]], ["opener", "white", "five"]);
    assert_eq!(game["choices"], "7,7 7,6 8,6 black 9,5 2 black 8,7 3,3 3,3");
    assert_eq!(points(game)[..6], ["7,7", "7,6", "8,6", "9,5", "3,3", "0,0"]);
    let without_rule = desk.mocks(&habits, "--rule renju --games 1 --name 1:opener");
    assert_refused(without_rule, r#"opening_rule is "soosorv8", not null"#);
}

#[test]
fn a_choice_against_the_rule_loses() {
    for (answers, reason) in [
        ("7,7+7,5", "opener chose 7,5, but move 2 must be within the central 3x3"),
        ("7,7+7,6+8,6+white", "opener chose white, but its turn was over"),
        ("h8", "opener answered 'h8', which is no action"),
        ("", "opener answered OPENING with no action"),
    ] {
        let desk = Desk::new();
        let habits = [&format!("opens={answers}"), "opens=white"];
        assert_eq!(tally(&summary(desk.mocks(&habits, SOOSORV))), [0, 1, 0]);
        let game = &desk.games("out")[0];
        assert_eq!([&game["cause"], &game["reason"]], ["illegal_move", reason]);
    }
}

#[test]
fn an_engine_that_lacks_the_rule_is_named_before_the_match() {
    let desk = Desk::new();
    let options = "--opening-rule rif --name 2:plain";
    assert_refused(desk.mocks(&["opens=", ""], options), "plain cannot open by rif");
    assert_refused(desk.mocks(&["opens="; 2], "--opening-rule pro"), "does not list it");
    assert_refused(desk.mocks(&["opens="; 2], "--opening-rule rif --size 7"), "at least 9x9");
    assert!(!desk.path("out").exists());
}

#[test]
fn our_engine_opens_each_pair_of_games_in_its_own_way() {
    for rule in ["taraguchi10", "swap2"] {
        let desk = Desk::new();
        let options = "--games 6 --nodes 1000 --draw-after 8 --out out --json";
        summary(desk.shisan(&format!("match --opening-rule {rule} {options}")));
        let games = desk.games("out");
        assert!(games.iter().all(|game| game["cause"] == "adjudication"), "{games:?}");
        assert_eq!(games.iter().map(points).collect::<BTreeSet<_>>().len(), 3);
    }
}

/// The rules share `SHISAN_SOAK_GAMES`.
#[test]
#[ignore = "plays for a minute"]
fn timed_games_pass_without_a_fault_under_every_opening_rule() {
    let rules = "rif yamaguchi soosorv8 taraguchi10 swap swap2 swap1 pro long-pro".split(' ');
    let all = std::env::var("SHISAN_SOAK_GAMES").map_or(90, |it| it.parse().unwrap());
    let games = usize::div_ceil(all, rules.clone().count());
    for rule in rules {
        let clock = "--match-time 300ms --increment 1ms --threads 1 --out out --json";
        let desk = Desk::new();
        let report =
            summary(desk.shisan(&format!("match --opening-rule {rule} --games {games} {clock}")));
        for engine in report["engines"].as_array().unwrap() {
            assert_eq!(
                tally(&engine["without_forfeits"]).iter().sum::<u64>(),
                games as u64,
                "{rule}: {engine}"
            );
            assert_eq!(engine["missed_wins"], 0, "{rule}: {engine}");
            println!("{rule}: {games} games, {} wins announced", engine["announced_wins"]);
        }
    }
}
