"""What a reload notices, and what it keeps."""

import os
from pathlib import Path

import pytest
from support import write

DATA = [[1, 2, 4], [10, 30, 20]]


@pytest.mark.parametrize("way", ["touch", "next step", "both twice"])
def test_edits_left_behind_are_still_asked_about(start, way):
    app = start(write("b.json", {"data": DATA, "steps": [{"text": "first"}, {"text": "second"}]}))
    app.send("x10", "Enter")
    app.wait_for("20 40")
    for _ in range(1 + (way == "both twice")):
        if way != "touch":
            app.send("n")
            app.wait_for("second", gone=["Reloaded"])
        if way != "next step":
            Path("b.json").touch()
            app.wait_for("Reloaded")
    app.send("q")
    app.wait_for("unsaved edits")


def test_a_reload_keeps_the_norm_the_view_and_the_cursor(start):
    app = start(write("b.json", {"data": DATA}))
    app.send("5jl")
    app.open_view("Stages")
    write("b.json", {"title": "Renamed", "data": DATA})
    app.wait_for("Renamed", "[5 RMSNorm]", "divide by")
    app.open_view("Grid")
    app.wait_for("[30]")


def test_what_the_author_changes_wins_and_what_no_longer_fits_is_dropped(start):
    app = start(write("b.json", {"data": DATA}), "--norm", "group", "--groups", 3)
    write("b.json", {"data": [[71, 94]]})
    app.wait_for("Reloaded.", "94", "[4 GroupNorm]")
    write("b.json", {"data": [[71, 94]], "settings": {"norm": "rms"}})
    app.wait_for("[5 RMSNorm]")


def test_every_file_that_was_read_is_watched(start):
    write("step.csv", "1,2,3\n")
    write("gamma.csv", "1,1,1\n")
    steps = [{"data": "step.csv", "text": "mean {input_row_mean[0]}"}]
    app = start(write("s.json", {"data": DATA, "steps": steps}))
    write("step.csv", "1,2,33\n")
    app.wait_for("mean 12")
    app = start(write("b.json", {"data": DATA}), "--norm", "rms", "--gamma", "gamma.csv")
    write("gamma.csv", "77,1,1\n")
    app.wait_for("Reloaded", "77")


def test_a_file_that_is_named_before_it_exists_is_watched(start):
    app = start(write("s.json", {"data": DATA}))
    write("s.json", {"data": "later.csv"})
    app.wait_for("Not reloaded", "later.csv")
    write("later.csv", "71,94\n")
    app.wait_for("94", gone=["Not reloaded"])


def test_a_file_replaced_while_it_loads_is_loaded_again(start):
    os.mkfifo("slow.csv")
    app = start(write("s.json", {"data": DATA}))
    write("s.json", {"data": "slow.csv"})
    with open("slow.csv", "w") as pipe:
        write("s.json", {"data": [[71, 94]]})
        pipe.write("1,2\n")
    app.wait_for("94")
