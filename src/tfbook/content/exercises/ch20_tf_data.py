"""Exercises and questions of chapter 20, Input pipelines."""

from collections.abc import Callable
from typing import Any

import numpy as np
import tensorflow as tf

from tfbook.exercises.errors import WrongAnswerError
from tfbook.exercises.exercise import exercise
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.mistakes import mistake
from tfbook.exercises.question import Question
from tfbook.exercises.rules import without
from tfbook.exercises.snapshots import Observed, elements
from tfbook.messages import Message

two_iterators = Question(
    "value",
    """
    numbers = tf.data.Dataset.range(5)
    y = [next(iter(numbers)) for _ in range(3)]
    """,
    "Each `iter` makes a new iterator, and each new iterator starts at the beginning.",
    misses={"0 1 2": "That takes one iterator, asked three times. How many are made here?"},
)

first_out_of_the_buffer = Question(
    "value",
    """
    mixed = tf.data.Dataset.range(100).shuffle(3)
    firsts = [next(iter(mixed)) for _ in range(60)]
    y = tf.reduce_max(firsts)
    """,
    "When the first element is chosen, only 0, 1 and 2 have been read. The rest cannot be chosen.",
    misses={
        "99": "That needs a shuffle that can see all 100 elements. This one sees 3 at a time.",
        "3": "Three elements are in view, and they are counted from 0.",
        "0": "Each new iterator makes its own choices, so the first element does vary.",
    },
)

repeat_then_batch = Question(
    "value",
    """
    batches = tf.data.Dataset.range(5).repeat(2).batch(3)
    y = [len(batch) for batch in batches]
    """,
    "`batch` sees one stream of ten elements. It cannot tell where the first pass ended.",
    misses={
        "3 2 3 2": "That is `batch(3).repeat(2)`. Here the repeating comes first.",
        "3 3 3": "The last, short batch is kept unless you pass `drop_remainder=True`.",
    },
)

shuffle_take_and_skip = Question(
    "value",
    """
    mixed = tf.data.Dataset.range(100).shuffle(100)
    held_out = {int(x) for x in mixed.take(50)}
    training = {int(x) for x in mixed.skip(50)}
    y = held_out.isdisjoint(training)
    """,
    """The two loops have an iterator each, and so an order each. The first half of one order and
    the second half of another have many elements in common.""",
    misses={"True": "That holds if both loops see the same order. Do they?"},
)


def _scaled(images: Any, labels: Any, by: float = 16) -> tf.data.Dataset:
    return tf.data.Dataset.from_tensor_slices((tf.cast(images, tf.float32) / by, labels))


@exercise(
    "Serve full batches",
    "warm-up",
    prompt="""
    `images` is a uint8 tensor with pixels from 0 to 16, and `labels` has one label for each image.
    Return a dataset of `(images, labels)` batches, in the original order, with float32 pixels from
    0 to 1. Your model accepts only batches of exactly `size`, so leave out a short one.
    """,
    example="tf.constant([[[0, 8]], [[4, 16]], [[2, 2]]], tf.uint8), tf.constant([7, 1, 4]), 2",
    cases=lambda inputs: [
        (inputs.ints(2, 1, 3, most=16, dtype=tf.uint8), inputs.distinct(2), 3),
        (inputs.ints(4, 2, 3, least=3, most=9, dtype=tf.uint8), inputs.distinct(4), 2),
        (inputs.ints(7, 3, 2, most=16, dtype=tf.uint8), inputs.distinct(7), inputs.number(2, 5)),
    ],
    hints=[
        "Slice the tuple `(images, labels)`. A mapped function then takes two arguments.",
        "Cast before you divide. `batch` has an argument that deals with the remainder.",
    ],
    reasoning="""
    Slicing the tuple ties each image to its label for the rest of the pipeline. Mapping after
    `batch` does the same arithmetic in fewer calls. With fewer images than `size` the dataset is
    empty, and nothing warns you.
    """,
    mistakes=[
        mistake(
            "keeps-remainder",
            "A short batch comes out at the end. Pass `drop_remainder=True`.",
            lambda images, labels, size: _scaled(images, labels).batch(size),
        ),
        mistake(
            "divides-by-255",
            "The pixels are too dark. These images go up to 16, not 255.",
            lambda images, labels, size: _scaled(images, labels, 255).batch(size, True),
        ),
        mistake(
            "still-uint8",
            "The pixels are still uint8. Cast them to float32 and divide by 16.",
            lambda images, labels, size: tf.data.Dataset.from_tensor_slices((images, labels)).batch(
                size, True
            ),
        ),
    ],
)
def full_batches(images: tf.Tensor, labels: tf.Tensor, size: int) -> tf.data.Dataset:
    """Batches of exactly `size` scaled images, with their labels."""
    pairs = tf.data.Dataset.from_tensor_slices((images, labels))
    batches = pairs.batch(size, drop_remainder=True)
    return batches.map(lambda images, labels: (tf.cast(images, tf.float32) / 16, labels))


