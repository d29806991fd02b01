"""A function as an engine of the Gomocup protocol."""

import io
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from itertools import takewhile
from typing import BinaryIO

from ._boards import Colour, Move, Position

MAX_LINE = 8192
OWN, OPPONENT = 1, 2

# Whose stone is on each point, in the order of play.
Stones = dict[tuple[int, int], int]


def serve(
    choose: Callable[[Position], Move],
    *,
    name: str = "Python",
    on_info: Callable[[str, str], object] | None = None,
) -> None:
    """Play over the Gomocup protocol on standard input and output, until the manager ends it.

    `choose` gets a position of its own, and returns the move. `on_info` hears each setting as a
    key in lower case and a value, such as "time_left" and "9500", or "seed" and "7". What they
    print becomes messages to the manager. An exception in them, or a move that cannot be played,
    ends the program.
    """
    session = _Session(choose, name, on_info)
    for line in (lines := _lines(sys.stdin.buffer)):
        command, _, argument = line.partition(" ")
        if command.upper() == "END":
            return
        printed = io.StringIO()
        try:
            with redirect_stdout(printed):
                reply = session.answer(command.upper(), argument, lines)
        except _RefusalError as refusal:
            reply = f"ERROR {refusal}"
        finally:
            for message in printed.getvalue().splitlines():
                _say(f"MESSAGE {message}")
        if reply is not None:
            _say(reply)


class _RefusalError(Exception):
    """A command that cannot be carried out, and has changed nothing."""


class _Session:
    def __init__(
        self,
        choose: Callable[[Position], Move],
        name: str,
        on_info: Callable[[str, str], object] | None,
    ) -> None:
        self.choose, self.name, self.on_info = choose, name.replace('"', "'"), on_info
        self.rule = "0"
        self.size: tuple[int, int] | None = None
        self.stones: Stones = {}

    def answer(self, command: str, argument: str, lines: Iterator[str]) -> str | None:
        match command:
            case "ABOUT":
                return f'name="{self.name}"'
            case "INFO":
                key, _, value = argument.partition(" ")
                self.set(key.lower(), value)
                return None
            case "START":
                return self.start(*_numbers(argument, "n") * 2)
            case "RECTSTART":
                return self.start(*_numbers(argument, "w,h"))
            case "RESTART":
                return self.start(*self.position({}).size)
            case "BEGIN":
                return self.move({})
            case "TURN":
                x, y = _numbers(argument, "x,y")
                return self.move(self.added(self.stones, x, y, OPPONENT))
            case "BOARD":
                return self.board(_block(lines))
            case "TAKEBACK":
                x, y = _numbers(argument, "x,y")
                if self.stones.pop((x, y), None) is None:
                    raise _RefusalError(f"{x},{y} holds no stone")
                return "OK"
            case "SWAP2BOARD":
                _drain(_block(lines))
        return f"UNKNOWN {command[:24]} is not supported"

    def set(self, key: str, value: str) -> None:
        if key == "rule":
            self.rule = value
        if self.on_info:
            self.on_info(key, value)

    def start(self, width: int, height: int) -> str:
        self.size, self.stones = _empty_board("0", (width, height)).size, {}
        return "OK"

    def board(self, block: Iterator[str]) -> str:
        stones: Stones = {}
        try:
            for line in block:
                stones = self.added(stones, *_numbers(line, "x,y,field"))
        finally:
            _drain(block)
        return self.move(stones)

    def added(self, stones: Stones, x: int, y: int, owner: int) -> Stones:
        width, height = self.started_size()
        if x >= width or y >= height:
            raise _RefusalError(f"{x},{y} is off the {width}x{height} board")
        if (x, y) in stones:
            raise _RefusalError(f"{x},{y} is occupied")
        if owner not in (OWN, OPPONENT):
            raise _RefusalError(f"the field of {x},{y} must be 1 or 2, not {owner}")
        return stones | {(x, y): owner}

    def move(self, stones: Stones) -> str:
        position = self.position(stones)
        if position.is_over:
            raise _RefusalError("the game is over")
        move = self.choose(position.copy())
        position.play(move)
        y, x = divmod(position.action(move), position.size[0])
        self.stones = stones | {(x, y): OWN}
        return f"{x},{y}"

    def position(self, stones: Stones) -> Position:
        position = _empty_board(self.rule, self.started_size())
        owners = list(stones.values())
        # Only in renju must a manager list the stones in order.
        if position.rule == "renju" and owners:
            is_black = owners[0] == OWN
        else:
            is_black = owners.count(OWN) >= owners.count(OPPONENT)
        colours: dict[bool, Colour] = {is_black: "black", not is_black: "white"}
        for point, owner in stones.items():
            position.place(point, colours[owner == OWN])
        position.to_move = colours[True]
        return position

    def started_size(self) -> tuple[int, int]:
        if self.size is None:
            raise _RefusalError("there is no game before START")
        return self.size


def _empty_board(rule: str, size: tuple[int, int]) -> Position:
    try:
        return Position(rule, size)
    except ValueError as error:
        raise _RefusalError(error) from None


def _numbers(text: str, form: str) -> list[int]:
    fields = re.split(" ?, ?", text)
    if len(fields) != form.count(",") + 1 or not all(re.fullmatch("[0-9]{1,9}", f) for f in fields):
        raise _RefusalError(f"expected {form}, not {text[:24]!r}")
    return [int(field) for field in fields]


def _block(lines: Iterator[str]) -> Iterator[str]:
    return takewhile(lambda line: line.upper() != "DONE", lines)


def _drain(lines: Iterator[str]) -> None:
    for _ in lines:
        pass


def _lines(stream: BinaryIO) -> Iterator[str]:
    """Yield the lines that are not blank, with single spaces, and cut off where too long."""
    while rest := (line := stream.readline(MAX_LINE)):
        while len(rest) == MAX_LINE and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_LINE)
        if words := line.decode("utf-8-sig", "replace").split():
            yield " ".join(words)


def _say(line: str) -> None:
    text = "".join(character if character.isprintable() else " " for character in line)
    sys.stdout.buffer.write(f"{text}\n".encode())
    sys.stdout.buffer.flush()
