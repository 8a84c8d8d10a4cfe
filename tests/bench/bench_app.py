"""The app in a pseudo-terminal: first frame, memory, cost of a key, idleness. Needs Linux."""

import math
import os
import random
import re
import shutil
import struct
import subprocess
import sys
import tempfile
import time
from array import array
from collections.abc import Iterator
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1]))
from emulator import Terminal
from report import ms, row, table, times

NORMLAB = os.path.abspath(sys.argv[1])
STARTS, KEYS, SLIDES, IDLE_SECONDS = 21, 200, 20, 3
PEER_PYTHON = sys.argv[2:]
LARGE = [(8, 100, 512), (4096, 4096), (2, 4_000_000), (32, 64, 64, 64)]
TOURS, MOST_VIEWS, MOST_PANELS = 2, 10, 8
NUMPY_LAYER_NORM = """
import re, sys, time, numpy as np, numpy_work
peak = lambda: int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) * 1024
before, x, seconds = peak(), np.load(sys.argv[1]), []
x = x.reshape(len(x), -1, x.shape[-1])
for _ in range(5):
    start = time.perf_counter()
    numpy_work.plain_work("layer", x, np.ones(x.shape[2]), np.zeros(x.shape[2]))
    seconds.append(time.perf_counter() - start)
print(min(seconds), peak() - before)
"""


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
    table("At 80×24", "normlab", "htop", "Ratio")
    row("First frame", ms(ours), ms(theirs), f"{ours / theirs:.3f}")
    memory = f"{our_memory:.1f} MB", f"{their_memory:.1f} MB", f"{our_memory / their_memory:.2f}"
    row("Resident memory", *memory)
    row(f"CPU in {IDLE_SECONDS} idle seconds", ms(our_idle), ms(their_idle), "")


def time_keys():
    table("A change of norm", "Measured")
    with Terminal([NORMLAB, "--motion", "off"]) as app:
        shows(app, "q quit")
        before = cpu_seconds(app)
        count = len([*change_norms(app, KEYS)])
        row("4×6: CPU a key", ms((cpu_seconds(app) - before) / count))
    with Terminal([NORMLAB]) as app:
        shows(app, "q quit")
        before = cpu_seconds(app)
        count = len([*change_norms(app, SLIDES, quiet=0.1)])
        row("4×6: the same, with the dots' whole slide", ms((cpu_seconds(app) - before) / count))
    with Terminal([NORMLAB, "transformer"]) as app:
        shows(app, "q quit")
        app.open_view("Grid")
        waits = sorted(change_norms(app, KEYS))
        row("8×100×512: key to repainted grid, median", ms(median(waits)))
        row("8×100×512: the same, slowest", ms(waits[-1]))


def write_tensor(path: Path, shape: tuple[int, ...]) -> int:
    """Normal values that repeat after a prime number of them. Returns their size in bytes."""
    draw, size = random.Random(1), 8 * math.prod(shape)
    values = array("d", (draw.gauss(0, 1) for _ in range(100_003))).tobytes()
    header = f"{{'descr': '<f8', 'fortran_order': False, 'shape': {shape}}}\n".encode()
    data = (values * (size // len(values) + 1))[:size]
    path.write_bytes(b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header + data)
    return size


def press(app: Terminal, key: str) -> tuple[float, float]:
    """The seconds until the screen first changes, and until the work is done."""
    start = time.perf_counter()
    os.write(app.master, key.encode())
    changes = []
    while True:
        resting = time.perf_counter() - start > 0.01 and not app.unread() and is_asleep(app)
        if app.read(0.01):
            changes.append(time.perf_counter() - start)
            if ", running" in app.text() and "Working" not in app.text():
                break
        elif resting:
            break
    return (changes[0], changes[-1]) if changes else (0, 0)


def is_asleep(app: Terminal) -> bool:
    status = Path(f"/proc/{app.process.pid}/status").read_text()
    return "(sleeping)" in status and "Threads:\t1\n" in status


def tour(app: Terminal) -> Iterator[tuple[float, float]]:
    """Every view and panel, and in each view every norm, a move, an edit, undo and the batch."""
    for _ in range(MOST_VIEWS):
        yield from (press(app, key) for key in "\t\r")
        if ", running" in app.text():
            yield press(app, "\r")
        yield from (press(app, key) for key in "2456bb3")
        for _ in range(MOST_PANELS if "v panel" in app.text() else 1):
            yield from (press(app, key) for key in "v5l3")
        yield from (press(app, key) for key in ")u")


def measure_tour(path: Path) -> tuple[float, float, float]:
    """The slowest answer, the slowest whole key, and the peak memory in bytes."""
    with Terminal([NORMLAB, path, "--motion", "off"]) as app:
        shows(app, "q quit")
        answers, wholes = zip(*tour(app), strict=True)
        return max(answers), max(wholes), peak_megabytes(app) * 1e6


def measure_numpy(path: Path) -> list[float]:
    command = [os.path.abspath(*PEER_PYTHON), "-c", NUMPY_LAYER_NORM, path]
    return [*map(float, subprocess.check_output(command, cwd=Path(__file__).parent).split())]


def tour_large_tensors(folder: Path) -> None:
    peer = ["NumPy's LayerNorm", "Ratio", "Its memory"] if PEER_PYTHON else []
    table("The slowest key over all views", "Answered", "Done", "Peak memory", *peer)
    for shape in LARGE:
        path = folder / "large.npy"
        size = write_tensor(path, shape)
        answer, whole, memory = map(
            min, zip(*(measure_tour(path) for _ in range(TOURS)), strict=True)
        )
        cells = ["×".join(f"{axis}" for axis in shape), ms(answer), ms(whole), times(memory / size)]
        if PEER_PYTHON:
            seconds, their_memory = measure_numpy(path)
            cells += [ms(seconds), f"{whole / seconds:.1f}", times(their_memory / size)]
        row(*cells)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"HOME": home, "XDG_STATE_HOME": home, "XDG_CONFIG_HOME": home}
        if shutil.which("htop"):
            compare_with_htop()
        else:
            print("Run 'make peers' to compare with htop as well.")
        time_keys()
        tour_large_tensors(Path(home))
