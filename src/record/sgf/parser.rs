use std::borrow::Cow;

use super::{NodeId, Tree};
use crate::record::ReadError;
use crate::record::error::quote;

const MAX_NAME: usize = 32;

/// The game trees of a collection, up to the first syntax error. Text between trees is skipped.
pub(crate) fn parse(text: &str) -> impl Iterator<Item = Result<Tree, ReadError>> {
    let mut parser = Parser { rest: text, line: 1 };
    std::iter::from_fn(move || {
        parser.advance(find_tree(parser.rest)?);
        Some(parser.tree().map_err(|mut error| {
            // What follows can be a variation as well as a game.
            if find_tree(std::mem::take(&mut parser.rest)).is_some() {
                error.cause.push_str("; the rest of the file is not read");
            }
            error
        }))
    })
}

/// Where the first tree begins.
pub(in crate::record) fn find_tree(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(start, _)| start).find(|&start| begins_tree(&text[start..]))
}

/// Whether the text begins with `(;`, or as loose files do, with `(SZ[`.
pub(in crate::record) fn begins_tree(text: &str) -> bool {
    text.strip_prefix('(').map(str::trim_start).is_some_and(|rest| {
        let name = name_length(rest);
        rest.starts_with(';') || (1..=2).contains(&name) && rest[name..].starts_with('[')
    })
}

/// A name can begin with a digit, as `5A` does.
fn name_length(text: &str) -> usize {
    let digits = usize::from(text.starts_with(|it: char| it.is_ascii_digit()));
    let letters = text.bytes().skip(digits).take_while(u8::is_ascii_alphabetic).count();
    if letters == 0 { 0 } else { digits + letters }
}

/// What follows each `\` that comes after a character outside ASCII.
fn after_doubtful_backslashes(text: &str) -> impl Iterator<Item = &str> {
    let places = text.match_indices('\\').map(|(at, _)| at);
    places.filter(|&at| text[..at].ends_with(|it: char| !it.is_ascii())).map(|at| &text[at + 1..])
}

/// Whether this is a `]` that a property follows, or the end of the last game.
fn closes_value(text: &str) -> bool {
    text.strip_prefix(']').is_some_and(|rest| {
        let next = rest.trim_start_matches(|it: char| it.is_whitespace() || ";()".contains(it));
        let after_name = next.trim_start_matches(|it: char| it.is_ascii_uppercase());
        next.is_empty() || after_name.len() < next.len() && after_name.starts_with('[')
    })
}

/// Whether a `\` looks like the second byte of a character, and not like an escape.
pub(in crate::record) fn has_stray_backslash(text: &str) -> bool {
    after_doubtful_backslashes(text)
        .any(|rest| closes_value(rest) || !rest.starts_with([']', '[', '\\', ':', '\n']))
}

/// Where such a `\` hides the end of a value.
pub(in crate::record) fn line_of_runaway_value(text: &str) -> Option<usize> {
    let rest = after_doubtful_backslashes(text).find(|rest| closes_value(rest))?;
    Some(1 + text[..text.len() - rest.len()].matches('\n').count())
}

struct Parser<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Parser<'a> {
    fn tree(&mut self) -> Result<Tree, ReadError> {
        let first_line = self.line;
        let mut tree = Tree::new();
        // The last node and its depth, here and where each open variation began.
        let (mut node, mut depth) = (Tree::ROOT, 0);
        let mut forks = Vec::new();
        let mut lacks_semicolon = false;
        loop {
            if self.eat('(') {
                forks.push((node, depth));
                lacks_semicolon = name_length(self.rest.trim_start()) > 0;
                if !lacks_semicolon && !self.rest.trim_start().starts_with([';', ')']) {
                    return Err(self.unexpected("';' after '('"));
                }
            } else if self.eat(')') {
                (node, depth) = forks.pop().unwrap_or((node, depth));
                if forks.is_empty() {
                    return Ok(tree);
                }
            } else if std::mem::take(&mut lacks_semicolon) || self.eat(';') {
                if depth > 0 {
                    node = tree.add_child(node);
                }
                depth += 1;
                self.check_limits(&tree, depth)?;
                tree.set_line(node, self.line);
                self.properties(&mut tree, node, depth)?;
            } else if self.rest.is_empty() {
                let cause = "the file ends before the ')' of the game that begins here";
                return Err(ReadError::at(first_line, cause));
            } else {
                return Err(self.unexpected("a property, ';', '(' or ')'"));
            }
        }
    }

    fn check_limits(&self, tree: &Tree, depth: usize) -> Result<(), ReadError> {
        tree.check_limits(depth).map_err(|cause| ReadError::at(self.line, cause))
    }

    fn properties(&mut self, tree: &mut Tree, node: NodeId, depth: usize) -> Result<(), ReadError> {
        loop {
            self.skip_space();
            let length = name_length(self.rest);
            if length == 0 || length > MAX_NAME {
                return Ok(());
            }
            let name = normal_name(self.advance(length));
            if !self.rest.trim_start().starts_with('[') {
                return Err(self.unexpected(&format!("'[' after {name}")));
            }
            while self.eat('[') {
                let spelling = self.value(&name)?;
                tree.add(node, &name, unescaped(spelling));
                if spelling.contains("\\:") {
                    tree.spell_last_value(spelling);
                }
                self.check_limits(tree, depth)?;
            }
        }
    }

    /// The value as the file spells it.
    fn value(&mut self, name: &str) -> Result<&'a str, ReadError> {
        let mut is_escaped = false;
        let length = self.rest.bytes().position(|byte| {
            let is_end = byte == b']' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            is_end
        });
        let open = || ReadError::at(self.line, format!("the value of {name} has no closing ']'"));
        let length = length.ok_or_else(open)?;
        Ok(&self.advance(length + 1)[..length])
    }

    fn eat(&mut self, token: char) -> bool {
        self.skip_space();
        let rest = self.rest.strip_prefix(token);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn skip_space(&mut self) {
        self.advance(self.rest.len() - self.rest.trim_start().len());
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let passed;
        (passed, self.rest) = self.rest.split_at(bytes);
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count();
        passed
    }

    fn unexpected(&mut self, expected: &str) -> ReadError {
        self.skip_space();
        let found = self.rest.lines().next().map_or("the end of the file".to_owned(), quote);
        ReadError::at(self.line, format!("expected {expected}, found {found}"))
    }
}

fn unescaped(spelling: &str) -> Cow<'_, str> {
    if !spelling.contains('\\') {
        return spelling.into();
    }
    let (mut value, mut characters) = (String::new(), spelling.chars());
    while let Some(character) = characters.next() {
        match character {
            '\\' => value.extend(characters.next().filter(|&it| it != '\n')),
            _ => value.push(character),
        }
    }
    value.into()
}

/// Old files pad names with small letters, as in `AddBlack`; others write `sz` or `Sz`.
fn normal_name(name: &str) -> Cow<'_, str> {
    let is_small = |it: char| it.is_ascii_lowercase();
    if !name.contains(is_small) {
        name.into()
    } else if name.len() <= 2 || name.chars().all(is_small) {
        name.to_ascii_uppercase().into()
    } else {
        name.replace(is_small, "").into()
    }
}
