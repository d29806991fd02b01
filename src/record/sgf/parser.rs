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

/// Where the first `(;` begins.
pub(in crate::record) fn find_tree(text: &str) -> Option<usize> {
    let mut starts = text.match_indices('(').map(|(start, _)| start);
    starts.find(|start| text[start + 1..].trim_start().starts_with(';'))
}

/// Where a `]` before a property is escaped by a `\` that follows a character outside ASCII.
pub(in crate::record) fn line_of_runaway_value(text: &str) -> Option<usize> {
    let (at, _) = text.match_indices("\\]").find(|&(at, _)| {
        let next =
            text[at + 2..].trim_start_matches(|it: char| it.is_whitespace() || ";()".contains(it));
        let after_name = next.trim_start_matches(|it: char| it.is_ascii_uppercase());
        text[..at].ends_with(|it: char| !it.is_ascii())
            && after_name.len() < next.len()
            && after_name.starts_with('[')
    })?;
    Some(1 + text[..at].matches('\n').count())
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
        loop {
            if self.eat('(') {
                forks.push((node, depth));
                if !self.rest.trim_start().starts_with([';', ')']) {
                    return Err(self.unexpected("';' after '('"));
                }
            } else if self.eat(')') {
                (node, depth) = forks.pop().unwrap_or((node, depth));
                if forks.is_empty() {
                    return Ok(tree);
                }
            } else if self.eat(';') {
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
            let length = self.rest.bytes().take_while(u8::is_ascii_alphabetic).count();
            if length == 0 || length > MAX_NAME {
                return Ok(());
            }
            let name = normal_name(self.advance(length));
            if !self.rest.trim_start().starts_with('[') {
                return Err(self.unexpected(&format!("'[' after {name}")));
            }
            while self.eat('[') {
                let value = self.value(&name)?;
                tree.add(node, &name, value);
                self.check_limits(tree, depth)?;
            }
        }
    }

    fn value(&mut self, name: &str) -> Result<String, ReadError> {
        let mut value = String::new();
        let mut characters = self.rest.char_indices();
        while let Some((index, character)) = characters.next() {
            match character {
                ']' => {
                    self.advance(index + 1);
                    return Ok(value);
                }
                '\\' => value.extend(characters.next().map(|it| it.1).filter(|&it| it != '\n')),
                _ => value.push(character),
            }
        }
        Err(ReadError::at(self.line, format!("the value of {name} has no closing ']'")))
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
        self.line += passed.matches('\n').count();
        passed
    }

    fn unexpected(&mut self, expected: &str) -> ReadError {
        self.skip_space();
        let found = self.rest.lines().next().map_or("the end of the file".to_owned(), quote);
        ReadError::at(self.line, format!("expected {expected}, found {found}"))
    }
}

/// Old files pad names with small letters, as in `AddBlack`; others write `sz` or `Sz`.
fn normal_name(name: &str) -> String {
    let capitals: String = name.chars().filter(char::is_ascii_uppercase).collect();
    if capitals.is_empty() || name.len() <= 2 { name.to_ascii_uppercase() } else { capitals }
}
