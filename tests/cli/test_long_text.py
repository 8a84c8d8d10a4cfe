"""A user's text stays whole, or is visibly shortened, or is refused at a stated limit."""

import csv

import pytest
from support import refusal, run, write


def asking(answer):
    step = {"predict": {"question": "How much?", "answer": answer}}
    return write("s.json", {"data": [1, 2], "steps": [step]})


def test_csv_keeps_long_names_whole():
    sample, position, feature = "é" * 500, "p" * 500, 'f"' * 500
    names = {"samples": [sample], "positions": [position], "features": [feature]}
    printed = run("print", write("s.json", {"data": [[[1]]]} | names), "--format", "csv").stdout
    header, row = csv.reader(printed.splitlines())
    assert header[1] == feature and row[0] == f"{sample} {position}"


@pytest.mark.parametrize("kind", ["text", "markdown"])
def test_a_name_is_never_cut_within_a_character(kind):
    name = "ab" + "\u0301" * 400
    scenario = write("s.json", {"data": [[1, 2]], "samples": [name]})
    printed = run("print", scenario, "--format", kind, env={"LC_ALL": "C.UTF-8"}).stdout
    assert "\u0301…" in printed and "\ufffd" not in printed


def test_a_long_expression_reaches_the_handout():
    scenario = asking(" + ".join(["1"] * 900))
    run("check", scenario)
    assert "**Answer.** 900\n" in run("print", scenario, "--format", "markdown").stdout


def test_brackets_nest_as_deep_as_the_limit_says():
    run("check", asking("(" * 32 + "1" + ")" * 32))
    assert "limit of 32" in refusal("check", asking("(" * 33 + "1" + ")" * 33))


def test_a_seed_past_the_limit_is_told_the_limit():
    run("check", write("s.json", {"data": {"shape": [2], "seed": 2**53}}))
    past = write("s.json", {"data": {"shape": [2], "seed": 2**53 + 2}})
    assert "limit of 2^53" in refusal("check", past)
