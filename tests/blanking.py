"""Makes each function that draws do nothing, in turn, and requires a stored screen to notice.

`make blanking` runs it. A function draws if it returns nothing and takes something to draw on.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

BUILD, COMPILE, LIBRARIES, *OBJECTS = sys.argv[1:]
COMPILER = shlex.split(COMPILE)
FUNCTION = re.compile(r"^(?:static )?void (\w+)\(([^)]*)\)\n\{\n", re.M)
SURFACE = re.compile(
    r"\b(?<!const )(Canvas|Pen) \*|\bconst (Braille|Plot|Strip|Drawing|Chart|Sketch) \*"
)
SHARED = ("support", "stored_screens", "driver")
NOT_PICTURES = {"canvas_free", "canvas_link", "canvas_resize"}


def build_with_switches(folder):
    """Every drawing function returns at once if the variable BLANK names it."""
    names, objects = [], list(OBJECTS)
    for source in sorted([*Path("src/draw").rglob("*.c"), *Path("src/views").rglob("*.c")]):

        def add_switch(found, source=source):
            if found[1] in NOT_PICTURES or not SURFACE.search(found[2]):
                return found[0]
            names.append(f"{source}:{found[1]}")
            return f'{found[0]}if (!strcmp(getenv("BLANK"), "{names[-1]}")) return;\n'

        text = FUNCTION.sub(add_switch, source.read_text("utf-8"))
        copy = folder / "_".join(source.parts)
        copy.write_text(f"#include <stdlib.h>\n#include <string.h>\n{text}", "utf-8")
        subprocess.run([*COMPILER, "-c", copy, "-o", f"{copy}.o"], check=True)
        objects[objects.index(f"{BUILD}/{source.with_suffix('.o')}")] = f"{copy}.o"
    tests = [folder / "test_draw", folder / "test_screens"]
    for test in tests:
        own = [f"{BUILD}/tests/unit/{name}.o" for name in (test.name, *SHARED)]
        subprocess.run(["cc", "-o", test, *own, *objects, *shlex.split(LIBRARIES)], check=True)
    return names, tests


def passes(tests, blanked):
    env = os.environ | {"BLANK": blanked}
    return all(subprocess.run([t], env=env, capture_output=True).returncode == 0 for t in tests)


def main():
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        names, tests = build_with_switches(Path(folder))
        assert passes(tests, ""), "the screens differ with nothing blanked"
        results = pool.map(lambda name: passes(tests, name), names)
        unnoticed = [name for name, passed in zip(names, results, strict=True) if passed]
    print(f"{len(names) - len(unnoticed)} of {len(names)} blanked functions failed a test")
    sys.exit("\n".join(f"no stored screen shows {name}" for name in unnoticed) or None)


if __name__ == "__main__":
    main()
