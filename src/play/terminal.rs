//! Play on a screen: takes over the terminal, and turns keys and clicks into commands.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyEvent, KeyEventKind,
    KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};

use super::request::Request;
use super::screen::Screen;
use super::sitting::Sitting;
use crate::analysis::Level;
use crate::board::Colour;
use crate::console;
use crate::games::{AnyBoard, Move, Picture};
use crate::opening::{Action, Negotiation, Step};

const WHILE_THINKING: Duration = Duration::from_millis(40);
const WHILE_A_CLOCK_RUNS: Duration = Duration::from_millis(200);
const WHILE_IDLE: Duration = Duration::from_secs(60);

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub(super) fn run(sitting: &mut Sitting) -> anyhow::Result<()> {
    restore_on_signals()?;
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report_panic(panic);
    }));
    let result = take_over().and_then(|()| converse(sitting));
    restore();
    // The game stays in the scrollback, even if it was never saved.
    let game = &sitting.game;
    if !game.moves.is_empty() {
        let (picture, moves) = (Picture::of_game(game, None), game.move_names().join(" "));
        console::print(format_args!("{picture}{moves}\n{}", game.status()))?;
    }
    result
}

fn take_over() -> anyhow::Result<()> {
    IS_TAKEN.store(true, SeqCst);
    terminal::enable_raw_mode()?;
    Ok(execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?)
}

/// Errors are ignored, for the terminal may be gone.
fn restore() {
    if IS_TAKEN.swap(false, SeqCst) {
        execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show).ok();
        terminal::disable_raw_mode().ok();
    }
}

/// The main thread cannot be asked to do this: it may be stuck reading a terminal that hung up.
fn restore_and_exit(code: i32) {
    let _no_more_drawing = io::stdout().lock();
    restore();
    std::process::exit(code);
}

#[cfg(unix)]
fn restore_on_signals() -> anyhow::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || signals.forever().for_each(|signal| restore_and_exit(128 + signal)));
    Ok(())
}

#[cfg(not(unix))]
fn restore_on_signals() -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(|| restore_and_exit(130))?)
}

fn converse(sitting: &mut Sitting) -> anyhow::Result<()> {
    let mut terminal = Terminal::new(CrosstermBackend::new(io::stdout()))?;
    let (mut screen, geometry) = (Screen::default(), sitting.game.board.geometry());
    screen.cursor = [geometry.width / 2, geometry.height / 2];
    while !sitting.has_quit {
        sitting.listen(Duration::ZERO)?;
        terminal.draw(|frame| screen.draw(frame, sitting))?;
        let idle = if sitting.clock.is_some() { WHILE_A_CLOCK_RUNS } else { WHILE_IDLE };
        if event::poll(if sitting.is_thinking() { WHILE_THINKING } else { idle })? {
            match event::read()? {
                Event::Key(key) if key.kind != KeyEventKind::Release => {
                    press(key, &mut screen, sitting);
                }
                Event::Mouse(mouse) => point(mouse, &mut screen, sitting),
                _ => {}
            }
        }
    }
    Ok(())
}

fn point(mouse: MouseEvent, screen: &mut Screen, sitting: &mut Sitting) {
    let (geometry, at) = (sitting.game.board.geometry(), (mouse.column, mouse.row).into());
    match (mouse.kind, screen.cell_at(geometry, at)) {
        (MouseEventKind::Down(MouseButton::Left), Some(cell)) => {
            (screen.cursor, screen.prompt) = (geometry.xy(cell), None);
            ask(Request::Play(Move::Place(cell)), sitting);
        }
        (MouseEventKind::Moved, Some(cell)) => screen.cursor = geometry.xy(cell),
        (MouseEventKind::ScrollUp, _) => screen.cursor[1] = screen.cursor[1].saturating_sub(1),
        (MouseEventKind::ScrollDown, _) => screen.cursor[1] += 1,
        _ => {}
    }
}

