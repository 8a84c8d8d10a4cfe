"""The transformer of the sentence race, and its language, as one would write them in PyTorch."""

import torch
from torch import nn
from torch.nn import functional

WIDTH, HEADS, MLP, WORDS, LONGEST = 32, 2, 64, 36, 18
PAD, START, STOP, AND, PLACES, NUMBERS, ADJECTIVES, NOUNS, VERBS = 0, 1, 2, 3, 4, 6, 8, 12, 24


class TokenBatchNorm(nn.BatchNorm1d):
    def forward(self, x):
        return super().forward(x.flatten(0, 1)).view_as(x)


class WrongAxis(nn.LayerNorm):
    def forward(self, x):
        return functional.layer_norm(x, x.shape[1:]) * self.weight + self.bias


RACERS = {
    "layer": nn.LayerNorm,
    "rms": lambda width: nn.RMSNorm(width, 1e-6),
    "batch": TokenBatchNorm,
    "wrong-axis": WrongAxis,
}


class Block(nn.Module):
    def __init__(self, norm):
        super().__init__()
        self.first, self.second = norm(WIDTH), norm(WIDTH)
        self.qkv, self.out = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.up, self.down = nn.Linear(WIDTH, MLP), nn.Linear(MLP, WIDTH)

    def forward(self, x):
        qkv = self.qkv(self.first(x)).unflatten(-1, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        mixed = functional.scaled_dot_product_attention(*qkv, is_causal=True)
        x = x + self.out(mixed.transpose(1, 2).flatten(2))
        return x + self.down(self.up(self.second(x)).relu())


class Transformer(nn.Module):
    def __init__(self, racer, blocks=2):
        super().__init__()
        self.words, self.positions = nn.Embedding(WORDS, WIDTH), nn.Embedding(LONGEST, WIDTH)
        self.blocks = nn.Sequential(*(Block(RACERS[racer]) for _ in range(blocks)))
        self.last, self.head = RACERS[racer](WIDTH), nn.Linear(WIDTH, WORDS)

    def forward(self, read):
        x = self.words(read) + self.positions.weight[: read.shape[1]]
        return self.head(self.last(self.blocks(x)))

    def loss(self, read, wanted):
        return functional.cross_entropy(
            self(read).flatten(0, 1), wanted.flatten(), ignore_index=PAD
        )


def batch_of(sentences):
    """What the model reads, and the words that it should give."""
    longest = max(map(len, sentences))
    read = [[START, *words[:-1]] + [PAD] * (longest - len(words)) for words in sentences]
    wanted = [words + [PAD] * (longest - len(words)) for words in sentences]
    return torch.tensor(read), torch.tensor(wanted)


def draw_sentence(random):
    def half():
        return random.random() < 0.5

    def phrase():
        number = random.randrange(2)
        adjective = [ADJECTIVES + random.randrange(4)] if half() else []
        return [NUMBERS + number, *adjective, NOUNS + 6 * number + random.randrange(6)]

    def clause():
        subject = phrase()
        place = [PLACES + random.randrange(2), *phrase()] if half() else []
        return [*subject, *place, subject[-1] - NOUNS + VERBS]

    return [*clause(), *([AND, *clause()] if half() else []), STOP]
