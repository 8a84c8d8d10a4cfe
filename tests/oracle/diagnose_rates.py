"""Measures how often `normlab diagnose` is right, on seeded cases made by the real PyTorch.

Usage: diagnose_rates.py NORMLAB [--brief] [KIND[:SEED]]...
--brief runs a fifth of the cases. With a seed, it prints that case's report.
"""

import json
import math
import random
import subprocess
import sys
import tempfile
import textwrap
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from safetensors.torch import save_file

DTYPES = [torch.float64, torch.float32, torch.float16, torch.bfloat16]
CASES_OF_A_MISTAKE = 60
LEAST_SHARE_NAMED = 0.95
# The data can show a mistake that moves the output by so many times its rounding.
VISIBLE = 30


@dataclass
class Case:
    """Tensors by their flag's name. `findings` of None stands for no match."""

    tensors: dict
    findings: list | None
    printed: bool = False
    axes: list | None = None


class Draw(random.Random):
    def __init__(self, kind, seed):
        super().__init__(f"{kind} {seed}")
        torch.manual_seed(self.getrandbits(32))
        self.dtype = self.choice(DTYPES)
        self.printed = self.random() < 0.3

    def width(self, least=2):
        wide = [] if self.printed else [128, 768, 1024, 4096]
        return self.choice([w for w in [2, 3, 4, 6, 8, 12, 16, 32, 64, *wide] if w >= least])

    def input(self, *shape, mean=None):
        rows = torch.randn(shape[0], *[1] * (len(shape) - 1), dtype=torch.float64)
        scale = 10 ** self.uniform(-1.5, 1.5) * (self.choice([0, 0.5]) * rows).exp()
        mean = self.choice([0, 0, 0.5, 3]) if mean is None else mean
        return (scale * (torch.randn(shape, dtype=torch.float64) + mean)).to(self.dtype)

    def gamma(self, *shape):
        centre, spread = self.choice([(1, 0.1), (1, 0.3), (0, 1)])
        return (centre + spread * torch.randn(shape, dtype=torch.float64)).to(self.dtype)

    def beta(self, *shape):
        return (self.choice([0.1, 1]) * torch.randn(shape, dtype=torch.float64)).to(self.dtype)

    def tokens(self, least=4):
        rows = self.choice([(4,), (9,), (32,), (2, 5), (3, 7), (4, 16)])
        return self.input(*rows, self.width(least))

    def images(self, channels=None):
        sizes = self.choice([(3, 3), (5, 7), (8, 8), (7,)])
        return self.input(self.choice([2, 3, 5]), channels or self.choice([4, 6, 12, 32]), *sizes)

    def rounding(self, y):
        size = float(y.double().square().mean().sqrt())
        own = max(torch.finfo(self.dtype).eps / 2, 1e-12)
        return own * size + (5e-5 if self.printed else 0)


def correct(draw):
    norm = draw.choice(["layer", "layer", "rms", "batch", "group", "instance"])
    samples, width = draw.choice([1, 2, 3, 4, 8, 32]), draw.width()
    if norm in ("layer", "rms"):
        shape = (samples, *draw.choice([(), (), (3,), (5,), (2, 3)]), width)
        own = shape[1:] if len(shape) > 2 and draw.random() < 0.15 else shape[-1:]
    else:
        sizes = draw.choice([(2, 2), (3, 5), (8, 8), (7,)] + [()] * (norm != "instance"))
        shape = (max(samples, 2), min(width, 128), *sizes)
        own = shape[1:2]
    draw.printed &= math.prod(shape) <= 4096
    x = draw.input(*shape)
    if x.dim() == 4 and norm == "batch" and draw.random() < 0.3:
        x = x.to(memory_format=torch.channels_last)
    gamma, beta = draw.gamma(*own), draw.beta(*own)
    if draw.random() < 0.35:
        gamma, beta = torch.ones_like(gamma), torch.zeros_like(beta)
    groups = draw.choice([g for g in (1, 2, 3, 4, 8, 32) if own[0] % g == 0 and g < own[0]] or [1])
    y = {
        "layer": lambda: F.layer_norm(x, own, gamma, beta),
        "rms": lambda: F.rms_norm(x, own, gamma),
        "batch": lambda: F.batch_norm(x, None, None, gamma, beta, training=True),
        "group": lambda: F.group_norm(x, groups, gamma, beta),
        "instance": lambda: F.instance_norm(x, weight=gamma, bias=beta),
    }[norm]()
    given = draw.choice([{}, {}, {"gamma": gamma}, *[{"gamma": gamma, "beta": beta}] * 3])
    if norm == "rms":
        given = {name: value for name, value in given.items() if name != "beta"}
    return Case({"x": x, "y": y} | given, [], draw.printed)


