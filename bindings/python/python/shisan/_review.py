"""The mistakes of a game."""

from dataclasses import dataclass

from . import _native
from ._boards import Colour, Position
from ._engine import Line, or_default_time
from ._pickling import Versioned, exported_from
from ._records import Record

DEFAULT_SECONDS = 0.5


@exported_from("shisan")
@dataclass(frozen=True)
class ReviewedMove(Versioned):
    """What `review` says of one move.

    Attributes:
        move: Where the stone went.
        colour: Who played it.
        score: With `win_rate` and `mate`, what the move is worth to its player, as in a `Line`.
        fault: "missed win", "losing move", "mistake", or None for a sound move.
        alternative: The best of the other moves. A move that wins by force needs none.
    """

    move: str
    colour: Colour
    score: int
    win_rate: float
    mate: int | None
    fault: str | None
    alternative: Line | None


def review(
    game: Position | Record,
    *,
    time: float | None = None,
    nodes: int | None = None,
    depth: int | None = None,
) -> list[ReviewedMove]:
    """Judge each move of a game, in the order of play. A set-up is left out.

    The limits are for each move, as in `Engine.search`. With none, a move takes half a second.
    """
    end = game.position() if isinstance(game, Record) else game
    reviewed = _native.review(end, or_default_time(time, nodes, depth, DEFAULT_SECONDS))
    return [
        ReviewedMove(move, colour, score, win_rate, mate, fault, Line(*other) if other else None)
        for colour, ([move], score, win_rate, mate), other, fault in reviewed[end._setup_length() :]
    ]
