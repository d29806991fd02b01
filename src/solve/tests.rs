use super::*;
use crate::board::referee::Referee;
use crate::board::testing::{diagram, random_positions};
use crate::board::{Colour, Outcome, Rule, Size};

const LIMITS: SolveLimits = SolveLimits { time: None, nodes: Some(20_000), memory: 1 << 24 };

fn verdict(position: &Position, victory: Victory) -> Verdict {
    checked(position, victory, &LIMITS).verdict
}

/// Solves, and holds any win to the checker and its line to the rules.
pub(super) fn checked(position: &Position, victory: Victory, limits: &SolveLimits) -> Solution {
    let solution = prove(position, victory, limits);
    assert_eq!(solution.proof.is_some(), solution.verdict == Verdict::Win);
    if let Some(proof) = &solution.proof {
        assert_eq!(check(position, proof), Ok(()), "{:?}", position.stones());
        let mut game = position.clone();
        for &point in &solution.line {
            assert!(game.stones() == position.stones() || game.outcome().is_none());
            game.play(point).unwrap();
        }
        let has_only_fouls = game.side_to_move() != position.side_to_move()
            && game.size().points().all(|it| !game.is_empty(it) || game.is_forbidden(it))
            && !game.is_full();
        assert!(has_only_fouls || game.outcome() == Some(Outcome::Five(position.side_to_move())));
    }
    solution
}

/// A copy of `proof` without the node `cut` and all below it.
pub(super) fn without(proof: &Proof, cut: usize) -> Proof {
    let mut copy = Proof::new();
    let mut pending = vec![(Proof::ROOT, Proof::ROOT)];
    while let Some((from, to)) = pending.pop() {
        for &child in proof.children(from).iter().filter(|&&child| child != cut) {
            pending.push((child, copy.add(to, proof.point(child))));
        }
    }
    copy
}

fn crowds(count: u64) -> impl Iterator<Item = Position> {
    Rule::ALL.into_iter().flat_map(move |rule| random_positions(rule, count))
}

/// Whether the attacker wins by fours, by trying every move with the referee.
fn brute_force_vcf(referee: &mut Referee, attacker: Colour) -> bool {
    let has_five = |referee: &Referee, colour| {
        referee.empty_points().into_iter().any(|point| referee.wins(point, colour))
    };
    let after = |referee: &mut Referee, point, colour, test: &dyn Fn(&mut Referee) -> bool| {
        (!referee.is_forbidden(point, colour)).then(|| {
            referee.place(point, colour);
            let result = test(referee);
            referee.remove(point);
            result
        })
    };
    let all_blocks_lose = |referee: &mut Referee| {
        let wins = |referee: &mut Referee| brute_force_vcf(referee, attacker);
        has_five(referee, attacker)
            && !has_five(referee, !attacker)
            && (referee.empty_points().into_iter())
                .all(|block| after(referee, block, !attacker, &wins) != Some(false))
    };
    has_five(referee, attacker)
        || (referee.empty_points().into_iter())
            .any(|four| after(referee, four, attacker, &all_blocks_lose) == Some(true))
}

#[test]
fn a_four_three_is_a_vcf() {
    let drawing = "
        . . . . . .
        O X X X * .
        . . . . X .
        . . . . X .";
    let (position, marked) = diagram(Rule::Renju, drawing);
    let line = checked(&position, Victory::Vcf, &LIMITS).line;
    assert_eq!((line[0], line.len()), (marked[0], 5));
}

#[test]
fn a_double_three_is_a_vct_but_no_vcf() {
    let drawing = "
        . . . . . . .
        . . . . . . .
        . . X X . . .
        . . . . X . .
        . . . . X . .";
    let (position, _) = diagram(Rule::Freestyle, drawing);
    assert_eq!(verdict(&position, Victory::Vcf), Verdict::NoWin);
    assert_eq!(verdict(&position, Victory::Vct), Verdict::Win);
}

