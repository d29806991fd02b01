//! What the engine shows of a search.

use std::str::FromStr;

use super::dialect::Dialect;
use super::output::Output;
use super::refusal::Refusal;
use super::settings::Settings;
use crate::board::{Point, PointSet, Size};
use crate::search::Report;

/// The live displays that `INFO show_detail` turns on.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Detail {
    /// `MESSAGE REALTIME` lines.
    pub(super) realtime: bool,
    /// `INFO` lines, which only the fork of Yixin-Board understands.
    pub(super) variations: bool,
}

/// The form of the `MESSAGE` for each depth.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum MessageFormat {
    #[default]
    Shisan,
    /// The only one in which pygomo-lib finds every figure.
    Uci,
}

impl FromStr for MessageFormat {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        match text.to_ascii_lowercase().as_str() {
            "shisan" => Ok(Self::Shisan),
            "uci" => Ok(Self::Uci),
            _ => Err(Refusal::syntax("shisan or uci", text)),
        }
    }
}

pub(super) struct Display<'a, 'w> {
    pub(super) output: &'a mut Output<'w>,
    size: Size,
    dialect: Dialect,
    detail: Detail,
    message_format: MessageFormat,
    /// The most lines to write out at each depth.
    lines: usize,
    /// The moves already marked as losing.
    losing: PointSet,
}

impl<'a, 'w> Display<'a, 'w> {
    pub(super) fn new(
        output: &'a mut Output<'w>,
        settings: &Settings,
        size: Size,
        lines: usize,
    ) -> Self {
        let Settings { dialect, detail, message_format, .. } = *settings;
        Self { output, size, dialect, detail, message_format, lines, losing: PointSet::default() }
    }

    /// Shows an iteration. The line of the best move comes last.
    pub(super) fn show(&mut self, report: &Report) {
        if self.detail.realtime {
            self.show_realtime(report);
        }
        if self.detail.variations {
            self.show_variations(report);
        }
        match self.message_format {
            MessageFormat::Shisan => self.show_lines(report),
            MessageFormat::Uci => self.show_uci_lines(report),
        }
    }

    fn show_lines(&mut self, report: &Report) {
        let Report { depth, seldepth, nodes, time, lines } = report;
        for (index, line) in lines.iter().enumerate().take(self.lines).skip(1).rev() {
            let (rank, score, moves) = (index + 1, line.score, self.size.names(&line.moves));
            self.output.message(format_args!("line {rank} depth {depth} eval {score} pv {moves}"));
        }
        self.output.message(format_args!(
            "depth {depth} seldepth {seldepth} eval {} nodes {nodes} nps {} time {} pv {}",
            report.score(),
            report.nodes_per_second(),
            time.as_millis(),
            self.size.names(&lines[0].moves),
        ));
    }

    fn show_uci_lines(&mut self, report: &Report) {
        let Report { depth, seldepth, nodes, time, lines } = report;
        for (index, line) in lines.iter().enumerate().take(self.lines).rev() {
            self.output.message(format_args!(
                "depth {depth}-{seldepth} multipv {} ev {} n {nodes} n/ms {} tm {} pv {}",
                index + 1,
                line.score,
                report.nodes_per_second() / 1000,
                time.as_millis(),
                self.dialect.names_from_top(&line.moves),
            ));
        }
    }

    fn show_realtime(&mut self, report: &Report) {
        self.output.message("REALTIME REFRESH");
        for (index, line) in report.lines.iter().enumerate() {
            let point = line.moves[0];
            if line.score.is_loss() && !self.losing.contains(point) {
                self.losing.insert(point);
                self.mark("LOSE", point);
            } else if !line.score.is_loss() && index > 0 {
                self.mark("POS", point);
                self.mark("DONE", point);
            }
        }
        let moves = self.size.names(&report.lines[0].moves);
        self.output.message(format_args!("REALTIME VAL {}", report.score().value()));
        self.output.message(format_args!("REALTIME PV {moves}"));
        self.mark("BEST", report.best_move());
    }

    fn mark(&mut self, kind: &str, point: Point) {
        self.output.message(format_args!("REALTIME {kind} {}", self.dialect.pair(point)));
    }

    fn show_variations(&mut self, report: &Report) {
        for (index, line) in report.lines.iter().enumerate() {
            self.output.line(format_args!("INFO PV {index}"));
            self.output.line(format_args!("INFO NUMPV {}", report.lines.len()));
            self.output.line(format_args!("INFO DEPTH {}", report.depth));
            if self.dialect == Dialect::Gomocalc {
                self.show_effort(report);
            }
            self.output.line(format_args!("INFO EVAL {}", line.score));
            self.output.line(format_args!("INFO WINRATE {:.3}", line.score.win_rate()));
            self.output.line(format_args!("INFO BESTLINE {}", self.dialect.list(&line.moves)));
            self.output.line("INFO PV DONE");
        }
    }

    fn show_effort(&mut self, report: &Report) {
        self.output.line(format_args!("INFO SELDEPTH {}", report.seldepth));
        self.output.line(format_args!("INFO TOTALNODES {}", report.nodes));
        self.output.line(format_args!("INFO TOTALTIME {}", report.time.as_millis()));
        self.output.line(format_args!("INFO SPEED {}", report.nodes_per_second()));
    }

    /// Lists the moves that are not proven to lose, best first.
    pub(super) fn show_defences(&mut self, report: &Report) {
        let holding = report.lines.iter().filter(|line| !line.score.is_loss());
        let moves = self.size.names(&holding.map(|line| line.moves[0]).collect::<Vec<_>>());
        let moves = if moves.is_empty() { "none" } else { &moves };
        self.output.message(format_args!("defences {moves}"));
    }
}
