"""From boards to their line patterns: as planes for the teacher, and as rows for the student.

A point has eight *lines*: four directions, each as the side to move and as its opponent sees it.
"""

from functools import cache
from typing import NamedTuple

import torch
import triton
import triton.language as tl
from torch import Tensor

from . import _games
from .boards import DEVICE, OPPONENTS, width_of

LINES = 8
#: For each line: seven of its pattern, and one flag of the point or the rule.
PLANES = 8 * LINES
#: For each side, a bit each: always, its five must be exact, the opponent's must, caps count.
RULE_FLAGS = (0b0001, 0b0111, 0b0011, 0b0101, 0b1111)
POINTS_TO_A_PROGRAM = 32


class Tables(NamedTuple):
    """By side. Each has as many rows as the one with the most."""

    halves: Tensor
    #: By side and row, how often each trait occurs.
    traits: Tensor
    planes: Tensor
    #: By view, side and row, its index among all those, or zero if the row is blank.
    links: Tensor
    #: By view and side to move, the side whose table that view reads.
    viewers: Tensor
    rule_flags: Tensor


@cache
def tables() -> Tables:
    """Made once."""
    sides = _games.pattern_tables()
    rows = max(len(traits) for _, traits, _ in sides)
    names = 1 + max(name for _, traits, _ in sides for row in traits for name in row)
    all_traits, planes = torch.zeros(len(sides), rows, names), torch.zeros(len(sides), rows, 8)
    for side, (_, traits, windows) in enumerate(sides):
        pairs = torch.tensor([(row, name) for row, it in enumerate(traits) for name in it])
        all_traits[side].index_put_(pairs.unbind(1), torch.ones(()), accumulate=True)
        one, two, three, four, five = torch.tensor(windows).unbind(1)
        columns = [one / 5, two / 3, three > 0, (three - 1).relu() / 2, four > 0, four > 1, five]
        planes[side, : len(windows), :7] = torch.stack([it.float() for it in columns], 1)
    links = torch.arange(2 * len(sides) * rows).view(2, len(sides), rows) * all_traits.any(2)
    parts = (
        torch.tensor([halves for halves, _, _ in sides], dtype=torch.int32),
        all_traits,
        planes,
        links.int(),
        torch.tensor([range(len(sides)), OPPONENTS], dtype=torch.int32),
        torch.tensor(RULE_FLAGS, dtype=torch.int32),
    )
    return Tables(*(part.to(DEVICE) for part in parts))


@triton.jit
def _half(
    board: tl.tensor,
    halves: tl.tensor,
    points: tl.tensor,
    lines: tl.tensor,
    way: tl.constexpr,
    width: tl.constexpr,
) -> tl.tensor:
    direction, view = lines // 2, lines % 2
    step_x = way * (direction != 1).to(tl.int32)
    step_y = way * tl.where(direction == 3, -1, (direction != 0).to(tl.int32))
    ray = 0 * (points + lines)
    for cell in tl.static_range(5):
        x, y = points % width + (cell + 1) * step_x, points // width + (cell + 1) * step_y
        inside = (x >= 0) & (x < width) & (y >= 0) & (y < width)
        flags = tl.load(board + y * width + x, mask=inside, other=0).to(tl.int32)
        is_free = tl.where(inside, 1 - (flags >> (1 - view) & 1), 0)
        ray |= ((flags >> view & 1) | is_free << 5) << cell
    return tl.load(halves + ray)


@triton.jit
def _rows(
    board: tl.tensor,
    halves: tl.tensor,
    viewers: tl.tensor,
    points: tl.tensor,
    lines: tl.tensor,
    width: tl.constexpr,
    rows: tl.constexpr,
    sides: tl.constexpr,
) -> tl.tensor:
    """Among the rows of all sides. They mean nothing unless the point is empty."""
    side = tl.load(viewers + lines % 2 * sides + tl.load(board + width * width).to(tl.int32))
    ahead = _half(board, halves + side * 1024, points, lines, 1, width)
    behind = _half(board, halves + side * 1024, points, lines, -1, width)
    low, high = tl.minimum(ahead, behind), tl.maximum(ahead, behind)
    return side * rows + high * high + high + 2 * low + lines // 4


@triton.jit
def _write_links(
    boards: tl.tensor,
    out: tl.tensor,
    halves: tl.tensor,
    viewers: tl.tensor,
    links: tl.tensor,
    width: tl.constexpr,
    rows: tl.constexpr,
    sides: tl.constexpr,
    block: tl.constexpr,
) -> None:
    area, number = width * width, tl.program_id(0)
    board = boards + number * (area + 1)
    points, lines = tl.program_id(1) * block + tl.arange(0, block)[:, None], tl.arange(0, 8)[None]
    row = _rows(board, halves, viewers, points, lines, width, rows, sides)
    is_empty = tl.load(board + points, mask=points < area, other=1) & 3 == 0
    link = tl.load(links + lines % 2 * sides * rows + row, mask=is_empty, other=0)
    tl.store(out + (number * area + points) * 8 + lines, link, mask=points < area)


@triton.jit
def _write_planes(
    boards: tl.tensor,
    out: tl.tensor,
    halves: tl.tensor,
    viewers: tl.tensor,
    planes: tl.tensor,
    rule_flags: tl.tensor,
    width: tl.constexpr,
    rows: tl.constexpr,
    sides: tl.constexpr,
    block: tl.constexpr,
) -> None:
    area, number = width * width, tl.program_id(0)
    board = boards + number * (area + 1)
    points, lines = tl.program_id(1) * block + tl.arange(0, block)[:, None], tl.arange(0, 8)[None]
    row = _rows(board, halves, viewers, points, lines, width, rows, sides)
    flags = tl.load(board + points, mask=points < area, other=1).to(tl.int32) & 15
    flags |= tl.load(rule_flags + tl.load(board + area).to(tl.int32)) << 4
    plane = tl.arange(0, 8)[None, None, :]
    numbers = tl.load(planes + tl.where(flags & 3 == 0, row, 0)[:, :, None] * 8 + plane)
    numbers = tl.where(plane == 7, (flags >> lines & 1).to(tl.float32)[:, :, None], numbers)
    places = ((number * area + points) * 8 + lines)[:, :, None] * 8 + plane
    tl.store(out + places, numbers, mask=(points < area)[:, :, None])


def _launch(kernel: triton.JITFunction, boards: Tensor, out: Tensor, *more: Tensor) -> Tensor:
    known, width = tables(), width_of(boards)
    sides, rows, _ = known.planes.shape
    grid = (len(boards), triton.cdiv(width**2, POINTS_TO_A_PROGRAM))
    arguments = (boards.contiguous(), out, known.halves, known.viewers, *more)
    kernel[grid](*arguments, width, rows, sides, POINTS_TO_A_PROGRAM)
    return out


def links_of(boards: Tensor) -> Tensor:
    """By board, point and line, an entry of `Tables.links`."""
    out = boards.new_empty(len(boards), boards.shape[1] - 1, LINES, dtype=torch.int32)
    return _launch(_write_links, boards, out, tables().links)


def planes_of(boards: Tensor, dtype: torch.dtype) -> Tensor:
    """By board, row, column and plane."""
    width = width_of(boards)
    out = boards.new_empty(len(boards), width, width, PLANES, dtype=dtype)
    return _launch(_write_planes, boards, out, tables().planes, tables().rule_flags)