#[test]
fn white_wins_where_black_may_not_block() {
    let trap = "
        . . . X . . . .
        . . . O . . . .
        . . . O . . . .
        . . . O . . . .
        . . . * . . . .
        . X X . . . . .
        . . . . X . . .
        . . . . . X . .";
    for (rule, expected) in [(Rule::Renju, Verdict::Win), (Rule::Standard, Verdict::NoWin)] {
        let (mut position, marked) = diagram(rule, trap);
        position.set_side_to_move(Colour::White);
        let solution = checked(&position, Victory::Vcf, &LIMITS);
        assert_eq!(solution.verdict, expected);
        assert!(solution.line.is_empty() || solution.line[0] == marked[0]);
    }
}

#[test]
fn a_position_without_threats_has_no_win() {
    assert_eq!(verdict(&Position::new(Rule::Caro, Size::default()), Victory::Vct), Verdict::NoWin);
    let (position, _) = diagram(Rule::Freestyle, ". O O O O . \n . X X X . .");
    assert_eq!(verdict(&position, Victory::Vct), Verdict::NoWin);
}

#[test]
fn vcf_agrees_with_brute_force_under_every_rule() {
    let mut wins = 0;
    for position in crowds(150).filter(|position| position.size().area() < 130) {
        let solution = checked(&position, Victory::Vcf, &LIMITS);
        if solution.nodes < 300 {
            let expected = brute_force_vcf(&mut Referee::new(&position), position.side_to_move());
            assert_eq!(solution.verdict == Verdict::Win, expected, "{:?}", position.stones());
            wins += usize::from(expected);
        }
    }
    assert!(wins > 20, "{wins}");
}

#[test]
fn vct_proofs_hold_under_every_rule_and_need_each_branch() {
    for rule in Rule::ALL {
        let mut threats = 0;
        for position in random_positions(rule, 60) {
            let solution = checked(&position, Victory::Vct, &LIMITS);
            let Some(proof) = solution.proof else { continue };
            assert_eq!(solve(&position, Victory::Vct, &LIMITS).line, solution.line);
            threats += usize::from(verdict(&position, Victory::Vcf) == Verdict::NoWin);
            for cut in (1..=proof.moves()).step_by(proof.moves().div_ceil(6)) {
                assert!(check(&position, &without(&proof, cut)).is_err(), "{rule} {cut}");
            }
        }
        assert!(threats > 2, "{rule}: {threats}");
    }
}

#[test]
fn a_table_far_too_small_changes_no_verdict() {
    let cramped = SolveLimits { memory: 1 << 14, nodes: Some(100_000), ..LIMITS };
    let mut compared = 0;
    for position in crowds(40) {
        let roomy = solve(&position, Victory::Vct, &LIMITS);
        if roomy.nodes > 1000 && roomy.verdict != Verdict::Unknown {
            let verdict = checked(&position, Victory::Vct, &cramped).verdict;
            assert!(verdict == roomy.verdict || verdict == Verdict::Unknown);
            compared += usize::from(verdict == Verdict::Win);
        }
    }
    assert!(compared > 2, "{compared}");
}

#[test]
fn a_spent_budget_gives_unknown() {
    let (position, _) = diagram(Rule::Freestyle, ". . . . . \n . . X X . \n . . . . X");
    for limits in [
        SolveLimits { nodes: Some(3), ..LIMITS },
        SolveLimits { time: Some(Duration::ZERO), ..LIMITS },
    ] {
        assert_eq!(solve(&position, Victory::Vct, &limits).verdict, Verdict::Unknown);
    }
}

#[test]
fn a_board_that_holds_a_five_has_no_win() {
    let (position, _) = diagram(Rule::Freestyle, "O O O O O\n. . . . .\n. X X X X .");
    assert_eq!(verdict(&position, Victory::Vcf), Verdict::NoWin);
}
