"""The app in a pseudo-terminal: first frame, memory, cost of a key, idleness. Needs Linux."""

import os
import re
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1]))
from emulator import Terminal
from report import ms, row, table

NORMLAB = os.path.abspath(sys.argv[1])
STARTS, KEYS, SLIDES, IDLE_SECONDS, FRAME = 21, 200, 20, 3, 1 / 60


def shows(app, text):
    """Returns when the bytes that complete `text` arrived."""
    while True:
        assert app.read(10), f"never saw {text}"
        arrived = time.perf_counter()
        if text in app.text():
            return arrived


def first_frame(command, last_words):
    """From the program's exec to the bottom line of its first screen."""
    with Terminal(["sh", "-c", 'echo waiting; read -r go; exec "$@"', "sh", *command]) as app:
        shows(app, "waiting")
        start = time.perf_counter()
        os.write(app.master, b"\n")
        return shows(app, last_words) - start


def cpu_seconds(app):
    threads = Path(f"/proc/{app.process.pid}/task").glob("*/schedstat")
    return sum(int(path.read_text().split()[0]) for path in threads) / 1e9


def peak_megabytes(app):
    status = Path(f"/proc/{app.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6


def change_norms(app, count, quiet=0.01):
    """The seconds from each key to its screen."""
    norms = {"2": "BatchNorm", "4": "GroupNorm", "5": "RMSNorm", "3": "LayerNorm"}
    for key, name in [*norms.items()] * (count // len(norms)):
        start = time.perf_counter()
        os.write(app.master, key.encode())
        arrived = shows(app, f"[{key} {name}]")
        while app.read(quiet):
            arrived = time.perf_counter()
        yield arrived - start


def measure(command, last_words):
    with Terminal(command) as app:
        shows(app, last_words)
        while app.read(0.2):
            pass
        before = cpu_seconds(app)
        time.sleep(IDLE_SECONDS)
        return cpu_seconds(app) - before, peak_megabytes(app)


def compare_with_htop():
    programs = [([NORMLAB], "q quit"), (["htop"], "Quit")]
    starts = [[first_frame(*program) for program in programs] for _ in range(STARTS)]
    ours, theirs = map(median, zip(*starts, strict=True))
    (our_idle, our_memory), (their_idle, their_memory) = (measure(*program) for program in programs)
    table("At 80×24", "normlab", "htop", "Ratio", "Goal")
    row("First frame", ms(ours), ms(theirs), f"{ours / theirs:.3f}", "0.1")
    memory = f"{our_memory:.1f} MB", f"{their_memory:.1f} MB", f"{our_memory / their_memory:.2f}"
    row("Resident memory", *memory, "8 MB")
    row(f"CPU in {IDLE_SECONDS} idle seconds", ms(our_idle), ms(their_idle), "", "none")


def time_keys():
    table("A change of norm", "Measured", "Goal")
    with Terminal([NORMLAB, "--motion", "off"]) as app:
        shows(app, "q quit")
        before = cpu_seconds(app)
        count = len([*change_norms(app, KEYS)])
        row("4×6: CPU a key", ms((cpu_seconds(app) - before) / count), "2 ms")
    with Terminal([NORMLAB]) as app:
        shows(app, "q quit")
        before = cpu_seconds(app)
        count = len([*change_norms(app, SLIDES, quiet=0.1)])
        row(
            "4×6: CPU a key, with the dots' whole slide",
            ms((cpu_seconds(app) - before) / count),
            "",
        )
    with Terminal([NORMLAB, "transformer"]) as app:
        shows(app, "q quit")
        app.open_view("Grid")
        waits = sorted(change_norms(app, KEYS))
        row("8×100×512: key to repainted grid, median", ms(median(waits)), ms(FRAME))
        row("8×100×512: the same, slowest", ms(waits[-1]), ms(FRAME))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"HOME": home, "XDG_STATE_HOME": home, "XDG_CONFIG_HOME": home}
        if shutil.which("htop"):
            compare_with_htop()
        else:
            print("Run 'make peers' to compare with htop as well.")
        time_keys()
