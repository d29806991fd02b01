"""A board as a picture for notebooks."""

from collections.abc import Iterator
from string import digits
from typing import TYPE_CHECKING

from . import _look

if TYPE_CHECKING:
    from ._boards import Board

CELL = 30
MOST_PIXELS = 900


def svg(board: "Board") -> str:
    """Draw the stones, the last move and the fouls, with a margin of one cell for the labels."""
    columns, rows = (side + 1.5 for side in board.size)
    scale = min(CELL, MOST_PIXELS / max(columns, rows))
    ground = _look.FELT if board._has_squares else _look.WOOD
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{columns * scale:.0f}" '
        f'height="{rows * scale:.0f}" viewBox="0 0 {columns * CELL:g} {rows * CELL:g}" role="img" '
        f'font-family="sans-serif" font-size="12" text-anchor="middle" fill="rgb{_look.INK}">'
        f'<rect width="100%" height="100%" fill="rgb{ground}"/>'
        f"{''.join([_grid(board), *_labels(board), *_stones(board), *_crosses(board)])}</svg>"
    )


def _at(cells: float) -> str:
    return f"{(cells + 1.5) * CELL:g}"


def _centre(board: "Board", move: str) -> tuple[int, int]:
    y, x = divmod(board.action(move), board.size[0])
    return x, y


def _grid(board: "Board") -> str:
    xs, ys = (_look.grid_lines(side, board._has_squares) for side in board.size)
    path = [f"M{_at(x)} {_at(ys[0])}V{_at(ys[-1])}" for x in xs]
    path += [f"M{_at(xs[0])} {_at(y)}H{_at(xs[-1])}" for y in ys]
    return f'<path d="{"".join(path)}" stroke="rgb{_look.INK}" stroke-linecap="square"/>'


def _labels(board: "Board") -> Iterator[str]:
    width, height = board.size
    for x in range(width):
        yield f'<text x="{_at(x)}" y="{_at(-0.85)}">{board.name((x, 0)).rstrip(digits)}</text>'
    for y in range(height):
        yield f'<text x="{_at(-1)}" y="{_at(y + 0.14)}">{board.name((0, y))[1:]}</text>'


def _stones(board: "Board") -> Iterator[str]:
    def disc(x: int, y: int, radius: float, paint: str) -> str:
        return f'<circle cx="{_at(x)}" cy="{_at(y)}" r="{radius * CELL:g}" {paint}/>'

    width, height = board.size
    for action in range(width * height):
        if colour := board.stone(action):
            paint = f'fill="rgb{_look.STONES[colour]}" stroke="rgb{_look.INK}"'
            yield disc(action % width, action // width, _look.STONE_RADIUS, paint)
    for move in set(board.moves[-1:]) - {"pass"}:
        yield disc(*_centre(board, move), _look.LAST_MOVE_RADIUS, f'fill="rgb{_look.MARK}"')


def _crosses(board: "Board") -> Iterator[str]:
    for x, y in (_centre(board, point) for point in board._marks()):
        left, right, top, bottom = (
            _at(middle + sign * _look.CROSS_REACH) for middle in (x, y) for sign in (-1, 1)
        )
        path = f"M{left} {top}L{right} {bottom}M{right} {top}L{left} {bottom}"
        yield f'<path d="{path}" stroke="rgb{_look.MARK}" stroke-width="3"/>'
