//! Game files.

use pyo3::prelude::*;
use shisan::record::{self, Document, Format, Origin, ReadOptions, RecordedResult};
use shisan::{Colour, Point};

use crate::arguments::{self, Any, integer, one_of};
use crate::board::Board;
use crate::errors::{invalid, malformed};
use crate::state::State;

const FORMATS: [(&str, Format); 3] =
    [("sgf", Format::Sgf), ("psq", Format::Psq), ("pos", Format::Pos)];
const ORIGINS: [(&str, Origin); 2] =
    [("bottom-left", Origin::BottomLeft), ("top-left", Origin::TopLeft)];

/// The fields of `shisan.Record`. They are read from one, and given as a dictionary.
#[derive(FromPyObject, IntoPyObject)]
pub(crate) struct Details {
    black: Option<String>,
    white: Option<String>,
    result: Option<String>,
    title: Option<String>,
    event: Option<String>,
    date: Option<String>,
    comment: Option<String>,
    termination: Option<String>,
}

impl Details {
    fn take_from(record: &mut record::Record) -> Self {
        Self {
            black: record.black.take(),
            white: record.white.take(),
            result: record.result.take().as_ref().map(result_text),
            title: record.title.take(),
            event: record.event.take(),
            date: record.date.take(),
            comment: record.comment.take(),
            termination: record.termination.take(),
        }
    }

    fn add_to(self, record: &mut record::Record) {
        (record.black, record.white, record.title) = (self.black, self.white, self.title);
        (record.event, record.date, record.comment) = (self.event, self.date, self.comment);
        (record.result, record.termination) = (self.result.map(result_of), self.termination);
    }
}

fn result_text(result: &RecordedResult) -> String {
    match result {
        RecordedResult::Win(colour) => colour.to_string(),
        RecordedResult::Draw => "draw".to_owned(),
        other => other.to_string(),
    }
}

fn result_of(text: String) -> RecordedResult {
    let wins = [Colour::Black, Colour::White].map(RecordedResult::Win);
    let judged = [true, false].map(|it| RecordedResult::AfterOpening { first_mover_won: it });
    let mut known = wins.into_iter().chain(judged).chain([RecordedResult::Draw]);
    known.find(|result| result_text(result) == text).unwrap_or(RecordedResult::Other(text))
}

/// The stones of a record, without its [`Details`].
#[pyclass(frozen, eq, module = "shisan._native")]
#[derive(PartialEq)]
pub(crate) struct Record(record::Record);

#[pymethods]
impl Record {
    #[new]
    fn new(board: &Board) -> PyResult<Self> {
        Ok(Self(record::Record::from_game_with_setup(board.0.position()?, board.setup_length())))
    }

    fn rule(&self) -> Option<String> {
        self.0.rule.map(|rule| rule.to_string())
    }

    fn size(&self) -> (usize, usize) {
        (self.0.size().width(), self.0.size().height())
    }

    fn setup(&self) -> Vec<(String, String)> {
        let stone = |&(point, colour): &(Point, Colour)| (self.name(point), colour.to_string());
        self.0.setup().iter().map(stone).collect()
    }

    /// The name, the colour, the seconds and the comment of each move.
    fn moves(&self) -> Vec<(String, String, Option<f64>, Option<String>)> {
        let fields = |it: &record::RecordedMove| {
            let seconds = it.time.map(|time| time.as_secs_f64());
            (self.name(it.point), it.colour.to_string(), seconds, it.comment.clone())
        };
        self.0.moves().iter().map(fields).collect()
    }

    fn position(&self, after: Option<Any>) -> PyResult<Board> {
        let all = self.0.moves().len() as u64;
        let moves = after.map_or(Ok(all), |after| integer("after", &after, 0..=all))?;
        Ok(Board(State::of_record(&self.0, moves as usize)?))
    }

    fn write(&self, format: &Any, details: Details) -> PyResult<String> {
        let mut record = self.0.clone();
        details.add_to(&mut record);
        record.write(one_of("format", format, &FORMATS)?).map_err(malformed)
    }
}

impl Record {
    fn name(&self, point: Point) -> String {
        self.0.size().name(point)
    }
}

/// The sound games of a file, and the number of each broken one with the cause.
type Games = (Vec<(Record, Details)>, Vec<(usize, String)>);

/// The rule, the size, the encoding, the format, the origin, `zero_based` and `variations`.
type Options<'py> =
    (Option<Any<'py>>, Option<Any<'py>>, Option<String>, Option<String>, Any<'py>, bool, bool);

/// Stops after the first broken game, unless it `goes_on`.
#[pyfunction]
pub(crate) fn read_records(
    py: Python,
    file: &[u8],
    options: Options,
    goes_on: bool,
) -> PyResult<Games> {
    let (rule, size, encoding, format, origin, zero_based, variations) = options;
    let mut options = ReadOptions::default();
    options.rule = rule.as_ref().map(arguments::rule).transpose()?;
    options.size = size.as_ref().map(arguments::size).transpose()?;
    options.encoding = encoding.map(|name| name.parse()).transpose().map_err(invalid)?;
    options.format = format.map(|name| name.parse()).transpose().map_err(invalid)?;
    options.origin = one_of("origin", &origin, &ORIGINS)?;
    (options.zero_based, options.variations) = (zero_based, variations);
    Ok(py.detach(|| {
        let (mut sound, mut broken) = (Vec::new(), Vec::new());
        for (number, game) in (1..).zip(Document::new(file, &options).records()) {
            match game {
                Ok(mut record) => {
                    let details = Details::take_from(&mut record);
                    sound.push((Record(record), details));
                }
                Err(error) => broken.push((number, error.to_string())),
            }
            if !broken.is_empty() && !goes_on {
                break;
            }
        }
        (sound, broken)
    }))
}
