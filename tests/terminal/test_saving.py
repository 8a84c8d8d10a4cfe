"""`w` drops nothing that a file held, and writes nothing that does not open."""

import array
import json
import os
import shutil
from pathlib import Path

import pytest
from support import failing, needs_plain_linux_build, npy, result, run, write

GRID = [[1, 2, 4], [10, 30, 20]]
LARGE = {"data": {"shape": [513, 512]}}  # just too many values for JSON


def edit(app, value):
    app.send("Enter", str(value), "Enter")
    app.wait_for(f"[{value}]", gone=["Saved"])


def replace(app, name, outcome="Saved"):
    app.send("w", name, "Enter")
    app.wait_for("Type yes")
    app.send("yes", "Enter")
    app.wait_for(outcome, gone=["Type yes"])


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def first_value(name):
    """As normlab reads it, without printing a large tensor."""
    first_row = run("print", name).stdout.split("Input")[1].splitlines()[1]
    return float(first_row.split()[1])


def test_a_lesson_is_left_alone_and_its_step_is_saved_under_a_free_name(start):
    write("lesson.json", {"data": GRID, "steps": [{"edit": [{"row": 0, "scale": 10}]}]})
    write("lesson-2.json", "taken")
    before = files()
    app = start("lesson.json")
    app.send("w")
    app.wait_for("Save as (lesson-3.json)")
    app.send("lesson.json", "Enter")
    app.wait_for("has steps", "Save as (lesson-3.json)")
    app.send("Enter")
    app.wait_for("Saved lesson-3.json", "no steps")
    assert before.items() < files().items()
    assert result("lesson-3.json")["input"] == [[10, 20, 40], [10, 30, 20]]


@pytest.mark.parametrize(
    "name, content, reason",
    [
        ("x.txt", "1 2\n3 4\n", "is not a scenario"),
        ("x.json", [[1, 2]], "is not a scenario"),
        ("x.csv", "1,2\n3,4\n", "A scenario is JSON"),
        ("x.bin", npy((1,), bytes(8)), "is not a scenario"),
        ("x.json", '{"data": [1, 2],}', "trailing comma"),
        ("x.json", {"name": "a package", "data": [1]}, 'unknown key "name"'),
        ("x.json", {"version": 2, "data": [1]}, "upgrade"),
        ("x.json", {"data": "gone.csv"}, "cannot open"),
        ("x.json", {"data": {"shape": [2, 2], "_why": "mine"}}, "has a comment"),
    ],
)
def test_any_other_file_is_left_alone_and_a_free_name_is_offered(start, name, content, reason):
    app = start(write("b.json", {"data": GRID}))
    write(name, content)
    before = files()
    free = "x-2.json" if name == "x.json" else "x.json"
    app.send("w", name, "Enter")
    app.wait_for(reason, f"Save as ({free})")
    app.send("Enter")
    app.wait_for(f"Saved {free}")
    assert before.items() < files().items() and result(free)["input"] == GRID


def test_a_pipe_is_not_opened(start):
    os.mkfifo("pipe")
    app = start(write("b.json", {"data": GRID}))
    app.send("wpipe", "Enter")
    app.wait_for("is not a plain file")


@pytest.mark.parametrize(
    "opened, offered",
    [("b.json", "b.json"), ("x.txt", "x.json"), ("rmsnorm", "scenario-2.json")],
)
def test_the_name_offered_is_the_open_scenario_or_a_free_one(start, opened, offered):
    write("b.json", {"data": GRID})
    write("scenario.json", {"data": GRID})
    write("x.txt", "1 2\n3 4\n")
    app = start(opened)
    app.send("w")
    app.wait_for(f"Save as ({offered})")


@pytest.mark.parametrize("answer", ["", "y", "y = 1", "yes please"])
def test_only_yes_replaces_a_file(start, answer):
    app = start(write("b.json", {"data": GRID}))
    edit(app, 7)
    app.send("wb.json", "Enter", answer, "Enter")
    app.wait_for("Not saved")
    assert result("b.json")["input"] == GRID


def test_what_did_not_change_stays_as_it_was_spelt(start):
    kept = [
        '"$schema": "s.json"',
        '"_id": [12345678901234567890123, 0.10, {"}": "\\"]"}]',
        '"title": "caf\\u00e9\\tone"',
        f'"summary": "{"long " * 400}"',
        '"gamma": [1.0, 1e0, 1.00]',
        '"steps": []',
    ]
    app = start(write("b.json", {"data": GRID, "gamma": [1, 1, 1]}), "--norm", "rms", "--eps", 0.5)
    settings = '"settings": {"_why": "mine", "eps": 5e-1, "norm": "batch", "momentum": 0.3}'
    write("c.json", "{" + ",".join([*kept, settings, '"data": [[0, 0, 0]]']) + "}")
    replace(app, "c.json")
    text = Path("c.json").read_text()
    assert [member for member in kept if member not in text] == []
    assert '{"_why": "mine", "eps": 5e-1, "norm": "rms"}' in text
    assert json.loads(text)["data"] == GRID


