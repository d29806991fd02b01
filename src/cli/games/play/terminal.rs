//! Play on a screen: takes over the terminal, and turns keys and clicks into commands.

use std::io::{self, Write};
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

use super::command::Command;
use super::screen::Screen;
use super::session::Session;
use crate::cli::games::board::Board;
use crate::cli::games::picture::Picture;
use crate::games::Move;

const WHILE_THINKING: Duration = Duration::from_millis(40);
const WHILE_IDLE: Duration = Duration::from_secs(60);

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub(super) fn run(session: &mut Session) -> anyhow::Result<()> {
    restore_on_signals()?;
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report_panic(panic);
    }));
    let result = take_over().and_then(|()| converse(session));
    restore();
    // The game stays in the scrollback, even if it was never saved.
    let game = &session.game;
    if !game.moves.is_empty() {
        let (picture, moves) = (Picture::new(game, None), game.move_names().join(" "));
        writeln!(io::stdout(), "{picture}{moves}\n{}", game.status())?;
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

fn converse(session: &mut Session) -> anyhow::Result<()> {
    let mut terminal = Terminal::new(CrosstermBackend::new(io::stdout()))?;
    let (mut screen, grid) = (Screen::default(), session.game.board.grid());
    screen.cursor = [grid.width / 2, grid.height / 2];
    while !session.has_quit {
        session.listen(Duration::ZERO)?;
        terminal.draw(|frame| screen.draw(frame, session))?;
        if event::poll(if session.is_thinking() { WHILE_THINKING } else { WHILE_IDLE })? {
            match event::read()? {
                Event::Key(key) if key.kind != KeyEventKind::Release => {
                    press(key, &mut screen, session);
                }
                Event::Mouse(mouse) => point(mouse, &mut screen, session),
                _ => {}
            }
        }
    }
    Ok(())
}

fn point(mouse: MouseEvent, screen: &mut Screen, session: &mut Session) {
    let (grid, at) = (session.game.board.grid(), (mouse.column, mouse.row).into());
    match (mouse.kind, screen.cell_at(grid, at)) {
        (MouseEventKind::Down(MouseButton::Left), Some(cell)) => {
            (screen.cursor, screen.prompt) = (grid.xy(cell), None);
            ask(Command::Play(Move::Place(cell)), session);
        }
        (MouseEventKind::Moved, Some(cell)) => screen.cursor = grid.xy(cell),
        (MouseEventKind::ScrollUp, _) => screen.cursor[1] = screen.cursor[1].saturating_sub(1),
        (MouseEventKind::ScrollDown, _) => screen.cursor[1] += 1,
        _ => {}
    }
}

fn press(key: KeyEvent, screen: &mut Screen, session: &mut Session) {
    match (key.code, &mut screen.prompt) {
        (KeyCode::Char('c' | 'd'), _) if key.modifiers == KeyModifiers::CONTROL => {
            session.has_quit = true;
        }
        (KeyCode::Char('u'), Some(typed)) if key.modifiers == KeyModifiers::CONTROL => {
            typed.clear();
        }
        _ if key.modifiers == KeyModifiers::CONTROL => {}
        (KeyCode::Char(letter), Some(typed)) => typed.push(letter),
        (KeyCode::Backspace, Some(typed)) => _ = typed.pop(),
        (KeyCode::Enter, Some(typed)) if !typed.trim().is_empty() => {
            session.messages.clear();
            session.obey_line(typed);
            screen.prompt = None;
        }
        (KeyCode::Esc | KeyCode::Enter, Some(_)) => screen.prompt = None,
        (_, Some(_)) => {}
        (code, None) => press_on_board(code, screen, session),
    }
}

fn press_on_board(code: KeyCode, screen: &mut Screen, session: &mut Session) {
    let ([x, y], level) = (&mut screen.cursor, u8::from(session.opponent.level));
    match code {
        KeyCode::Left => *x = x.saturating_sub(1),
        KeyCode::Right => *x += 1,
        KeyCode::Up => *y = y.saturating_sub(1),
        KeyCode::Down => *y += 1,
        KeyCode::Enter | KeyCode::Char(' ') => {
            if let Some(cell) = session.game.board.grid().cell(*x, *y) {
                ask(Command::Play(Move::Place(cell)), session);
            }
        }
        KeyCode::Char('p') => ask(Command::Play(Move::Pass), session),
        KeyCode::Char('u') => ask(Command::Undo, session),
        KeyCode::Char('h') => ask(Command::Hint, session),
        KeyCode::Char('r') => ask(Command::Restart, session),
        KeyCode::Char('c') => ask(Command::Colour(session.computer().unwrap_or_default()), session),
        KeyCode::Char('?') => ask(Command::Help, session),
        KeyCode::Char('q') => ask(Command::Quit, session),
        KeyCode::Char(key @ ('+' | '=' | '-')) => {
            if let Ok(level) = if key == '-' { level - 1 } else { level + 1 }.to_string().parse() {
                ask(Command::Level(level), session);
            }
        }
        KeyCode::Char('s') => screen.prompt = Some(format!("save {}", file_name(session))),
        KeyCode::Char('l') => screen.prompt = Some(format!("load {}", file_name(session))),
        KeyCode::Char(':' | '/') => screen.prompt = Some(String::new()),
        _ => {}
    }
}

fn ask(command: Command, session: &mut Session) {
    session.messages.clear();
    session.obey(Ok(command));
}

fn file_name(session: &Session) -> String {
    let extension =
        if matches!(session.game.board, Board::Gomoku(_) | Board::Go(_)) { "sgf" } else { "txt" };
    let last = session.saver.last_named.as_ref().map(|path| path.display().to_string());
    last.unwrap_or_else(|| format!("{}.{extension}", session.game.setup.kind))
}

#[cfg(test)]
mod tests;
