//! The databases of `RenjuNet` (`.rif`) and `RenjuOffline`. They are large, so they are streamed.

use std::borrow::Cow;
use std::iter::from_fn;

use fxhash::FxHashMap;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::lines::{DataLine, LineCounter, stated};
use super::{ReadError, ReadOptions, Record, RecordedResult, link, pos, rule_names};
use crate::board::{Colour, Rule};

pub(super) fn is_markup(line: DataLine) -> bool {
    line.text.strip_prefix('<').is_some_and(|rest| !link::is_address(rest))
}

pub(super) fn has_game(text: &str) -> bool {
    text.contains("<game") || text.contains("<database")
}

/// The attributes of an element and the texts of its children, by name.
#[derive(Default)]
struct Fields(Vec<(String, String)>);

impl Fields {
    fn of_attributes(element: &BytesStart) -> quick_xml::Result<Self> {
        let mut attributes = element.attributes();
        let field = |it: quick_xml::events::attributes::Attribute| {
            (it.key.0.to_owned(), unescaped(&it.value))
        };
        Ok(Self(attributes.with_checks(false).map(|it| it.map(field)).collect::<Result<_, _>>()?))
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|field| field.0 == name).map(|field| field.1.trim())
    }
}

/// An entity that XML does not define stays as it is.
fn unescaped(text: &str) -> String {
    quick_xml::escape::unescape(text).unwrap_or(Cow::Borrowed(text)).into_owned()
}

/// The names of `RenjuNet`'s rules, players and tournaments, by table and id.
#[derive(Default)]
struct Tables(FxHashMap<(String, String), String>);

impl Tables {
    /// A fault in the file ends this early, and is reported where the games meet it.
    fn read(text: &str) -> Self {
        let (mut reader, mut tables) = (reader(text), Self::default());
        while let Ok(event) = reader.read_event()
            && event != Event::Eof
        {
            if let Event::Start(row) = event
                && let table @ ("rule" | "player" | "tournament") = row.name().0
                && let Ok(fields) = Fields::of_attributes(&row)
                && let Some(id) = fields.get("id")
            {
                let name = ["name", "surname"].map(|it| fields.get(it).unwrap_or_default());
                tables.0.insert((table.to_owned(), id.to_owned()), name.join(" "));
            }
        }
        tables
    }

    fn name(&self, table: &str, id: Option<&str>) -> Option<String> {
        stated(self.0.get(&(table.to_owned(), id?.to_owned()))?)
    }
}

fn reader(text: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    reader
}

/// Each `<game>` at any depth, up to the first fault of syntax.
pub(super) fn read(
    text: &str,
    options: &ReadOptions,
) -> impl Iterator<Item = Result<Record, ReadError>> {
    let (mut reader, mut counter) = (Some(reader(text)), LineCounter::new(text));
    let (mut tables, mut open) = (None, 0usize);
    from_fn(move || {
        let source = reader.as_mut()?;
        let cause = loop {
            match source.read_event() {
                Ok(Event::Start(start)) if start.name().0 == "game" => {
                    let line = counter.at(source.buffer_position() as usize);
                    match read_fields(source, &start) {
                        Ok(game) if game.get("board").is_some() => {
                            return Some(renju_offline(&game, line, options));
                        }
                        Ok(game) => {
                            let tables = tables.get_or_insert_with(|| Tables::read(text));
                            return Some(renju_net(&game, tables, line, options));
                        }
                        Err(error) => break error.to_string(),
                    }
                }
                Ok(Event::Start(_)) => open += 1,
                Ok(Event::End(_)) => open = open.saturating_sub(1),
                Ok(Event::Eof) if open == 0 => return None,
                Ok(Event::Eof) => break "it is cut short".to_owned(),
                Ok(_) => {}
                Err(error) => break error.to_string(),
            }
        };
        let line = counter.at(reader.take()?.buffer_position() as usize);
        let cause = crate::text::excerpt(&cause, 120);
        Some(Err(ReadError::at(line, format!("the XML is read no further: {cause}"))))
    })
}

fn read_fields(reader: &mut Reader<&[u8]>, start: &BytesStart) -> quick_xml::Result<Fields> {
    let (mut fields, mut depth) = (Fields::of_attributes(start)?, 0);
    loop {
        let text: Cow<str> = match reader.read_event()? {
            Event::Start(child) => {
                if depth == 0 {
                    fields.0.push((child.name().0.to_owned(), String::new()));
                }
                depth += 1;
                continue;
            }
            Event::End(_) if depth == 0 => return Ok(fields),
            Event::End(_) => {
                depth -= 1;
                continue;
            }
            Event::Text(text) => text.into_inner(),
            Event::CData(text) => text.into_inner(),
            Event::GeneralRef(name) => unescaped(&format!("&{};", &*name)).into(),
            Event::Eof => {
                return Err(quick_xml::errors::IllFormedError::MissingEndTag("game".into()).into());
            }
            _ => continue,
        };
        if let Some(field) = fields.0.last_mut().filter(|_| depth > 0) {
            field.1.push_str(&text);
        }
    }
}

fn renju_net(
    game: &Fields,
    tables: &Tables,
    line: usize,
    options: &ReadOptions,
) -> Result<Record, ReadError> {
    let no_moves = || ReadError::at(line, "the <game> has neither a <move> nor a <board>");
    let text = game.get("move").or(game.get("bresult").map(|_| "")).ok_or_else(no_moves)?;
    let id = game.get("rule");
    let name = tables.name("rule", id).or_else(|| id.map(|id| format!("number {id}")));
    Ok(Record {
        rule: Some(rule(name.as_deref(), line, options)?),
        black: tables.name("player", game.get("black")),
        white: tables.name("player", game.get("white")),
        event: tables.name("tournament", game.get("tournament")),
        comment: game.get("info").and_then(stated),
        result: match game.get("bresult") {
            Some("1" | "1.0") => Some(RecordedResult::Win(Colour::Black)),
            Some("0" | "0.0") => Some(RecordedResult::Win(Colour::White)),
            Some("0.5") => Some(RecordedResult::Draw),
            _ => None,
        },
        ..pos::read_standard(DataLine { number: line, text }, options)?
    })
}

fn renju_offline(game: &Fields, line: usize, options: &ReadOptions) -> Result<Record, ReadError> {
    let text = game.get("board").unwrap_or_default();
    Ok(Record {
        rule: Some(rule(game.get("rule"), line, options)?),
        black: game.get("black").and_then(stated),
        white: game.get("white").and_then(stated),
        result: game.get("winner").and_then(RecordedResult::from_winner),
        termination: game.get("winby").and_then(stated),
        ..pos::read_standard(DataLine { number: line, text }, options)?
    })
}

fn rule(name: Option<&str>, line: usize, options: &ReadOptions) -> Result<Rule, ReadError> {
    let name = name.filter(|name| !name.is_empty());
    name.map_or(Ok(Rule::Renju), |name| rule_names::read(name, line, options))
}
