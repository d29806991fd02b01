import io
import json
import shlex
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

import shisan
from common import PACKAGE

Talk = Callable[..., list[str]]


def first_legal(position: shisan.Position) -> str:
    return position.legal_moves()[0]


@pytest.fixture
def talk(monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]) -> Talk:
    def talk(
        script: str, choose: Callable[[shisan.Position], str] = first_legal, **options: Any
    ) -> list[str]:
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(script.encode())))
        shisan.serve(choose, **options)
        return capsys.readouterr().out.splitlines()

    return talk


def test_a_game(talk: Talk) -> None:
    script = "ABOUT|START 15|BEGIN|TURN 1,0|TAKEBACK 2,0|TAKEBACK 1,0|TURN 7,7|RESTART|TURN 1,0"
    replies = ['name="Bot"', "OK", "0,0", "2,0", "OK", "OK", "1,0", "OK", "0,0"]
    assert talk(script.replace("|", "\n") + "\nEND\nBEGIN\n", name="Bot") == replies


def test_lines_as_managers_and_people_send_them(talk: Talk) -> None:
    script = "\ufeffrectstart 9 , 6\r\n\r\n  board \r\n0, 0, 2\r\n\tdone\r\nTurn\t2,0"
    assert talk(script) == ["OK", "1,0", "3,0"]


@pytest.mark.parametrize(
    ("rule", "stones", "told"),
    [
        (0, "", "freestyle black None"),
        (1, "0,0,2\n", "standard white black"),
        (0, "0,0,2\n1,1,1\n", "freestyle black white"),
        (4, "0,0,2\n1,1,1\n", "renju white black"),
    ],
)
def test_the_function_sees_the_rule_and_the_colours(
    talk: Talk, rule: int, stones: str, told: str
) -> None:
    def choose(position: shisan.Position) -> str:
        print(position.rule, position.to_move, position.stone((0, 0)))
        position.play("h8")
        return "h8"

    script = f"INFO rule {rule}\nSTART 15\nBOARD\n{stones}DONE\n"
    assert talk(script, choose) == ["OK", f"MESSAGE {told}", "7,7"]


def test_settings_reach_the_program(talk: Talk) -> None:
    info: dict[str, str] = {}
    assert talk("INFO Seed 7\nINFO folder C:\\a b\n", on_info=info.__setitem__) == []
    assert info == {"seed": "7", "folder": "C:\\a b"}


@pytest.mark.parametrize(
    ("command", "reply"),
    [
        ("START 27", "ERROR board size '27x27' is not supported"),
        ("TURN 0,0", "ERROR 0,0 is occupied"),
        ("TURN 15,0", "ERROR 15,0 is off the 15x15 board"),
        ("TURN h8", "ERROR expected x,y, not 'h8'"),
        ("TAKEBACK 5,5", "ERROR 5,5 holds no stone"),
        ("BOARD\n1,1,3\n2,2,1\nDONE", "ERROR the field of 1,1 must be 1 or 2"),
        ("INFO rule 2\nTURN 5,5\nINFO rule 0", "ERROR unknown rule '2'"),
        ("SWAP2BOARD\n1,1\nDONE", "UNKNOWN SWAP2BOARD"),
        ("\x1b" + "x" * 100_000, "UNKNOWN  XXX"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_command_gets_one_reply_and_changes_nothing(
    talk: Talk, command: str, reply: str
) -> None:
    _, _, refusal, move = talk(f"START 15\nBEGIN\n{command}\nTURN 1,0\n")
    assert (refusal[: len(reply)], move) == (reply, "2,0")


def test_an_illegal_move_of_the_function_ends_the_program(
    talk: Talk, capsys: pytest.CaptureFixture[str]
) -> None:
    def choose(_: shisan.Position) -> str:
        print("a clue")
        return "h8"

    with pytest.raises(shisan.IllegalMoveError, match="h8 is occupied"):
        talk("START 15\nTURN 7,7\n", choose)
    assert capsys.readouterr().out == "OK\nMESSAGE a clue\n"


def test_the_example_learns_and_a_match_rates_it(tmp_path: Path) -> None:
    def run(*command: str) -> list[str]:
        done = subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True)
        return done.stdout.splitlines()

    example = [sys.executable, str(PACKAGE / "examples/train_agent.py")]
    assert run(*example, "--steps", "300", "--games", "4")[:2] == ["level 1: 100%", "level 2: 100%"]
    options = "--size 9 --games 2 --turn-time 60s --startup-time 60s --info 2:strength=0 --json"
    report = run("shisan", "match", shlex.join([*example, "--serve"]), *options.split())
    assert json.loads(report[-1])["wins"] == 2
