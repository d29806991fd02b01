"""The student's first layer: each point sums the rows of its lines, and each region its points."""

from functools import cache
from typing import Any

import torch
import triton
import triton.language as tl
from torch import Tensor

from .boards import DEVICE
from .teacher import DTYPE

REGIONS = 9


@cache
def _region_points(width: int) -> Tensor:
    """The points of each region, filled up with -1 to a power of two."""
    third = (6 * torch.arange(width) + 3) // (2 * width)
    regions = (3 * third[:, None] + third).flatten()
    lists = [(regions == region).nonzero()[:, 0] for region in range(REGIONS)]
    points = torch.full((REGIONS, triton.next_power_of_2(max(map(len, lists)))), -1)
    for row, found in zip(points, lists, strict=True):
        row[: len(found)] = found
    return points.int().to(DEVICE)


@triton.jit
def _forward(
    links: tl.tensor,
    region_points: tl.tensor,
    rows: tl.tensor,
    biases: tl.tensor,
    cells: tl.tensor,
    pools: tl.tensor,
    area: tl.constexpr,
    features: tl.constexpr,
    block: tl.constexpr,
) -> None:
    board, region, lanes = tl.program_id(0) // 9, tl.program_id(0) % 9, tl.arange(0, features)
    points = tl.load(region_points + region * block + tl.arange(0, block))
    cell, exists = board * area + points, points >= 0
    places = cell[:, None] * features + lanes
    sums = tl.zeros((block, features), tl.float32) + tl.load(biases + board * features + lanes)
    for line in tl.static_range(8):
        link = tl.load(links + cell * 8 + line, mask=exists, other=0)[:, None]
        sums += tl.load(rows + link * features + lanes, mask=link > 0, other=0.0)
    sums = tl.maximum(sums, 0.0)
    tl.store(cells + places, sums, mask=exists[:, None])
    tl.store(pools + tl.program_id(0) * features + lanes, tl.sum(sums, 0))


@triton.jit
def _backward(
    links: tl.tensor,
    region_points: tl.tensor,
    cells: tl.tensor,
    of_cells: tl.tensor,
    of_pools: tl.tensor,
    of_rows: tl.tensor,
    of_biases: tl.tensor,
    area: tl.constexpr,
    features: tl.constexpr,
    block: tl.constexpr,
) -> None:
    board, region, lanes = tl.program_id(0) // 9, tl.program_id(0) % 9, tl.arange(0, features)
    points = tl.load(region_points + region * block + tl.arange(0, block))
    cell, exists = board * area + points, points >= 0
    places = cell[:, None] * features + lanes
    is_active = tl.load(cells + places, mask=exists[:, None], other=0.0) > 0
    gradient = tl.load(of_cells + places, mask=exists[:, None], other=0.0)
    gradient = gradient.to(tl.float32) + tl.load(of_pools + tl.program_id(0) * features + lanes)
    gradient = tl.where(is_active, gradient, 0.0)
    tl.store(of_biases + tl.program_id(0) * features + lanes, tl.sum(gradient, 0))
    for line in tl.static_range(8):
        link = tl.load(links + cell * 8 + line, mask=exists, other=0)[:, None]
        tl.atomic_add(of_rows + link * features + lanes, gradient, mask=link > 0, sem="relaxed")


class _Cells(torch.autograd.Function):
    @staticmethod
    def forward(
        ctx: Any, links: Tensor, points: Tensor, rows: Tensor, biases: Tensor
    ) -> tuple[Tensor, Tensor]:
        (boards, area, _), features = links.shape, rows.shape[-1]
        cells = rows.new_empty(boards, area, features, dtype=DTYPE)
        pools = rows.new_empty(boards, REGIONS, features)
        ctx.sizes = (area, features, points.shape[1])
        _forward[(boards * REGIONS,)](links, points, rows, biases, cells, pools, *ctx.sizes)
        ctx.save_for_backward(links, points, cells, rows)
        return cells, pools

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        links, points, cells, rows = ctx.saved_tensors
        of_cells, of_pools = (gradient.contiguous() for gradient in gradients)
        of_rows, of_biases = torch.zeros_like(rows), torch.empty_like(of_pools)
        arguments = (links, points, cells, of_cells, of_pools, of_rows, of_biases)
        _backward[(len(links) * REGIONS,)](*arguments, *ctx.sizes)
        return None, None, of_rows, of_biases.sum(1)


def cells_and_pools(links: Tensor, width: int, rows: Tensor, biases: Tensor) -> tuple[Tensor, ...]:
    """The rectified features of each point, and their sums by region.

    `biases` has a row for each board, and no positive number.
    """
    return tuple(_Cells.apply(links, _region_points(width), rows.contiguous(), biases.contiguous()))
