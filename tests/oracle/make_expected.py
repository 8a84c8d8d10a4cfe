"""Asks PyTorch for the values that the tests expect. Run by `make oracle`."""

import json
import math
import random
from pathlib import Path

import torch
import torch_transformer
from torch import nn

DATA = Path(__file__).parents[1] / "data"
SHAPES = {
    "NC": (4, 6),
    "NLC": (3, 2, 4),
    "NCL": (2, 4, 3),
    "NCHW": (2, 4, 2, 1),
    "NHWC": (2, 1, 2, 4),
}
NORMS = ("batch", "layer", "group", "rms", "instance")
torch.set_default_dtype(torch.float64)


def plain(tensor):
    """Nested lists of 12 digits, with normlab's spelling of non-finite numbers."""
    if tensor.dim():
        return [plain(part) for part in tensor]
    value = tensor.item()
    return float(f"{value:.12g}") if math.isfinite(value) else json.dumps(value)


def make_layer(norm, features, rank, settings):
    eps = settings["eps"]
    if norm == "batch":
        kind = nn.BatchNorm2d if rank == 4 else nn.BatchNorm1d
        return kind(features, eps, settings["momentum"]).train(settings["mode"] == "train")
    if norm == "instance":
        return (nn.InstanceNorm2d if rank == 4 else nn.InstanceNorm1d)(features, eps, affine=True)
    if norm == "group":
        return nn.GroupNorm(settings["groups"], features, eps)
    return (nn.LayerNorm if norm == "layer" else nn.RMSNorm)(features, eps)


def layer_case(norm, layout, mode, poison=None):
    """One real nn.Module, forwards and backwards."""
    shape, axis = SHAPES[layout], layout.index("C")
    x, dy = (torch.randn(shape).mul(3).round(decimals=2) for _ in range(2))
    if poison:
        x.view(-1)[5] = poison
    gamma, beta, mean, variance = torch.rand(4, shape[axis]).add(0.5).round(decimals=2)
    settings = {"norm": norm, "eps": random.choice([1e-5, 0.1]), "mode": mode}
    settings |= {"groups": 2, "momentum": 0.25}
    scenario = {
        "data": x,
        "gamma": gamma,
        "beta": beta,
        "running_mean": mean,
        "running_var": variance,
    }
    scenario = {key: plain(value) for key, value in scenario.items()}

    layer = make_layer(norm, shape[axis], len(shape), settings)
    state = {"weight": gamma, "bias": beta, "running_mean": mean, "running_var": variance}
    layer.load_state_dict(
        {key: state[key] for key in state if key in layer.state_dict()}, strict=False
    )
    wanted = -1 if norm in ("layer", "rms") else 1
    y = layer(x.requires_grad_().movedim(axis, wanted).contiguous()).movedim(wanted, axis)
    expected = {"output": y}
    if not poison:
        y.backward(dy)
        scenario["grad_output"] = plain(dy)
        grid = y.movedim(axis, -1).reshape(-1, shape[axis])
        expected |= {"grad_input": x.grad, "grad_gamma": layer.weight.grad}
        expected |= {"row_std": grid.std(1, correction=0), "col_mean": grid.mean(0)}
        expected["parameters"] = torch.tensor(sum(p.numel() for p in layer.parameters()))
        if norm != "rms":
            expected["grad_beta"] = layer.bias.grad
        if norm == "batch":
            expected |= {"running_mean": layer.running_mean, "running_var": layer.running_var}
    scenario |= {"layout": layout, "settings": settings}
    return f"{norm}-{layout}-{mode}-{poison or 'finite'}", scenario, expected, 1e-9


