"""Batches of boards, as `src/train/teacher/lessons.rs` lays them out."""

import math
from functools import cache

import torch
from torch import Tensor

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
ON_GPU = DEVICE.type == "cuda"

#: The rule of each side to move that has weights of its own. A board's last byte is the index.
SIDES = ("freestyle", "standard", "renju", "renju", "caro")
OPPONENTS = (0, 1, 3, 2, 4)
#: The widths of the boards, and how many of the sides play on each.
WIDTHS = {15: len(SIDES), 20: 1}

CANDIDATE = 4
#: The last stone, and the one before.
RECENT = (16, 32)


def width_of(boards: Tensor) -> int:
    """Boards are square."""
    return math.isqrt(boards.shape[-1] - 1)


def send(tensor: Tensor) -> Tensor:
    """Copies to the device, without waiting for the work that is queued there."""
    return tensor.pin_memory().to(DEVICE, non_blocking=True) if ON_GPU else tensor


@cache
def _symmetries(width: int) -> Tensor:
    points = torch.arange(width * width).view(width, width)
    images = [it.rot90(turns).flatten() for it in (points, points.T) for turns in range(4)]
    return torch.nn.functional.pad(torch.stack(images), (0, 1), value=width * width).to(DEVICE)


def random_symmetries(boards: Tensor) -> Tensor:
    """For each board, the order of its bytes under one of the eight symmetries."""
    choices = torch.randint(8, boards.shape[:1], device=DEVICE)
    return _symmetries(width_of(boards))[choices]


def log_priors(logits: Tensor, boards: Tensor) -> Tensor:
    """The logarithms of the candidates' shares."""
    return logits.masked_fill(boards[..., :-1] & CANDIDATE == 0, -1e4).log_softmax(-1)
