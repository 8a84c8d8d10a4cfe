"""The parts of docs/ that come from the binary. `make docs` writes them; a test compares them."""

import html
import itertools
import re
import tempfile

from emulator import Terminal
from support import NORMLAB, ROOT, run

WIDTH, HEIGHT = 10, 20


def colour(index, default):
    if index is None:
        return default
    levels = [(index - 16) // weight % 6 for weight in (36, 6, 1)]
    rgb = [8 + 10 * (index - 232)] * 3 if index >= 232 else [v and 55 + 40 * v for v in levels]
    return f"#{bytes(rgb).hex()}"


def draw_row(terminal, row):
    def style(column):
        cell = terminal.cell(column, row)
        return cell.text.number(), cell.background.number(), cell.bold

    line = terminal.lines()[row].ljust(terminal.width)
    for (text, background, bold), columns in itertools.groupby(range(terminal.width), style):
        start, *rest = columns
        piece = line[start : start + 1 + len(rest)]
        if background is not None:
            yield (
                f'<rect x="{start * WIDTH}" y="{row * HEIGHT}" width="{len(piece) * WIDTH}" '
                f'height="{HEIGHT}" fill="{colour(background, None)}"/>'
            )
        # The cursor's brackets have the colour of their paper. Fonts differ in the width of all
        # that is not ASCII, so each such character is placed alone.
        hidden = text is not None and text == background
        for word in re.finditer(r"[!-~]+|─+|\S", "" if hidden else piece):
            yield (
                f'<text x="{(start + word.start()) * WIDTH}" y="{row * HEIGHT + 15}" '
                f'textLength="{len(word[0]) * WIDTH}" fill="{colour(text, "#e4e4e4")}"'
                + ' font-weight="bold"' * bold
                + f">{html.escape(word[0])}</text>"
            )


def picture():
    """The real app on step 2, as a terminal shows it."""
    with (
        tempfile.TemporaryDirectory() as state,
        Terminal(
            [NORMLAB, "--step", 2, "--theme", "dark"], env={"XDG_STATE_HOME": state, "NO_COLOR": ""}
        ) as terminal,
    ):
        terminal.wait_for("q quit")
        shapes = [shape for row in range(24) for shape in draw_row(terminal, row)]
    head = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="820" height="500" '
        'viewBox="-10 -10 820 500" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="16.6">\n'
        '<rect x="-10" y="-10" width="820" height="500" rx="8" fill="#181818"/>'
    )
    return "\n".join([head, *shapes, "</svg>\n"])


def generate():
    docs = ROOT / "docs"
    files = {docs / "screen.svg": picture(), docs / "scenario.schema.json": run("schema").stdout}
    for page in (docs / "reference.md", docs / "scenarios.md"):
        files[page] = re.sub(
            r"(<!-- reference (\w+) -->\n).*?(<!-- end -->)",
            lambda found: f"{found[1]}\n{run('reference', found[2]).stdout}\n{found[3]}",
            page.read_text("utf-8"),
            flags=re.S,
        )
    return files


if __name__ == "__main__":
    for path, text in generate().items():
        path.write_text(text, "utf-8")
