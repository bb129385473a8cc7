"""Seeded settings for each explorer, which reach its refusals as well as its results."""

import random
import re

import numpy as np

import tfbook
from tfbook.explorers.kit.rules import SettingError


def values(rng, shape):
    numbers = np.array([rng.randint(-9, 9) for _ in range(int(np.prod(shape)))], dtype=float)
    return (numbers / rng.choice([1, 1, 1, 4, 10])).reshape(shape).tolist()


def per_axis(rng, rank, options):
    drawn = [rng.choice(options) for _ in range(rank)]
    return drawn if rng.random() < 0.6 else drawn[0]


def pad(rng):
    shape = [rng.randint(1, 5) for _ in range(rng.randint(1, 3))]
    return tfbook.PadExplorer(
        values(rng, shape),
        [[rng.randint(0, n + (rng.random() < 0.2)) for _ in range(2)] for n in shape],
        mode=rng.choice(["CONSTANT", "REFLECT", "SYMMETRIC"]),
        constant_values=rng.choice([0, 0, -1, 7, 0.5, 1e-7, 0.00002]),
    )


def conv(rng):
    rank = rng.randint(1, 2)
    widths = [[rng.randint(0, 3), rng.randint(0, 2)] for _ in range(rank)]
    return tfbook.ConvExplorer(
        values(rng, [rng.randint(1, 12) for _ in range(rank)]),
        values(rng, [rng.randint(1, 5) for _ in range(rank)]),
        stride=per_axis(rng, rank, [1, 1, 1, 2, 2, 3, 5]),
        dilation=per_axis(rng, rank, [1, 1, 1, 1, 2, 3]),
        padding=rng.choice(["VALID", "SAME", widths]),
        op=rng.choice(["conv", "conv", "max_pool", "avg_pool"]),
        window=per_axis(rng, rank, [1, 2, 3, 4, 5]),
    )


def conv_transpose(rng):
    rank = rng.randint(1, 2)
    x = values(rng, [rng.randint(1, 4) for _ in range(rank)])
    stride = per_axis(rng, rank, [1, 2, 2, 3, 4])
    kernel = values(rng, [rng.randint(1, 4) for _ in range(rank)])
    dilation = per_axis(rng, rank, [1, 1, 1, 1, 1, 2, 3])
    padding = rng.choice(["VALID", "SAME"])
    reach = (np.array(np.shape(kernel)) - 1) * dilation * (padding == "VALID")
    near = [
        max(1, n - rng.choice([-1, 0, 0, 0, 1, 1, 2]))
        for n in np.multiply(np.shape(x), stride) + reach
    ]
    size = rng.choice(
        [{}, {"output_padding": per_axis(rng, rank, [0, 0, 1, 2])}, *[{"output_size": near}] * 2]
    )
    return tfbook.ConvTransposeExplorer(
        x, kernel, stride=stride, dilation=dilation, padding=padding, **size
    )


def stack(rng):
    layers = []
    for _ in range(rng.randint(1, 5)):
        op = rng.choice(["conv", "conv", "max_pool", "avg_pool", "conv_transpose"])
        layers.append(
            {
                "op": op,
                "filters": rng.randint(1, 9),
                "kernel": rng.randint(1, 5),
                "stride": rng.choice([1, 1, 2, 3]),
                "padding": rng.choice(["VALID", "SAME"]),
                "dilation": rng.choice([1, 1, 1, 2]) if op == "conv" else 1,
            }
        )
    return tfbook.StackExplorer((rng.randint(1, 40), rng.randint(4, 40), rng.randint(1, 4)), layers)


def shape(rng, least_rank, most_rank, most=4):
    return [rng.randint(1, most) for _ in range(rng.randint(least_rank, most_rank))]


