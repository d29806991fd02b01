//! The values of engine options.

use std::fmt::Display;
use std::str::FromStr;

use anyhow::{Result, ensure};

/// An option's value, for one engine or for all.
#[derive(Clone)]
pub(super) struct ForEngine<T> {
    engine: Option<usize>,
    value: T,
}

impl<T: FromStr<Err: Display>> FromStr for ForEngine<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbered =
            text.split_once(':').and_then(|(head, rest)| Some((head.parse().ok()?, rest)));
        let (engine, value) = numbered.map_or((None, text), |(engine, rest)| (Some(engine), rest));
        Ok(Self { engine, value: value.parse().map_err(|error: T::Err| error.to_string())? })
    }
}

/// An engine's place on the command line.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    number: usize,
    engines: usize,
}

impl Seat {
    pub(super) fn all_of(engines: usize) -> impl Iterator<Item = Self> {
        (1..=engines).map(move |number| Self { number, engines })
    }

    /// The values for all engines, then this engine's own.
    pub(super) fn all<T: Clone>(self, values: &[ForEngine<T>]) -> Result<Vec<T>> {
        let engines = self.engines;
        for number in values.iter().filter_map(|it| it.engine) {
            ensure!(
                (1..=engines).contains(&number),
                "an option is for engine {number}, but the engines are numbered from 1 to {engines}"
            );
        }
        let given_to = |engine| values.iter().filter(move |it| it.engine == engine);
        Ok(given_to(None).chain(given_to(Some(self.number))).map(|it| it.value.clone()).collect())
    }

    pub(super) fn last<T: Clone>(self, values: &[ForEngine<T>]) -> Result<Option<T>> {
        Ok(self.all(values)?.pop())
    }

    pub(super) fn millis(self, values: &[ForEngine<Millis>]) -> Result<Option<u64>> {
        Ok(self.last(values)?.map(|it| it.0))
    }
}

#[derive(Clone)]
pub(in crate::cli) struct Millis(pub(in crate::cli) u64);

impl FromStr for Millis {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let time = humantime::parse_duration(text);
        let millis = time.map_err(|_| "write a time with its unit, such as 200ms, 1.5s or 3m")?;
        // Engines read times as 32-bit integers.
        let millis =
            i32::try_from(millis.as_millis()).map_err(|_| "the longest time is 24 days")?;
        Ok(Self(millis as u64))
    }
}

#[derive(Clone)]
pub(in crate::cli) struct Bytes(pub(in crate::cli) u64);

impl FromStr for Bytes {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const ADVICE: &str = "write a size with its unit, such as 350MB or 1.5GB";
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let number = number.trim().parse().ok().filter(|&it: &f64| it >= 0.0).ok_or(ADVICE)?;
        let scale = match unit.to_ascii_lowercase().as_str() {
            // A small bare number is surely meant as megabytes.
            "" if (1.0..1e6).contains(&number) => return Err(ADVICE),
            "" | "b" => 1,
            "k" | "kb" | "kib" => 1 << 10,
            "m" | "mb" | "mib" => 1 << 20,
            "g" | "gb" | "gib" => 1 << 30,
            _ => return Err(ADVICE),
        };
        Ok(Self((number * f64::from(scale)) as u64))
    }
}

/// A key, a space and a value.
#[derive(Clone)]
pub(super) struct Info(pub(super) String);

impl FromStr for Info {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().split_once([' ', '=']) {
            Some((key, value)) if !key.is_empty() && !text.contains(['\n', '\r']) => {
                Ok(Self(format!("{key} {value}")))
            }
            _ => Err("write KEY=VALUE or 'KEY VALUE', on one line"),
        }
    }
}
