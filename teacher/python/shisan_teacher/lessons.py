"""Boards with their targets, and how far a network's outputs are from those."""

from typing import NamedTuple, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from .boards import DEVICE, log_priors, random_symmetries, send


class Lessons(NamedTuple):
    """A byte of a policy is 255 times the root of a move's share."""

    boards: Tensor
    policies: Tensor
    win_rates: Tensor

    @classmethod
    def of_arrays(
        cls, width: int, arrays: tuple[NDArray[np.uint8], NDArray[np.uint8], NDArray[np.float32]]
    ) -> Self:
        """From what `_games` gives."""
        boards, policies, win_rates = (send(torch.from_numpy(array)) for array in arrays)
        return cls(boards.view(-1, width**2 + 1), policies.view(-1, width**2), win_rates)

    def turned(self) -> "Lessons":
        """Each under a random symmetry."""
        order = random_symmetries(self.boards)
        policies = self.policies.gather(1, order[:, :-1])
        return Lessons(self.boards.gather(1, order), policies, self.win_rates)

    def losses(self, priors: Tensor, values: Tensor) -> Tensor:
        """The means of `losses_by_board`."""
        return self.losses_by_board(priors, values).mean(-1)

    def losses_by_board(self, priors: Tensor, values: Tensor) -> Tensor:
        """The cross-entropies of the value and the policy, less those of perfect answers."""
        rates, shares = self.win_rates, (self.policies / 255).square()
        value = binary_cross_entropy_with_logits(values, rates, reduction="none")
        value = value + rates.xlogy(rates) + (1 - rates).xlogy(1 - rates)
        perfect = (shares / shares.sum(-1, keepdim=True).clamp(min=1e-9)).clamp(min=1e-9).log()
        policy = (shares * (perfect - log_priors(priors, self.boards))).sum(-1)
        return torch.stack([value, policy])


class Store:
    """The newest lessons of one width of board, on the device."""

    def __init__(self, width: int, capacity: int) -> None:
        self.lessons = Lessons(
            torch.empty(capacity, width**2 + 1, dtype=torch.uint8, device=DEVICE),
            torch.empty(capacity, width**2, dtype=torch.uint8, device=DEVICE),
            torch.empty(capacity, device=DEVICE),
        )
        self.capacity = capacity
        self.added = 0
        # A recorded graph sees a tensor change, but not a number.
        self._held = torch.zeros((), dtype=torch.int64, device=DEVICE)

    def add(self, lessons: Lessons) -> None:
        """The oldest make room."""
        count = min(len(lessons.boards), self.capacity)
        places = torch.arange(self.added, self.added + count, device=DEVICE) % self.capacity
        for whole, part in zip(self.lessons, lessons, strict=True):
            whole.index_copy_(0, places, part[:count])
        self.added += count
        self._held.fill_(min(self.added, self.capacity))

    def draw(self, count: int) -> Lessons:
        """At random, with repeats."""
        places = torch.randint(1 << 48, (count,), device=DEVICE) % self._held
        return Lessons(*(whole[places] for whole in self.lessons))