def slice(rng):  # each of these is named after its explorer's kind
    def number():
        return rng.choice(["", "", str(rng.randint(-6, 6))])

    def part():
        stepped = f"{number()}:{number()}:{rng.choice(['', 2, -1, -1, -2, 3, -3, 1, 0])}"
        spaced = f" {number()} : {number()}"
        return rng.choice(
            [str(rng.randint(-3, 3)), stepped, stepped, spaced, spaced, "None", "..."]
        )

    lengths = shape(rng, 1, 4, 5)
    index = ",".join(part() for _ in range(rng.randint(1, len(lengths) + 1)))
    return tfbook.SliceExplorer(
        values(rng, lengths), rng.choice(["{}", "{},", "x[{}]"]).format(index)
    )


def broadcast(rng):
    full = shape(rng, 0, 4)

    def operand():
        own = full[rng.randint(0, len(full)) // 2 :]
        return [rng.choice([n, n, n, 1, 1, rng.randint(1, 4)]) for n in own]

    return tfbook.BroadcastExplorer(
        values(rng, operand()), values(rng, operand()), op=rng.choice("+-*")
    )


def reshape(rng):
    lengths = shape(rng, 1, 4)
    wanted = rng.sample(lengths, len(lengths))
    if rng.random() < 0.5:
        wanted[:2] = [int(np.prod(wanted[:2]))]
    wanted = [rng.choice([n] * 8 + [-1, -1, n + 1, 0]) for n in wanted] + [1] * rng.randint(0, 1)
    perm = rng.sample(range(len(lengths)), len(lengths))
    return tfbook.ReshapeExplorer(values(rng, lengths), wanted, perm)


def axis(rng):
    lengths = shape(rng, 1, 3)
    reductions = ["reduce_sum", "reduce_mean", "reduce_max", "reduce_min", "argmax"]
    op = rng.choice(reductions + ["concat", "stack", "split", "unstack"] * 2)
    similar = [rng.choice([n, n, n, n + 1]) for n in lengths]
    axes = list(range(-len(lengths) - 1, len(lengths) + 1))
    if op in reductions:
        axes.append(None)
    return tfbook.AxisExplorer(
        values(rng, lengths),
        op,
        axis=rng.choice(axes),
        keepdims=rng.random() < 0.5,
        other=rng.choice([None, *[values(rng, similar)] * 3, values(rng, shape(rng, 1, 3))]),
        parts=rng.randint(1, 3),
    )


EQUATIONS = [
    *("ij,jk->ik", "ij,jk", "ij,kj->ik", "bij,bjk->bik", "...ij,...jk->...ik", "...j,jk", "i,i->"),
    *(
        "i,j->ij",
        "ij,ij->ij",
        "ij,j->i",
        "ii->i",
        "ii",
        "ij->ji",
        "ijk->j",
        "bqd,bkd->bqk",
        "Ba,ab",
    ),
    *("i...,i...->...", "...i,...i->i", "ij,jk->iz", "ij->ii", "iij,jk->ik", "ab,cd->ad"),
]


def product(rng, length):
    """Shapes and settings for a product. `length` draws one length."""
    equation = rng.choice([None] * 10 + EQUATIONS)
    flags = {name: rng.random() < 0.3 for name in ("transpose_a", "transpose_b")}
    terms = [
        "..." + (pair[::-1] if flag else pair)
        for pair, flag in zip(["ik", "kj"], flags.values(), strict=True)
    ]
    terms = [*equation.split("->")[0].split(","), "i"][:2] if equation else terms
    lengths = {letter: length() for letter in "ijkbqdaBc"}
    batch = [length(), length()]
    shapes = []
    for term in terms:
        own = []
        for part in re.findall(r"\.\.\.|.", term):
            dotted = [rng.choice([n, n, 1]) for n in batch[rng.randint(0, 2) :]]
            own += dotted if part == "..." else [lengths[part]]
        shapes.append([n if rng.random() < 0.95 else length() for n in own][rng.random() < 0.03 :])
    return shapes, {"equation": equation, **flags}


def matmul(rng):
    shapes, settings = product(rng, lambda: rng.randint(1, 3))
    return tfbook.MatmulExplorer(*(values(rng, lengths) for lengths in shapes), **settings)


def attention(rng):
    heads, keys = rng.choice([1, 1, 2, 3]), rng.randint(1, 5)
    width = heads * rng.randint(1, 2) + (rng.random() < 0.1)

    def sequence(tokens, width):
        return (np.array(values(rng, [tokens, width])) / 4).round(2).tolist()

    k = rng.choice([None, sequence(keys, width + heads * (rng.random() < 0.15))])
    v = rng.choice([None, sequence(keys + (rng.random() < 0.15), heads * rng.randint(1, 2))])
    q = sequence(rng.randint(1, 5) if k else keys, width)
    masks = {"padding": rng.randrange(keys), "causal": rng.random() < 0.5}
    return tfbook.AttentionExplorer(q, k, v, heads=heads, **masks)


def network(rng):
    """A stack with every kind of layer, whose skips often fail to line up."""
    layers = []
    for number in range(rng.randint(2, 7)):
        kinds = [
            {"filters": rng.choice([2, 4]), "padding": rng.choice(["SAME", "VALID"])},
            {"filters": 4, "stride": 2, "padding": "SAME", "activation": "relu"},
            {"op": "max_pool"},
            {"op": "upsample", "size": rng.choice([2, 2, 3])},
            {"op": rng.choice(["batch_norm", "relu", "dense"])},
            {"op": "concat", "fit": rng.choice(["none", "pad", "crop"])},
            {"op": "add", "fit": rng.choice(["none", "pad", "crop", "project", "project"])},
        ]
        layer = rng.choice(kinds)
        layers.append(layer | {"skip": rng.randint(0, number)} if "fit" in layer else layer)
    head = [{"op": rng.choice(["global_pool", "flatten"])}, {"op": "dense", "units": 3}]
    head.append(rng.choice([{"op": "batch_norm"}] * 5 + [{"op": "max_pool"}]))
    image = (rng.randint(1, 24), rng.randint(8, 24), rng.choice([1, 4]))
    return tfbook.StackExplorer(image, layers + head[: rng.randint(0, 3)])


def descent(rng):
    surface = rng.choice(["parabola", "two_valleys", "bowl", "ravine", "banana"])
    return tfbook.DescentExplorer(
        surface,
        [rng.randint(-40, 40) / 10 for _ in tfbook.DescentExplorer(surface).start],
        learning_rate=rng.choice([0.002, 0.01, 0.05, 0.1, 0.3, 0.5, 0.9, 1, 1.1]),
        momentum=rng.choice([0, 0, 0.5, 0.9]),
        clip=rng.choice([0, 0, 0.5, 5]),
        steps=rng.randint(1, 30),
    )


def stage(rng, ops):
    op = rng.choice(ops)
    if op in ("shuffle", "batch"):
        return op, rng.randint(1, 4), rng.random() < 0.4
    return op if op == "cache" else (op, rng.choice([int(op in ("map", "repeat")), 1, 2, 2, 3, 5]))


def pipeline(rng, ops=("batch", "batch", "repeat", "map", "skip", "take", "cache")):
    stages = [stage(rng, ops) for _ in range(rng.randint(0, 5))]
    return tfbook.PipelineExplorer(rng.randint(1, 12), stages, epochs=rng.randint(1, 3))


def shuffled_pipeline(rng):
    return pipeline(rng, ["shuffle", "shuffle", "batch", "repeat", "map", "cache"])


def explorers(make, count):
    """Yields `count` explorers, passing over settings too large to draw."""
    rng = random.Random(make.__name__)
    while count:
        try:
            explorer = make(rng)
        except SettingError as error:
            assert "the limit is" in str(error)
            continue
        yield explorer
        explorer.close()
        count -= 1