def unrelated(draw):
    rows = draw.choice([(), (1,), (2,), (3,), (4,), (16,), (2, 5), (4, 3, 3)])
    x = draw.input(*rows, draw.width(3))
    noise = torch.randn(x.shape, dtype=torch.float64)
    y = draw.choice(
        [
            noise * 10 ** draw.uniform(-3, 2),
            noise * 0.02 + draw.choice([0, 1]),
            F.layer_norm(noise, x.shape[-1:]),
            torch.rand(x.shape),
        ]
    )
    gamma = draw.choice([torch.ones(x.shape[-1]), draw.gamma(x.shape[-1])])
    given = draw.choice([{}, {"gamma": gamma}])
    return Case({"x": x, "y": y.to(draw.dtype)} | given, None, draw.printed)


def norm(x, axes=-1, eps=1e-5, correction=0):
    return (x - x.mean(axes, True)) / (
        x.var(axes, correction=correction, keepdim=True) + eps
    ).sqrt()


def rms(x, eps=0.0):
    return x / (x.square().mean(-1, True) + eps).sqrt()


def per_channel(vector, x):
    return vector.reshape(-1, *[1] * (x.dim() - 2))


def shown(draw, x, y, right, findings, axes=None, **rest):
    """The case, unless the output is too close to the right one, or too coarse, to show it."""
    rounding = draw.rounding(y)
    spread = x.double().std(-1).min()
    coarse = draw.printed and spread < 0.05 or y.double().std() < VISIBLE * rounding
    if coarse or not y.to(draw.dtype).isfinite().all():
        return None
    if right is not None and (y - right).square().mean().sqrt() < VISIBLE * rounding:
        return None
    return Case({"x": x, "y": y.to(draw.dtype)} | rest, findings, draw.printed, axes)


def of_tokens(finding, wrong, right=norm, square=False):
    """A mistake in the formula, computed in fp64 and then rounded, with γ and β or without."""

    def make(draw):
        width = draw.choice([4, 5, 8, 16, 64])
        x = draw.input(width, width) if square else draw.tokens()
        gamma, beta = draw.gamma(x.shape[-1]), draw.beta(x.shape[-1])
        given = {"gamma": gamma} | ({"beta": beta} if right is norm else {})
        if draw.random() < 0.5:
            given = {}
        scale, shift = given.get("gamma", 1), given.get("beta", 0)
        y, correct_y = (f(x.double()) * scale + shift for f in (wrong, right))
        return shown(draw, x, y, correct_y, [finding], **given)

    return make


def any_axes(draw):
    x = draw.input(*draw.sample([3, 4, 5, 6, 7, 8, 16], draw.choice([2, 3, 4])))
    axes = sorted(draw.sample(range(x.dim()), draw.randint(1, x.dim())))
    return shown(draw, x, norm(x.double(), axes), None, [], axes=axes)


def features_first(draw):
    x = draw.input(draw.width(8), draw.choice([5, 7, 9]))
    gamma, beta = draw.gamma(len(x)), draw.beta(len(x))
    y = norm(x.double(), 0) * gamma[:, None] + beta[:, None]
    return shown(draw, x, y, None, [], axes=[0], gamma=gamma, beta=beta)


def gamma_over_image(draw):
    x = draw.images()
    gamma, beta = draw.gamma(*x.shape[1:]), draw.beta(*x.shape[1:])
    y = F.layer_norm(x, x.shape[1:], gamma, beta)
    return shown(draw, x, y, None, [], axes=list(range(1, x.dim())), gamma=gamma, beta=beta)