def convention_cases():
    x = torch.randn(5, 3, 4).mul(2).add(1).round(decimals=2)
    centred, real = x - x.mean(-1, True), torch.arange(3) < torch.tensor([3, 1, 2, 3, 2])[:, None]
    masked = torch.zeros_like(x)
    masked[real] = nn.functional.batch_norm(x[real], None, None, training=True)
    shards = [nn.BatchNorm1d(4)(part.mT).mT for part in x.tensor_split(2)]
    outputs = {
        "unbiased": ({"variance": "unbiased"}, centred / (x.var(-1, keepdim=True) + 1e-5).sqrt()),
        "outside": (
            {"eps_position": "outside", "eps": 0.5},
            centred / (x.std(-1, False, True) + 0.5),
        ),
        "uncentred": ({"subtract_mean": False, "eps": 0}, x / x.std(-1, False, True)),
        "sample": ({"layer_over": "sample"}, nn.LayerNorm([3, 4])(x)),
        "masked": ({"norm": "batch", "mask": True}, masked),
        "devices": ({"norm": "batch", "devices": 2}, torch.cat(shards)),
    }
    for name, (settings, y) in outputs.items():
        scenario = {
            "data": plain(x),
            "lengths": [3, 1, 2, 3, 2],
            "settings": {"norm": "layer"} | settings,
        }
        yield name, scenario, {"output": y}, 1e-9
    for name, dtype in {
        "fp32": torch.float32,
        "fp16": torch.float16,
        "bf16": torch.bfloat16,
    }.items():
        y = nn.functional.layer_norm(x.to(dtype), [4]).double()
        scenario = {"data": plain(x), "settings": {"norm": "layer", "dtype": name}}
        yield name, scenario, {"output": y}, 2 * torch.finfo(dtype).eps


def head_case(norm, over):
    """QK-norm, forwards and backwards: PyTorch's function on each of two heads, then γ."""
    x, dy = (torch.randn(2, 3, 6).mul(3).round(decimals=2) for _ in range(2))
    gamma = torch.rand(6).add(0.5).round(decimals=2)
    scenario = {"data": plain(x), "gamma": plain(gamma), "grad_output": plain(dy)}
    scenario["settings"] = {"norm": norm, "heads": 2, "layer_over": over, "eps": 1e-5}
    function = nn.functional.layer_norm if norm == "layer" else nn.functional.rms_norm
    span = [3, 3] if over == "sample" else [3]
    heads = [function(head, span, eps=1e-5) for head in x.requires_grad_().chunk(2, -1)]
    y = gamma.requires_grad_() * torch.cat(heads, -1)
    y.backward(dy)
    expected = {"output": y, "grad_input": x.grad, "grad_gamma": gamma.grad}
    return f"{norm}-heads-{over}", scenario, expected, 1e-9


def wave(count, phase, size):
    index = torch.arange(count).double()
    return size * torch.sin(phase + 0.7 * index * index)


class Residual(nn.Module):
    def __init__(self, place, norm):
        super().__init__()
        self.before = norm(16) if place == "pre" else nn.Identity()
        self.f = nn.Sequential(nn.Linear(16, 16, False), nn.ReLU(), nn.Linear(16, 16, False))
        self.after = norm(16) if place.startswith("post") else nn.Identity()

    def forward(self, x):
        return self.after(x + self.f(self.before(x)))


MAKERS = {
    "batch": nn.BatchNorm1d,
    "layer": nn.LayerNorm,
    "group": lambda width: nn.GroupNorm(4, width),
    "rms": lambda width: nn.RMSNorm(width, 1e-6),
}


def depth_network(place, norm, layers):
    blocks = [Residual(place, MAKERS[norm]) for _ in range(layers)]
    last = [MAKERS[norm](16)] if place == "pre" else []
    return nn.Sequential(*blocks, *last, nn.Linear(16, 16, False))


def batch_network(norm):
    blocks = [(nn.Linear(width, 32), MAKERS[norm](32), nn.ReLU()) for width in (16, 32, 32)]
    return nn.Sequential(*(layer for block in blocks for layer in block), nn.Linear(32, 16))


def adam_losses(network):
    """Five training losses and one in eval, from the weights that test_train.c uses."""
    values, at = wave(10_000, 0.5, 0.4), 0
    for module in network.modules():
        for name, parameter in module.named_parameters(recurse=False):
            mine = values[at : at + parameter.numel()]
            parameter.data.copy_(mine.view(parameter.shape[::-1]).t())
            # normlab keeps room for a β even where there is none.
            at += parameter.numel() * (
                2 if isinstance(module, nn.RMSNorm) and name == "weight" else 1
            )
    x, target = wave(80, 1, 1.5).view(5, 16), wave(80, 2, 1).view(5, 16)
    optimizer, losses = torch.optim.Adam(network.parameters(), 0.01), []
    for _ in range(5):
        optimizer.zero_grad()
        losses.append(nn.functional.mse_loss(network(x), target))
        losses[-1].backward()
        optimizer.step()
    return plain(torch.stack([*losses, nn.functional.mse_loss(network.eval()(x), target)]))


