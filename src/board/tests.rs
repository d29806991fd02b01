use std::cell::RefCell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::TestError;

use super::referee::Referee;
use super::testing::{corpus, diagram, positions, seeded};
use super::*;
use crate::simd::{CodePath, Portable, dispatch};

fn foul_at_mark(drawing: &str) -> Option<Foul> {
    let (position, marked) = diagram(Rule::Renju, drawing);
    position.foul(marked[0])
}

#[test]
fn fouls_on_one_line() {
    assert_eq!(foul_at_mark(". X . X * X . X ."), Some(Foul::DoubleFour));
    assert_eq!(foul_at_mark(". X X . * X . X X ."), Some(Foul::DoubleFour));
    assert_eq!(foul_at_mark(". X X X . * . X X X ."), Some(Foul::DoubleFour));
    assert_eq!(foul_at_mark(". X X * X X X ."), Some(Foul::Overline));
    assert_eq!(foul_at_mark(". . X X * X . ."), None);
}

#[test]
fn a_three_that_cannot_become_a_straight_four_is_no_three() {
    let cross = |row: &str| format!(". \n . \n {row} \n . . . X \n . . . X");
    assert_eq!(foul_at_mark(&cross(". . . * X X . .")), Some(Foul::DoubleThree));
    assert_eq!(foul_at_mark(&cross(". O . * X X . O")), None);
    assert_eq!(foul_at_mark(&cross("X . . * X X . . X")), None);
}

#[test]
fn each_rule_decides_overlines_and_caps() {
    let winners = |drawing: &str| -> Vec<u32> {
        let wins = |&rule: &Rule| {
            let (mut position, marked) = diagram(rule, drawing);
            position.play(marked[0]).unwrap();
            position.outcome() == Some(Outcome::Five(Colour::Black))
        };
        Rule::ALL.into_iter().filter(wins).map(Rule::code).collect()
    };
    assert_eq!(winners("X X * X X O"), [0, 1, 4, 8, 9]);
    assert_eq!(winners("O X X * X X O"), [0, 1, 4]);
    assert_eq!(winners("O X X * X X X O"), [0, 8]);
    assert_eq!(winners("X X * X # X"), [0; 0]);
}

#[test]
fn a_cap_answers_a_four_in_caro() {
    let (mut position, marked) = diagram(Rule::Caro, "X O O O O * * .");
    assert_eq!(position.blocks(Portable).as_slice(), marked);
}

#[test]
fn an_open_three_has_two_defences_and_a_broken_one_three() {
    for drawing in [". . * O O O * . .", ". * O * O O * . ."] {
        let (mut position, marked) = diagram(Rule::Freestyle, drawing);
        assert_eq!(position.defence(Portable).unwrap().moves.iter().collect::<Vec<_>>(), marked);
    }
}

#[test]
fn a_refused_move_changes_nothing() {
    let (mut position, _) = diagram(Rule::Freestyle, "X #");
    let before = position.clone();
    assert_eq!(position.play(Point::wrapping(0, 0)), Err(MoveError::Occupied));
    assert_eq!(position.play(Point::wrapping(1, 0)), Err(MoveError::Occupied));
    assert_eq!(position.play(Point::wrapping(15, 0)), Err(MoveError::OffBoard));
    assert_eq!(position, before);
}

/// Runs `test` on `cases` positions, and shows the smallest on which it panics.
fn check(cases: u32, positions: &impl Strategy<Value = Position>, test: impl FnMut(Position)) {
    let test = RefCell::new(test);
    let result = seeded(cases).run(positions, |position| {
        test.borrow_mut()(position);
        Ok(())
    });
    if let Err(TestError::Fail(reason, position)) = &result {
        let (rule, size, colour) = (position.rule(), position.size(), position.side_to_move());
        panic!("{reason}\n{rule} on {size}, {colour} to move: {:?}", position.stones());
    }
    result.unwrap();
}

/// Positions played on for a few moves, so that some hold fours and fives.
fn sharp_positions(rule: Rule) -> impl Strategy<Value = Position> {
    (positions(rule), vec(any::<Index>(), 0..6)).prop_map(|(mut position, choices)| {
        for choice in choices {
            let fours: Vec<_> =
                position.threat_points(position.side_to_move(), Threat::Four).collect();
            if !fours.is_empty() {
                dispatch!(CodePath::detect(), simd => position.make(simd, *choice.get(&fours)));
            }
        }
        position
    })
}

