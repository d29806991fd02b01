"""The files of `shisan selfplay` and `shisan learn`, as arrays to learn from."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from . import _files, _native
from ._pickling import Versioned

__all__ = ["Samples", "load"]

_LIMIT_MIB = 1024


@dataclass(frozen=True, eq=False)
class Samples(Versioned):
    """Searched positions, each as the side to move sees it.

    Attributes:
        rule: The rule of the games.
        planes: (n, height, width, 3), as `Board.observation` gives them.
        policies: (n, height * width), with one at the action that the search preferred.
        values: (n,), the result of the game: 1 for a win, 0 for a draw, -1 for a loss.
        search_values: (n,), the search's estimate of that.
    """

    rule: str
    planes: NDArray[np.int8]
    policies: NDArray[np.float32]
    values: NDArray[np.float32]
    search_values: NDArray[np.float32]

    def __len__(self) -> int:
        return len(self.values)

    def symmetries(self) -> Iterator[Self]:
        """Yield these samples, then each other reflection and rotation of them.

        That makes eight, or four on a board that is not square.
        """
        _, height, width, _ = self.planes.shape
        planes, policies = self.planes, self.policies.reshape(-1, height, width)
        for _ in range(2 if width == height else 1):
            for axes in [(), (2,), (1,), (1, 2)]:
                yield replace(
                    self,
                    planes=np.ascontiguousarray(np.flip(planes, axes)),
                    policies=np.ascontiguousarray(np.flip(policies, axes)).reshape(
                        -1, width * height
                    ),
                )
            planes, policies = planes.swapaxes(1, 2), policies.swapaxes(1, 2)

    def _arrays(self) -> tuple[NDArray[np.generic], ...]:
        return self.planes, self.policies, self.values, self.search_values

    def _part(self, start: int, count: int) -> "Samples":
        rows = slice(start, start + count)
        arrays = self.planes[rows], self.policies[rows], self.values[rows], self.search_values[rows]
        return Samples(self.rule, *arrays)


def load(path: _files.StrPath, *more: _files.StrPath, symmetries: bool = False) -> Samples:
    """Read files of one rule and board, each of at most 1 GiB.

    With `symmetries`, the samples are all those of `Samples.symmetries`, one after another. A
    sample takes 7 bytes for each point, so for many games call that method instead.
    """
    files = [_read(each) for each in (path, *more)]
    rule, width, height = board = files[0].board()
    for name, file in zip(more, files[1:], strict=True):
        if file.board() != board:
            found, wanted = ("{} on {}x{}".format(*it) for it in (file.board(), board))
            raise ValueError(f"{os.fspath(name)!r} holds {found}, and the first file {wanted}")

    count = sum(map(len, files))
    total = count * ((8 if width == height else 4) if symmetries else 1)
    samples = Samples(
        rule,
        np.zeros((total, height, width, 3), np.int8),
        np.zeros((total, height * width), np.float32),
        np.zeros(total, np.float32),
        np.zeros(total, np.float32),
    )
    start = 0
    for file in files:
        file.fill(*samples._part(start, len(file))._arrays())
        start += len(file)
    if symmetries:
        for index, image in enumerate(samples._part(0, count).symmetries()):
            targets = samples._part(index * count, count)._arrays()
            for target, source in zip(targets, image._arrays(), strict=True):
                target[:] = source
    return samples


def _read(path: _files.StrPath) -> _native.SelfPlayFile:
    with _files.naming(path):
        return _native.SelfPlayFile(_files.read(path, _LIMIT_MIB))
