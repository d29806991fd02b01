//! What engines say of their searches. The protocol has no form for that, so each has its own.

use super::text::after_word;

/// How far an engine's own speed may lie from its nodes over its time, both being rounded.
const ROUNDING: f64 = 0.15;

/// The figures of a line, or the latest of several.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Readout {
    pub depth: Option<u32>,
    nodes: Option<f64>,
    ms: Option<f64>,
    /// In nodes a second, as stated.
    speed: Option<f64>,
}

impl Readout {
    pub(super) fn of_line(line: &str) -> Self {
        let text = ["MESSAGE", "DEBUG", "INFO"].iter().find_map(|word| after_word(word, line));
        let text = without_commas(text.unwrap_or_default()).to_ascii_lowercase();
        let mut readout = Self::default();
        let is_gap = |it: char| it.is_whitespace() || "|=:;()[]".contains(it);
        let words: Vec<_> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
        if words.first().is_some_and(|word| word.starts_with("ponder")) {
            return readout;
        }
        for (place, pair) in words.windows(2).enumerate() {
            let end = pair[1].find(|it: char| !it.is_ascii_digit() && it != '.');
            let (digits, unit) = pair[1].split_at(end.unwrap_or(pair[1].len()));
            let Ok(number) = digits.parse::<f64>() else { continue };
            let count = Some(number * multiple(unit));
            match pair[0] {
                "depth" | "dep" => readout.depth = Some(number as u32).filter(|&it| it > 0),
                "nodes" | "node" | "n" | "nd" | "visit" | "totalnodes" => readout.nodes = count,
                "nps" | "n/s" | "nodes/s" | "speed" => readout.speed = count,
                "knps" | "n/ms" | "sp" => readout.speed = count.map(|it| it * 1e3),
                "time" | "tm" | "totaltime" => {
                    let next = words.get(place + 2).copied().unwrap_or_default();
                    let bare = if digits.contains('.') { 1e3 } else { 1.0 };
                    readout.ms = Some(number * ms_in(unit).or(ms_in(next)).unwrap_or(bare));
                }
                _ => {}
            }
        }
        readout
    }

    /// What all the lines before a move say in the end.
    pub(super) fn of_lines<'a>(lines: impl IntoIterator<Item = &'a String>) -> Self {
        lines.into_iter().map(|line| Self::of_line(line)).fold(Self::default(), Self::then)
    }

    pub(super) fn then(self, later: Self) -> Self {
        Self {
            depth: later.depth.or(self.depth),
            nodes: later.nodes.or(self.nodes),
            ms: later.ms.or(self.ms),
            speed: later.speed.or(self.speed),
        }
    }

    /// A stated speed has more digits, but some engines state it in other units. The move took
    /// `measured_ms`.
    pub(super) fn nodes_per_second(self, measured_ms: f64) -> Option<f64> {
        let ms = self.ms.filter(|&ms| ms > 0.0).unwrap_or(measured_ms);
        let counted = self.nodes.map(|nodes| 1e3 * nodes / ms);
        let agrees = |stated: &f64| counted.is_none_or(|it| (stated / it - 1.0).abs() < ROUNDING);
        self.speed.filter(agrees).or(counted).filter(|speed| speed.is_normal())
    }
}

/// A comma between digits groups them, and any other separates.
fn without_commas(text: &str) -> String {
    text.split(',').fold(String::new(), |joined, part| {
        let groups = joined.ends_with(char::is_numeric) && part.starts_with(char::is_numeric);
        joined + if groups { "" } else { " " } + part
    })
}

/// The `k` of `12k` or `150kn/s`.
fn multiple(unit: &str) -> f64 {
    match unit.chars().next() {
        Some('k') => 1e3,
        Some('m') => 1e6,
        Some('g') => 1e9,
        _ => 1.0,
    }
}

fn ms_in(unit: &str) -> Option<f64> {
    match unit {
        "ms" => Some(1.0),
        "s" | "sec" | "seconds" => Some(1e3),
        "min" => Some(60e3),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For a move that took 400 ms.
    fn read(lines: &str) -> (Option<u32>, Option<u64>) {
        let readout = Readout::of_lines(&lines.lines().map(str::to_owned).collect::<Vec<_>>());
        (readout.depth, readout.nodes_per_second(400.0).map(|it| it.round() as u64))
    }

    #[test]
    fn the_usual_forms_are_read() {
        for lines in [
            "MESSAGE depth 12 seldepth 30 eval 35 nodes 100000 nps 500000 time 200 pv h8 i9",
            "MESSAGE Depth 11-20 | Eval 7 | Time 90ms | H8 I9\n\
             MESSAGE Speed 500K | Depth 12-30 | Eval -M4 | Node 99K | Time 200ms\n\
             MESSAGE Bestline H8\nMESSAGE [Pondering] Depth 20-31 | Eval 7 | Time 1ms | I9",
            "MESSAGE depth 12-30 ev 35 n 100K n/ms 500 tm 200 pv H8",
            "MESSAGE dep 12-30 ev +v5 nd 100k tm 200 sp 500",
            "MESSAGE depth=12 NPS=500k\nMESSAGE best: [7,7] val=3",
            "MESSAGE DETAIL DEPTH:12-30 VAL:35 TIME:2000MS NODE:1M\nMESSAGE Speed: 500",
            "DEBUG depth: 12, nodes: 1,000,000, time: 2 s",
            "MESSAGE depth 12,nodes 250000,time 0.5",
            "MESSAGE depth 12 nodes 200000",
            "INFO DEPTH 12\nINFO TOTALNODES 100000\nINFO TOTALTIME 200",
        ] {
            assert_eq!(read(lines), (Some(12), Some(500_000)), "{lines}");
        }
    }

    #[test]
    fn other_lines_say_nothing() {
        for line in ["depth 9", "MESSAGE OptiTime 170ms", "MESSAGE depth unknown nodes 0", "7,7"] {
            assert_eq!(read(line), (None, None), "{line}");
        }
    }
}
