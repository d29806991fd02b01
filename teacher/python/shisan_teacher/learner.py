"""The teacher's steps of training."""

import copy

import torch
from torch import Tensor

from .boards import DEVICE, ON_GPU
from .lessons import Lessons
from .teacher import Teacher

POLICY_WEIGHT = 0.35
MOMENTUM = 0.95
#: The rate of all but the kernels, as a share of theirs.
ADAM_SHARE = 0.2
#: The steps that the average looks back over.
MEMORY = 200
WARM_UP_STEPS = 150


class Learner:
    """Muon (Jordan and others, 2024) for the kernels, and Adam for the rest."""

    def __init__(self, teacher: Teacher) -> None:
        #: A running mean of the learner's parameters, which plays better than they do.
        self.average = teacher
        self._network = copy.deepcopy(teacher)
        self._momentum = torch.zeros_like(teacher.kernels)
        rest = [it for it in self._network.parameters() if it is not self._network.kernels]
        self._adam = torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=0.02, fused=ON_GPU)
        self.steps = 0
        #: A running mean of the losses.
        self.losses = torch.zeros(2, device=DEVICE)

    def step(self, lessons: Lessons, rate: float) -> None:
        """`rate` is the angle by which a kernel turns."""
        self.steps += 1
        rate *= min(1, self.steps / WARM_UP_STEPS)
        network, lessons = self._network, lessons.turned()
        losses = lessons.losses(*network(lessons.boards))
        network.zero_grad()
        (losses[0] + POLICY_WEIGHT * losses[1]).backward()
        self._adam.param_groups[0]["lr"] = ADAM_SHARE * rate
        self._adam.step()
        with torch.no_grad():
            gradient = network.kernels.grad
            assert gradient is not None
            self._momentum.lerp_(gradient, 1 - MOMENTUM)
            network.kernels.sub_(orthogonal(gradient.lerp(self._momentum, MOMENTUM)), alpha=rate)
            network.standardise()
            weight = 1 / min(self.steps, MEMORY)
            for mean, newest in zip(self.average.parameters(), network.parameters(), strict=True):
                mean.lerp_(newest, weight)
            self.losses.lerp_(losses, weight)


def orthogonal(matrices: Tensor) -> Tensor:
    """Brings the singular values of wide matrices near one, by Newton-Schulz steps."""
    x: Tensor = (matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-20)).bfloat16()
    # Each cubic is steep near zero, and folds what overshoots back under its own peak.
    for slope in (2.55, 2.5, 2.45, 2.35, 2.1, 1.75):
        x = torch.baddbmm(x, x @ x.mT, x, beta=slope, alpha=-4 * slope**3 / 27)
    return x.float()
