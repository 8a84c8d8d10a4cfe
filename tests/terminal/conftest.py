import contextlib

import pytest
from emulator import Terminal
from support import NORMLAB


@pytest.fixture
def start():
    """Starts normlab, or a shell line that mentions $NORMLAB, and waits for its first screen."""
    with contextlib.ExitStack() as stack:

        def launch(*words, shell=None, ready="q quit", env=None, **options):
            command = ["sh", "-c", shell] if shell else [NORMLAB, *words]
            env = {"NORMLAB": NORMLAB} | (env or {})
            terminal = stack.enter_context(Terminal(command, env=env, **options))
            if ready:
                terminal.wait_for(ready)
            return terminal

        yield launch
