use rand::SeedableRng;
use ratatui::backend::TestBackend;

use super::*;
use crate::games::{Game, GameKind, Random, Setup, Sides};
use crate::play::Opponent;

fn two_people(kind: GameKind, length: usize) -> Sitting {
    let (size, players) = (Some(Sides(length, length)), Some("2".to_owned()));
    let game = Game::new(Setup { kind, players, size, ..Setup::default() }).unwrap();
    let rng = Random::seed_from_u64(0);
    Sitting::new(
        game,
        0,
        Opponent { level: Level::FULL, time: Duration::ZERO, rng, weights: None },
        None,
    )
}

/// Draws a frame, and finds a character on it.
fn find(glyph: &str, screen: &mut Screen, sitting: &Sitting, size: [u16; 2]) -> Option<(u16, u16)> {
    let mut terminal = Terminal::new(TestBackend::new(size[0], size[1])).unwrap();
    let buffer = terminal.draw(|frame| screen.draw(frame, sitting)).unwrap().buffer;
    buffer
        .area
        .positions()
        .find(|&at| buffer.cell(at).is_some_and(|cell| cell.symbol() == glyph))
        .map(Into::into)
}

#[test]
fn a_click_lands_on_the_cell_under_it_after_scrolling() {
    let (mut sitting, mut screen) = (two_people(GameKind::Mnk, 100), Screen::default());
    screen.cursor = [70, 60];
    let (bracket, row) = find("[", &mut screen, &sitting, [80, 24]).unwrap();
    let kind = MouseEventKind::Down(MouseButton::Left);
    let click =
        MouseEvent { kind, column: bracket - 1, row: row - 2, modifiers: KeyModifiers::NONE };
    point(click, &mut screen, &mut sitting);
    assert_eq!(sitting.game.moves, [Move::Place(58 * 100 + 69)]);
}

#[test]
fn keys_move_play_type_and_undo() {
    let (mut sitting, mut screen) = (two_people(GameKind::Gomoku, 15), Screen::default());
    let moves = [KeyCode::Up, KeyCode::Right, KeyCode::Down, KeyCode::Enter];
    let typed = ":h8".chars().map(KeyCode::Char).chain([KeyCode::Enter]);
    let undone = [KeyCode::Left, KeyCode::Char(' '), KeyCode::Char('u')];
    for code in moves.into_iter().chain(typed).chain(undone) {
        press(code.into(), &mut screen, &mut sitting);
    }
    assert_eq!(sitting.game.move_names(), ["b14", "h8"]);
}

#[test]
fn the_cursor_is_in_view_on_all_but_the_smallest_terminals() {
    let (sitting, mut screen) = (two_people(GameKind::Go, 19), Screen::default());
    screen.cursor = [18, 18];
    for (width, height) in
        [0, 1, 6, 30, 45, 80].into_iter().flat_map(|it| [(it, 0), (it, 5), (it, 24)])
    {
        let cursor = find("]", &mut screen, &sitting, [width, height]);
        assert_eq!(cursor.is_some(), width >= 6 && height >= 5, "{width}x{height}");
    }
}

#[test]
fn keys_take_a_colour_declare_and_redo() {
    let (mut sitting, mut screen) = (two_people(GameKind::Gomoku, 15), Screen::default());
    for key in ":opening soosorv8\n:h8\n:h9\n:i9\nb:j10\n3uyw".chars() {
        let code = if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) };
        press(code.into(), &mut screen, &mut sitting);
    }
    let actions = sitting.game.negotiation().unwrap().actions();
    assert_eq!(sitting.game.action_words(actions), "h8 h9 i9 black j10 3 white");
}
