"""The kernels, `normlab print` and two races, against NumPy and PyTorch on the same cores."""

import ctypes
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import numpy_work
import torch
from report import ms, row, table, times
from torch import nn
from torch.nn import functional

sys.path.insert(0, str(Path(__file__).parents[1] / "oracle"))
from make_expected import depth_network
from torch_transformer import RACERS, Transformer, batch_of, draw_sentence

BUILD = Path(sys.argv[1]).resolve()
CORES = len(os.sched_getaffinity(0))
THREAD_COUNTS = sorted({1, max(CORES // 2, 1), CORES})
NORMS = ("batch", "layer", "group", "rms", "instance")
# 4096×4096 is taken as 64 samples of 64 positions, so that InstanceNorm has something to do.
SMALL, LARGE = (8, 100, 512), (64, 64, 4096)
ROUNDS = 3


def keep_freed_memory():
    """Otherwise glibc may hand each array back, and page faults would be most of a peer's time."""
    trim_threshold, most_mappings = -1, -4
    libc = ctypes.CDLL(None)
    assert libc.mallopt(trim_threshold, 2**31 - 1) and libc.mallopt(most_mappings, 0)


def seconds(work, repeats):
    """The median, after one run to warm up."""
    taken = []
    for _ in range(repeats + 1):
        start = time.perf_counter()
        work()
        taken.append(time.perf_counter() - start)
    return median(taken[1:])


def at_best_thread_count(measure):
    def with_threads(count):
        torch.set_num_threads(count)
        return measure()

    return min(map(with_threads, THREAD_COUNTS))


def engine_seconds(shape, repeats):
    """For each norm, and for a copy."""
    command = [BUILD / "tests/bench/kernels", *map(str, shape), str(repeats)]
    lines = map(str.split, subprocess.check_output(command, text=True).splitlines())
    return {work: float(taken) for work, taken in lines}


def torch_normalize(norm, x, gamma, beta):
    features = x.shape[-1]
    if norm == "layer":
        return functional.layer_norm(x, [features], gamma, beta)
    if norm == "rms":
        return functional.rms_norm(x, [features], gamma, 1e-5)
    if norm == "batch":
        return functional.batch_norm(x.view(-1, features), None, None, gamma, beta, training=True)
    # As an image in channels-last memory, which needs no copy.
    groups = numpy_work.GROUPS if norm == "group" else features
    return functional.group_norm(x[:, None].permute(0, 3, 1, 2), groups, gamma, beta).permute(
        0, 2, 3, 1
    )


def built_in_moments(grid, axis):
    return torch.std_mean(grid, axis, correction=0)


def two_pass_moments(grid, axis):
    mean = grid.mean(axis, keepdim=True)
    return (grid - mean).square_().mean(axis).sqrt_(), mean.squeeze(axis)


def torch_work(moments, norm, x, gamma, beta):
    grid = torch_normalize(norm, x, gamma, beta).reshape(-1, x.shape[-1])
    return grid, torch.hypot(*moments(grid, 1)), moments(grid, 0)


def peer_seconds(norm, arrays, repeats):
    """NumPy and PyTorch as they are usually written, then both as tuned by hand."""
    tensors = [torch.from_numpy(array) for array in arrays]

    def with_torch(moments):
        work = partial(torch_work, moments, norm, *tensors)
        return at_best_thread_count(lambda: seconds(work, repeats))

    return (
        seconds(lambda: numpy_work.plain_work(norm, *arrays), repeats),
        with_torch(built_in_moments),
        seconds(lambda: numpy_work.margins(numpy_work.normalize(norm, *arrays)), repeats),
        with_torch(two_pass_moments),
    )


def check_peers_agree(norm, arrays):
    expected = torch_work(two_pass_moments, norm, *map(torch.from_numpy, arrays))[0]
    for y in numpy_work.plain_work(norm, *arrays)[0], numpy_work.normalize(norm, *arrays):
        np.testing.assert_allclose(y, expected, atol=1e-9)


def compare_kernels(name, shape, repeats):
    arrays = np.random.default_rng(1).normal(size=shape), np.ones(shape[-1]), np.zeros(shape[-1])
    table(name, "normlab", "NumPy", "PyTorch", "Ratio", "Tuned NumPy", "Tuned PyTorch", "Ratio")
    copies = []
    for norm in NORMS:
        check_peers_agree(norm, arrays)
        # All take turns, so that a busy spell on the machine slows them alike.
        rounds = []
        for _ in range(ROUNDS):
            engine = engine_seconds(shape, repeats)
            copies.append(engine["copy"])
            rounds.append((engine[norm], *peer_seconds(norm, arrays, repeats)))
        ours, *peers = map(median, zip(*rounds, strict=True))
        plain, tuned = ([*map(ms, two), times(min(two) / ours)] for two in (peers[:2], peers[2:]))
        row(norm, ms(ours), *plain, *tuned)
    row("a plain copy", ms(median(copies)), *[""] * 6)


def compare_growth():
    works = ("copy", *NORMS)
    table("Time at ten times the samples", *works)
    for name, (samples, *rest), repeats in [
        ("8×100×512", SMALL, 101),
        ("2048×4096", (32, 64, 4096), 7),
    ]:
        small, large = (
            engine_seconds((count, *rest), repeats) for count in (samples, 10 * samples)
        )
        row(name, *(times(large[work] / small[work]) for work in works))


def run_whole(command):
    """Seconds and peak bytes, read by a small parent: a child inherits its parent's peak."""
    script = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "usage = resource.getrusage(resource.RUSAGE_CHILDREN);"
        "print(time.perf_counter() - start, usage.ru_maxrss * 1024)"
    )
    runs = [
        subprocess.check_output([sys.executable, "-c", script, *command]).split() for _ in range(5)
    ]
    return [median(map(float, column)) for column in zip(*runs, strict=True)]


def compare_printing():
    x = np.random.default_rng(1).normal(size=(4096, 4096))
    with tempfile.NamedTemporaryFile(suffix=".npy") as file:
        np.save(file.name, x)
        ours = run_whole([BUILD / "normlab", "print", file.name, "--norm", "layer"])
        theirs = run_whole([sys.executable, numpy_work.__file__, file.name])
    starting = run_whole([sys.executable, "-c", "import numpy"])
    working = theirs[0] - starting[0]
    table("Printing a 4096×4096 .npy", "normlab", "NumPy", "Ratio")
    row("Time, without starting Python", ms(ours[0]), ms(working), times(working / ours[0]))
    memory = times(ours[1] / x.nbytes), times((theirs[1] - starting[1]) / x.nbytes)
    row("Peak memory, in tensors", *memory, "")


def torch_depth_race():
    """The race of `normlab train depth`: returns pre-norm's last loss."""
    torch.manual_seed(1)
    first, second = torch.randn(2, 16, 16) / 4
    for place in ("none", "post", "post-warmup", "pre"):
        network = depth_network(place, "layer", 24)
        for name, weight in network.named_parameters():
            if weight.dim() == 2:
                nn.init.normal_(weight, std=((2 if ".f.0." in name else 1) / 16) ** 0.5)
        optimizer = torch.optim.Adam(network.parameters(), 1e-2, fused=True)
        for step in range(1, 301):
            optimizer.param_groups[0]["lr"] = 1e-2 * (
                min(step / 150, 1) if place == "post-warmup" else 1
            )
            x = torch.randn(32, 16)
            loss = functional.mse_loss(network(x), torch.tanh(x @ first) @ second / 0.88)
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
    return loss.item()


def torch_sentence_race(batches):
    """The training of `normlab train sentences`, without its tests: returns LayerNorm's loss."""
    losses = {}
    for racer in RACERS:
        torch.manual_seed(1)
        model = Transformer(racer)
        optimizer = torch.optim.Adam(model.parameters(), fused=True)
        for step, batch in enumerate(batches):
            optimizer.param_groups[0]["lr"] = 1e-2 * (1 - step / len(batches))
            loss = model.loss(*batch)
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            losses.setdefault(racer, []).append(loss.item())
    return np.mean(losses["layer"][-50:])


def compare_race(title, words, torch_race, loss_name, loss_of):
    def timed_race():
        start = time.perf_counter()
        loss = torch_race()
        return time.perf_counter() - start, loss

    command = [BUILD / "normlab", "train", *words, "--format", "json"]
    our_loss = loss_of(json.loads(subprocess.check_output(command))["runs"])
    ours, (theirs, their_loss) = run_whole(command)[0], at_best_thread_count(timed_race)
    table(title, "normlab", "PyTorch", "Ratio")
    row("Time", ms(ours), ms(theirs), times(theirs / ours))
    row(loss_name, f"{our_loss:.2f}", f"{their_loss:.2f}", "")


def compare_races():
    compare_race(
        "The depth race, 24 layers",
        ["depth", "--layers", "24"],
        torch_depth_race,
        "Pre-norm's last loss",
        lambda runs: runs[-1]["loss"][-1],
    )
    draws = random.Random(1)
    batches = [batch_of([draw_sentence(draws) for _ in range(16)]) for _ in range(600)]
    compare_race(
        "The sentence race",
        ["sentences"],
        partial(torch_sentence_race, batches),
        "LayerNorm's training loss",
        lambda runs: runs[0]["train_loss"],
    )


if __name__ == "__main__":
    print(f"\nNumPy {np.__version__}, PyTorch {torch.__version__}, {CORES} cores")
    keep_freed_memory()
    compare_kernels("8×100×512", SMALL, 51)
    compare_kernels("4096×4096", LARGE, 3)
    compare_growth()
    compare_printing()
    torch.set_default_dtype(torch.float32)
    compare_races()
