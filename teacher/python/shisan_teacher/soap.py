"""The student's optimiser: Adam along the principal axes of each layer's gradients.

It is the method of `src/train/optimiser.rs`, for stacks of matrices.
"""

import torch
from torch import Tensor

#: A longer side of a matrix keeps its own axes.
MOST_AXES = 200


class Soap:
    """For one stack of matrices. A step changes its tensors in place, so a graph can replay it."""

    def __init__(self, matrices: Tensor, rates: Tensor, *, rotates: bool) -> None:
        self._matrices, self._rates = matrices, rates
        self._mean, self._square = torch.zeros_like(matrices), torch.zeros_like(matrices)
        #: By dimension, the covariances and the axes.
        self._frames = {
            dimension: (
                matrices.new_zeros(len(matrices), length, length),
                torch.eye(length, device=matrices.device).repeat(len(matrices), 1, 1),
            )
            for dimension, length in enumerate(matrices.shape)
            if rotates and dimension > 0 and length <= MOST_AXES
        }

    @torch.no_grad()
    def step(self, gradient: Tensor, rate: Tensor) -> None:
        """Each matrix moves by `rate` times its own."""
        for dimension, (covariance, _) in self._frames.items():
            vectors = gradient if dimension == 1 else gradient.mT
            covariance.baddbmm_(vectors, vectors.mT, beta=0.995)
        self._mean.lerp_(gradient, 0.1)
        self._square.lerp_(self._rotated(gradient, back=False).square(), 0.01)
        direction = self._rotated(self._mean, back=False) / (self._square.sqrt() + 1e-7)
        # Just after the axes have turned, the squares may be far too small.
        direction = self._rotated(direction.clamp(-1.5, 1.5), back=True)
        self._matrices.addcmul_(direction, rate * self._rates, value=-1)

    def turn(self) -> None:
        """Brings the axes up to date."""
        for covariance, axes in self._frames.values():
            axes.copy_(torch.linalg.eigh(covariance.cpu().double()).eigenvectors)

    def _rotated(self, matrices: Tensor, *, back: bool) -> Tensor:
        for dimension, (_, axes) in self._frames.items():
            forward = axes.mT if back else axes
            matrices = forward.mT @ matrices if dimension == 1 else matrices @ forward
        return matrices
