"""Writes tests/data/printings/python.txt with the real PyTorch, NumPy and pandas.

tests/cli/test_pasted.py describes the format. Run by `make oracle`.
"""

import pprint
from pathlib import Path

import numpy as np
import pandas as pd
import torch


def values(*shape):
    return np.array([(i * 37 % 24 - 11) * 1.25 for i in range(np.prod(shape))]).reshape(shape)


def each_line(prefix, text):
    return "\n".join(prefix + line for line in text.splitlines())


a = values(4, 6).astype("float32")
x = torch.tensor(a)
row = x.reshape(1, 24)
long = values(48)
large = values(64, 64)
stamp = "2024-03-01 12:00:07,123"

PRINTINGS = {
    "4x6": {
        "a label": f"x: {x}",
        "a label with numbers": f"step 100 loss 0.53 layer[3] out {x}",
        "a label above": f"after LayerNorm((6,), eps=1e-05):\n{x}",
        "a self-documenting f-string": f"{x=}",
        "a slice in an f-string": f"{x[:, 0:6]=}",
        "the shape above": f"{x.shape}\n{x}",
        "the shape after": f"{x} {x.shape} {x.device}",
        "the shape in an f-string": f"{a.shape=} {a=}",
        "NumPy's shape beside": f"{a.shape} {a}",
        "the shape as a list": f"{list(x.shape)}\n{x}",
        "pdb": f"(Pdb) p x[0:4]\n{x}\n(Pdb) ",
        "pdb in a pipe": f"-> return x\n(Pdb) {x}",
        "IPython": f"In [3]: x + torch.tensor([0.0])\nOut[3]: \n{x}\n\nIn [4]: ",
        "a session": f">>> y = f([[1, 2],\n...        [3, 4]])\n>>> y\n{x}\n>>> ",
        "a label like a prompt": f">>> x: {x}",
        "logging": f"INFO:root:{x}",
        "logging with a time": f"{stamp} - train - INFO - {x}\n{stamp} - train - INFO - done",
        "logging in brackets": f"[{stamp}][__main__][INFO] [12345] - {a}",
        "logging in colour": f"\033[32m{stamp}\033[0m | \033[1m{x}\033[0m",
        "a progress bar": f" 10%|#   | 1/10 [00:01<00:09, 1.00it/s]\n{x}",
        "a rank": f"[rank0]: {x}",
        "a rank on every line": each_line("[rank0]: ", f"x {x}"),
        "a rank on every line of NumPy's": each_line("[rank0]:", str(a)),
        "Slurm": each_line("0: ", str(a)),
        "MPI": each_line("[1,0]<stdout>:", str(x)),
        "Ray": each_line("(Worker pid=4242) ", str(x)),
        "a time on every line": "\n".join(
            f"12:00:0{i}.5 {line}" for i, line in enumerate(str(a).splitlines())
        ),
        "a quotation": each_line("> ", str(x)),
        "a comment": each_line("# ", str(x)),
        "pytest": each_line("E       ", str(x)),
        "a web page": "```python\n" + str(x).replace(" ", "\u00a0") + "\n```",
        "a quoted string": repr(str(x)),
        "a parameter": repr(torch.nn.Parameter(x)),
        "a list of one parameter": repr([torch.nn.Parameter(x)]),
        "a named parameter": repr(("weight", torch.nn.Parameter(x))),
        "a list of one array": repr([a]),
        "a tuple of one tensor": repr((x,)),
        "a tuple with None": repr((x, None)),
        "a dictionary": repr({"hidden": x}),
        "tolist": pprint.pformat(x.tolist(), width=40),
        "a list of tuples": repr([tuple(each) for each in x.tolist()]),
        "tuples": repr(tuple(tuple(each) for each in x.tolist())),
        "NumPy's scalars": "x: " + repr([list(each) for each in a]),
        "PyTorch's scalars": repr([list(each) for each in x.clone().requires_grad_()]),
        "a NumPy matrix": repr(np.asmatrix(a)),
        "pandas under a label": f"x =\n{pd.DataFrame(a)}",
        "pandas' values": f"{pd.DataFrame(a).values!r}",
    },
    "1x24": {"the shape of one row": f"{row.shape} {row}"},
    "2x3x4": {
        "three axes, labelled": f"h: {torch.tensor(values(2, 3, 4))}",
        "three axes with a rank": each_line("[rank1]: ", str(values(2, 3, 4))),
    },
    "2x3x2x2": {"four axes": f"{values(2, 3, 2, 2).shape}\n{values(2, 3, 2, 2)}"},
    "48": {
        "a wrapped vector": f"{long}",
        "a wrapped vector, labelled": f"the output of the layer: {long}",
        "a wrapped vector with a rank": each_line("[rank0]: ", str(long)),
        "a wrapped vector in narrow lines": np.array2string(long, max_line_width=30),
        "a wrapped vector in wide lines": np.array2string(long, max_line_width=120),
        "a wrapped tensor": f"{torch.tensor(long)}",
    },
    "6": {
        "a Series": str(pd.Series(a[0])),
        "a named Series": str(pd.Series(a[0], index=list("uvwxyz"), name="run 1")),
    },
    "20": {"a vector that fills its lines": f"{values(20)}"},
    "more follows": {
        "two labelled tensors": f"x: {x}\ny: {x}",
        "two tensors on a line": f"{x[0]} {x[1]}",
        "a list of two arrays": repr([a, a]),
        "two ranks": f"[rank0]: {x}\n[rank1]: {x}",
        "a state_dict": repr(torch.nn.LayerNorm(3).state_dict()),
    },
    "left values out": {
        "a large tensor": f"x: {torch.tensor(large)}",
        "a large array": repr(large),
        "a long vector": f"{values(2000)}",
    },
    "values were left out": {
        "a large frame": str(pd.DataFrame(large)),
        "a long Series": str(pd.Series(large.ravel())),
    },
    "the shape is given as 4×6, but the values are 6": {"another shape": f"{x.shape}\n{x[0]}"},
    "this is a shape": {"only a shape": f"{x.shape}"},
    "no list of values": {"a scalar": f"loss: {x.sum()!r}", "meta": f"{x.to('meta')}"},
    "holds no values": {"an empty tensor": f"{x[:0]}"},
    "not 'False'": {"a mask": f"mask: {x > 0}"},
    "expected a number": {"complex numbers": f"z: {x * 1j}"},
    "closes nothing": {"the last rows": str(x).split("\n", 2)[2]},
}

path = Path(__file__).parents[1] / "data" / "printings" / "python.txt"
path.write_text(
    "".join(
        f"=== {name} -> {outcome}\n{text}\n"
        for outcome, texts in PRINTINGS.items()
        for name, text in texts.items()
    ),
    "utf-8",
)
