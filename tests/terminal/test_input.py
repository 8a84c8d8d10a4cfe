"""Pastes, bursts of input, odd keys, Ctrl-C and a window that is too small."""

import json
import os
import signal
from pathlib import Path

import pytest
from support import TOUR, result, write

B = {"data": [[1, 2, 4], [10, 30, 20]]}


def paste(text):
    return f"\x1b[200~{text}\x1b[201~"


def test_pasted_text_never_runs_as_keys(start):
    write("scenario.json", B)
    app = start(TOUR)
    assert b"\x1b[?2004h" in app.raw
    app.send(paste("new\ry = 1"))
    app.wait_for("Not pasted", "the pasted text")
    app.send("Esc", "Enter", "5", "Enter")
    app.wait_for("[5]", "1 of")
    assert json.loads(Path("scenario.json").read_text()) == B


@pytest.mark.parametrize(
    "text",
    [
        "71,2\r3,94",
        "a\tb\r\n71\t2\r\n3\t94\r\n",
        "tensor([[71.,  2.],\r        [ 3., 94.]])",
        "[rank0]: x: tensor([[71.,  2.],\r[rank0]:         [ 3., 94.]])",
        "     [,1] [,2]\r[1,]   71    2\r[2,]    3   94",
        '{"data": [[71, 2], [3, 94]]}',
        "71,2\r" + "3,94\r" * 2000,
    ],
    ids=["csv", "spreadsheet", "tensor", "log", "r", "scenario", "long"],
)
def test_a_paste_onto_the_grid_is_data_with_undo(start, text):
    app = start(write("b.json", B), "--norm", "group", "--groups", 3)
    app.send(paste(text))
    app.wait_for("Pasted", "71", "94", gone=["30"])
    app.send("u")
    app.wait_for("30", gone=["94"])
    app.send("U", "q")
    app.wait_for("unsaved edits")
    app.send("n", "wcopy.json", "Enter")
    app.wait_for("Saved")
    assert result("copy.json")["input"][:2] == [[71, 2], [3, 94]]


def test_the_flag_for_gaps_serves_reloading_opening_and_pasting(start):
    app = start(write("a.csv", "u,v\n1,2\n3,\n"), "--missing", "drop", ready="dropped 1 row")
    write("a.csv", "u,v\n83,2\n3,\n5,6\n")
    app.wait_for("Reloaded", "83")
    app.send("o", write("b.csv", "u,v\n61,2\n3,\n4,?\n"), "Enter")
    app.wait_for("dropped 2 rows", "61")
    app.send(paste("71,94\r3,NA"))
    app.wait_for("Pasted 1×2", "dropped 1 row")


def test_a_paste_into_a_prompt_is_text_and_submits_nothing(start):
    write("my data.csv", "71,94\n")
    app = start(TOUR)
    app.send("o", paste("my data.csv\r"))
    app.wait_for("Open file: my data.csv_")
    app.send("Enter")
    app.wait_for("94")


def test_a_paste_confirms_nothing(start):
    app = start(write("b.json", B))
    app.send("x10", "Enter", "q", paste("y"), "n", "u")
    app.wait_for("[1] 2 4", gone=["unsaved"])


def test_a_paste_that_is_cut_off_is_ignored(start):
    app = start(write("b.json", B))
    app.send("\x1b[200~71,94\rq")
    app.wait_for("cut off", "10 30 20", gone=["71"])


def test_waiting_keys_are_painted_once(start):
    app = start(
        write("tall.csv", "".join(f"{i},{i * i % 97}\n" for i in range(400))), "--motion=off"
    )
    app.process.send_signal(signal.SIGSTOP)
    app.send("j" * 300)
    before = len(app.raw)
    app.process.send_signal(signal.SIGCONT)
    app.wait_for("[300]")
    assert len(app.raw) - before < 8 * before


@pytest.mark.parametrize("term", ["xterm-256color", "tmux-256color"])
def test_two_clicks_in_one_read_both_count(start, term):
    app = start(write("b.json", B), "--norm", "layer", env={"TERM": term})
    clicks = ""
    for column, row in (app.find("RMS"), app.find(" 30")):
        if term.startswith("xterm"):
            clicks += f"\x1b[<0;{column + 1};{row + 1}M\x1b[<0;{column + 1};{row + 1}m"
        else:
            clicks += "".join(f"\x1b[M{button}{chr(column + 33)}{chr(row + 33)}" for button in " #")
    app.send(clicks)
    app.wait_for("[5 RMSNorm]", "[30]")


@pytest.mark.parametrize("term", ["xterm-256color", "tmux-256color", "linux", "vt100"])
def test_delete_home_end_and_the_keypad_work(start, term):
    app = start(write("b.json", B), env={"TERM": term})
    app.send("\x1b[4~")
    app.wait_for("[20]")
    digits = "".join(f"\x1bO{letter}" for letter in "mqrstnuvwxyp")
    app.send("\x1b[1~", "Enter", digits, "7", "\x1b[3~")
    app.wait_for("-1234.567890_")
    app.send("\x15", "8", "\x1bOM")
    app.wait_for("[8] 2 4")


def test_a_window_that_is_too_small_takes_no_edits_and_shows_the_question(start):
    app = start(write("b.json", B))
    app.send("x10", "Enter")
    app.wait_for("20 40")
    app.resize(40, 10)
    app.wait_for("Please enlarge")
    app.send("x10", "Enter", paste("5,6"), "q")
    app.wait_for("unsaved edits", "(y/n)")
    app.send("n")
    app.wait_for("Please enlarge")
    app.resize(80, 24)
    app.wait_for("[10] 20 40")


def test_ctrl_c_asks_before_it_loses_edits(start):
    app = start(write("b.json", B))
    app.send("x10", "Enter")
    app.wait_for("20 40")
    app.send("Ctrl-C")
    app.wait_for("unsaved edits")
    app.send("y")
    assert app.wait_for_exit() == 0 and app.is_restored()


@pytest.mark.parametrize("key", ["Ctrl-C", "Esc"])
@pytest.mark.parametrize("reloading", [False, True])
def test_a_load_that_never_ends_is_cancelled_and_nothing_else(start, key, reloading):
    os.mkfifo("silent.csv")
    app = start(write("b.json", B))
    app.send("x10", "Enter")
    app.wait_for("20 40")
    if reloading:
        write("b.json", {"data": "silent.csv"})
    else:
        app.send("osilent.csv", "Enter", "y")
    app.wait_for("Loading")
    app.send(key)
    app.wait_for("cancelled")
    app.send("Esc", "q")
    app.wait_for("unsaved edits")
