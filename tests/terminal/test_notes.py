"""`normlab notes` beside a running lecture."""

import json
import signal
from pathlib import Path

from support import lesson, refusal, run, write

CUE = Path("state/normlab/lecture.json")


def test_the_notes_follow_the_lecture_and_stay_off_its_screen(start):
    notes = start("notes", ready="Waiting for a lecture")
    stage = start(lesson("slides"), "--present", ready="A cover", size=(60, 18))
    notes.wait_for("B's mean is 20.", "1 of 5", "of 10 min", "Every kind of block")
    assert "Welcome" not in stage.text()
    stage.send("nnnnn")
    notes.wait_for("A show of hands.", "2, That – Since 2.", "reveals the answer")
    stage.wait_for("Which is it, of 3?", gone=["hands", "Since", "second is right"])
    stage.send("nn")
    notes.wait_for("Another norm. Their means are 0.", "does the task", "no notes")
    stage.send("o", "rmsnorm", "Enter")
    notes.wait_for("B returns to step 4", "of 10 min")
    stage.send("qy")
    notes.wait_for("Waiting for a lecture")
    assert stage.wait_for_exit() == 0
    assert not CUE.exists()
    notes.send("q")
    assert notes.wait_for_exit() == 0
    assert notes.is_restored()


def test_notes_keep_the_steps_own_numbers_and_wait_for_a_race(start):
    steps = [
        {"text": "One", "notes": "Mean {input_row_mean[0]}."},
        {"race": {"layers": 2, "steps": 20}, "notes": "Loss {final_loss.pre / final_loss.pre}."},
    ]
    talk = write("talk.json", json.dumps({"data": [[1, 3]], "steps": steps}))
    stage = start(talk)
    notes = start("notes", ready="Mean 2.")
    stage.send("x", "10", "Enter")
    stage.wait_for("30")
    assert "Notes: Mean 2.\n" in run("notes").stdout
    stage.send("n")
    notes.wait_for("Loss 1.")


def test_long_notes_are_paged(start):
    lines = [f"Line {number}." for number in range(30)]
    start(write("talk.json", json.dumps({"data": [[1]], "steps": [{"notes": lines}]})))
    notes = start("notes", ready="page 1 of 2")
    notes.send("Down")
    notes.wait_for("Line 29.", gone=["Line 0."])


def test_a_killed_lecture_and_a_damaged_file_are_no_lecture(start):
    stage = start("--present", ready="LayerNorm")
    notes = start("notes", ready="1 of ")
    stage.process.send_signal(signal.SIGKILL)
    stage.process.wait()
    notes.wait_for("Waiting for a lecture")
    CUE.write_text('{"process": -1, "notes": ')
    assert "no lecture is running" in refusal("notes")


def test_a_learner_leaves_no_cue(start):
    app = start()
    app.send("n?")
    app.wait_for("Glossary")
    assert not CUE.exists()


def test_a_lecture_from_a_pipe_can_be_returned_to(start):
    stage = start(shell=f'$NORMLAB - --present --step 4 < "{lesson("slides")}"', ready="Even out")
    stage.send("o", "rmsnorm", "Enter")
    stage.wait_for("B returns", gone=["Even out"])
    stage.send("PageUp")
    stage.wait_for("Even out")
