import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from generated_docs import generate
from support import NORMLAB, ROOT, at_full_speed, require, result, run, write

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "page", [p for p in PAGES if "```sh" in p.read_text("utf-8")], ids=lambda p: p.name
)
def test_the_commands_on_a_page_run(page):
    """A ```json block with a name is saved under it; a ```sh block is run."""
    env = os.environ | {"PATH": f"{Path(NORMLAB).parent}:{os.environ['PATH']}"}
    for kind, name, body in re.findall(r"```(\w+) ?(\S*)\n(.*?)```", page.read_text("utf-8"), re.S):
        if name:
            write(name, body)
        else:
            assert kind == "sh"
            subprocess.run(["sh", "-ec", body], env=env, check=True, stdout=subprocess.DEVNULL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", page.read_text("utf-8")):
        headings = re.findall(r"^#+ (.*)", (page.parent / target).read_text("utf-8"), re.M)
        assert not anchor or anchor in [heading.lower().replace(" ", "-") for heading in headings]


@at_full_speed
def test_the_generated_parts_are_up_to_date():
    stale = [path.name for path, text in generate().items() if path.read_text("utf-8") != text]
    assert stale == [], "run `make docs`"


def test_every_key_of_the_json_result_is_documented():
    reference = (ROOT / "docs" / "reference.md").read_text("utf-8")
    keys = result("backward-pass", "--norm", "batch")
    assert [key for key in keys if f"`{key}`" not in reference] == []


def shell(name, script):
    require(shutil.which(name), name)
    write("_normlab", run("completions", name).stdout)
    return subprocess.run(
        [name, "-c", script], check=True, capture_output=True, text=True
    ).stdout.split()


@pytest.mark.parametrize(
    "line, offered",
    [
        ("pri", "print"),
        ("print --eps-p", "--eps-position"),
        ("print --norm la", "layer"),
        ("train sw", "sweep"),
    ],
)
def test_each_shell_completes(line, offered):
    words = len(line.split())
    bash = f". ./_normlab; COMP_WORDS=(normlab {line}); COMP_CWORD={words}; _normlab; "
    bash += 'echo "${COMPREPLY[@]}"'
    zsh = 'compadd() { echo "$@" }; _files() { }; '
    zsh += f"words=(normlab {line}); CURRENT={words + 1}; . ./_normlab"
    assert shell("bash", bash) == [offered]
    assert offered in shell("zsh", zsh)
    assert offered in shell("fish", f"source ./_normlab; complete -C 'normlab {line}'")


def test_the_man_page_formats_without_warnings():
    require(shutil.which("groff"), "groff")
    page = run("reference", "man").stdout
    done = subprocess.run(
        ["groff", "-man", "-ww", "-Tascii", "-P-cbou"], input=page, capture_output=True, text=True
    )
    assert done.stderr == "" and "--eps-position" in done.stdout and "Lecture mode" in done.stdout