@pytest.mark.parametrize("key", [{}, {"missing": "nan"}, {"missing": "drop"}])
def test_a_linked_table_is_saved_with_the_way_that_its_gaps_were_read(start, key):
    write("d.csv", "u,v\n1,2\n3,\n4,5\n")
    app = start(write("s.json", {"data": "d.csv"} | key), "--missing", "drop", ready="dropped")
    replace(app, "s.json")
    assert json.loads(Path("s.json").read_text()) == {"data": "d.csv", "missing": "drop"}
    edit(app, 7)
    replace(app, "s.json")
    assert "missing" not in json.loads(Path("s.json").read_text())
    assert result("s.json")["input"] == [[7, 2], [4, 5]]


def test_a_data_file_stays_linked_until_its_numbers_change_and_is_never_written(start):
    table = Path(write("d.csv", "name,u,v\nann,1,2\nbob,3,5\n")).read_text()
    app = start(write("s.json", {"data": "d.csv", "header": True}), "--norm", "rms")
    replace(app, "s.json")
    saved = json.loads(Path("s.json").read_text())
    assert saved == {"data": "d.csv", "header": True, "settings": {"norm": "rms"}}
    edit(app, 7)
    replace(app, "s.json")
    assert run("print", "s.json", "--norm", "none", "--format", "csv").stdout.split() == [
        "sample,u,v",
        "ann,7,2",
        "bob,3,5",
    ]
    assert Path("d.csv").read_text() == table


def test_a_layout_and_lengths_among_the_settings_follow_the_data(start):
    old = {"data": [[[1, 2], [3, 4]]], "settings": {"layout": "NCL", "lengths": [1]}}
    write("c.json", old)
    replace(start(write("b.json", {"data": GRID})), "c.json")
    assert result("c.json") == result("b.json")


def test_a_scene_that_would_not_open_is_not_saved(start):
    step = {"edit": [{"array": "running_var", "value": -1}]}
    app = start(write("s.json", {"data": GRID, "steps": [step]}))
    app.send("wcopy.json", "Enter")
    app.wait_for("Not saved", "would not open")
    assert list(files()) == ["s.json"]


def test_a_table_whose_names_are_past_the_limit_of_json_is_saved_and_opens(start):
    rows = [f'"n{i}, ""{"n" * 70_000}",{i},0.1' for i in range(1000)]
    app = start(write("t.csv", "\n".join(["sample,u,v", *rows, ""])))
    app.send("w", "Enter")
    app.wait_for("Saved t.json")
    exported = run("print", "t.json", "--norm", "none", "--format", "csv").stdout
    assert exported.splitlines()[1:] == rows and exported.startswith("sample,u,v\n")
    edit(app, 7)
    replace(app, "t.json")
    assert len(files()) == 3


def test_saving_a_large_tensor_again_leaves_one_file_beside_it(start):
    app = start(write("s.json", LARGE))
    for value in (7, 8, 8.5):
        edit(app, value)
        replace(app, "s.json")
        assert len(files()) == 2 and first_value("s.json") == value


@pytest.mark.parametrize("owner", ["the user", "a backup", "another scenario", "the user, since"])
def test_an_array_that_is_not_this_scenarios_alone_is_never_removed(start, owner):
    app = start(write("s.json", LARGE))
    edit(app, 7)
    replace(app, "s.json")
    (side,) = Path().glob("*.npy")
    target = "s.json"
    if owner == "the user":
        write("s.json", {"data": str(side.rename("s.data.npy"))})
    elif owner == "a backup":
        shutil.copy("s.json", "t.json")
    elif owner == "another scenario":
        target = shutil.copy("s.json", "t.json")
    else:
        side.write_bytes(side.read_bytes()[:-8] + array.array("d", [5]).tobytes())
    before = {name: content for name, content in files().items() if name != target}
    app = start(target)
    edit(app, 8)
    replace(app, target)
    assert before.items() < files().items() and first_value(target) == 8


@needs_plain_linux_build
@pytest.mark.parametrize("call", [1, 2, 3, 4, 5])
def test_a_large_save_that_fails_leaves_the_pair_as_it_was(start, call):
    app = start(write("s.json", LARGE))
    edit(app, 7)
    replace(app, "s.json")
    before = files()
    app = start("s.json", env=failing("FAIL_DISK", call))
    edit(app, 8)
    replace(app, "s.json", outcome="No space left")
    assert files() == before | {"struck": b""}
