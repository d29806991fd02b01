"""The engine's network, for all sides at once. docs/training.md describes it."""

import math
from functools import cache
from typing import NamedTuple

import torch
from torch import Tensor

from .boards import DEVICE, OPPONENTS, RECENT, SIDES, width_of
from .cells import cells_and_pools
from .patterns import links_of, tables
from .weights import ACTIVATION_ONE, FEATURE_ONE, FEATURES, OFFSETS, Numbers, offset_class

#: In logits.
USUAL_SPREAD = 3 * 64 / 200


class Outputs(NamedTuple):
    """By side and board."""

    priors: Tensor
    values: Tensor
    spreads: Tensor
    #: The inputs and the activations of the head, which must all fit the engine's integers.
    activations: Tensor


class Student:
    """It learns *changes* to the starting weights: one for each side, and a last one for all."""

    def __init__(self, start: Numbers) -> None:
        self._start = {name: numbers.to(DEVICE) for name, numbers in start.items()}
        shapes = {name: numbers.shape[1:] for name, numbers in start.items()}
        shapes["traits"] = torch.Size([tables().traits.shape[2], FEATURES])
        self.changes = {
            # The same row means another pattern to another side.
            name: torch.zeros(len(SIDES) + (name != "rows"), *shape, device=DEVICE).requires_grad_()
            for name, shape in shapes.items()
        }

    def numbers(self) -> Numbers:
        """The current weights. Those of the first layer are rounded as the engine has them."""
        changes = {name: it[:-1] + it[-1] for name, it in self.changes.items() if name != "rows"}
        changes["rows"] = self.changes["rows"] + tables().traits @ changes["traits"]
        numbers = {name: start + changes[name] for name, start in self._start.items()}
        numbers["rows"] = _as_if(numbers["rows"], _rounded(numbers["rows"]))
        numbers["bias"] = _as_if(numbers["bias"], _rounded(numbers["bias"]).clamp(max=0))
        return numbers


def _rounded(numbers: Tensor) -> Tensor:
    return (numbers * FEATURE_ONE).round() / FEATURE_ONE


def _as_if(numbers: Tensor, replacement: Tensor) -> Tensor:
    """Has the value of `replacement`, and the gradient of `numbers`."""
    return replacement.detach() + (numbers - numbers.detach())


def evaluate(numbers: Numbers, boards: Tensor) -> Outputs:
    """`boards` is by side and board, for the first few sides."""
    sides, count, _ = boards.shape
    rows = torch.stack([numbers["rows"], numbers["rows"].roll(FEATURES // 2, 2)])
    theirs = torch.stack([numbers["bias"][side] for side in OPPONENTS])
    biases = 4 * torch.cat([numbers["bias"], theirs], 2)[:sides].expand(-1, count, -1)
    links = links_of(boards.flatten(0, 1))
    cells, pools = cells_and_pools(links, width_of(boards), rows, biases.flatten(0, 1))

    def layer(name: str, inputs: Tensor) -> Tensor:
        return _product(inputs, numbers[name][:sides, :-1]) + numbers[name][:sides, -1:]

    pools = pools.view(sides, count, 9, FEATURES) * (FEATURE_ONE / ACTIVATION_ONE)
    summaries = layer("summary", pools.flatten(1, 2)).relu().unflatten(1, (count, 9))
    centre = summaries[:, :, 4]
    corners, edges = summaries[:, :, 0::2].sum(2) - centre, summaries[:, :, 1::2].sum(2)
    pooled = torch.cat([pools.sum(2), corners, edges, centre], 2)
    first = layer("first", pooled).relu()
    second = layer("second", first).relu()
    outputs = _product(second, numbers["outputs"][:sides])

    readers = layer("policy", first)
    priors = (cells @ readers.to(cells.dtype).view(-1, FEATURES, 1)).view(sides, count, -1).float()
    by_offset = (numbers["offsets"][:sides] @ _offset_classes(width_of(boards))).view(
        sides, -1, priors.shape[2]
    )
    recent = torch.cat([boards[:, :, :-1] & flag != 0 for flag in RECENT], 2)
    return Outputs(
        priors + recent.float() @ by_offset,
        outputs[:, :, 0],
        outputs[:, :, 1:] + USUAL_SPREAD,
        torch.cat([pooled, first, second, readers], 2),
    )


def _product(inputs: Tensor, matrices: Tensor) -> Tensor:
    """In parts, since the gradient of one long product would keep few of the GPU's cores busy."""
    parts: Tensor = inputs.unflatten(1, (math.gcd(inputs.shape[1], 32), -1))
    return (parts @ matrices[:, None]).flatten(1, 2)


@cache
def _offset_classes(width: int) -> Tensor:
    """By class, and by stone and point: whether that is their offset."""
    x, y = torch.arange(width**2) % width, torch.arange(width**2) // width
    classes = offset_class(x - x[:, None], y - y[:, None]).flatten()
    return torch.arange(OFFSETS)[:, None].eq(classes).float().to(DEVICE)
