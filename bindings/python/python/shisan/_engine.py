"""The search and the playing levels."""

import secrets
from dataclasses import dataclass
from typing import Any

from . import _files, _native
from ._boards import Board, Moves, Position, each_move
from ._pickling import Versioned, exported_from

DEFAULT_SECONDS = 1.0
FULL_STRENGTH = 10
WEIGHTS_LIMIT_MIB = 256


@exported_from("shisan")
@dataclass(frozen=True)
class Line(Versioned):
    """A move and the play expected after it, as the player of that move sees them.

    Attributes:
        moves: Both sides' moves.
        score: 200 times the logit of the win rate, or near 30,000 for a forced result.
        win_rate: From 0 to 1. A draw counts as half.
        mate: The most plies to the five of a forced win, their negative for a loss, or None.
    """

    moves: list[str]
    score: int
    win_rate: float
    mate: int | None


@exported_from("shisan")
@dataclass(frozen=True)
class Report(Versioned):
    """What a search found: its lines, best first, and the depth, nodes and seconds that it took."""

    lines: list[Line]
    depth: int
    nodes: int
    time: float

    @property
    def best_move(self) -> str:
        """The move to play."""
        return self.lines[0].moves[0]


@exported_from("shisan")
class Engine(Versioned):
    """A searcher, which remembers its earlier searches.

    `memory` is the most bytes that it takes, and `weights` a file from `shisan train`. A search
    releases the GIL, and Ctrl-C stops it. Threads that share an engine take turns, so give each
    its own. A pickle holds the settings and the weights, and nothing of earlier searches.
    """

    def __init__(
        self, *, threads: int = 1, memory: int = 256 << 20, weights: _files.StrPath | None = None
    ) -> None:
        if weights is None:
            self._restore({"_settings": (threads, memory, None)})
            return
        with _files.naming(weights):
            self._restore({"_settings": (threads, memory, _files.read(weights, WEIGHTS_LIMIT_MIB))})

    def search(
        self,
        position: Position,
        *,
        time: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        lines: int = 1,
        exclude: Moves = (),
    ) -> Report:
        """Find the `lines` best moves, other than those in `exclude`.

        The search ends at the first limit that it reaches: `time` in seconds, `nodes` or `depth`.
        With none it takes a second. On one thread and without a time, the same calls to a new
        engine give the same results.
        """
        limits = or_default_time(time, nodes, depth)
        found = self._native.search(position, limits, lines, list(each_move(exclude)))
        return Report([Line(*line) for line in found[0]], *found[1:])

    def choose_move(
        self,
        board: Board,
        level: int = FULL_STRENGTH,
        *,
        time: float | None = None,
        nodes: int | None = None,
        seed: int | None = None,
    ) -> str:
        """Return the move of a playing level, from 1, at random, to 10, in any of the games.

        Level 10 thinks for a second, unless it has a `time` or, in five in a row, `nodes`. The
        others limit themselves. With a `seed`, the engine first forgets its earlier searches, so
        that the same call gives the same move unless time ends the search.
        """
        limits = or_default_time(time, nodes) if level == FULL_STRENGTH else (time, nodes, None)
        if seed is None:
            seed = secrets.randbits(64)
        else:
            self.clear()
        action = self._native.choose_move(board, level, limits, seed)
        return board.name(action)

    def clear(self) -> None:
        """Forget all earlier searches."""
        self._native.clear()

    def _fields(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_native"}

    def _restore(self, fields: dict[str, Any]) -> None:
        super()._restore(fields)
        self._native = _native.Engine(*fields["_settings"])


def or_default_time(
    time: float | None,
    nodes: int | None,
    depth: int | None = None,
    default: float = DEFAULT_SECONDS,
) -> tuple[float | None, int | None, int | None]:
    """Add a time to a search that has no limit."""
    return (default if time is None and nodes is None and depth is None else time), nodes, depth