def adaptive(draw):
    x = draw.input(draw.choice([2, 3]), draw.choice([5, 7]), draw.width(8))
    shape = len(x), 1, x.shape[-1]
    scale, shift = draw.gamma(*shape), draw.beta(*shape)
    y = norm(x.double()) * (1 + scale.double()) + shift
    if draw.random() < 0.5:
        scale, shift = scale[:, 0], shift[:, 0]
    return shown(draw, x, y, None, ["one-plus-gamma"], axes=[2], gamma=scale, beta=shift)


def heads(draw):
    count, width = draw.choice([2, 3, 4, 12]), draw.choice([4, 8, 16, 64])
    x, gamma = draw.input(2, 5, count * width), draw.gamma(width)
    layer = draw.choice([F.rms_norm, F.layer_norm])
    y = layer(x.unflatten(-1, (count, width)), (width,), gamma).flatten(-2)
    return shown(draw, x, y, None, [], **draw.choice([{}, {"gamma": gamma}]))


def in_eval(running):
    def make(draw):
        x = draw.images()
        size, channels = float(x.double().std()), x.shape[1]
        mean, var = draw.beta(channels) * size, (0.3 + torch.rand(channels)).to(x.dtype) * size**2
        if running == "fresh":
            mean, var = torch.zeros_like(mean), torch.ones_like(var)
        given = {"gamma": draw.gamma(channels), "beta": draw.beta(channels)}
        y = F.batch_norm(x, mean, var, *given.values())
        right = F.batch_norm(x, None, None, *given.values(), training=True)
        given |= {"running-mean": mean, "running-var": var} if running == "given" else {}
        return shown(draw, x, y.double(), right, ["eval"], **given)

    return make


def swapped(draw):
    x = draw.tokens()
    gamma, beta = draw.gamma(x.shape[-1]), draw.beta(x.shape[-1])
    y, right = norm(x.double()) * beta + gamma, norm(x.double()) * gamma + beta
    return shown(draw, x, y, right, ["swapped-affine"], gamma=gamma, beta=beta)


def interleaved(draw):
    groups = draw.choice([2, 3, 4])
    x = draw.images(groups * draw.choice([2, 4, 8]))
    gamma, beta = draw.gamma(x.shape[1]), draw.beta(x.shape[1])
    y = norm(x.double().unflatten(1, (-1, groups)), [1, *range(3, x.dim() + 1)]).reshape(x.shape)
    y = y * per_channel(gamma, x) + per_channel(beta, x)
    right = F.group_norm(x, groups, gamma, beta)
    return shown(draw, x, y, right, ["wrong-groups"], gamma=gamma, beta=beta)


def cut_wrongly(draw):
    groups = draw.choice([2, 4])
    x = draw.input(3, draw.choice([3, 5, 8]), draw.choice([4, 6]), draw.choice([16, 32]))
    gamma, beta = draw.gamma(x.shape[-1]), draw.beta(x.shape[-1])
    y = norm(x.double().reshape(3, groups, -1)).reshape(x.shape) * gamma + beta
    right = F.group_norm(x.movedim(-1, 1), groups, gamma, beta).movedim(1, -1)
    return shown(draw, x, y, right, ["wrong-groups"], gamma=gamma, beta=beta)


def shards(draw):
    parts = draw.choice([2, 4])
    x = draw.input(parts * draw.choice([3, 4, 8]), draw.width(4))
    y = torch.cat([norm(part, 0) for part in x.double().chunk(parts)])
    return shown(draw, x, y, norm(x.double(), 0), ["shards"])


def residual(draw):
    x = draw.tokens()
    skip = (torch.randn(x.shape) * float(x.double().std())).to(x.dtype)
    y = F.layer_norm(x + skip, x.shape[-1:])
    return shown(draw, x, y, None, [], axes=[x.dim() - 1], residual=skip)


def one_pass(draw):
    draw.dtype, draw.printed = torch.float32, False
    x = draw.input(draw.choice([8, 32]), draw.width(16), mean=draw.uniform(5, 30))
    mean = x.mean(-1, True)
    y = (x - mean) * torch.rsqrt((x.square().mean(-1, True) - mean.square()).clamp(0) + 1e-5)
    return shown(draw, x, y.double(), norm(x.double()), ["one-pass"])


