"""Answers to the exercises of chapter 20, Input pipelines."""

import itertools

import numpy as np
import tensorflow as tf

Dataset = tf.data.Dataset
sliced = Dataset.from_tensor_slices


def served(scale, arrange=lambda pairs, size: pairs.batch(size, drop_remainder=True)):
    return lambda images, labels, size: arrange(
        sliced((scale(tf.cast(images, tf.float32)), labels)), size
    )


def by_place(keep):
    def answer(readings, start, count):
        kept = readings.enumerate().filter(lambda i, _: keep(i, start, start + count))
        return kept.map(lambda _, x: x)

    return answer


def without_those_values(readings, start, count):
    faulty = np.array(list(readings.as_numpy_iterator()))[start : start + count]
    return readings.filter(lambda x: tf.reduce_all(x != faulty))


def reviewed(keep=lambda w: tf.size(w) > 0, cut=lambda w, n: w[:n], fill=-1, drop=False):
    return lambda reviews, limit, size: (
        reviews.filter(keep)
        .map(lambda words: cut(words, limit))
        .padded_batch(size, padding_values=np.int64(fill), drop_remainder=drop)
    )


def through_ragged(reviews, limit, size):
    short = reviews.map(lambda words: words[:limit]).filter(lambda words: tf.shape(words)[0] != 0)
    return short.ragged_batch(size).map(lambda batch: batch.to_tensor(-1))


def noisy(draw):
    def answer(rows, seed):
        generator = tf.random.Generator.from_seed(seed)
        return rows.map(lambda row: row + draw(generator, row.shape))

    return answer


def noise_from_keys(rows, seed):
    keys = Dataset.random(seed, rerandomize_each_iteration=True).batch(2)
    return Dataset.zip(rows, keys).map(
        lambda row, key: row + tf.random.stateless_uniform(tf.shape(row), key) - 0.5
    )


def noise_from_numpy(rows, seed, whole_epochs=True):
    rng, epochs = np.random.default_rng(seed), itertools.count()

    def epoch():
        start = seed + next(epochs)
        for i, row in enumerate(rows.as_numpy_iterator()):
            source = rng if whole_epochs else np.random.default_rng(start + i)
            yield row + source.uniform(-0.5, 0.5, row.shape).astype("float32")

    return Dataset.from_generator(epoch, output_signature=rows.element_spec)


def noise_under_the_global_seed(rows, seed):
    tf.random.set_seed(seed)
    return noise_from_keys(rows, 1)


def split(before=lambda count, held: count, after=lambda count, held: count, **options):
    def answer(examples, held):
        count = len(examples)
        mixed = examples.shuffle(
            before(count, held), **options or {"reshuffle_each_iteration": False}
        )
        training = mixed.skip(held).shuffle(after(count, held))
        return {"training": training, "validation": mixed.take(held)}

    return answer


def split_by_mask(choose, mix=lambda training, count: training.shuffle(count)):
    def answer(examples, held):
        count = len(examples)
        marked = Dataset.zip(examples, sliced(np.isin(np.arange(count), choose(count, held))))
        return {
            "validation": marked.filter(lambda _, out: out).map(lambda x, _: x),
            "training": mix(marked.filter(lambda _, out: ~out).map(lambda x, _: x), count),
        }

    return answer


def any_places(count, held):
    return np.random.default_rng(0).permutation(count)[:held]


def split_in_memory(examples, held):
    mixed = tf.random.shuffle(examples.batch(len(examples)).get_single_element())
    rest = sliced(mixed[:-held])
    return {"training": rest.shuffle(len(rest)), "validation": sliced(mixed[-held:])}


def turned(starts, turn=lambda samples, start, n: samples.repeat().skip(start).take(n)):
    def answer(samples):
        count = len(samples)
        epochs = starts(count).take(1).flat_map(lambda start: turn(samples, start, count))
        return epochs.apply(tf.data.experimental.assert_cardinality(count))

    return answer


def drawn_by_a_generator(count):
    generator = tf.random.Generator.from_seed(5)
    return Dataset.range(1).map(lambda _: generator.uniform([], 0, count, tf.int64))


def counted(count):
    epoch = tf.Variable(0, dtype=tf.int64)
    return Dataset.range(1).map(lambda _: epoch.assign_add(1) % count)


