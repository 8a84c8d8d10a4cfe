"""Runs normlab's exports under the real PyTorch and NumPy. Run by `make test-peers`."""

import contextlib
import csv
import io
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from safetensors.torch import save_file

NORMLAB = sys.argv[1]
NORMS = ("none", "batch", "layer", "group", "rms", "instance")
SHAPES = {
    "NC": (4, 6),
    "NLC": (3, 2, 6),
    "NCL": (3, 6, 2),
    "NCHW": (2, 6, 2, 3),
    "NHWC": (2, 3, 2, 6),
}
CHOICES = {
    "batch_size": [1, 2],
    "groups": [1, 3, 6],
    "eps": [0, 0.1],
    "eps_position": ["outside"],
    "variance": ["unbiased"],
    "subtract_mean": [False],
    "one_pass": [True],
    "layer_over": ["sample"],
    "affine": [False],
    "bias": [False],
    "mode": ["eval"],
    "devices": [2, 3],
    "mask": [True],
    "dtype": ["fp32", "fp16", "bf16"],
    "upcast": [False],
}


def normlab(*words):
    return subprocess.run(
        [NORMLAB, "print", *map(str, words)], check=True, capture_output=True
    ).stdout


def run_script(*words):
    script = normlab(*words, "--format", "torch").decode()
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            exec(script, {})
    except Exception:
        print(script, file=sys.stderr)
        raise
    return script


def small_scenarios(path):
    for count in range(600):
        layout = random.choice(list(SHAPES))
        settings = {
            key: random.choice(v) for key, v in CHOICES.items() if random.random() < count / 2000
        }
        scenario = {
            key: np.random.uniform(0.5, 2, 6).tolist() for key in ("gamma", "beta", "running_var")
        }
        scenario |= {"data": np.random.normal(1, 3, SHAPES[layout]).tolist(), "layout": layout}
        scenario |= {"settings": settings | {"norm": NORMS[count % 6]}}
        scenario["lengths"] = [1 + (layout != "NC") * (i % 2) for i in range(SHAPES[layout][0])]
        path.write_text(json.dumps(scenario))
        run_script(path)
        exported = np.load(io.BytesIO(normlab(path, "--format", "npy")))
        printed = np.array(json.loads(normlab(path, "--format", "json"))["output"], dtype=float)
        np.testing.assert_array_equal(exported, printed)
        yield


def large_files(folder):
    x = np.random.normal(1, 3, (200, 64))
    np.save(folder / 'a "b".npy', np.asfortranarray(x))
    save_file({"h.0": torch.tensor(x).bfloat16()}, folder / "x.safetensors")
    pd.DataFrame(x).to_csv(folder / "x.csv", sep=";", decimal=",", encoding="utf-16")
    labels = [f"##ing # {row}" for row in range(len(x))]
    pd.DataFrame(x, labels).to_csv(folder / "tokens.csv", quoting=csv.QUOTE_NONNUMERIC)
    for name in ('a "b".npy', "x.safetensors", "x.safetensors:h.0", "x.csv", "tokens.csv"):
        for norm in NORMS:
            assert "path = " in run_script(folder / name, "--norm", norm, "--batch-size", 150)
            yield


random.seed(1)
np.random.seed(1)
with tempfile.TemporaryDirectory() as scratch:
    passed = len([*small_scenarios(Path(scratch) / "s.json"), *large_files(Path(scratch))])
print(f"{passed} passed, 0 failed")
