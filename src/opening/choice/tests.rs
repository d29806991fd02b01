use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::board::{Position, Rule, Size};
use crate::opening::OpeningRule;
use crate::opening::tests::negotiated;
use crate::search::{Control, Engine, Limits};

fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

fn decide(engine: &mut Engine, state: &Negotiation, limits: &Limits, seed: u64) -> Decision {
    let control = Control::default();
    let (effort, rng) = (Effort::new(engine, limits, &control), ChaCha8Rng::seed_from_u64(seed));
    Chooser { effort, rng, excluded: &[], listener: &mut |_| {} }.decide(state).unwrap()
}

fn words(rule: OpeningRule, so_far: &str) -> String {
    let decision = decide(&mut Engine::new(), &negotiated(rule, so_far), &nodes(20_000), 1);
    Action::words(&decision.actions, |point| Size::default().name(point))
}

/// The engine acts in `seat`, and chance in the other.
fn against_chance(mut state: Negotiation, seat: usize, limits: &Limits, seed: u64) -> Negotiation {
    let (mut engine, mut rng) = (Engine::new(), ChaCha8Rng::seed_from_u64(seed));
    while let Some(actor) = state.seat_to_act() {
        let actions = if actor == seat {
            decide(&mut engine, &state, limits, rng.random()).actions
        } else {
            vec![*state.legal_actions().choose(&mut rng).unwrap()]
        };
        assert!(!actions.is_empty());
        for action in actions {
            assert_eq!(state.seat_to_act(), Some(actor), "{state:?}");
            state.apply(action).unwrap();
        }
    }
    state
}

#[test]
fn every_choice_is_legal_however_tight_the_limits() {
    let no_time = Limits { move_time: Some(std::time::Duration::ZERO), ..Limits::default() };
    for (seed, rule) in (0..).zip(OpeningRule::ALL) {
        for (size, limits) in [("15", &nodes(1000)), ("9", &no_time), ("20x9", &nodes(1))] {
            let start = Negotiation::new(rule, rule.usual_rule(), size.parse().unwrap()).unwrap();
            for seat in 0..2 {
                against_chance(start.clone(), seat, limits, seed);
            }
        }
    }
}

#[test]
fn the_engine_takes_the_colour_that_is_far_ahead() {
    assert_eq!(words(OpeningRule::Swap2, "h8 a1 i8"), "black");
    assert_eq!(words(OpeningRule::Swap, "a1 h8 o15"), "white");
    assert_eq!(words(OpeningRule::Swap2, "a1 h8 o15 two i8 a15"), "white");
    assert!(words(OpeningRule::Soosorv8, "h8 h9 i9 white a1 2").starts_with("black "));
}

#[test]
fn it_keeps_the_worst_offer() {
    assert_eq!(words(OpeningRule::Soosorv8, "h8 h9 i9 white j10 3 black i8 a1 g9"), "a1");
}

#[test]
fn it_offers_ten_after_a_useless_fourth_move_that_is_far_from_the_stones() {
    let offers = words(OpeningRule::Taraguchi10, "h8 white i9 black i7 white e11");
    assert!(offers.starts_with("ten ") && offers.split(' ').count() == 11, "{offers}");
}

#[test]
fn in_swap2_it_adds_two_stones_exactly_when_three_are_even() {
    let mut engine = Engine::new();
    let start = negotiated(OpeningRule::Swap2, "");
    let mut additions = 0;
    // Which openings look even to a shorter search is luck, and changes with the weights.
    for seed in 0..40 {
        if seed >= 8 && additions > 0 {
            break;
        }
        let state = start.after(&decide(&mut engine, &start, &nodes(40_000), seed).actions);
        let (control, mut score) = (Control::default(), Score(0));
        let effort = Effort::new(&mut engine, &nodes(2000), &control);
        let (rng, listener) =
            (ChaCha8Rng::seed_from_u64(seed), &mut |it: &Report| score = it.score());
        let actions =
            Chooser { effort, rng, excluded: &[], listener }.decide(&state).unwrap().actions;
        let adds = actions[0] == Action::Detour(Detour::AddTwo);
        assert_eq!((adds, actions.len() == 3), (i64::from(score.value()).abs() <= EVEN, adds));
        additions += usize::from(adds);
    }
    assert!(additions > 0);
}

/// Half points for Black.
fn play_out(mut position: Position, limits: &Limits) -> usize {
    let mut engines = [Engine::new(), Engine::new()];
    while position.outcome().is_none() {
        let report = engines[position.side_to_move().index()].search(&position, limits).unwrap();
        position.play(report.best_move()).unwrap();
    }
    position.outcome().unwrap().winner().map_or(1, |winner| 2 - 2 * winner.index())
}

#[test]
#[ignore = "takes minutes"]
fn choices_by_search_beat_choices_by_chance() {
    const GAMES: u64 = 100;
    let limits = nodes(10_000);
    let rules = [OpeningRule::Soosorv8, OpeningRule::Taraguchi10, OpeningRule::Swap2];
    let scores = rules.map(|rule| {
        let game_rule = if rule == OpeningRule::Swap2 { Rule::Standard } else { Rule::Renju };
        let start = Negotiation::new(rule, game_rule, Size::default()).unwrap();
        let half_points = (0..GAMES).map(|game| {
            let seat = game as usize % 2;
            let state = against_chance(start.clone(), seat, &limits, game);
            let black = play_out(state.position().clone(), &limits);
            if state.seat_of(Colour::Black) == seat { black } else { 2 - black }
        });
        let score = half_points.sum::<usize>() as f64 / (2 * GAMES) as f64;
        println!("{rule}: {:.1}%", 100.0 * score);
        score
    });
    assert!(scores.iter().all(|&score| score >= 0.7));
}
