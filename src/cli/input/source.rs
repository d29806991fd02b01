//! Where input comes from: files, standard input, or moves on the command line.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use crate::disk;

pub(in crate::cli) enum Source {
    File(PathBuf),
    /// Standard input, which the user has asked for with `-` if `named`.
    Stdin {
        named: bool,
    },
    Typed(String),
}

/// Arguments that are moves, and stand side by side, make one game. None means standard input.
pub(in crate::cli) fn group(arguments: &[PathBuf], is_moves: impl Fn(&str) -> bool) -> Vec<Source> {
    if arguments.is_empty() {
        return vec![Source::Stdin { named: false }];
    }
    let mut sources = Vec::new();
    for argument in arguments {
        let moves = argument.to_str().filter(|text| is_moves(text));
        match (moves, sources.last_mut()) {
            _ if argument.as_os_str() == "-" => sources.push(Source::Stdin { named: true }),
            (Some(more), Some(Source::Typed(moves))) => moves.extend([" ", more]),
            (Some(moves), _) => sources.push(Source::Typed(moves.to_owned())),
            (None, _) => sources.push(Source::File(argument.clone())),
        }
    }
    sources
}

impl Source {
    pub(in crate::cli) fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Stdin { .. } => "<stdin>".to_owned(),
            Self::Typed(_) => "<moves>".to_owned(),
        }
    }

    /// All of the content, unless it is larger than the limit.
    pub(in crate::cli) fn bytes(&self) -> io::Result<Vec<u8>> {
        match self {
            Self::File(path) => match disk::read(path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    Err(io::Error::other("no such file, and not moves such as h8 i9 j10"))
                }
                bytes => bytes,
            },
            Self::Stdin { named: false } if io::stdin().is_terminal() => {
                Err(io::Error::other("no input: give files, or moves such as h8 i9 j10"))
            }
            Self::Stdin { .. } => disk::read_stream(io::stdin()),
            Self::Typed(moves) => Ok(moves.clone().into_bytes()),
        }
    }
}
