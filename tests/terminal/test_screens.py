"""What a learner and a lecturer see."""

import json
import re
from pathlib import Path

import pytest
from support import DEFAULT_DATA, ROOT, result, write

LAYER_A = "-1.39 -0.46 0.46 1.39 -0.93 0.93"


def test_the_four_experiments_show_what_their_text_says(start):
    app = start()
    app.wait_for("[1 None]", "517 times", gone=["✓"])
    app.send("n")
    app.wait_for(
        "[3 LayerNorm]", f"{LAYER_A} │ 0.00✓ 1.00✓", "(900 − 300) / √(397500 + 1e-5) = 0.95"
    )
    app.send(" ")
    app.wait_for("[2 BatchNorm]", "std" + " 1.00✓" * 6, "0.50, 1.63, 0.51, 0.63")
    app.send("PageDown")
    app.wait_for(
        "batch 1/4", "its own mean", "only β is left", "PyTorch raises an error", gone=["✓"]
    )
    app.send("3")
    app.wait_for("-1.39• -0.46•", "0.00✓ 1.00✓", "r returns")
    app.send("q")
    assert app.wait_for_exit() == 0


def test_an_edit_marks_what_moved_and_can_be_undone(start):
    app = start("--step", 3)
    app.send("Enter", "5x", "Enter")
    app.wait_for("is not a number")
    app.send("Backspace", "0", "Enter")
    app.wait_for("[50.00]", "-0.52•", "4 moved")
    app.send("u")
    app.wait_for("[900.00]")
    app.send("U3x10", "Enter")
    app.wait_for("[500.00]", gone=["moved"])
    app.send("r")
    app.wait_for("[900.00]", "[2 BatchNorm]")


def test_gamma_and_eps_take_the_ticks_away_and_say_so(start):
    app = start("--step", 2)
    app.send("jjj", "Enter", "2", "Enter")
    app.wait_for("γ 1.00 1.00 [2.00]", "2 × (10 − 15)", "Not pinned: γ and β", gone=["1.00✓"])
    app.send("rkeeeee")
    app.wait_for("Not pinned: ε = 1 is not small")


def test_groups_have_a_divider_and_their_own_margin(start):
    app = start("--norm", "group")
    app.wait_for("6.00 ┃ 8.00", "group 1", "350.00 494.97")
    app.send("g")
    app.wait_for("4.00 ┃ 6.00", "Sets of two give ±1")


def test_the_mouse_picks_norms_cells_and_views(start):
    app = start()
    app.click("RMSNorm")
    app.wait_for("[5 RMSNorm]", " rms")
    app.click("-20.00")
    app.wait_for("[-20.00]", "D,f0 =")
    app.click("Gradient")
    app.wait_for("[Gradient]", "none")


def test_the_settings_panel_changes_and_refuses(start):
    app = start("--norm", "layer")
    app.send(",jj", "Enter", "4", "Enter")
    app.wait_for("use 1, 2, 3 or 6")
    app.send("Backspace", "3", "Enter", "jjj", "Right")
    app.wait_for("groups 3", "variance unbiased")
    app.send("Esc")
    app.wait_for("Differs from standard fp64 by up to 0.13", gone=["Settings"])


def test_help_leads_to_the_glossary_and_on_to_a_lesson(start):
    app = start()
    app.send("?")
    app.wait_for("[Keys]", "Batch size 1")
    app.send("Tab", "Tab")
    app.wait_for("Which norm should I pick?")
    app.send("Enter")
    app.wait_for("Which one?", "Predict:")


def test_a_prediction_covers_the_output_and_explains_a_wrong_answer(start):
    app = start("--step", 5)
    app.wait_for("Predict:", "[?]", gone=["-1.39"])
    app.send("a1")
    app.wait_for("Not quite. That was BatchNorm", "-1.39")
    app = start("batch-mates")
    app.send("a-1", "Enter")
    app.wait_for("✓ Right")


def test_a_task_is_watched_for_and_has_hints(start):
    app = start("--step", 6)
    app.send("i")
    app.wait_for("Hint: The cursor is on B")
    app.send("Enter", "-450", "Enter")
    app.wait_for("✓ Done", "6 of 7")


def test_practice_hides_the_norm_and_keeps_score(start):
    app = start("--practice", "--seed", 1)
    app.wait_for("Puzzle 1", gone=["✓", "nn.", "Norm]"])
    app.send("a1")
    app.wait_for("of 1 right", "Norm gives")
    app.send("n")
    app.wait_for("Puzzle 2")


def test_sequences_show_padding_and_devices_their_borders(start):
    start("sequences", "--step", 3).wait_for("░", "A┌the", "3 sets")
    start("--norm", "batch", "--devices", 2, size=(100, 30)).wait_for("┄ device 2 ┄", "on device 1")


