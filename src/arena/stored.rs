//! Values that JSON holds as text.

use std::fmt::Display;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::text::{coordinates, lone_point, point};
use crate::board::Point;
use crate::opening::{Opening, OpeningRule};

pub(crate) fn serialize<T: Display, S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(value)
}

pub(crate) fn deserialize<'de, T, D>(from: D) -> Result<T, D::Error>
where
    T: FromStr<Err: Display>,
    D: Deserializer<'de>,
{
    String::deserialize(from)?.parse().map_err(D::Error::custom)
}

pub(super) fn deserialize_point<'de, D: Deserializer<'de>>(from: D) -> Result<Point, D::Error> {
    let text = String::deserialize(from)?;
    lone_point(&text).ok_or_else(|| D::Error::custom(format!("'{text}' is not a point")))
}

impl Serialize for OpeningRule {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        serialize(self, to)
    }
}

impl<'de> Deserialize<'de> for OpeningRule {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        deserialize(from)
    }
}

impl Serialize for Opening {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&self.0.iter().map(Point::to_string).collect::<Vec<_>>().join(" "))
    }
}

impl<'de> Deserialize<'de> for Opening {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let line = String::deserialize(from)?;
        let pairs = if line.is_empty() { Some(Vec::new()) } else { coordinates(&line) };
        let points = pairs.and_then(|pairs| pairs.into_iter().map(point).collect());
        points
            .map(Self)
            .ok_or_else(|| D::Error::custom(format!("'{line}' is not a list of points")))
    }
}
