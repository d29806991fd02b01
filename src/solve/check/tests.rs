//! Proofs written by hand. The drawings begin at a15.

use super::*;
use crate::board::Rule;
use crate::board::testing::diagram;

/// Checks a proof for Black that is given as lines from the root, with `-` for a pass.
fn verdict(rule: Rule, drawing: &str, lines: &[&str]) -> String {
    let (position, _) = diagram(rule, drawing);
    let mut proof = Proof::new();
    for line in lines {
        let mut node = Proof::ROOT;
        for name in line.split(' ') {
            let point = position.size().point_named(name);
            let known = proof.children(node).iter().copied().find(|&it| proof.point(it) == point);
            node = known.unwrap_or_else(|| proof.add(node, point));
        }
    }
    check(&position, &proof).map_or_else(|gap| gap.to_string(), |()| "holds".to_owned())
}

const OPEN_THREE: &str = ". . X X X . .";

#[test]
fn an_open_four_holds_if_its_line_ends_with_the_five() {
    let verdict = |lines| verdict(Rule::Freestyle, OPEN_THREE, lines);
    assert_eq!(verdict(&["b15 a15 f15"]), "holds");
    assert_eq!(verdict(&["b15 - f15"]), "holds");
    assert_eq!(verdict(&[]), "at the start, the line stops before the five");
    assert_eq!(verdict(&["b15"]), "after b15, the line stops before the five");
    assert_eq!(verdict(&["b15 a15"]), "after b15 a15, the line stops before the five");
    assert_eq!(verdict(&["b15 - f15 h8"]), "after b15 pass f15, the line goes on beyond the five");
}

#[test]
fn illegal_moves_are_named() {
    let verdict = |lines| verdict(Rule::Freestyle, OPEN_THREE, lines);
    assert_eq!(verdict(&["c15"]), "at the start, c15 is not an empty point");
    assert_eq!(verdict(&["b15 b15 f15"]), "after b15, b15 is not an empty point");
    for lines in [&["-"][..], &["b15 a15 f15", "f15 g15 b15"]] {
        assert_eq!(verdict(lines), "at the start, the attacker must have one move, and no pass");
    }
}

#[test]
fn the_rule_decides() {
    let double_four = "X . X . X . X";
    assert_eq!(verdict(Rule::Standard, double_four, &["d15 b15 f15"]), "holds");
    assert_eq!(verdict(Rule::Renju, double_four, &["d15 b15 f15"]), "at the start, d15 is a foul");
    let cappable = "O . X X X . .";
    assert_eq!(verdict(Rule::Freestyle, cappable, &["f15 b15 g15"]), "holds");
    assert_eq!(
        verdict(Rule::Caro, cappable, &["f15 b15 g15"]),
        "after f15, the defence g15 has no answer"
    );
}

#[test]
fn the_defender_may_win_first() {
    let drawing = ". . X X X . . \n O O O O . . .";
    assert_eq!(
        verdict(Rule::Freestyle, drawing, &["b15 a15 f15"]),
        "after b15, the defender makes five at e14"
    );
    assert_eq!(
        verdict(Rule::Freestyle, "O O O O O \n X X X X .", &["e14"]),
        "at the start, the board already holds a five"
    );
}

const TWO_TWOS: &str = "
    . . . . . . .
    . . . . . . .
    . . X X . . .
    . . . . X . .
    . . . . X . .";
const DOUBLE_THREE: [&str; 5] = [
    "e13 - b13 a13 f13",
    "e13 a13 e14 e15 e10",
    "e13 b13 e14 e15 e10",
    "e13 f13 e14 e15 e10",
    "e13 a1 e14 e15 e10",
];

#[test]
fn a_threat_covers_only_the_defences_that_it_beats() {
    let verdict = |lines| verdict(Rule::Freestyle, TWO_TWOS, lines);
    assert_eq!(verdict(&DOUBLE_THREE), "holds");
    assert_eq!(verdict(&DOUBLE_THREE[..4]), "holds");
    assert_eq!(verdict(&DOUBLE_THREE[..3]), "after e13, the defence f13 has no answer");
    assert_eq!(verdict(&DOUBLE_THREE[1..]), "after e13, the defence a15 has no answer");
    assert_eq!(
        verdict(&["e13 - h8 - b13 a13 f13"]),
        "after e13 pass h8, the threat has a move that makes no four"
    );
}

#[test]
fn a_counter_four_needs_its_own_branch() {
    let drawing = format!("{TWO_TWOS}\n.\n.\nO O O");
    assert_eq!(
        verdict(Rule::Freestyle, &drawing, &DOUBLE_THREE),
        "after e13, the defence d8 has no answer"
    );
}

#[test]
fn a_defence_may_not_come_twice() {
    let (position, _) = diagram(Rule::Freestyle, OPEN_THREE);
    let (mut proof, named) = (Proof::new(), |name| position.size().point_named(name));
    let four = proof.add(Proof::ROOT, named("b15"));
    for _ in 0..2 {
        let defence = proof.add(four, named("a15"));
        proof.add(defence, named("f15"));
    }
    assert!(matches!(check(&position, &proof).unwrap_err().cause, GapCause::RepeatedDefence));
}
