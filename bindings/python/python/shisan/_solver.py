"""Forced wins."""

from dataclasses import dataclass, field
from typing import Literal

from . import _native
from ._boards import Position
from ._engine import or_default_time
from ._pickling import Versioned, exported_from

DEFAULT_SECONDS = 10.0


@exported_from("shisan")
@dataclass(frozen=True)
class Solution(Versioned):
    """The solver's answer.

    Attributes:
        verdict: "win", "no win" of the kind sought, or "unknown" if a limit came first.
        line: For a win, both sides' moves up to the five, against the toughest defence found.
        nodes: The moves made in the search.
        proof: If it was asked for, the whole win as SGF, which `shisan verify` checks.
    """

    verdict: Literal["win", "no win", "unknown"]
    line: list[str]
    nodes: int
    proof: str | None = field(repr=False)


def solve(
    position: Position,
    victory: Literal["vcf", "vct"] = "vct",
    *,
    time: float | None = None,
    nodes: int | None = None,
    proof: bool = False,
) -> Solution:
    """Seek a win for the side to move, by continuous fours ("vcf") or threats ("vct").

    The solver gives up after `time` seconds or `nodes` nodes; with neither, after ten seconds.
    """
    limits = or_default_time(time, nodes, default=DEFAULT_SECONDS)
    return Solution(*_native.solve(position, victory, limits, proof))
