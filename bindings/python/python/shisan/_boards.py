"""The boards of five in a row, m,n,k, Reversi and Go."""

import re
from collections.abc import Iterable
from typing import Any, Literal, Self, SupportsIndex, TypeAlias

from . import _native
from ._pickling import State, Versioned, exported_from
from ._svg import svg

Colour: TypeAlias = Literal["black", "white"]
Move: TypeAlias = str | tuple[int, int] | SupportsIndex
Moves: TypeAlias = str | Iterable[Move]
Size: TypeAlias = int | tuple[int, int]


def each_move(moves: Moves) -> Iterable[Move]:
    """Split "h8 i9", "h8, i9" or "h8i9" into names."""
    if isinstance(moves, str):
        return re.findall(r"(?i)pass|[a-z]{1,2}[0-9]+|[^\s,]+", moves)
    return moves


@exported_from("shisan")
class Board(_native.Board, Versioned):
    """What `Position`, `Mnk`, `Reversi` and `Go` have in common. Make one of those.

    Boards are equal if they have the same settings and moves. `print` draws one as text, and a
    notebook as a picture.
    """

    _has_squares = False

    def copy(self) -> Self:
        """Return a board that is played on apart from this one."""
        copy = _native.Board.__new__(type(self), self)
        vars(copy).update(vars(self))
        return copy

    def __copy__(self) -> Self:
        return self.copy()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board) or type(other) is not type(self):
            return NotImplemented
        return (self._settings(), self._history()) == (other._settings(), other._history())

    def __repr__(self) -> str:
        facts = self._settings() | {"moves": " ".join(self.moves), "to_move": self.to_move}
        return f"<{type(self).__name__} {' '.join(f'{k}={v!r}' for k, v in facts.items())}>"

    def __reduce__(self) -> tuple[type[Self], tuple[Any, ...], State]:
        return type(self), tuple(self._settings().values()), self.__getstate__()

    def _repr_svg_(self) -> str:
        return svg(self)

    def _settings(self) -> dict[str, Any]:
        """Give the constructor's arguments for the empty board, in their order."""
        return {}

    def _history(self) -> Any:  # noqa: ANN401
        return self.moves

    def _replay(self, history: Any) -> None:  # noqa: ANN401
        self._played(history)

    def _fields(self) -> dict[str, Any]:
        return super()._fields() | {"_history": self._history()}

    def _restore(self, fields: dict[str, Any]) -> None:
        self._replay(fields.pop("_history"))
        super()._restore(fields)

    def _played(self, moves: Moves) -> Self:
        for move in each_move(moves):
            self.play(move)
        return self

    def _marks(self) -> Iterable[str]:
        """Name the points that a picture crosses out."""
        return ()


@exported_from("shisan")
class Position(Board):
    """A game of five in a row.

    The rule is "freestyle", "standard", "renju", "caro" or "caro-overline", or its Gomocup code.
    The size is a number or (width, height), from 5 to 26. `a1` is at the bottom left.

    >>> Position("renju", moves="g8 a1 i8 a3 h7 a5 h9 a15").fouls()
    {'h8': 'double three'}
    """

    def __new__(cls, rule: str | int = "freestyle", size: Size = 15, moves: Moves = ()) -> Self:
        return super().__new__(cls, cls._gomoku(rule, size))._played(moves)

    @property
    def rule(self) -> str:
        """The name of the rule."""
        return self._rule()

    @property
    def to_move(self) -> Colour:
        """Whose turn it is: "black" or "white". It can be set."""
        return super().to_move

    @to_move.setter
    def to_move(self, colour: Colour) -> None:
        self._set_mover(colour)

    def fouls(self) -> dict[str, str]:
        """Return the points that are forbidden to Black in renju, whoever is to move.

        Each has its foul: "double three", "double four" or "overline".
        """
        return dict(self._fouls())

    def place(self, point: Move, colour: Colour) -> None:
        """Add a stone of either colour, and give the turn to the other.

        All the stones so far are then a set-up: their order does not matter, and none is a foul.
        """
        self._place(point, colour)

    def _settings(self) -> dict[str, Any]:
        return {"rule": self.rule, "size": self.size}

    def _history(self) -> tuple[list[tuple[str, Colour | None]], int, Colour]:
        return [(move, self.stone(move)) for move in self.moves], self._setup_length(), self.to_move

    def _replay(self, history: tuple[list[tuple[str, Colour]], int, Colour]) -> None:
        stones, setup_length, to_move = history
        for point, colour in stones[:setup_length]:
            self.place(point, colour)
        for move, self.to_move in stones[setup_length:]:
            self.play(move)
        self.to_move = to_move

    def _marks(self) -> Iterable[str]:
        return () if self.is_over else self.fouls()


@exported_from("shisan")
class Mnk(Board):
    """An m,n,k game: `win` or more in a row win. By default it is tic-tac-toe.

    The size is a number or (width, height), from 1 to 100. Unless `win` is given, it is the
    shorter side, or 5 if that is less. Black is drawn as X, and `a1` is at the bottom left.
    """

    _win: int

    def __new__(cls, size: Size = 3, win: int | None = None, moves: Moves = ()) -> Self:
        if win is None:
            win = min(5, *cls._mnk(size, 1).size)
        board = super().__new__(cls, cls._mnk(size, win))
        board._win = int(win)
        return board._played(moves)

    def _settings(self) -> dict[str, Any]:
        return {"size": self.size, "win": self._win}


@exported_from("shisan")
class Reversi(Board):
    """Reversi. `a1` is at the top left, and a player with no other move must play "pass"."""

    _has_squares = True

    def __new__(cls, moves: Moves = ()) -> Self:
        return super().__new__(cls, cls._reversi())._played(moves)


@exported_from("shisan")
class Go(Board):
    """Go with positional superko. Two passes end it, and every stone then counts for its area.

    The size is a number or (width, height), from 5 to 19. `a1` is at the bottom left, and there
    is no column `i`.
    """

    _komi: float

    def __new__(cls, size: Size = 9, komi: float = 7.5, moves: Moves = ()) -> Self:
        board = super().__new__(cls, cls._go(size, komi))
        board._komi = float(komi)
        return board._played(moves)

    def _settings(self) -> dict[str, Any]:
        return {"size": self.size, "komi": self._komi}