#[test]
fn the_runs_of_a_set_hold_its_points() {
    check(60, &positions(Rule::Freestyle), |position| {
        for set in [PointSet::near_stones(position.grid()), PointSet::empty_points(position.grid())]
        {
            let points = set.runs(crate::simd::Portable).flat_map(|(first, bits)| {
                assert_ne!(bits, 0);
                let lanes = (0..16).filter(move |lane| bits >> lane & 1 != 0);
                lanes.map(move |lane| Point::from_index(first.index() + lane))
            });
            assert!(points.eq(set.iter()));
        }
    });
}

#[test]
fn a_move_that_is_taken_back_leaves_no_trace() {
    for rule in Rule::ALL {
        check(60, &sharp_positions(rule), |before| {
            let mut position = before.clone();
            for point in PointSet::near_stones(before.grid()).iter() {
                dispatch!(CodePath::detect(), simd => position.make(simd, point));
                assert_eq!(position.key(), before.key_after(point));
                position.unmake(Portable);
                let saved = position.save_threats(point);
                position.make(Portable, point);
                position.unmake_to(&saved);
            }
            assert!(position == before);
        });
    }
}

fn recomputed(position: &Position, colour: Colour, threat: Threat) -> PointSet {
    let makes_threat = |&point: &Point| {
        Direction::ALL.into_iter().any(|direction| {
            let view = position.grid().line(point, direction).view(position.rule(), colour);
            view.threats()[threat as usize] & point.bit(direction) != 0
        })
    };
    position.size().points().filter(makes_threat).collect()
}

#[test]
fn incremental_threats_equal_a_recomputation() {
    for rule in Rule::ALL {
        check(60, &sharp_positions(rule), |position| {
            for colour in Colour::BOTH {
                for threat in [Threat::Five, Threat::Four, Threat::OpenFour, Threat::OpenThree] {
                    let kept: PointSet = position.threat_points(colour, threat).collect();
                    assert_eq!(kept, recomputed(&position, colour, threat));
                }
            }
        });
    }
}

#[test]
fn wins_and_fouls_equal_the_referees() {
    let (mut wins, mut fouls) = (0, 0);
    for rule in Rule::ALL {
        check(200, &sharp_positions(rule), |mut position| {
            let mut referee = Referee::new(&position);
            for point in referee.empty_points() {
                for colour in Colour::BOTH {
                    let (win, foul) =
                        (referee.wins(point, colour), referee.is_forbidden(point, colour));
                    assert_eq!(position.count_lines(point, colour, Threat::Five) > 0, win);
                    position.place(point, colour).unwrap();
                    assert_eq!(position.outcome() == Some(Outcome::Five(colour)), win);
                    assert_eq!(matches!(position.outcome(), Some(Outcome::Foul(_))), foul);
                    position.undo();
                    wins += u32::from(win);
                    fouls += u32::from(foul);
                }
            }
        });
    }
    assert!(wins > 300 && fouls > 100, "{wins} wins and {fouls} fouls");
}

#[test]
fn overline_points_are_those_that_make_six_or_more() {
    for stones in (0u32..1 << 12).filter(|stones| stones.count_ones() > 4) {
        let line = Line { stones: [stones, 0], empty: !stones & 0xfff };
        let view = line.view(Rule::Freestyle, Colour::Black);
        if view.windows().five == 0 {
            let is_long = |&place: &u32| line.run(Colour::Black, place).count_ones() > 5;
            assert!(point::set_bits(view.overlines()).eq((0..12).filter(is_long)), "{stones:b}");
        }
    }
}

/// Whether `attacker`, to move, wins within `plies` by fours, judged by the referee alone.
fn wins_by_fours(referee: &mut Referee, area: &[Point], attacker: Colour, plies: usize) -> bool {
    let has_five = |referee: &Referee, colour| {
        area.iter().any(|&at| referee.is_empty(at) && referee.wins(at, colour))
    };
    if has_five(referee, attacker) || plies < 3 {
        return has_five(referee, attacker);
    }
    area.iter().any(|&four| {
        if !referee.is_empty(four) || referee.is_forbidden(four, attacker) {
            return false;
        }
        referee.place(four, attacker);
        let wins = has_five(referee, attacker)
            && area.iter().all(|&reply| loses_to_fours(referee, area, reply, attacker, plies - 1));
        referee.remove(four);
        wins
    })
}