def overflow(draw):
    draw.dtype = torch.float16
    x = draw.tokens()
    x[0] = (torch.randn(x[0].shape) * 1000).half()
    y = x * torch.rsqrt(x.square().mean(-1, True) + 1e-6)
    return shown(draw, x, y.double(), rms(x.double()), ["low-precision"])


def two_outputs(draw):
    x = draw.tokens().double()
    outputs = [norm(x), norm(x, correction=1)]
    if x.var(-1).min() < 0.01:
        return None
    return shown(draw, outputs[0].to(draw.dtype), outputs[1], outputs[0], ["already-normalized"])


def backward(*missing):
    def make(draw):
        x = draw.tokens().requires_grad_()
        gamma, dy = draw.gamma(x.shape[-1]), torch.randn(x.shape).to(x.dtype)
        centred = "mean" in missing or draw.random() < 0.6
        y = (F.layer_norm if centred else F.rms_norm)(x, x.shape[-1:], gamma)
        (right,) = torch.autograd.grad(y, x, dy)
        x, y, dx = x.detach(), y.detach(), right.double()
        if missing:
            wide = x.double().clone().requires_grad_()
            mean = wide.mean(-1, True) * centred
            var = (wide - mean).square().mean(-1, True) + (1e-5 if centred else 0)
            mean = mean.detach() if "mean" in missing else mean
            var = var.detach() if "projection" in missing else var
            (dx,) = torch.autograd.grad((wide - mean) / var.sqrt() * gamma, wide, dy.double())
            if not centred and x.double().square().mean(-1).min() < 0.1:
                return None
        findings = [f"backward-no-{term}" for term in missing]
        case = shown(draw, x, dx.detach(), right if missing else None, findings, gamma=gamma)
        if case:
            case.tensors |= {"grad-output": dy, "grad-input": case.tensors.pop("y")}
            case.tensors |= {"y": y} if draw.random() < 0.6 else {}
        return case

    return make


def std_plus_eps(x):
    return (x - x.mean(-1, True)) / (x.std(-1, correction=0, keepdim=True) + 1e-5)


MISTAKES = {
    "unbiased": of_tokens("unbiased", lambda x: norm(x, correction=1)),
    "eps": of_tokens("eps", lambda x: norm(x, eps=1e-3)),
    "eps-outside": of_tokens("eps-outside", std_plus_eps),
    "uncentred": of_tokens("uncentred", lambda x: x / (x.var(-1, False, True) + 1e-5).sqrt()),
    "keepdim": of_tokens(
        "keepdim", lambda x: (x - x.mean(-1)) / (x.var(-1, False) + 1e-5).sqrt(), square=True
    ),
    "keepdim-of-std": of_tokens(
        "keepdim", lambda x: (x - x.mean(-1, True)) / (x.var(-1, False) + 1e-5).sqrt(), square=True
    ),
    "l2": of_tokens("constant-factor", lambda x: F.normalize(x, dim=-1), rms),
    "factor": of_tokens("constant-factor", lambda x: norm(x) / 4),
    "no-root": of_tokens(
        "no-root", lambda x: (x - x.mean(-1, True)) / (x.var(-1, False, True) + 1e-5)
    ),
    "inverted": of_tokens(
        "inverted", lambda x: x / torch.rsqrt(x.square().mean(-1, True) + 1e-6), rms
    ),
    "any-axes": any_axes,
    "features-first": features_first,
    "gamma-over-image": gamma_over_image,
    "adaptive": adaptive,
    "heads": heads,
    "eval-given": in_eval("given"),
    "eval-implied": in_eval("implied"),
    "eval-fresh": in_eval("fresh"),
    "swapped": swapped,
    "interleaved": interleaved,
    "cut-wrongly": cut_wrongly,
    "shards": shards,
    "residual": residual,
    "one-pass": one_pass,
    "overflow": overflow,
    "two-outputs": two_outputs,
    "backward-right": backward(),
    "backward-no-mean": backward("mean"),
    "backward-no-projection": backward("projection"),
    "backward-neither": backward("mean", "projection"),
}
KINDS = {"correct": correct, "unrelated": unrelated} | MISTAKES
COUNTS = {"correct": 2000, "unrelated": 500}


