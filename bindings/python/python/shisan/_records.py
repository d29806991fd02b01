"""Game files."""

import warnings
from dataclasses import dataclass, field
from typing import Any, Literal, Self, TypedDict, Unpack

from . import _files, _native
from ._boards import Colour, Position, Size
from ._native import FormatError
from ._pickling import Versioned, exported_from

LIMIT_MIB = 64


@exported_from("shisan")
@dataclass(frozen=True)
class RecordedMove(Versioned):
    """A move of a `Record`, with the seconds that it took and its comment, if the file has them."""

    move: str
    colour: Colour
    time: float | None
    comment: str | None


@exported_from("shisan")
@dataclass(frozen=True)
class Record(Versioned):
    """A game of five in a row, from `read_records`, `parse_records` or `Record.from_position`.

    The fields are what the file states, or None, and `dataclasses.replace` changes them. `result`
    is "black", "white", "draw" or other words. `position().winner` goes by the moves alone.
    """

    _stones: _native.Record = field(repr=False, hash=False)
    black: str | None = None
    white: str | None = None
    result: str | None = None
    title: str | None = None
    event: str | None = None
    date: str | None = None
    comment: str | None = None
    termination: str | None = None

    @classmethod
    def from_position(cls, position: Position, **fields: str | None) -> Self:
        """Record the game that led to a position, with its result and any of the fields."""
        stones = _native.Record(position)
        result = position.winner or ("draw" if position.is_over else None)
        return cls(stones, **{"result": result} | fields)

    @property
    def rule(self) -> str | None:
        """The rule, if the file names one. Otherwise the positions are of freestyle."""
        return self._stones.rule()

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height."""
        return self._stones.size()

    @property
    def setup(self) -> dict[str, Colour]:
        """The stones that stand before the first move."""
        return dict(self._stones.setup())

    @property
    def moves(self) -> list[RecordedMove]:
        """The moves. The last can be the illegal one that lost a tournament game."""
        return [RecordedMove(*move) for move in self._stones.moves()]

    def position(self, after: int | None = None) -> Position:
        """Return the position after so many moves, or all. It stops where the game ends."""
        return _native.Board.__new__(Position, self._stones.position(after))

    def write(self, format: Literal["sgf", "psq", "pos"] = "sgf") -> str:
        """Return the text of a file, to be saved as UTF-8. Only SGF holds everything."""
        return self._stones.write(format, self)

    def _repr_svg_(self) -> str:
        return self.position()._repr_svg_()

    def _fields(self) -> dict[str, Any]:
        # Only with a result does SGF keep an illegal last move.
        return super()._fields() | {"_stones": Record(self._stones, result="draw").write()}

    def _restore(self, fields: dict[str, Any]) -> None:
        [record] = parse_records(fields["_stones"])
        super()._restore(fields | {"_stones": record._stones})


class ReadOptions(TypedDict, total=False):
    """The keywords of `parse_records`."""

    rule: str | int | None
    size: Size | None
    encoding: str | None
    format: str | None
    origin: Literal["bottom-left", "top-left"]
    zero_based: bool
    variations: bool
    skip_broken: bool


def parse_records(
    content: str | bytes,
    *,
    rule: str | int | None = None,
    size: Size | None = None,
    encoding: str | None = None,
    format: str | None = None,
    origin: Literal["bottom-left", "top-left"] = "bottom-left",
    zero_based: bool = False,
    variations: bool = False,
    skip_broken: bool = False,
) -> list[Record]:
    """Read the games in the content of a file, of any format that the `shisan` program reads.

    Args:
        content: At most 64 MiB. It tells the format and the encoding.
        rule: The rule, whatever the file names.
        size: The board, for a file that names none.
        encoding: Such as "gbk", for bytes whose encoding is told wrongly.
        format: Such as "offsets", for content that fits two formats.
        origin: The corner of `a1`, in text such as "h8i9".
        zero_based: Whether a bare list of x,y counts from zero.
        variations: Whether each line of a tree is a game, and not only its main line.
        skip_broken: Whether a broken game brings a warning, in place of a FormatError.

    >>> [played.move for played in parse_records("(;B[hh];W[ig])")[0].moves]
    ['h8', 'i9']
    """
    if isinstance(content, str):
        content, encoding = content.encode(), "utf-8"
    if len(content) > LIMIT_MIB << 20:
        raise FormatError(f"it is larger than the limit of {LIMIT_MIB} MiB")
    options = (rule, size, encoding, format, origin, zero_based, variations)
    sound, broken = _native.read_records(content, options, skip_broken)
    for number, cause in broken:
        if not skip_broken:
            raise FormatError(f"game {number}: {cause}")
        warnings.warn(f"game {number} is left out: {cause}", stacklevel=2)
    return [Record(stones, **fields) for stones, fields in sound]


def read_records(path: _files.StrPath, **options: Unpack[ReadOptions]) -> list[Record]:
    """Read the games of a file. The options are those of `parse_records`."""
    with _files.naming(path):
        return parse_records(_files.read(path, LIMIT_MIB), **options)