def test_feeding_closes_the_gap_and_only_batch_norm_minds_eval(start):
    app = start("train-and-eval")
    app.send("f")
    app.wait_for("after 1 batch: 19.3", "Batch moves", "Layer same")
    app.send("f" * 29)
    app.wait_for("after 30 batches: 0.909", "✓ Done")


def test_the_gradient_shrinks_when_the_input_grows(start):
    app = start("backward-pass")
    app.wait_for("left / 2.16", "0.72")
    app.send("*10", "Enter")
    app.wait_for("left / 21.6", "0.07", gone=["0.72"])
    app.send("v")
    app.wait_for("∂y/∂x", "B · · · · · ·")


def test_a_race_can_be_paused_stepped_resized_and_finished(start):
    app = start()
    app.send("Tab", "Tab", "Tab", "Enter", "R")
    app.wait_for("step 0 of 300, paused")
    app.send("ss")
    app.wait_for("step 2 of 300")
    app.send("Enter")
    app.wait_for("running")
    app.resize(100, 30)
    app.wait_for("finished", "diverged", "networks are small")
    app.send("d")
    app.wait_for("Batch race", "Evaluation loss")


def test_the_stages_play_to_the_end(start):
    app = start("--step", 2)
    app.send("]]")
    app.wait_for("[subtract μ]", "0.00 630.48")
    app.send("Mz")
    app.wait_for("[apply γ, β]", gone=["630.48"])


def test_a_large_tensor_scrolls_and_its_extremes_are_one_key_away(start):
    app = start("transformer")
    app.send("!")
    app.wait_for("The largest input is at", ",f70")
    app.send(":7,99,511", "Enter", "Tab")
    app.wait_for("H t99,f511 =", "f511", "800 sets", "1,024 parameters")
    app = start("one-nan")
    app.send("N")
    app.wait_for("first non-finite input is at B,f2")


@pytest.mark.parametrize("size, flags", [((80, 24), []), ((60, 18), ["--present"])])
def test_page_down_alone_goes_through_the_whole_course(start, size, flags):
    app = start("--motion", "off", *flags, size=size, ready="1 of 7")
    lessons = [json.loads(path.read_text("utf-8")) for path in (ROOT / "scenarios").glob("*.json")]
    titles = {step["title"] for lesson in lessons if "lesson" in lesson for step in lesson["steps"]}
    while "end of the course" not in app.text():
        screen = app.text()
        assert not re.search(r"[{}]|\w…\S|-0\.00\b", screen), screen
        assert not (flags and "n more" in screen), f"a caption needs two pages:\n{screen}"
        titles -= {title for title in titles if title in screen}
        app.send("PageDown")
        app.wait_until(lambda before=screen: app.text() != before and app.lines()[-1].strip())
        if "end of the course" not in app.text():
            # Opening and closing the help shows that the frame is complete.
            app.send("?")
            app.wait_for("[Keys]", "Esc close")
            app.send("?")
            app.wait_for(gone=["[Keys]", "Esc close"])
    assert titles == set()
    assert Path("state/normlab/progress.json").exists() == (not flags)


def test_a_clicked_task_is_shown_first_and_marks_only_what_it_moves(start):
    app = start("images-and-groups", "--step", 3, "--present", size=(60, 18), ready="3 of 7")
    app.wait_for("Get the same output from GroupNorm")
    app.send("PageDown")
    app.wait_for("One group is LayerNorm", "[4 GroupNorm]")
    assert "•" not in app.text()


def test_eps_outside_the_root_is_compared_with_the_std(start):
    app = start(
        write("s.json", {"data": [[0, 2e-5]]}), "--norm", "layer", "--eps-position", "outside"
    )
    app.wait_for("is not small beside σ = 1e-5")


def test_no_stray_key_ends_a_lecture(start):
    app = start("--present", size=(60, 18), ready="1 of 7")
    app.send("F5", ".", "Esc", "q")
    app.wait_for("Quit the lecture?")
    app.send("PageDown", "PageDown")
    app.wait_for("2 of 7", "every row gets mean 0 and std 1", LAYER_A)
    app.send("qy")
    assert app.wait_for_exit() == 0


def test_wide_labels_and_huge_numbers_keep_the_columns_aligned(start):
    data = [[1e300, -1e-300, 5], [-123456789, 0, "NaN"], [1, 2, 3]]
    app = start(write("s.json", {"data": data, "samples": ["日本語", "é\x1b[2J\x07", "x"]}))
    app.wait_for("日本語", "é?[2J?", "NaN")
    column = app.find("┬")[0]
    assert all(app.cell(column, row).characters[0] == ord("│") for row in range(3, 8))
    assert b"\x07" not in app.raw


def test_diagnose_shows_the_differences(start):
    wrong = result("--norm", "layer")["output"]
    wrong[2][4] += 0.001
    app = start("diagnose", write("x.json", DEFAULT_DATA), write("y.json", wrong), "--show")
    app.wait_for("Your output minus this one", "@ C,f4")
    app.send("q")
    assert app.wait_for_exit() == 1