def _sliced(values: Any) -> tf.data.Dataset:
    return tf.data.Dataset.from_tensor_slices(values)


@exercise(
    "Cut out a faulty stretch",
    "warm-up",
    prompt="""
    A sensor was faulty for `count` readings, beginning at position `start`. Return the dataset
    without them. The stretch may be empty, or run past the end.
    """,
    example="tf.data.Dataset.range(7), 2, 3",
    cases=lambda inputs: [
        (_sliced(inputs.distinct(6)), 0, 2),
        (_sliced(inputs.distinct(5)), 3, 0),
        (_sliced(inputs.fractions(6)), 4, 5),
        (_sliced(tf.tile(inputs.distinct(4), [2])), inputs.number(1, 3), inputs.number(1, 2)),
    ],
    hints=[
        "Make two datasets from the one: what comes before the fault, and what comes after.",
        "`a.concatenate(b)` joins them. The second starts at position `start + count`.",
    ],
    reasoning="""
    The two branches read `readings` separately, each from its beginning, so the second must skip
    the good readings as well as the faulty ones. `take` and `skip` stop quietly at the end, as
    slices do.
    """,
    mistakes=[
        mistake(
            "skip-too-short",
            "The second part starts too early. Its `skip` counts from the beginning of `readings`.",
            lambda readings, start, count: readings.take(start).concatenate(readings.skip(count)),
        ),
        mistake(
            "keeps-fault",
            "These are the faulty readings. Return all the others.",
            lambda readings, start, count: readings.skip(start).take(count),
        ),
        mistake(
            "drops-start",
            "The readings before the fault are lost. `take` them, and `concatenate` the rest.",
            lambda readings, start, count: readings.skip(start + count),
        ),
    ],
)
def cut_stretch(readings: tf.data.Dataset, start: int, count: int) -> tf.data.Dataset:
    """The readings, less `count` of them from position `start` on."""
    return readings.take(start).concatenate(readings.skip(start + count))


def _reviews(inputs: Inputs) -> list[tuple[Any, ...]]:
    def dataset(lengths: list[int], most: int = 5) -> tf.data.Dataset:
        words = inputs.ints(len(lengths), 7, least=0, most=most, dtype=tf.int64)
        return _sliced((words, lengths)).map(lambda row, length: row[:length])

    return [
        (dataset([1, 0, 2], most=0), 4, 3),
        (dataset([2, 0, 1, 5]), 3, 2),
        (dataset([1, 2, 0, 0, 7, 3]), 5, 2),
        (dataset(inputs.lengths(5, 0)), inputs.number(2, 4), 3),
    ]


def _not_empty(reviews: Any) -> tf.data.Dataset:
    return reviews.filter(lambda words: tf.size(words) > 0)


def _padded(reviews: Any, limit: int, size: int, fill: int = -1, shape: Any = None) -> Any:
    short = reviews.map(lambda words: words[:limit])
    return short.padded_batch(size, shape, tf.constant(fill, tf.int64))


