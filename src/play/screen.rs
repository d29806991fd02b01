//! Draws a sitting: the board, a panel beside it, and messages below.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::sitting::Sitting;
use crate::games::{AnyBoard, Cell, Game, Geometry, Ink, MARGIN, Move, Picture};
use crate::opening::{Detour, Negotiation, Step};
use crate::text::printable;

const PANEL_WIDTH: u16 = 32;
const WOOD: Color = Color::Indexed(137);
const BAIZE: Color = Color::Indexed(29);
const STONES: [u8; 6] = [16, 231, 19, 226, 90, 51];
const KEYS: [&str; 6] = [
    "click, or arrows and Enter",
    "u undo  y redo  r restart",
    "s save  l load  h hint  q quit",
    "+ - level   c swap colours",
    ": type a move or a command",
    "? commands: resign, rule, …",
];

/// What the screen remembers between frames.
#[derive(Default)]
pub(super) struct Screen {
    pub(super) cursor: [usize; 2],
    /// The command that is being typed.
    pub(super) prompt: Option<String>,
    /// The first column and row in view.
    scroll: [usize; 2],
    /// Where the cells in view were last drawn.
    cells: Rect,
}

impl Screen {
    pub(super) fn cell_at(&self, geometry: Geometry, at: Position) -> Option<Cell> {
        self.cells.contains(at).then_some(())?;
        let [x, y] = [(at.x - self.cells.x) / 2, at.y - self.cells.y].map(usize::from);
        geometry.cell(self.scroll[0] + x, self.scroll[1] + y)
    }

    pub(super) fn draw(&mut self, frame: &mut Frame, sitting: &Sitting) {
        let geometry = sitting.game.board.geometry();
        self.cursor =
            [self.cursor[0].min(geometry.width - 1), self.cursor[1].min(geometry.height - 1)];
        let cursor = self.cursor[1] * geometry.width + self.cursor[0];
        let mut picture = Picture::of_game(&sitting.game, sitting.hint);
        picture.empty = '·';
        if !matches!(sitting.game.board, AnyBoard::Mnk(_)) && picture.symbols == ['X', 'O'] {
            picture.symbols = vec!['●', '○'];
        }
        let is_last = sitting.game.moves.last() == Some(&Move::Place(cursor));
        if !sitting.game.is_over() && sitting.hint != Some(Move::Place(cursor)) {
            picture.mark(cursor, if is_last { ['(', ')'] } else { ['[', ']'] }, Ink::Cursor);
        }

        let panel = panel(sitting, &picture, cursor);
        let area = frame.area();
        let height = panel.len().max(geometry.height + picture.header_height()) as u16;
        let height = height.min(area.height.saturating_sub(3));
        let [top, footer] =
            Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]).areas(area);
        let full_width = (MARGIN + 2 * geometry.width + 1) as u16;
        // On a narrow terminal the board comes before the panel.
        let width = full_width.min(area.width.saturating_sub(PANEL_WIDTH).max(44));
        let [left, right] =
            Layout::horizontal([Constraint::Length(width), Constraint::Fill(1)]).areas(top);
        self.draw_board(frame, left, &picture, &sitting.game.board);
        let right = Rect { x: right.x + 2, width: right.width.saturating_sub(2), ..right };
        frame.render_widget(Paragraph::new(panel), right.intersection(area));
        self.draw_footer(frame, footer, sitting);
    }

    fn draw_board(&mut self, frame: &mut Frame, area: Rect, picture: &Picture, board: &AnyBoard) {
        let (geometry, header) = (board.geometry(), picture.header_height());
        let room = [
            usize::from(area.width).saturating_sub(MARGIN + 1) / 2,
            usize::from(area.height).saturating_sub(header),
        ];
        let [columns, rows] = [(0, geometry.width), (1, geometry.height)].map(|(axis, length)| {
            let (shown, cursor) = (room[axis].clamp(1, length), self.cursor[axis]);
            let first = self.scroll[axis].clamp((cursor + 1).saturating_sub(shown), cursor);
            self.scroll[axis] = first.min(length - shown);
            self.scroll[axis]..self.scroll[axis] + shown
        });
        let (x, y) = (area.x + MARGIN as u16, area.y + header as u16);
        self.cells = Rect::new(x, y, 2 * columns.len() as u16, rows.len() as u16);
        let paint = |(glyph, ink)| Span::styled(String::from(glyph), style(ink, board));
        let lines = picture
            .rows(&columns, rows)
            .into_iter()
            .map(|row| row.into_iter().map(paint).collect());
        frame.render_widget(Paragraph::new(lines.collect::<Vec<Line>>()), area);
    }

    fn draw_footer(&self, frame: &mut Frame, area: Rect, sitting: &Sitting) {
        let [status, rest] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
        frame.render_widget(Line::from(sitting.game.status()).bold(), status);
        let text = match &self.prompt {
            Some(typed) => format!(": {}█", printable(typed)),
            None => sitting.messages.join(" "),
        };
        frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: false }), rest);
    }
}