/// Whether the defender's `reply` is illegal, or loses within `plies`.
fn loses_to_fours(
    referee: &mut Referee,
    area: &[Point],
    reply: Point,
    attacker: Colour,
    plies: usize,
) -> bool {
    if !referee.is_empty(reply) || referee.is_forbidden(reply, !attacker) {
        return true;
    }
    referee.place(reply, !attacker);
    let loses =
        !referee.wins(reply, !attacker) && wins_by_fours(referee, area, attacker, plies - 1);
    referee.remove(reply);
    loses
}

/// The points near stones, fours first, which only makes the referee's search end sooner.
fn area_of(position: &Position, attacker: Colour) -> Vec<Point> {
    let mut area: Vec<_> = PointSet::near_stones(position.grid()).iter().collect();
    area.sort_by_key(|&point| {
        let count = |threat| position.count_lines(point, attacker, threat);
        (
            count(Threat::Four) == 0,
            count(Threat::Four) + count(Threat::OpenFour) < 2,
            count(Threat::OpenThree) == 0,
        )
    });
    area
}

#[test]
fn every_move_left_out_of_a_defence_loses() {
    for rule in Rule::ALL {
        let mut defences = [0; 7];
        check(400, &positions(rule), |mut position| {
            let Some(defence) = position.defence(Portable) else { return };
            if defences[defence.plies_to_loss] >= 120 / defence.plies_to_loss.pow(2) * 4 {
                return;
            }
            let attacker = !position.side_to_move();
            let (mut referee, area) = (Referee::new(&position), area_of(&position, attacker));
            for &reply in area.iter().filter(|&&reply| !defence.moves.contains(reply)) {
                let loses =
                    loses_to_fours(&mut referee, &area, reply, attacker, defence.plies_to_loss);
                assert!(loses, "{reply} defends");
            }
            defences[defence.plies_to_loss] += 1;
        });
        assert!(defences[4] > 20 && (rule.has_caps() || defences[6] > 5), "{rule}: {defences:?}");
    }
}

#[test]
fn static_wins_hold_against_every_reply() {
    for rule in Rule::ALL {
        let mut wins = 0;
        check(150, &positions(rule), |mut position| {
            let four = position.winning_four(Portable).map(|point| (point, 3));
            let Some((point, plies)) = four.or_else(|| Some((position.winning_fork(Portable)?, 5)))
            else {
                return;
            };
            let attacker = position.side_to_move();
            assert!(!Referee::new(&position).is_forbidden(point, attacker));
            position.play(point).unwrap();
            let (mut referee, area) = (Referee::new(&position), area_of(&position, attacker));
            assert!(area.iter().all(|&reply| loses_to_fours(
                &mut referee,
                &area,
                reply,
                attacker,
                plies - 1
            )));
            wins += 1;
        });
        assert!(wins > 15, "{rule}: {wins}");
    }
}

#[test]
#[ignore = "needs SHISAN_CORPUS"]
fn fouls_agree_with_the_corpus() {
    for file in ["dense.tsv", "public.tsv"] {
        let text = std::fs::read_to_string(corpus().join("forbidden").join(file)).unwrap();
        let rows: Vec<Vec<_>> = text.lines().map(|row| row.split('\t').collect()).collect();
        assert!(rows.len() > 1);
        for row in &rows[1..] {
            let field =
                |name| rows[0].iter().position(|&column| column == name).map(|index| row[index]);
            let points = |name| -> PointSet {
                let pairs = field(name)
                    .unwrap_or_default()
                    .split_whitespace()
                    .map(|pair| pair.split_once(',').unwrap());
                pairs
                    .map(|(x, y)| Point::wrapping(x.parse().unwrap(), y.parse().unwrap()))
                    .collect()
            };
            let mut position =
                Position::new(Rule::Renju, field("size").unwrap_or("15").parse().unwrap());
            for (name, colour) in [("black", Colour::Black), ("white", Colour::White)] {
                points(name).iter().for_each(|point| position.place(point, colour).unwrap());
            }
            let mut fouls: PointSet =
                position.size().points().filter(|&at| position.foul(at).is_some()).collect();
            if field("complete") == Some("no") {
                fouls &= points("forbidden").iter().chain(points("legal").iter()).collect();
            }
            assert_eq!(fouls, points("forbidden"), "{row:?}");
        }
    }
}