@exercise(
    "Batch some reviews",
    "core",
    prompt="""
    Each element of `reviews` is an int64 vector of word numbers, and 0 is a real word. Leave out
    the empty reviews, and keep only the first `limit` words of the others. Return them in batches
    of `size`, each padded with -1 up to its own longest review. Keep a short last batch.
    `limit` is at least 1.
    """,
    example="tf.data.Dataset.range(5).map(tf.range), 3, 2",
    cases=_reviews,
    hints=[
        "Three stages: `filter`, `map` and `padded_batch`. `tf.size` works in a traced function.",
        "`padding_values` must have the dtype of the words: `tf.constant(-1, tf.int64)`.",
    ],
    reasoning="""
    Filtering comes before batching, while each review is still an element of its own. Cutting the
    long ones puts a ceiling on the memory that a batch needs. Below that ceiling, a batch of short
    reviews stays small.
    """,
    mistakes=[
        mistake(
            "zero-padding",
            "The padding is 0, which is a real word here. Set `padding_values`.",
            lambda reviews, limit, size: _padded(_not_empty(reviews), limit, size, fill=0),
        ),
        mistake(
            "int32-padding",
            "A plain -1 is an int32, and the words are int64. Pad with "
            "`tf.constant(-1, tf.int64)`.",
            lambda reviews, limit, size: reviews.padded_batch(size, padding_values=-1),
        ),
        mistake(
            "keeps-empty",
            "The empty reviews are still there, as rows of padding. `filter` them out first.",
            _padded,
        ),
        mistake(
            "pads-to-limit",
            "Every batch is padded to `limit`. Pad each only to its own longest review.",
            lambda reviews, limit, size: _padded(_not_empty(reviews), limit, size, shape=[limit]),
        ),
    ],
)
def batch_reviews(reviews: tf.data.Dataset, limit: int, size: int) -> tf.data.Dataset:
    """Padded batches of the reviews that have words, each cut to `limit`."""
    kept = reviews.filter(lambda words: tf.size(words) > 0)
    short = kept.map(lambda words: words[:limit])
    return short.padded_batch(size, padding_values=tf.constant(-1, tf.int64))


_NOT_A_DATASET = Message("not-a-dataset", "A `tf.data.Dataset` is wanted, not a `{type}`.")


def _epochs(dataset: Any, count: int, length: int, wrong_length: Message) -> tf.Tensor:
    """`count` passes over a dataset that should have `length` elements, stacked."""
    if not isinstance(dataset, tf.data.Dataset):
        raise WrongAnswerError(_NOT_A_DATASET.filled(type=type(dataset).__name__))
    passes = [elements(dataset) for _ in range(count)]
    if any(len(one) != length for one in passes):
        raise WrongAnswerError(wrong_length)
    return tf.constant(np.array(passes))


_ROWS_LOST = Message("rows-lost", "Each row should come out once in an epoch.")
_TWO_EPOCHS = Message("two-epochs", "two epochs")
_BUILT_AGAIN = Message("built-again", "built again")
_ANOTHER_SEED = Message("another-seed", "another seed")


def _built_twice(fn: Callable[..., Any], rows: tf.data.Dataset, seed: int) -> Observed:
    def epochs(seed: int) -> tf.Tensor:
        return _epochs(fn(rows, seed), 2, len(rows), _ROWS_LOST)

    return Observed(
        {_TWO_EPOCHS: epochs(seed), _BUILT_AGAIN: epochs(seed), _ANOTHER_SEED: epochs(seed + 1)}
    )


_SAME_EACH_EPOCH = Message(
    "same-each-epoch",
    "Both epochs have the same noise. Under a seed, a `tf.random` op starts again with each "
    "iterator. Draw from a generator that is made outside the mapped function.",
)
_SAME_EACH_ROW = Message(
    "same-each-row", "Every row has the same noise. A stateless op with one seed gives one result."
)
_SAME_EACH_CELL = Message(
    "same-each-cell", "All the cells of a row move together. Draw noise of the row's own shape."
)
_NOT_UNIFORM = Message(
    "not-uniform", "The noise is in range, but is not uniform: some sizes are likelier than others."
)
_SEED_IGNORED = Message(
    "seed-ignored",
    "`seed` should decide the noise: the same for one seed, and different for another.",
)
_TOO_LOUD = Message(
    "too-loud", "Some cells moved by more than 0.5. The noise should lie between -0.5 and 0.5."
)
_NO_NOISE = Message("no-noise", "The rows came out unchanged. Add the noise to them.")
_TOO_QUIET = Message("too-quiet", "The noise does not fill the range from -0.5 to 0.5.")
_NOISE_REPEATS = Message(
    "noise-repeats", "The same noise turns up again and again. Each cell needs a draw of its own."
)


