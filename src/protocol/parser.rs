//! Lines to commands.

use std::str::FromStr;

use super::command::{Command, Exclusion, Pair, SoosorvStep};
use super::database::Request;
use super::game::Owner;
use super::refusal::{Refusal, excerpt};
use super::settings::Setting;
use super::unsupported::{self, Sequel};
use crate::board::Size;
use crate::text::{TextLine, pack_commas};

/// The commands that the pieces of some lines spell.
pub(super) struct Parser<I> {
    pieces: I,
    /// The rest of a line, which counts as the next.
    unread: Option<TextLine>,
    /// A command that waits for the sign before it.
    held: Option<Command>,
    has_ended: bool,
}

impl<I: Iterator<Item = TextLine>> Iterator for Parser<I> {
    type Item = Command;

    fn next(&mut self) -> Option<Command> {
        if self.held.is_some() {
            return self.held.take();
        }
        while !self.has_ended {
            let line = self.line()?;
            let command = match split_word(&line.text) {
                (word, rest) if word == "info" => info(rest, line.is_cut),
                (word, _) if word == "yxedittextdatabase" => Some(
                    self.comment_request(&line).map_or_else(Command::Malformed, Command::Database),
                ),
                _ if line.is_cut => Some(Command::Malformed(Refusal::LongLine)),
                (word, rest) => match self.command(&word, rest) {
                    Ok(board @ (Command::Board(_) | Command::SetBoard(_))) if !rest.is_empty() => {
                        self.held = Some(board);
                        Some(Command::GomocalcSign)
                    }
                    command => Some(command.unwrap_or_else(Command::Malformed)),
                },
            };
            if self.has_ended {
                return Some(Command::End);
            }
            if command.is_some() {
                return command;
            }
        }
        None
    }
}

impl<I: Iterator<Item = TextLine>> Parser<I> {
    pub(super) const fn new(pieces: I) -> Self {
        Self { pieces, unread: None, held: None, has_ended: false }
    }

    pub(super) fn piece(&mut self) -> Option<TextLine> {
        self.unread.take().or_else(|| self.pieces.next())
    }

    /// The next that is not blank.
    pub(super) fn line(&mut self) -> Option<TextLine> {
        std::iter::from_fn(|| self.piece()).find(TextLine::is_start)
    }

    /// Makes a line of what is left of the last piece.
    pub(super) fn unread(&mut self, mut rest: Vec<u8>) {
        if !rest.ends_with(b"\n") {
            rest.extend(self.piece().into_iter().flat_map(|piece| piece.raw));
        }
        self.unread = Some(TextLine::whole(rest));
    }

    fn command(&mut self, word: &str, rest: &str) -> Result<Command, Refusal> {
        let bare = |command| expect_nothing(rest).map(|()| command);
        let bias = || if rest.is_empty() { Ok(0) } else { parse(rest, "a score such as 0") };
        Ok(match word {
            "about" => bare(Command::About)?,
            "start" | "rectstart" => Command::Start(size(rest)?),
            "restart" => bare(Command::Restart)?,
            "begin" => bare(Command::Begin)?,
            "turn" => Command::Turn(rest.parse()?),
            "board" => Command::Board(self.block(rest, stone)?),
            "play" => Command::Play(rest.parse()?),
            "takeback" => Command::Takeback(rest.parse()?),
            "swap2board" => Command::Swap2Board(self.points(rest)?),
            "opening" => opening(rest)?,
            "end" => {
                self.has_ended = true;
                Command::End
            }
            "yxshowinfo" => bare(Command::ShowInfo)?,
            "yxboard" => Command::SetBoard(self.block(rest, stone)?),
            "yxstop" | "stop" => bare(Command::Stop)?,
            "yxshowforbid" => bare(Command::ShowFouls)?,
            "yxhashclear" => bare(Command::ClearTable)?,
            "yxblock" => Command::Exclude(Exclusion::AddPoints(self.points(rest)?)),
            "yxblockundo" => Command::Exclude(Exclusion::RemovePoints(self.points(rest)?)),
            "yxblockreset" => bare(Command::Exclude(Exclusion::ClearPoints))?,
            "yxblockpath" => Command::Exclude(Exclusion::AddPath(self.points(rest)?)),
            "yxblockpathundo" => Command::Exclude(Exclusion::RemovePath(self.points(rest)?)),
            "yxblockpathreset" => bare(Command::Exclude(Exclusion::ClearPaths))?,
            "yxnbest" => Command::BestLines(parse(rest, "a number of lines")?),
            "yxsearchdefend" => bare(Command::Defences)?,
            "yxbalanceone" => Command::BalanceOne(bias()?),
            "yxbalancetwo" => Command::BalanceTwo(bias()?),
            "yxswap2step1" => bare(Command::Swap2Step1)?,
            "yxswap2step2" => bare(Command::Swap2Step2)?,
            "yxswap2step3" => bare(Command::Swap2Step3)?,
            "yxsoosorvstep1" => bare(Command::Soosorv(SoosorvStep::Open, Vec::new()))?,
            "yxsoosorvstep2" => Command::Soosorv(SoosorvStep::FirstSwap, self.points(rest)?),
            "yxsoosorvstep3" => Command::Soosorv(SoosorvStep::Fourth, self.points(rest)?),
            "yxsoosorvstep4" => self.counted_step(SoosorvStep::SecondSwap, rest)?,
            "yxsoosorvstep5" => self.counted_step(SoosorvStep::Offer, rest)?,
            "yxsoosorvstep6" => Command::Soosorv(SoosorvStep::Keep, self.points(rest)?),
            _ => match self.database_request(word, rest) {
                Some(request) => Command::Database(request?),
                None => self.unsupported(word),
            },
        })
    }

