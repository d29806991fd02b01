"""The teacher: one residual network for all rules and sizes."""

from pathlib import Path
from typing import Self

import torch
from torch import Tensor, nn

from . import files
from .boards import DEVICE, ON_GPU, random_symmetries
from .convolution import convolve
from .patterns import PLANES, planes_of

HEAD = 64
DTYPE = torch.bfloat16 if ON_GPU else torch.float32


class Teacher(nn.Module):
    """Its kernels keep a mean of zero and a length of one, so it needs no normalising layers."""

    def __init__(self, blocks: int, channels: int) -> None:
        super().__init__()
        self.stem = nn.Parameter(0.1 * torch.randn(channels, 3, 3, PLANES))
        self.stem_bias = nn.Parameter(torch.zeros(channels))
        self.kernels = nn.Parameter(torch.randn(2 * blocks, channels, 9 * channels))
        self.gains = nn.Parameter(torch.tensor([1.5, 0.4]).repeat(channels, blocks).T.contiguous())
        self.biases = nn.Parameter(torch.zeros(2 * blocks, channels))
        self.head = nn.Parameter(torch.randn(HEAD, 1, 1, channels) / channels**0.5)
        self.head_bias = nn.Parameter(torch.zeros(HEAD))
        self.policy = nn.Parameter(0.05 * torch.randn(HEAD, 1))
        self.value = nn.Sequential(nn.Linear(2 * HEAD, 256), nn.ReLU(), nn.Linear(256, 1))
        self.standardise()
        self.to(DEVICE)

    @torch.no_grad()
    def standardise(self) -> None:
        """Call this after each change of the kernels."""
        self.kernels.sub_(self.kernels.mean(2, keepdim=True))
        self.kernels.div_(self.kernels.norm(dim=2, keepdim=True))

    def forward(self, boards: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of the moves, and of the win rate."""
        x = planes_of(boards, DTYPE).permute(0, 3, 1, 2)
        x = convolve(x, self.stem.to(DTYPE), self.stem_bias.to(DTYPE))
        scaled = (self.kernels * self.gains[:, :, None]).to(DTYPE).unflatten(2, (3, 3, -1))
        kernels, biases = scaled.unbind(), self.biases.to(DTYPE).unbind()
        for first in range(0, len(kernels), 2):
            inner = convolve(x, kernels[first], biases[first])
            x = convolve(inner, kernels[first + 1], biases[first + 1], x)
        x = convolve(x, self.head.to(DTYPE), self.head_bias.to(DTYPE))
        points = x.permute(0, 2, 3, 1).flatten(1, 2)
        pools = torch.cat([points.sum(1, dtype=torch.float32) / 128, points.amax(1).float()], 1)
        return (points @ self.policy.to(DTYPE))[:, :, 0].float(), self.value(pools)[:, 0]

    @torch.no_grad()
    def answer(self, boards: Tensor) -> Tensor:
        """Both kinds of logit in a row for each board, which it sees under a random symmetry."""
        order = random_symmetries(boards)
        priors, values = self(boards.gather(1, order))
        turned = torch.cat([priors, values[:, None]], 1)
        return torch.empty_like(turned).scatter_(1, order, turned)

    def save(self, path: Path) -> None:
        """Replaces the file in one step."""
        files.save(path, "parameters", self.state_dict())

    @classmethod
    def load(cls, path: Path) -> Self:
        """Reads what `save` wrote."""
        parameters = files.load(path, "parameters")
        layers, channels = parameters["gains"].shape
        teacher = cls(layers // 2, channels)
        teacher.load_state_dict(parameters)
        return teacher