def _noise_flaw(seen: Observed, rows: tf.data.Dataset, seed: int) -> Message | None:
    first, again, other = (epochs.numpy() - np.array(list(rows)) for epochs in seen.values())
    if not (np.abs(first) <= 0.5001).all():
        return _TOO_LOUD
    if np.abs(first).max() < 1e-5:
        return _NO_NOISE
    flaws = {
        _SAME_EACH_CELL: np.ptp(first, axis=2).max() < 1e-5,
        _SAME_EACH_ROW: np.ptp(first, axis=1).max() < 1e-5,
        _SAME_EACH_EPOCH: np.ptp(first, axis=0).max() < 1e-5,
        _SEED_IGNORED: not np.allclose(first, again) or np.allclose(first, other),
    }
    # Only thousands of draws tell a fault from bad luck. Fair ones fail less than once in 10**8.
    if first.size >= 4000:
        draws = np.sort(first, axis=None)
        flaws |= {
            _TOO_QUIET: np.ptp(draws) < 0.97,
            _NOT_UNIFORM: np.abs(draws - np.linspace(-0.5, 0.5, draws.size)).max() > 0.05,
            _NOISE_REPEATS: np.unique(draws).size < 0.95 * draws.size,
        }
    return next((flaw for flaw, found in flaws.items() if found), None)


def _with_op_seed(rows: Any, seed: int) -> tf.data.Dataset:
    return rows.map(lambda row: row + tf.random.uniform(row.shape, -0.5, 0.5, seed=seed))


def _with_stateless_op(rows: Any, seed: int) -> tf.data.Dataset:
    return rows.map(lambda row: row + tf.random.stateless_uniform(row.shape, [seed, 0], -0.5, 0.5))


def _with_a_bell(rows: Any, seed: int) -> tf.data.Dataset:
    generator = tf.random.Generator.from_seed(seed)
    return rows.map(lambda row: row + generator.truncated_normal(row.shape, stddev=0.25))


def _with_generator(rows: Any, seed: int, shape: Any) -> tf.data.Dataset:
    generator = tf.random.Generator.from_seed(seed)
    return rows.map(lambda row: row + generator.uniform(shape, -0.5, 0.5))


@exercise(
    "Add fresh noise that can be replayed",
    "core",
    prompt="""
    Each element of `rows` is a float32 vector. Return a dataset that adds uniform noise between
    -0.5 and 0.5 to every cell. The noise must be new for each cell, each row and each epoch. Yet a
    second dataset built with the same `seed` must replay the first, epoch for epoch.
    """,
    example="tf.data.Dataset.from_tensor_slices(tf.ones([2, 3])), 7",
    cases=lambda inputs: [
        (_sliced(inputs.fractions(3, 2)), 0),
        (_sliced(inputs.fractions(4, 5)), inputs.number(1, 999)),
        (_sliced(tf.zeros([5, 400])), inputs.number(1, 999)),
    ],
    rules=[without("tf.random.set_seed", "tf.keras.utils.set_random_seed")],
    observe=_built_twice,
    properties=_noise_flaw,
    hints=[
        "Something must remember, from one epoch to the next, how far the random stream has got.",
        "Make a `tf.random.Generator` from the seed, outside the function that you give to `map`.",
    ],
    reasoning="""
    The generator is made once, when the pipeline is built, so the seed decides the whole run. Its
    position is kept in a variable, which outlives every iterator, so the second epoch goes on from
    where the first stopped.
    """,
    mistakes=[
        (_SAME_EACH_EPOCH, _with_op_seed),
        (_SAME_EACH_ROW, _with_stateless_op),
        (_SAME_EACH_CELL, lambda rows, seed: _with_generator(rows, seed, [])),
        (_NOT_UNIFORM, _with_a_bell),
        (_SEED_IGNORED, lambda rows, seed: _with_generator(rows, 0, rows.element_spec.shape)),
    ],
)
def add_fresh_noise(rows: tf.data.Dataset, seed: int) -> tf.data.Dataset:
    """The rows, with new noise in every epoch."""
    generator = tf.random.Generator.from_seed(seed)
    return rows.map(lambda row: row + generator.uniform(tf.shape(row), -0.5, 0.5))