def save(path, tensor, printed, draw):
    if not printed:
        save_file({"t": tensor.contiguous()}, path)
    elif tensor.dtype != torch.bfloat16 and draw.random() < 0.3:
        path.write_text(np.array2string(tensor.numpy(), threshold=sys.maxsize))
    else:
        path.write_text(str(tensor.float() if draw.random() < 0.2 else tensor))
    return path


def diagnose(kind, seed, *flags):
    """Draws until the data can show what the case is about."""
    torch.set_num_threads(1)
    torch.set_printoptions(threshold=sys.maxsize)
    draws = (Draw(kind, f"{seed} {attempt}") for attempt in range(1000))
    draw, case = next((draw, case) for draw in draws if (case := KINDS[kind](draw)))
    with tempfile.TemporaryDirectory() as folder:
        words = [sys.argv[1], "diagnose", *flags]
        for name, tensor in case.tensors.items():
            words += [] if name in ("x", "y") else [f"--{name}"]
            words.append(save(Path(folder) / name, tensor, case.printed, draw))
        return case, subprocess.run(words, capture_output=True, text=True, timeout=120)


def outcome(kind, seed):
    case, done = diagnose(kind, seed, "--format", "json")
    if done.returncode > 1:
        return f"refused: {done.stderr.strip()}"
    got = json.loads(done.stdout)
    if case.findings is None:
        return "right" if done.returncode == 1 and not got["findings"] else "matched"
    if done.returncode == 1:
        return "no match"
    # A mistake's own ε may differ from the default as well.
    others = set(got["findings"]) - ({"eps"} if case.findings and kind != "eps" else set())
    if others != set(case.findings) or case.axes not in (None, got["axes"]):
        return f"{got['findings']} along {got['axes']}"
    return "right" if kind in COUNTS or reproduces(kind, seed, case) else "its code differs"


def reproduces(kind, seed, case):
    """Runs the code in the report, where that holds all of its numbers."""
    if case.printed or case.tensors["x"].dtype != torch.float64 or "y" not in case.tensors:
        return True
    report = diagnose(kind, seed)[1].stdout
    code = textwrap.dedent(report.partition("This reproduces it:\n")[2].split("\n\n")[0])
    if not code or "...]" in code:
        return True
    names = {name.replace("-", "_"): value for name, value in case.tensors.items() if name != "y"}
    exec(code, names | {"torch": torch}, names)
    return torch.allclose(names["y"], case.tensors["y"], rtol=1e-4, atol=1e-4)


def measure(pool, kind):
    count = COUNTS.get(kind, CASES_OF_A_MISTAKE) // (5 if "--brief" in sys.argv else 1)
    outcomes = list(pool.map(outcome, [kind] * count, range(count), chunksize=10))
    # A tiny tensor may be too short to prove a correct layer, but must never accuse it.
    unproven = outcomes.count("no match") if kind == "correct" else 0
    right = outcomes.count("right")
    print(f"{kind}: {right} of {count} right" + f", {unproven} too small to tell" * (unproven > 0))
    misses = [(seed, each) for seed, each in enumerate(outcomes) if each != "right"]
    for seed, each in sorted(misses, key=lambda miss: miss[1] == "no match")[:8]:
        print(f"    {kind}:{seed}: {each}", flush=True)
    return right >= LEAST_SHARE_NAMED * count and (kind in MISTAKES or right + unproven == count)


def main():
    passed = True
    with ProcessPoolExecutor() as pool:
        for name in [word for word in sys.argv[2:] if word != "--brief"] or KINDS:
            kind, _, seed = name.partition(":")
            if seed:
                case, done = diagnose(kind, seed)
                print(name, {k: (*t.shape, t.dtype) for k, t in case.tensors.items()}, case.printed)
                print(done.stdout, done.stderr)
            else:
                passed &= measure(pool, kind)
    return not passed


if __name__ == "__main__":
    sys.exit(main())
