"""The command line."""

import argparse
import sys
from pathlib import Path

import torch
import triton

from . import files, weights
from .boards import ON_GPU, SIDES
from .classroom import trial
from .distillation import distil
from .imitation import imitate
from .labelling import Labeller
from .practice import practise
from .student import Student
from .teacher import Teacher


def positive(text: str) -> int:
    """The type of all counts."""
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m shisan_teacher")
    stages = parser.add_subparsers(dest="stage", required=True)

    def stage(name: str, purpose: str, **counts: tuple[int, str]) -> argparse.ArgumentParser:
        options = stages.add_parser(name, help=purpose, description=purpose)
        options.add_argument("teacher", type=Path, help="the teacher's file")
        for flag, (default, meaning) in counts.items():
            words = f"{meaning} (default: {default})"
            options.add_argument(f"--{flag}", type=positive, default=default, help=words)
        return options

    stage(
        "imitate",
        "Train a new teacher on the engine's games",
        seconds=(150, "how long to train"),
        batch=(1024, "the lessons of a step"),
        blocks=(6, "the residual blocks"),
        channels=(128, "their width"),
    ).add_argument("games", type=Path, nargs="+", help="files from `shisan selfplay`")
    stage(
        "practise",
        "Improve a teacher by its own games, and save it as it goes",
        seconds=(900, "how long to play and train"),
        batch=(1024, "the lessons of a step"),
        simulations=(32, "for each move"),
    ).add_argument("boards", type=Path, help="a file for the boards of its games")
    stage(
        "try",
        "Play a teacher against the engine",
        games=(256, "their number"),
        width=(15, "of the board"),
        simulations=(32, "for each of the teacher's moves"),
        nodes=(10_000, "for each of the engine's moves"),
    ).add_argument("--rule", choices=sorted(set(SIDES)), default=SIDES[0])
    last = stage(
        "distil",
        "Train the engine's weights on a teacher's labels",
        seconds=(330, "how long to label and train"),
        batch=(2048, "the lessons of a step, for each side"),
        lessons=(12_000_000, "for each side; a million take 3 GB of the GPU's memory in all"),
    )
    last.add_argument("boards", type=Path, help="the file that `practise` wrote")
    last.add_argument("start", type=Path, help="the folder of the weights to start from")
    last.add_argument("out", type=Path, help="the folder for the new weights")
    last.add_argument("--rate", type=float, default=0.003, help="at the start (default: 0.003)")
    return parser


def _run(given: argparse.Namespace) -> None:
    if given.stage == "imitate":
        if given.teacher.exists():
            raise ValueError(f"{given.teacher} exists, and a new teacher would replace it")
        teacher = Teacher(given.blocks, given.channels)
        given.teacher.parent.mkdir(parents=True, exist_ok=True)
        imitate(teacher, given.games, given.seconds, given.batch)
        teacher.save(given.teacher)
        return
    teacher = Teacher.load(given.teacher)
    if given.stage == "practise":
        settings = (given.seconds, given.batch, given.simulations)
        boards = practise(teacher, *settings, save=lambda: teacher.save(given.teacher))
        files.save(given.boards, "boards", boards)
    elif given.stage == "try":
        rules = [given.rule] * given.games
        score = trial(teacher, rules, given.width, given.simulations, given.nodes)
        print(f"The teacher scores {score:.1%} in {given.games} games")
    else:
        student = Student(weights.read(given.start))
        given.out.mkdir(parents=True, exist_ok=True)
        roots = files.load(given.boards, "boards")
        labeller = Labeller(teacher, roots, given.lessons, 2 * given.batch)
        distil(student, labeller, given.seconds, given.batch, given.rate)
        weights.write(student.numbers(), given.out)


def main(arguments: list[str] | None = None) -> None:
    """Runs one stage."""
    given = _parser().parse_args(arguments)
    torch.backends.cudnn.benchmark = True
    # The cores belong to the games.
    torch.set_num_threads(1)
    if not ON_GPU and not triton.knobs.runtime.interpret:
        sys.exit("error: PyTorch finds no CUDA GPU")
    try:
        _run(given)
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