fn press(key: KeyEvent, screen: &mut Screen, sitting: &mut Sitting) {
    match (key.code, &mut screen.prompt) {
        (KeyCode::Char('c' | 'd'), _) if key.modifiers == KeyModifiers::CONTROL => {
            sitting.has_quit = true;
        }
        (KeyCode::Char('u'), Some(typed)) if key.modifiers == KeyModifiers::CONTROL => {
            typed.clear();
        }
        _ if key.modifiers == KeyModifiers::CONTROL => {}
        (KeyCode::Char(letter), Some(typed)) => typed.push(letter),
        (KeyCode::Backspace, Some(typed)) => _ = typed.pop(),
        (KeyCode::Enter, Some(typed)) if !typed.trim().is_empty() => {
            sitting.messages.clear();
            sitting.obey_line(typed);
            screen.prompt = None;
        }
        (KeyCode::Esc | KeyCode::Enter, Some(_)) => screen.prompt = None,
        (_, Some(_)) => {}
        (code, None) => press_on_board(code, screen, sitting),
    }
}

fn press_on_board(code: KeyCode, screen: &mut Screen, sitting: &mut Sitting) {
    let ([x, y], level) = (&mut screen.cursor, u8::from(sitting.opponent.level));
    match code {
        KeyCode::Left => *x = x.saturating_sub(1),
        KeyCode::Right => *x += 1,
        KeyCode::Up => *y = y.saturating_sub(1),
        KeyCode::Down => *y += 1,
        KeyCode::Enter | KeyCode::Char(' ') => {
            if let Some(cell) = sitting.game.board.geometry().cell(*x, *y) {
                ask(Request::Play(Move::Place(cell)), sitting);
            }
        }
        KeyCode::Char('p') => ask(Request::Play(Move::Pass), sitting),
        KeyCode::Char('u') => ask(Request::Undo, sitting),
        KeyCode::Char('y') => ask(Request::Redo, sitting),
        KeyCode::Char('h') => ask(Request::Hint, sitting),
        KeyCode::Char('r') => ask(Request::Restart, sitting),
        KeyCode::Char('c') => ask(Request::Colour(sitting.computer().unwrap_or_default()), sitting),
        KeyCode::Char('?') => ask(Request::Help, sitting),
        KeyCode::Char('q') => ask(Request::Quit, sitting),
        KeyCode::Char(key @ ('+' | '=' | '-')) => {
            if let Ok(level) = Level::new(if key == '-' { level - 1 } else { level + 1 }) {
                ask(Request::Level(level), sitting);
            }
        }
        KeyCode::Char('s') => screen.prompt = Some(format!("save {}", file_name(sitting))),
        KeyCode::Char('l') => screen.prompt = Some(format!("load {}", file_name(sitting))),
        KeyCode::Char(':' | '/') => screen.prompt = Some(String::new()),
        KeyCode::Char(key) => {
            let step = sitting.game.negotiation().and_then(Negotiation::step);
            if let Some(action) = step.and_then(|step| action_of(key, step)) {
                ask(Request::Act(action), sitting);
            }
        }
        _ => {}
    }
}

fn action_of(key: char, step: Step) -> Option<Action> {
    match (key, step) {
        ('b', _) => Some(Action::Take(Colour::Black)),
        ('w', _) => Some(Action::Take(Colour::White)),
        ('t', Step::Choose(detour)) => detour.map(Action::Detour),
        _ => key.to_digit(10).map(|number| Action::Declare(number as usize)),
    }
}

fn ask(request: Request, sitting: &mut Sitting) {
    sitting.messages.clear();
    sitting.obey(Ok(request));
}

fn file_name(sitting: &Sitting) -> String {
    let extension = if matches!(sitting.game.board, AnyBoard::Gomoku(_) | AnyBoard::Go(_)) {
        "sgf"
    } else {
        "txt"
    };
    let last = sitting.saver.last_named.as_ref().map(|path| path.display().to_string());
    last.unwrap_or_else(|| format!("{}.{extension}", sitting.game.setup.kind))
}

#[cfg(test)]
mod tests;
