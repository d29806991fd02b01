use super::*;

/// Settings, three games, and their file.
pub(crate) fn example() -> (SelfPlaySettings, Vec<SelfPlayGame>, Vec<u8>) {
    let settings = SelfPlaySettings {
        rule: Rule::Renju,
        size: Size::default(),
        nodes: 9,
        seed: 7,
        weights: 1,
        branches: true,
    };
    let game = |number: u32| {
        let point = |x| Point::wrapping(x, number as usize);
        let turn =
            |played, best| Turn { played: point(played), best: point(best), score: Score(-36) };
        let (opening, turns) = (vec![point(1), point(2)], vec![turn(3, 3), turn(4, 5)]);
        let moves = vec![point(6), point(4)];
        let branches = vec![Branch { turn: 1, moves, best: point(7), score: Score(-1) }];
        let winner = Colour::BOTH.get(number as usize).copied();
        SelfPlayGame { number, winner, opening, turns, branches }
    };
    let games: Vec<_> = (0..3).map(game).collect();
    let file = settings.header().into_iter().chain(games.iter().flat_map(encode_game)).collect();
    (settings, games, file)
}

#[test]
fn a_torn_tail_loses_only_the_games_in_it() {
    let (settings, games, file) = example();
    let (header, game) = (settings.header().len(), encode_game(&games[0]).len());
    for cut in header..=file.len() {
        let lost = file.len() - cut;
        for tail in [vec![], vec![0; lost], vec![0; 4096], b"stale bytes".repeat(9)] {
            let torn = [&file[..cut], &tail].concat();
            let intact = torn.iter().zip(&file).take_while(|(a, b)| a == b).count();
            let (dataset, kept) = (Dataset::from_bytes(&torn).unwrap(), (intact - header) / game);
            assert_eq!(dataset.games(), &games[..kept], "{cut}");
            assert_eq!(dataset.whole_bytes, header + kept * game);
        }
    }
}

#[test]
fn a_change_anywhere_is_refused() {
    let (settings, _, mut file) = example();
    for index in 0..file.len() {
        file[index] ^= 4;
        assert!(Dataset::from_bytes(&file).is_err(), "{index}");
        file[index] ^= 4;
    }
    file[settings.header().len()..][..8].fill(0);
    assert_eq!(Dataset::from_bytes(&file).unwrap_err(), DatasetError::Damaged(0));
}

#[test]
fn a_whole_frame_with_no_such_winner_or_point_is_no_game() {
    let reads = |winner: u8, high: u8| {
        encoding::decode_game(&[0, 0, 0, 0, winner, 1, 1, high], example().0).is_some()
    };
    assert_eq!([reads(2, 0), reads(3, 0), reads(2, 4)], [true, false, false]);
}