# A buffer of a fixed size passes for a full one on any dataset that is short enough to show. So
# in some cases, an answer is also given this many elements, each its own position.
_MANY = 20_000
_MANY_HELD = 600
# The cases of these lengths each call the answer once on `_MANY` examples as well. One case has no
# time for both calls, if a right answer reads the examples one by one in Python.
_TRIES_HALF_HELD, _TRIES_MIXING = 14, 30


def _whole_epoch(dataset: tf.data.Dataset) -> Any:
    return next(dataset.batch(2 * _MANY).as_numpy_iterator(), np.zeros(0, np.int64))


_WRONG_KEYS = Message("wrong-keys", 'Return a dict with the keys "training" and "validation".')
_HALF_HELD = Message("half-held", "validation, when it is half of them")
_SPLIT_LENGTH = Message("split-length", 'An epoch of "{split}" should have {length} examples.')
_SPLIT = Message("split", "{split}")
_OF_MANY = Message("of-many", "{split}, out of {size:,} examples")
_AGAIN = Message("again", "{split} again, out of {size:,} examples")


def _both_splits(fn: Callable[..., Any], examples: tf.data.Dataset, held: int) -> Observed:
    splits = fn(examples, held)
    lengths = {"training": len(examples) - held, "validation": held}
    if not isinstance(splits, dict) or set(splits) != set(lengths):
        raise WrongAnswerError(_WRONG_KEYS)
    seen = Observed(
        {
            _SPLIT.filled(split=name): _epochs(
                splits[name], 3, n, _SPLIT_LENGTH.filled(split=name, length=n)
            )
            for name, n in lengths.items()
        }
    )
    if len(examples) == _TRIES_MIXING:
        splits = fn(tf.data.Dataset.range(_MANY), _MANY_HELD)
        for name, label in [("validation", _OF_MANY), ("training", _OF_MANY), ("training", _AGAIN)]:
            seen[label.filled(split=name, size=_MANY)] = tf.constant(_whole_epoch(splits[name]))
    if len(examples) == _TRIES_HALF_HELD:
        half = fn(tf.data.Dataset.range(_MANY), _MANY // 2)["validation"]
        seen[_HALF_HELD] = tf.constant(_whole_epoch(half))
    return seen


_LEAKS = Message(
    "leaks",
    "An example turns up in both splits. The shuffle that decides the split must give the same "
    "order every time that it is read.",
)
_NOT_A_SAMPLE = Message(
    "not-a-sample",
    "Given {size:,} sorted examples, you hold out too few of some classes. Shuffle before you "
    "split, with a buffer that holds everything: `len(examples)`.",
).filled(size=_MANY)
_ONE_ORDER = Message(
    "one-order", "The training examples come in the same order in every epoch. Shuffle them again."
)
_HARDLY_MIXED = Message(
    "hardly-mixed",
    "Given {size:,} examples, the training order changes too little between epochs. Shuffle "
    "single examples, with a buffer that holds them all.",
).filled(size=_MANY)
_REGULAR_STEPS = Message(
    "regular-steps", "The validation examples lie at regular steps. Choose them at random."
)


def _half_held_flaw(validation: Any) -> Message | None:
    """Of `_MANY` positions. A full shuffle fails this test less than once in 10**8 times."""
    tenths, _ = np.histogram(validation, 10, (0, _MANY))
    return _NOT_A_SAMPLE if tenths.min() < 850 else None


def _mixing_flaw(validation: Any, first: Any, second: Any) -> Message | None:
    """Of `_MANY` positions. A full shuffle fails these tests less than once in 10**8 times."""
    tenths, _ = np.histogram(validation, 10, (0, _MANY))
    if tenths.min() < 15 or tenths.max() > 120:
        return _NOT_A_SAMPLE
    if np.unique(np.diff(np.sort(validation))).size < 10:
        return _REGULAR_STEPS
    before, after = np.argsort(first), np.argsort(second)
    still_neighbours = np.diff(after[np.argsort(before)]) == 1
    if abs(np.corrcoef(before, after)[0, 1]) > 0.06 or still_neighbours.sum() > 15:
        return _HARDLY_MIXED
    return None


_NOT_EACH_ONCE = Message(
    "not-each-once", "Between them, the two splits should hold each example exactly once."
)
_VALIDATION_SHUFFLED = Message(
    "validation-shuffled", "The validation examples should come in the same order in every epoch."
)


def _split_flaw(seen: Observed, examples: tf.data.Dataset, held: int) -> Message | None:
    training, validation, *of_many = (epochs.numpy() for epochs in seen.values())
    everything = sorted(examples.as_numpy_iterator())
    if np.isin(training, validation).any():
        return _LEAKS
    if any(sorted([*epoch, *validation[0]]) != everything for epoch in training):
        return _NOT_EACH_ONCE
    if (validation != validation[0]).any():
        return _VALIDATION_SHUFFLED
    # A few examples can fall into one order by luck.
    if training.shape[1] >= 9 and (training == training[0]).all():
        return _ONE_ORDER
    if len(examples) == _TRIES_HALF_HELD:
        return _half_held_flaw(*of_many)
    return _mixing_flaw(*of_many) if len(examples) == _TRIES_MIXING else None


def _split(mixed: Any, held: int, buffer: int = _MANY) -> dict[str, tf.data.Dataset]:
    return {"training": mixed.skip(held).shuffle(buffer), "validation": mixed.take(held)}


@exercise(
    "Split without a leak",
    "hard",
    prompt="""
    The dataset `examples` is sorted by class. Set aside `held` of its elements, chosen at random
    from the whole of it, and return a dict of two datasets. `"validation"` has those elements, in
    the same order in every epoch. `"training"` has all the others, fully shuffled anew in every
    epoch. No example may ever appear in both. `held` is at least 1, and less than `len(examples)`,
    which may be many thousands.
    """,
    example="tf.data.Dataset.range(12), 3",
    cases=lambda inputs: [
        (_sliced(tf.cumsum(inputs.ints(count))), held)
        for count, held in [(_TRIES_HALF_HELD, 1), (8, 7), (_TRIES_MIXING, inputs.number(8, 14))]
    ],
    observe=_both_splits,
    properties=_split_flaw,
    hints=[
        "You need two shuffles. One decides the split, and the other mixes the training examples.",
        "The first needs `reshuffle_each_iteration=False`. The second comes after `skip`.",
    ],
    reasoning="""
    `take` and `skip` each read the shuffled dataset for themselves, and again in every epoch. They
    agree on who goes where only if that shuffle always gives one order. Once the training examples
    are apart from the others, they can be shuffled freely. Both buffers hold everything: with a
    small one, the first shuffle would hold out only the first class.
    """,
    mistakes=[
        (_LEAKS, lambda examples, held: _split(examples.shuffle(100), held)),
        (
            _NOT_A_SAMPLE,
            lambda examples, held: _split(
                examples.shuffle(100, reshuffle_each_iteration=False), held
            ),
        ),
        (
            _HARDLY_MIXED,
            lambda examples, held: _split(
                examples.shuffle(_MANY, reshuffle_each_iteration=False), held, buffer=100
            ),
        ),
        (
            _ONE_ORDER,
            lambda examples, held: _split(
                examples.shuffle(100, reshuffle_each_iteration=False), held, buffer=1
            ),
        ),
    ],
)
def split_dataset(examples: tf.data.Dataset, held: int) -> dict[str, tf.data.Dataset]:
    """The "training" and the "validation" dataset."""
    count = len(examples)
    mixed = examples.shuffle(count, reshuffle_each_iteration=False)
    return {"training": mixed.skip(held).shuffle(count), "validation": mixed.take(held)}


_SAMPLES_LOST = Message(
    "samples-lost",
    "Some epochs have too few samples, or too many. What you skip must come at the end.",
)
_STUCK = Message(
    "stuck",
    "Every epoch starts at the same sample. The start was drawn when the pipeline was built, or "
    "by a seeded op that begins again with each iterator.",
)
_START_MISSING = Message(
    "start-missing", "Some sample never comes first. Remember that an upper bound is excluded."
)
_STARTS_EARLY = Message(
    "starts-early",
    "Given {size:,} samples, every epoch starts in the first half. Draw from all the starts: "
    "a shuffle needs a buffer that holds them all.",
).filled(size=_MANY)
_NO_LENGTH = Message(
    "no-length", "The epochs are right, but `len` does not know their length. Declare it."
)
_EPOCHS = Message("epochs", "the epochs")
_LENGTH = Message("length", "the length")
_STARTS = Message("starts", "the starts, in {size:,} samples")


def _many_turns(fn: Callable[..., Any], samples: tf.data.Dataset) -> Observed:
    turned, length = fn(samples), len(samples)
    # Of three fair starts, 50 epochs miss one less than once in 10**8 times.
    epochs = _epochs(turned, 50 if length == 3 else 3, length, _SAMPLES_LOST)
    seen = Observed({_EPOCHS: epochs, _LENGTH: int(turned.cardinality())})
    if length >= 7:
        turned = fn(tf.data.Dataset.range(_MANY))
        # 24 fair starts all lie in the first half less than once in 10**7 times.
        seen[_STARTS.filled(size=_MANY)] = [int(next(iter(turned))) for _ in range(24)]
    return seen


_NOT_A_TURN = Message(
    "not-a-turn",
    "An epoch should hold the samples in their own order, going round from some start.",
)


def _turn_flaw(seen: Observed, samples: tf.data.Dataset) -> Message | None:
    values = np.array(list(samples.as_numpy_iterator()))
    turns = {tuple(np.roll(values, shift)) for shift in range(len(values))}
    found = {tuple(epoch) for epoch in seen[_EPOCHS].numpy()}
    if not found <= turns:
        return _NOT_A_TURN
    if len(values) == 3 and found != turns:
        return _STUCK if len(found) == 1 else _START_MISSING
    if max(seen.get(_STARTS.filled(size=_MANY), [_MANY])) < _MANY // 2:
        return _STARTS_EARLY
    # A single sample is tried first, and would put this flaw ahead of graver ones.
    return _NO_LENGTH if len(values) > 1 and seen[_LENGTH] != len(values) else None


def _starts(count: int) -> tf.data.Dataset:
    return tf.data.Dataset.range(count).shuffle(count).take(1)


def _turned(samples: Any, starts: Any, declared: bool = True) -> tf.data.Dataset:
    count = len(samples)
    turned = starts.flat_map(lambda start: samples.repeat(2).skip(start).take(count))
    return turned.apply(tf.data.experimental.assert_cardinality(count)) if declared else turned


@exercise(
    "Start anywhere and lose nothing",
    "hard",
    prompt="""
    Dropping a prefix wastes samples, and makes epochs of different lengths. For a recording that
    loops, there is a better way: start each epoch at a random sample, and go round. `0 1 2 3` might
    come out as `2 3 0 1` and then as `3 0 1 2`. Any sample can be the first, with or without a
    global seed. `samples` is not empty, and may be long. `len` must work on your result.
    """,
    example="tf.data.Dataset.range(3)",
    cases=lambda inputs: [
        (_sliced(inputs.distinct(n, dtype=inputs.choice(tf.int32, tf.float32))),) for n in (1, 4, 7)
    ],
    observe=_many_turns,
    properties=_turn_flaw,
    hints=[
        "Begin with a dataset that holds one random start, and `flat_map`.",
        "For a given start, the epoch is what `skip` leaves, followed by what it left out.",
        "`dataset.apply(tf.data.experimental.assert_cardinality(n))` declares a length.",
    ],
    reasoning="""
    The start is an element of a dataset, so it is drawn in each epoch, and drawn once, so that
    `skip` and `take` agree on it. TensorFlow cannot see through `flat_map`, but you know that the
    length never changes. Declaring it also lets `fit` see every batch of every epoch.
    """,
    mistakes=[
        (_SAMPLES_LOST, lambda samples: _starts(len(samples)).flat_map(samples.skip)),
        (_STUCK, lambda samples: _turned(samples, _sliced(list(_starts(len(samples)))))),
        (_START_MISSING, lambda samples: _turned(samples, _starts(max(len(samples) - 1, 1)))),
        (_STARTS_EARLY, lambda samples: _turned(samples, _starts(min(len(samples), 100)))),
        (_NO_LENGTH, lambda samples: _turned(samples, _starts(len(samples)), declared=False)),
    ],
)
def start_anywhere(samples: tf.data.Dataset) -> tf.data.Dataset:
    """All the samples in order, going round from a new random start in each epoch."""
    count = len(samples)
    starts = tf.data.Dataset.range(count).shuffle(count).take(1)
    turned = starts.flat_map(lambda start: samples.skip(start).concatenate(samples.take(start)))
    return turned.apply(tf.data.experimental.assert_cardinality(count))
