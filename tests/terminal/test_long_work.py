"""Work on a large tensor says that it is going on, and takes keys meanwhile."""

from support import write


def test_long_work_shows_progress_and_the_keys_typed_meanwhile_count(start):
    # Emulated 16-bit arithmetic on four million cells outlasts the wait for a progress line.
    large = write("large.json", {"data": {"shape": [2048, 2048], "seed": 1}})
    app = start(large, "--dtype", "fp16")
    app.raw.clear()
    app.send("2")
    app.wait_until(lambda: b"Working" in app.raw, "the progress line")
    app.send("345")
    app.wait_for("[5 RMSNorm]", "Differs from standard", gone=["Working"])
    app.send("uu")
    app.wait_for("[3 LayerNorm]", gone=["Working"])
    app.send("2345q")
    assert app.wait_for_exit() == 0
    assert app.is_restored()
