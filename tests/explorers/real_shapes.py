"""Seeded settings at real sizes: up to rank 6, a million along an axis, and None."""

import tfbook
from tests.explorers.seeded import per_axis, product

LENGTHS = [1, 1, 2, 3, 3, 7, 10, 28, 32, 33, 64, 224, 225, 1000, 4096, 999_983, 1_000_000]


def length(rng):
    return rng.choice(LENGTHS)


def batch(rng):
    return rng.choice([None, None, 1, 8, 32, 1_000_000])


def shape(rng, least_rank=1):
    lengths = [length(rng) for _ in range(rng.randint(least_rank, 6))]
    return [batch(rng), *lengths[1:]] if lengths else []


def nearly(rng, lengths, chance=0.08):
    return [length(rng) if rng.random() < chance else n for n in lengths]


def slice(rng):  # each of these is named after its explorer's kind
    def number():
        return rng.choice(["", "", 0, -1, 1, length(rng), -length(rng), 2_000_000])

    def part():
        stepped = f"{number()}:{number()}:{rng.choice([2, -1, -2, 7, 1000, -999, 1])}"
        return rng.choice([str(number() or 0), stepped, f"{number()}:{number()}", ":", "None"])

    lengths = shape(rng)
    parts = [part() for _ in range(rng.randint(1, len(lengths)))]
    if rng.random() < 0.3:
        parts.insert(rng.randint(0, len(parts)), "...")
    index = rng.choice([", ", ", ", "]["]).join(parts)
    return tfbook.SliceExplorer(shape=lengths, index=f"x[{index}]")


def reshape(rng):
    lengths = shape(rng)
    wanted = [n or -1 for n in lengths]
    at = rng.randrange(len(wanted))
    if min(wanted[at : at + 2]) > 0 and len(wanted[at:]) > 1:
        wanted[at : at + 2] = [wanted[at] * wanted[at + 1]]
    if rng.random() < 0.5:
        wanted[rng.randrange(len(wanted))] = -1
    wanted = [min(n, 2_000_000_000) for n in nearly(rng, rng.sample(wanted, len(wanted)))]
    perm = rng.sample(range(len(lengths)), len(lengths))
    return tfbook.ReshapeExplorer(x_shape=lengths, shape=wanted, perm=perm)


def axis(rng):
    lengths = shape(rng)
    op = rng.choice(["reduce_sum", "reduce_mean", "argmax", "concat", "stack", "split", "unstack"])
    along = rng.randint(-len(lengths) - 1, len(lengths))
    if op == "unstack":  # each piece is an object in Python
        lengths = [n and min(n, 1000) for n in lengths]
    other = rng.choice([None, {"shape": [batch(rng), *nearly(rng, lengths[1:])]}])
    return tfbook.AxisExplorer(
        shape=lengths,
        op=op,
        axis=None if op == "reduce_mean" and rng.random() < 0.3 else along,
        keepdims=rng.random() < 0.5,
        other=other,
        parts=rng.choice([1, 2, 4, 7]),
    )


def broadcast(rng):
    full = shape(rng)

    def operand():
        own = full[rng.randint(0, len(full)) // 2 :]
        return nearly(rng, [rng.choice([n, n, 1]) for n in own], 0.15)

    return tfbook.BroadcastExplorer(a_shape=operand(), b_shape=operand(), op=rng.choice("+-*"))


def pad(rng):
    lengths = shape(rng)
    widths = [[rng.choice([0, 0, 0, 0, 1, 3, n or 0]) for _ in range(2)] for n in lengths]
    mode = rng.choice(["CONSTANT", "REFLECT", "SYMMETRIC"])
    return tfbook.PadExplorer(shape=lengths, paddings=widths, mode=mode)


def sliding(rng, most_batch_axes):
    """The shapes of x and of the window, and the settings that both directions take."""
    rank = rng.randint(1, 3)
    lengths = [max(length(rng), rng.choice([1, 16, 16])) for _ in range(rank)]
    if rank == 3 or rng.random() < 0.8:
        leading = [batch(rng), *[2] * rng.choice([0, 0, 0, most_batch_axes - 1])]
        lengths = [*leading, *lengths, rng.choice([1, 3, 64])]
    settings = {
        "stride": per_axis(rng, rank, [1, 1, 1, 2, 2, 3, 16]),
        "dilation": per_axis(rng, rank, [1] * 7 + [2, 12]),
        "padding": rng.choice(["VALID", "SAME"]),
    }
    return lengths, [rng.choice([1, 2, 3, 3, 5, 7, 11]) for _ in range(rank)], settings


def conv(rng):
    lengths, sizes, settings = sliding(rng, 2)
    if rng.random() < 0.25:
        settings["padding"] = [[rng.randint(0, 3), rng.randint(0, 3)] for _ in sizes]
    taken = rng.choice([lengths[-1]] * 9 + [2])
    return tfbook.ConvExplorer(
        shape=lengths,
        kernel_shape=[*sizes, taken, rng.choice([1, 16, 64])] if len(lengths) > 2 else sizes,
        op=rng.choice(["conv", "conv", "conv", "max_pool", "avg_pool"]),
        window=sizes,
        **settings,
    )


def conv_transpose(rng):
    lengths, sizes, settings = sliding(rng, 1)
    kernel = [*sizes, rng.choice([1, 16]), lengths[-1]] if len(lengths) > 2 else sizes
    strides = settings["stride"]
    strides = strides if isinstance(strides, list) else [strides] * len(sizes)
    sides = lengths[1:-1] if len(lengths) > 2 else lengths
    reach = [(size - 1) * (settings["padding"] == "VALID") for size in sizes]
    near = [n * stride + more for n, stride, more in zip(sides, strides, reach, strict=True)]
    size = rng.choice([{}, {"output_padding": rng.choice([0, 1])}, {"output_size": near}])
    return tfbook.ConvTransposeExplorer(shape=lengths, kernel_shape=kernel, **settings, **size)


def matmul(rng):
    (a, b), settings = product(rng, lambda: rng.choice([*LENGTHS, None]))
    return tfbook.MatmulExplorer(a_shape=a, b_shape=b, **settings)


def attention(rng):
    examples, keys, width = batch(rng), max(length(rng), 2), rng.choice([64, 96, 512, 100])
    return tfbook.AttentionExplorer(
        q_shape=[examples, length(rng), width],
        k_shape=[rng.choice([examples] * 9 + [4]), keys, rng.choice([width] * 9 + [32])],
        v=rng.choice([None, {"shape": nearly(rng, [examples, keys, 48])}]),
        heads=rng.choice([1, 2, 4, 8]),
        padding=rng.choice([0, 1, keys - 1]),
        causal=rng.random() < 0.5,
    )
