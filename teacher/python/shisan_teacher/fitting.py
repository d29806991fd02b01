"""The student's steps of training."""

import torch
from torch import Tensor

from .boards import DEVICE, ON_GPU, SIDES
from .lessons import Lessons, Store
from .soap import Soap
from .student import Outputs, Student, evaluate
from .weights import LAYERS

#: As in `src/train/loss.rs`.
POLICY_WEIGHT, SPREAD_WEIGHT, TAIL, CERTAIN = 0.15, 0.02, 0.1, 5.0
NOTABLE_RISE, USUAL_COUNT = 0.05, 2.4
#: The engine's integers hold an activation of 128.
LARGEST_ACTIVATION = 64
#: The part of each step that is common to all sides.
SHARE = 0.6
#: A row's own change is slow, since most patterns are rare.
ROW_RATE = 0.15
WARM_UP_STEPS = 200


class Fitting:
    """`stores` has, for each width, the lessons of each side that plays on it."""

    def __init__(self, student: Student, stores: dict[int, list[Store]], batch: int) -> None:
        self._student, self._stores, self._batch = student, stores, batch
        shares = torch.tensor([1 - SHARE] * len(SIDES) + [SHARE], device=DEVICE).view(-1, 1, 1)
        self._optimisers = [
            Soap(
                changes,
                torch.tensor(ROW_RATE, device=DEVICE) if name == "rows" else shares,
                rotates=name in (*LAYERS, "traits"),
            )
            for name, changes in student.changes.items()
        ]
        self._rate = torch.zeros((), device=DEVICE)
        self._graph: torch.cuda.CUDAGraph | None = None
        self.steps = 0
        #: Running means of the value's and the policy's loss, for each store.
        self.losses = torch.zeros(2, sum(map(len, stores.values())), device=DEVICE)

    def step(self, rate: float) -> None:
        """On a GPU, the hundreds of small kernels of a step are recorded once and replayed."""
        self.steps += 1
        self._rate.fill_(rate * min(1, self.steps / WARM_UP_STEPS))
        if self._graph:
            self._graph.replay()
        elif ON_GPU and self.steps > 3:
            self._graph = torch.cuda.CUDAGraph()
            with torch.cuda.graph(self._graph):
                self._learn()
        else:
            self._learn()
        if self.steps in (10, 40, 100, 250) or self.steps % 500 == 0:
            for optimiser in self._optimisers:
                optimiser.turn()

    def _learn(self) -> None:
        numbers, objectives, losses = self._student.numbers(), [], []
        for stores in self._stores.values():
            drawn = [store.draw(self._batch) for store in stores]
            lessons = Lessons(*map(torch.stack, zip(*drawn, strict=True)))
            outputs = evaluate(numbers, lessons.boards)
            by_board = lessons.losses_by_board(outputs.priors, outputs.values)
            losses.append(by_board.mean(-1))
            objectives.append(_objective(outputs, lessons.win_rates, by_board))
        changes = list(self._student.changes.values())
        gradients = torch.autograd.grad(torch.cat(objectives).sum(), changes)
        for optimiser, gradient in zip(self._optimisers, gradients, strict=True):
            optimiser.step(gradient, self._rate)
        self.losses.lerp_(torch.cat(losses, 1).detach(), 0.01)


def emphasis(values: Tensor, win_rates: Tensor) -> Tensor:
    """The weight of each board's policy, as `Outputs::emphasis` in `src/train/loss.rs` gives it."""
    rise = (win_rates - values.detach().sigmoid()).relu()
    return (1 + rise / NOTABLE_RISE) / USUAL_COUNT


def _objective(outputs: Outputs, win_rates: Tensor, losses: Tensor) -> Tensor:
    error = win_rates.logit().clamp(-CERTAIN, CERTAIN) - outputs.values
    room = outputs.spreads - torch.stack([error, -error], 2)
    pinball = (TAIL * room + (-room).relu()).sum(2).mean(1)
    excess = (outputs.activations.abs() - LARGEST_ACTIVATION).relu().sum(2).mean(1)
    policy = (emphasis(outputs.values, win_rates) * losses[1]).mean(1)
    return losses[0].mean(1) + POLICY_WEIGHT * policy + SPREAD_WEIGHT * pinball + 0.01 * excess