fn style(ink: Ink, board: &AnyBoard) -> Style {
    let on_board =
        Style::new().bg(if matches!(board, AnyBoard::Reversi(_)) { BAIZE } else { WOOD });
    match ink {
        Ink::Label => Style::new().dim(),
        Ink::Board => on_board.fg(Color::Indexed(237)),
        Ink::Stone(player) => on_board.fg(Color::Indexed(STONES[player])).bold(),
        Ink::Mark => on_board.fg(Color::Indexed(124)).bold(),
        Ink::Cursor => on_board.fg(Color::Indexed(229)).bold(),
    }
}

fn panel(sitting: &Sitting, picture: &Picture, cursor: Cell) -> Vec<Line<'static>> {
    let board = &sitting.game.board;
    let mut lines = vec![Line::from(sitting.title()).bold(), Line::default()];
    for (player, person) in sitting.game.people.iter().enumerate() {
        let role = sitting.computer().map(|computer| {
            if computer == player {
                format!("level {}", sitting.opponent.level)
            } else {
                "you".to_owned()
            }
        });
        let words: Vec<_> =
            [Some(person.name.clone()), role, board.tally(player), sitting.time_left(player)]
                .into_iter()
                .flatten()
                .collect();
        let stone = Span::styled(
            format!(" {} ", picture.symbols[player]),
            style(Ink::Stone(player), board),
        );
        lines.push(Line::from(vec![stone, format!(" {}", words.join(", ")).into()]));
    }
    let remark = board.remark(cursor).map_or_else(String::new, |remark| format!(": {remark}"));
    lines.extend([Line::from(board.names(&[cursor]) + &remark).dim(), Line::default()]);

    let heading = if sitting.is_thinking() {
        "Thinking…"
    } else if sitting.thought.is_empty() {
        ""
    } else if sitting.hint.is_some() {
        "Your outlook"
    } else {
        "The computer's outlook"
    };
    lines.push(Line::from(heading).italic());
    lines.extend(
        (0..4).map(|index| Line::from(sitting.thought.get(index).cloned().unwrap_or_default())),
    );
    lines.extend(special_keys(&sitting.game).map(|keys| Line::from(keys).dim()));
    lines.extend(KEYS.map(|keys| Line::from(keys).dim()));
    lines
}

/// The keys that serve only in some games, or at some times.
fn special_keys(game: &Game) -> Option<&'static str> {
    match game.negotiation().and_then(Negotiation::step) {
        Some(Step::Choose(None)) => Some("b black  w white"),
        Some(Step::Choose(Some(Detour::AddTwo))) => Some("b black  w white  t two"),
        Some(Step::Choose(Some(Detour::OfferTen))) => Some("b black  w white  t ten"),
        Some(Step::Declare(_)) => Some("1-9 the number of fifth moves"),
        _ if matches!(game.board, AnyBoard::Reversi(_)) => None,
        _ => game.check_rules(Move::Pass).ok().map(|()| "p pass; two passes end it"),
    }
}