    fn counted_step(
        &mut self,
        step: fn(usize) -> SoosorvStep,
        count: &str,
    ) -> Result<Command, Refusal> {
        let points = self.points("")?;
        Ok(Command::Soosorv(step(parse(count, "a number of fifth moves")?), points))
    }

    fn unsupported(&mut self, word: &str) -> Command {
        let Some((sequel, reason)) = unsupported::look_up(word) else {
            return Command::Unknown(excerpt(word));
        };
        match sequel {
            Sequel::Nothing => {}
            Sequel::Path => drop(self.line()),
        }
        Command::Remark(format!("{word} is ignored: {reason}"))
    }

    pub(super) fn points(&mut self, rest: &str) -> Result<Vec<Pair>, Refusal> {
        self.block(rest, str::parse)
    }

    /// Reads up to `DONE` whatever is wrong on the way, so that a block gets one answer.
    fn block<T>(
        &mut self,
        rest: &str,
        item: fn(&str) -> Result<T, Refusal>,
    ) -> Result<Vec<T>, Refusal> {
        let packed = pack_commas(rest);
        let mut words = packed.split_whitespace();
        if words.next_back().is_some_and(|last| last.eq_ignore_ascii_case("done")) {
            let is_short = words.clone().count() <= Size::MAX_AREA;
            return if is_short { words.map(item).collect() } else { Err(Refusal::LongList) };
        }
        let mut items = expect_nothing(rest).map(|()| Vec::new());
        while let Some(line) = self.line() {
            self.has_ended = line.text.eq_ignore_ascii_case("end");
            if self.has_ended || line.text.eq_ignore_ascii_case("done") {
                return items;
            }
            items = items.and_then(|mut items| {
                if line.is_cut {
                    return Err(Refusal::LongLine);
                }
                items.push(item(&line.text)?);
                if items.len() > Size::MAX_AREA { Err(Refusal::LongList) } else { Ok(items) }
            });
        }
        Err(Refusal::Unfinished)
    }
}

/// The first word of `text` in lower case, and the rest.
fn split_word(text: &str) -> (String, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.to_ascii_lowercase(), rest.trim_start())
}

/// `None` for a key that means nothing to this engine.
fn info(text: &str, is_cut: bool) -> Option<Command> {
    let (key, value) = split_word(text);
    let command = match Request::of_info(&key, value) {
        Some(request) => request.map(Command::Database),
        None => Setting::parse(&key, value).transpose()?.map(Command::Info),
    };
    let command = if is_cut { Err(Refusal::LongLine) } else { command };
    Some(
        command.unwrap_or_else(|refusal| Command::Remark(format!("{key} is unchanged: {refusal}"))),
    )
}

fn opening(text: &str) -> Result<Command, Refusal> {
    let packed = pack_commas(text);
    let mut words = packed.split_whitespace();
    let Some(rule) = words.next() else { return Ok(Command::OpeningRules) };
    Ok(Command::Opening(rule.parse()?, words.map(str::to_owned).collect()))
}

pub(super) fn parse<T: FromStr>(text: &str, expected: &'static str) -> Result<T, Refusal> {
    text.parse().map_err(|_| Refusal::syntax(expected, text))
}

pub(super) fn expect_nothing(rest: &str) -> Result<(), Refusal> {
    if rest.is_empty() { Ok(()) } else { Err(Refusal::syntax("the end of the line", rest)) }
}

/// Reads `15`, `20,15` or `20 15`.
fn size(text: &str) -> Result<Size, Refusal> {
    let sides = text.split_once(',').or_else(|| text.split_once(char::is_whitespace));
    let (width, height) = sides.unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok();
    side(width)
        .zip(side(height))
        .and_then(|(width, height)| Size::new(width, height).ok())
        .ok_or_else(|| Refusal::syntax("a board size from 5 to 26", text))
}

fn stone(text: &str) -> Result<(Pair, Owner), Refusal> {
    let stone = text.rsplit_once(',').and_then(|(point, field)| {
        let owner = match field.trim() {
            "1" => Owner::Engine,
            "2" => Owner::Opponent,
            "3" => Owner::Nobody,
            _ => return None,
        };
        Some((point.parse().ok()?, owner))
    });
    stone.ok_or_else(|| Refusal::syntax("a point and a field from 1 to 3, such as 7,7,1", text))
}