def fill_transformer(model):
    """The wave of test_transformer.c, in the order in which normlab keeps its parameters."""
    values, at = wave(30_000, 0.5, 0.3), 0

    def take(rows, columns):
        nonlocal at
        at += rows * columns
        return values[at - rows * columns : at].view(rows, columns)

    for embedding in model.words, model.positions:
        embedding.weight.data.copy_(take(*embedding.weight.shape))
    linears = [each for b in model.blocks for each in (b.qkv, b.out, b.up, b.down)]
    for linear in *linears, model.head:
        # normlab's head has spare columns, up to a multiple of 16.
        outputs, inputs = linear.weight.shape
        both = take(inputs + 1, math.ceil(outputs / 16) * 16)[:, :outputs]
        linear.weight.data.copy_(both[:-1].t())
        linear.bias.data.copy_(both[-1])
    for norm in *(each for b in model.blocks for each in (b.first, b.second)), model.last:
        gamma, beta = take(2, torch_transformer.WIDTH)
        norm.weight.data.copy_(1 + gamma)
        if not isinstance(norm, nn.RMSNorm):
            norm.bias.data.copy_(beta)


def transformer_case(racer):
    """Every seventh logit in eval after one batch, five losses, and the logits after them."""
    model = torch_transformer.Transformer(racer)
    fill_transformer(model)
    sentences = [[3 + (5 * i + n) % 33 for i in range(n - 1)] + [2] for n in (4, 18, 9)]
    read, wanted = torch_transformer.batch_of(sentences)
    model(read)
    case = {"eval": model.eval()(read).flatten()[::7]}
    optimizer, losses = torch.optim.Adam(model.train().parameters(), 0.003), []
    for _ in range(5):
        optimizer.zero_grad()
        losses.append(model.loss(read, wanted))
        losses[-1].backward()
        optimizer.step()
    case |= {"losses": torch.stack(losses), "trained": model(read).flatten()[::7]}
    return {key: [round(x, 6) for x in values.tolist()] for key, values in case.items()}


def write_by_lines(name, members):
    lines = [f'  "{key}": {json.dumps(value)}' for key, value in members.items()]
    (DATA / name).write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main():
    random.seed(1)
    torch.manual_seed(1)
    pairs = [(n, layout) for n in NORMS for layout in SHAPES if (n, layout) != ("instance", "NC")]
    cases = [layer_case(norm, layout, "train") for norm, layout in pairs]
    cases += [layer_case("batch", layout, "eval") for layout in SHAPES]
    cases += [
        layer_case(n, "NCL", "train", poison) for n in NORMS for poison in (math.nan, math.inf)
    ]
    cases += convention_cases()
    cases += [head_case(n, over) for n in ("layer", "rms") for over in ("features", "sample")]
    with open(DATA / "pytorch-norms.jsonl", "w") as file:
        for name, scenario, expected, tolerance in cases:
            case = {"name": name, "scenario": scenario, "tolerance": tolerance}
            case["expected"] = {key: plain(value) for key, value in expected.items()}
            print(json.dumps(case, separators=(",", ":")), file=file)

    places = ("none", "post", "post-warmup", "pre")
    networks = {f"{p}/{n}": depth_network(p, n, 3) for p in places for n in ("layer", "rms")}
    networks |= {f"{norm}/{norm}": batch_network(norm) for norm in MAKERS}
    write_by_lines("pytorch-adam.json", {name: adam_losses(net) for name, net in networks.items()})
    racers = torch_transformer.RACERS
    write_by_lines("pytorch-transformer.json", {racer: transformer_case(racer) for racer in racers})


if __name__ == "__main__":
    main()