def rolled(samples, start, count):
    return samples.batch(count).map(lambda x: tf.roll(x, start, 0)).unbatch()


WRONG = {
    "full_batches": {
        "divides by the brightest pixel": served(lambda x: x / tf.reduce_max(x)),
        "divides by 17": served(lambda x: x / 17),
        "stretches from the darkest pixel": served(
            lambda x: (x - tf.reduce_min(x)) / (16 - tf.reduce_min(x))
        ),
        "always drops the last batch": served(
            lambda x: x / 16, lambda pairs, size: pairs.batch(size).take((len(pairs) - 1) // size)
        ),
        "shuffles": served(
            lambda x: x / 16, lambda pairs, size: pairs.shuffle(9, seed=1).batch(size, True)
        ),
    },
    "cut_stretch": {
        "cuts one too many": by_place(lambda i, start, end: (i < start) | (i > end)),
        "keeps the first faulty one": by_place(lambda i, start, end: (i <= start) | (i >= end)),
        "filters by value": without_those_values,
        "takes values for positions": lambda r, a, n: r.filter(lambda x: (x < a) | (x >= a + n)),
    },
    "batch_reviews": {
        "takes zeros for emptiness": reviewed(keep=lambda w: tf.reduce_sum(w) > 0),
        "keeps the last words": reviewed(cut=lambda w, n: w[-n:]),
        "drops the short batch": reviewed(drop=True),
        "pads with a plain -1": lambda reviews, limit, size: reviews.padded_batch(size, None, -1),
    },
    "add_fresh_noise": {
        "a truncated normal": noisy(lambda g, s: g.truncated_normal(s, stddev=0.25)),
        "tenths only": noisy(lambda g, s: tf.round(g.uniform(s, -5, 5)) / 10),
        "a little too narrow": noisy(lambda g, s: g.uniform(s, -0.45, 0.45)),
        "a seed of epoch plus row": lambda rows, seed: noise_from_numpy(rows, seed, False),
        "sets the global seed": noise_under_the_global_seed,
    },
    "split_dataset": {
        "splits with a buffer of held + 1": split(before=lambda count, held: held + 1),
        "splits with a buffer of 10,000": split(before=lambda *_: 10_000),
        "splits with the least buffer that reaches the end": split(
            before=lambda count, held: count - held + 1
        ),
        "splits with a buffer that is short by half of held": split(
            before=lambda count, held: count - held // 2
        ),
        "trains with a buffer of 2": split(after=lambda *_: 2),
        "trains with a buffer of 10,000": split(after=lambda *_: 10_000),
        "trusts a seed": split(seed=1),
        "holds out at even steps": split_by_mask(lambda n, held: np.arange(held) * n // held),
        "shuffles whole batches": split_by_mask(
            any_places, lambda training, count: training.batch(2).shuffle(count).unbatch()
        ),
    },
    "start_anywhere": {
        "a buffer of 10,000": turned(lambda n: Dataset.range(n).shuffle(10_000)),
        "never the first sample": turned(lambda n: Dataset.range(min(1, n - 1), n).shuffle(n)),
        "one sample later each time": turned(counted),
        "a shuffle": lambda samples: samples.shuffle(len(samples)),
    },
}

RIGHT = {
    "full_batches": {
        "scales first": served(lambda x: x * 0.0625),
        "takes the whole batches": served(
            lambda x: x / 16, lambda pairs, size: pairs.batch(size).take(len(pairs) // size)
        ),
    },
    "cut_stretch": {
        "filters by position": by_place(lambda i, start, end: (i < start) | (i >= end)),
        "skips twice": lambda r, a, n: r.take(a).concatenate(r.skip(a).skip(n)).cache(),
    },
    "batch_reviews": {"a NumPy filler": reviewed(), "ragged batches": through_ragged},
    "add_fresh_noise": {
        "stateless, with a dataset of keys": noise_from_keys,
        "NumPy's generator": noise_from_numpy,
    },
    "split_dataset": {
        "a mask": split_by_mask(any_places),
        "in memory": split_in_memory,
    },
    "start_anywhere": {
        "a generator": turned(drawn_by_a_generator),
        "rolls": turned(
            lambda n: Dataset.random(rerandomize_each_iteration=True).map(lambda r: r % n), rolled
        ),
    },
}
