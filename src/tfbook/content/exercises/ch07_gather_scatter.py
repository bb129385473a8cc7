"""Exercises and questions of chapter 7, Gather and scatter."""

from typing import Any

import tensorflow as tf

from tfbook.exercises.exercise import exercise
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.mistakes import mistake
from tfbook.exercises.question import Question
from tfbook.exercises.rules import NO_LOOP

gather_with_a_matrix = Question(
    "shape",
    """
    marks = tf.zeros([2, 4, 3])  # classes, students, subjects
    pairs = [[0, 1], [2, 3], [0, 3]]
    y = tf.gather(marks, pairs, axis=1)
    """,
    """The 4 students give way to 3 pairs of 2 students. The classes stay in front, and the subjects
    behind: classes, pairs, partners, subjects.""",
    misses={
        "2 6 3": "Six students are fetched, but the indices are not flattened. Their shape stays.",
        "3 2 3": "The classes are still there. Only axis 1 is replaced.",
        "2 3 3": "Each pair is two students, so the pairs bring two axes with them.",
        "error": "The indices may have any shape, and a student may be fetched twice.",
    },
)

gather_without_batch_dims = Question(
    "shape",
    """
    first_class = tf.zeros([4, 3])  # students, subjects
    chosen = [2, 1, 0, 1]
    y = tf.gather(first_class, chosen, axis=1)
    """,
    """Axis 0 is kept whole, and the four indices replace axis 1. Nothing tells `tf.gather` that
    each index was meant for one row only.""",
    misses={
        "4": "That is what we want. But what does a gather do with the axes that it does not name?",
        "4 1": "Each row gets the whole list of indices, not just one of them.",
        "4 3": "The gathered axis takes the length of the indices, and there are four.",
    },
)

one_address_or_two_rows = Question(
    "value",
    """
    m = tf.constant([[72, 45, 88],
                     [38, 61, 54]])
    y = tf.gather_nd(m, [0, 1])
    """,
    "The innermost list is `[0, 1]`. That is one address, so the result is the cell `m[0, 1]`.",
    misses={
        "72 45 88 38 61 54": "That is `tf.gather`. To `tf.gather_nd`, the list is one address.",
        "72 61": "That would take two addresses, `[[0, 0], [1, 1]]`.",
        "38": "An address is in the order of the axes: the row, and then the column.",
    },
)

mask_of_a_matrix = Question(
    "shape",
    """
    m = tf.constant([[72, 45, 88],
                     [49, 58, 30]])
    y = tf.boolean_mask(m, m < 50)
    """,
    "Three cells pass the test. The two axes that the mask covers become one axis of survivors.",
    misses={
        "2 3": "The other cells are removed, not set to zero.",
        "2 2": "One row has one survivor, and the other has two. Nothing is added to even them up.",
        "error": "The rows would be uneven, but TensorFlow has a way out: it gives up the rows.",
    },
)

scatter_to_one_place_twice = Question(
    "value",
    """
    points = [5, 2, 7]
    y = tf.scatter_nd([[1], [3], [1]], points, shape=[4])
    """,
    "Position 1 gets both the 5 and the 7, and they are added. Position 3 gets the 2.",
    misses={
        "0 7 0 2": "That is what assigning in a loop would give. Scatter does not overwrite.",
        "0 5 0 2": "The second value for position 1 is not ignored.",
        "error": "An address may occur more than once. What could be done with both values?",
    },
)


def _label_maps(inputs: Inputs) -> list[tuple[Any, ...]]:
    shapes = [*inputs.shapes(2, 3), inputs.lengths(3)]
    some = [(inputs.ints(*s, least=0, most=4), 10 * inputs.distinct(5, 3)) for s in shapes]
    many_labels = (tf.constant([[[11], [7]]]), 7 * inputs.distinct(12, 3, least=0))
    return [*some, many_labels]


@exercise(
    "Colour by numbers",
    "warm-up",
    prompt="""
    A model has labelled each pixel of a street scene: 0 for road, 1 for sky, and so on. `palette`
    has a row for each label, with its colour in **BGR**. Return the scene as an **RGB** picture.
    `labels` is one `(height, width)` map, or a batch of them.
    """,
    example="tf.constant([[1, 1, 0]]), tf.constant([[90, 80, 70], [250, 200, 150]])",
    cases=_label_maps,
    rules=[NO_LOOP],
    hints=[
        "Each label is a position in the palette. Which tensor do the values come from?",
        "The indices of a gather may have any shape. Chapter 6 turned BGR into RGB.",
    ],
    reasoning="""
    The palette is an embedding with three values for each label. The shape of `labels` replaces its
    first axis, which leaves the channels at the end, for one map or for many. It is less work to
    reverse the small palette than the large picture.
    """,
    mistakes=[
        mistake(
            "still-bgr",
            "The right colours were fetched, but they are still in BGR.",
            lambda labels, palette: tf.gather(palette, labels),
        ),
        mistake(
            "reverses-labels",
            "You reversed the order of the labels. The channels are on the palette's last axis.",
            lambda labels, palette: tf.gather(palette[::-1], labels),
        ),
        mistake(
            "reverses-columns",
            "`[:, ::-1]` suits the palette. On the picture, the channels are no longer axis 1.",
            lambda labels, palette: tf.gather(palette, labels)[:, ::-1],
        ),
    ],
)
def colour_by_numbers(labels: tf.Tensor, palette: tf.Tensor) -> tf.Tensor:
    """An RGB picture with the shape of `labels`, and 3 channels."""
    return tf.gather(palette[:, ::-1], labels)


def _glitches(inputs: Inputs) -> list[tuple[Any, ...]]:
    edges = (tf.constant([-1, 0, 100, 101]), inputs.ints(4, least=20, most=80))
    fine_edges = (tf.constant([-0.125, 0.125, 99.875, 100.125]), inputs.fractions(4, least=1))
    return [
        edges,
        fine_edges,
        *[
            (inputs.ints(*shape, least=-50, most=150), inputs.ints(*shape, least=20, most=80))
            for shape in inputs.shapes(2)
        ],
    ]


@exercise(
    "Repair a faulty sensor",
    "warm-up",
    prompt="""
    Humidity lies between 0 and 100, both included, but a faulty sensor sometimes reports other
    numbers. Replace each impossible reading by the cell at the same place in `forecast`, which has
    the same shape and dtype. Leave the other readings alone. They may be integers or floats.
    """,
    example="tf.constant([55, 999, 60, -1]), tf.constant([50, 52, 54, 56])",
    cases=_glitches,
    rules=[NO_LOOP],
    hints=[
        "The shape must stay, so choose between two tensors. Do not remove cells.",
        "A reading can be wrong in two ways. Join two comparisons, each in round brackets.",
    ],
    reasoning="""
    The mask says where the sensor can be trusted, and `tf.where` takes each cell from one tensor or
    the other. Masking would have removed the bad readings, and moved the rest to the wrong times.
    """,
    mistakes=[
        mistake(
            "ends-replaced",
            "0 and 100 are possible readings, and you replaced them.",
            lambda readings, forecast: tf.where(
                (readings > 0) & (readings < 100), readings, forecast
            ),
        ),
        mistake(
            "choices-swapped",
            "The choices are swapped. The second argument is taken where the mask is `True`.",
            lambda readings, forecast: tf.where(
                (readings >= 0) & (readings <= 100), forecast, readings
            ),
        ),
        mistake(
            "and-for-or",
            "Nothing was replaced. No reading is both below 0 and above 100: check `&` against "
            "`|`.",
            lambda readings, forecast: readings,
        ),
        mistake(
            "one-end-only",
            "Readings above 100 are replaced, but negative ones remain. Test both ends.",
            lambda readings, forecast: tf.where(readings > 100, forecast, readings),
        ),
        mistake(
            "removes-readings",
            "The bad readings were removed. Replace them, so that the shape stays.",
            lambda readings, forecast: readings[(readings >= 0) & (readings <= 100)],
        ),
    ],
)
def repair_humidity(readings: tf.Tensor, forecast: tf.Tensor) -> tf.Tensor:
    """The readings, with the forecast in place of each impossible one."""
    possible = (readings >= 0) & (readings <= 100)
    return tf.where(possible, readings, forecast)


def _states(inputs: Inputs) -> list[tuple[Any, ...]]:
    some = [(inputs.distinct(*s), inputs.ints(s[0], most=s[1])) for s in inputs.shapes(3)]
    shortest_and_full = (inputs.fractions(2, 3, 4, least=-9, most=3), tf.constant([1, 3]))
    zeros = tf.constant([[[-4], [0], [7], [1]], [[0], [-2], [0], [0]], [[5], [6], [0], [0]]])
    # Never the smallest case, which is shown first: it hides what `batch_dims` is for.
    one_sentence = (inputs.distinct(1, 6, 3), tf.constant([2]))
    return [*some, shortest_and_full, (zeros, tf.constant([2, 2, 3])), one_sentence]


@exercise(
    "Find the last real word",
    "core",
    prompt="""
    A model has read a batch of sentences, and made a vector of integers or floats for each word.
    `states` has the shape `(sentences, words, features)`. Short sentences were filled up at the
    end, with any numbers. `lengths` says how many words of each are real, at least one. Return the
    vector of each sentence's last real word, as `(sentences, features)`.
    """,
    example="tf.constant([[[1, 2], [3, 4], [0, 0]], [[5, 6], [0, 0], [0, 0]]]), "
    "tf.constant([2, 1])",
    cases=_states,
    rules=[NO_LOOP],
    hints=[
        "At which position is the last word of a sentence of length 2?",
        "Each sentence needs its own position, so `states` and `lengths` share their first axis.",
    ],
    reasoning="""
    `batch_dims=1` pairs each sentence with its own index. That index is a single number, so it
    removes the axis of words, and the features are kept whole. A model that reads from left to
    right has seen the whole sentence by its last word, so this vector often stands for all of it.
    """,
    mistakes=[
        mistake(
            "last-position",
            "That is the last position of each row, which in a short sentence is only filling.",
            lambda states, lengths: states[:, -1],
        ),
        mistake(
            "no-batch-dims",
            "Every sentence got every sentence's position. Pair them up with `batch_dims`.",
            lambda states, lengths: tf.gather(states, lengths - 1, axis=1),
        ),
        mistake(
            "no-batch-dims-off-by-one",
            "Pair each sentence with its own position by `batch_dims`. The last is the length − 1.",
            lambda states, lengths: tf.gather(states, lengths, axis=1),
        ),
        mistake(
            "column-of-positions",
            "Every sentence got the whole column of positions. Pair them up with `batch_dims`.",
            lambda states, lengths: tf.gather(states, lengths[:, None] - 1, axis=1),
        ),
        mistake(
            "gathers-sentences",
            "That chooses sentences. To choose a word of each, give `axis=` and `batch_dims=`.",
            lambda states, lengths: tf.gather(states, lengths - 1),
        ),
        mistake(
            "gathers-sentences-off-by-one",
            "That chooses sentences. Give `axis=` and `batch_dims=`, and count words from 0.",
            lambda states, lengths: tf.gather(states, lengths),
        ),
        mistake(
            "off-by-one",
            "One position too far. Positions start at 0, so the last is the length minus 1.",
            lambda states, lengths: tf.gather(states, lengths, axis=1, batch_dims=1),
        ),
    ],
)
def last_real_word(states: tf.Tensor, lengths: tf.Tensor) -> tf.Tensor:
    """One vector for each sentence."""
    return tf.gather(states, lengths - 1, axis=1, batch_dims=1)


def _guesses(inputs: Inputs) -> list[tuple[Any, ...]]:
    all_unknown = tf.constant([[-1, 0], [-1, 1]])
    repeated = tf.constant([[0, 1], [1, 1], [0, 1]])
    sorted_with_gaps = tf.constant([[0, 0], [0, 10], [1, 0], [1, 0], [1, 0], [10, 3]])
    cases = [(all_unknown, 2), (repeated, 2), (tf.constant([[1, 0]]), 3), (sorted_with_gaps, 12)]
    for count, kinds in zip(inputs.lengths(3, 6), [2, 3, 4], strict=True):
        pairs = [[inputs.number(-1, kinds - 1), inputs.number(0, kinds - 1)] for _ in range(count)]
        cases.append((tf.constant(pairs), kinds))
    return cases


def _tally(pairs: Any, kinds: int) -> tf.Tensor:
    return tf.scatter_nd(pairs, tf.ones_like(pairs[:, 0]), [kinds, kinds])


@exercise(
    "Count what is mistaken for what",
    "core",
    prompt="""
    Each row of `pairs` is `[truth, guess]` for one picture, where each is a kind of animal, counted
    from 0. Return an int32 table of shape `(kinds, kinds)`, whose cell `[t, g]` counts the pictures
    of kind `t` that were guessed to be `g`. A truth of -1 means that nobody knows. Leave those
    pictures out.
    """,
    example="tf.constant([[0, 0], [0, 1], [-1, 0], [1, 1], [0, 1]]), 2",
    cases=_guesses,
    rules=[NO_LOOP],
    hints=[
        "First drop the rows whose column 0 is -1. A mask with one axis keeps whole rows.",
        "Each remaining row is already an address in the table. What should be added there?",
    ],
    reasoning="""
    A pair is an address, and scatter adds, so a 1 for each pair counts them. The unknown rows must
    go first, since -1 is no position. This table is called a *confusion matrix*: the right guesses
    lie on its diagonal, and every other cell is one kind of mistake.
    """,
    mistakes=[
        mistake(
            "overwrites",
            "No count gets past 1, because an update overwrites. Use a scatter that adds.",
            lambda pairs, kinds: tf.minimum(_tally(pairs[pairs[:, 0] >= 0], kinds), 1),
        ),
        mistake(
            "transposed",
            "The table is turned on its side. The truth picks the row, and the guess the column.",
            lambda pairs, kinds: _tally(pairs[pairs[:, 0] >= 0][:, ::-1], kinds),
        ),
        mistake(
            "drops-zero",
            "Kind 0 is a real kind, and you left it out. Only -1 is unknown.",
            lambda pairs, kinds: _tally(pairs[pairs[:, 0] > 0], kinds),
        ),
        mistake(
            "keeps-unknown",
            "The pictures with a truth of -1 are still there. Mask them out before you scatter.",
            _tally,
        ),
    ],
)
def tally_guesses(pairs: tf.Tensor, kinds: int) -> tf.Tensor:
    """Counts, with a row for each truth and a column for each guess."""
    known = tf.boolean_mask(pairs, pairs[:, 0] >= 0)
    return tf.scatter_nd(known, tf.ones_like(known[:, 0]), [kinds, kinds])


def _shuffles(inputs: Inputs) -> list[tuple[Any, ...]]:
    shapes = [[5], *inputs.shapes(2, 2, 3), inputs.lengths(3)]
    some = [(10 * inputs.distinct(*s), inputs.distinct(s[0], least=0)) for s in shapes]
    # A random order may only swap pairs, and then a second gather would undo it too.
    return [
        (10 * inputs.distinct(3), tf.constant([1, 2, 0])),
        (tf.constant([0.5, -1.25, 0.0, 0.5, -7.0]), tf.constant([3, 0, 4, 2, 1])),
        (inputs.fractions(1, 3, 1, 2), tf.constant([0])),
        *some,
    ]


@exercise(
    "Undo a shuffle",
    "hard",
    prompt="""
    A batch was shuffled with `shuffled = tf.gather(batch, order)`, where `order` holds each
    position exactly once. Given `shuffled` and `order`, return the original `batch`. It holds
    integers or floats, and may have any rank from 1 up.
    """,
    example="tf.constant([30, 10, 20]), tf.constant([2, 0, 1])",
    cases=_shuffles,
    rules=[NO_LOOP],
    hints=[
        "Row `i` of `shuffled` came from position `order[i]`. That is where it must go back to.",
        "Sending values to positions is a scatter. It needs addresses, each in its own list.",
    ],
    reasoning="""
    A gather reads `order` as "where each row comes from", and a scatter reads it as "where each row
    goes". So with the same indices, one undoes the other. No position occurs twice, so nothing is
    added up, and none is missed, so no zero remains.
    """,
    mistakes=[
        mistake(
            "shuffles-again",
            "Gathering by `order` shuffles a second time. Send each row to its position instead.",
            lambda shuffled, order: tf.gather(shuffled, order),
        ),
        mistake(
            "reverses-order",
            "Reading `order` backwards does not undo it. Row `i` belongs at position `order[i]`.",
            lambda shuffled, order: tf.gather(shuffled, order[::-1]),
        ),
        mistake(
            "flat-address",
            "A scatter reads a flat `order` as one long address. Give each position its own list.",
            lambda shuffled, order: tf.scatter_nd(order, shuffled, shuffled.shape),
        ),
        mistake(
            "sorts-values",
            "The examples were put in order of size. Their old order is known only to `order`.",
            lambda shuffled, order: tf.sort(shuffled, axis=0),
        ),
    ],
)
def undo_shuffle(shuffled: tf.Tensor, order: tf.Tensor) -> tf.Tensor:
    """The batch as it was before the shuffle."""
    return tf.scatter_nd(order[:, tf.newaxis], shuffled, shuffled.shape)


def _resits(inputs: Inputs) -> list[tuple[Any, ...]]:
    tables = [tf.constant([[50, 49, 80]]), inputs.ints(2, 3, least=50, most=99)]
    tables += [
        inputs.ints(*s, least=25, most=80) for s in [inputs.lengths(2), *inputs.shapes(3, 2)]
    ]
    tables.append(inputs.ints(2, 1, 2, 2, least=0, most=49))
    edges = (tf.constant([49, 0, 100, 50, 0, 30, 49]), tf.constant([50, 49, 0, 51, 48]))
    return [edges, *[(t, inputs.ints(len(t[t < 50]), least=20, most=70)) for t in tables]]


def _entered(marks: Any, new: Any) -> tf.Tensor:
    return tf.tensor_scatter_nd_update(marks, tf.where(marks < 50), new)


@exercise(
    "Enter the resits",
    "hard",
    prompt="""
    Every exam with a mark below 50 was sat again. The vector `resits` has the new marks, in the
    order in which the failures occur when you print `marks`. Return the final marks. A resit counts
    for at most 50, and never lowers a mark. Marks are whole numbers. `marks` may have any rank from
    1 up, and it may be that nobody failed.
    """,
    example="tf.constant([[72, 45, 88], [38, 61, 30]]), tf.constant([67, 21, 44])",
    cases=_resits,
    rules=[NO_LOOP],
    hints=[
        "`resits` does not have the shape of `marks`, so you cannot choose between the two yet.",
        "One form of `tf.where` lists the addresses of the failures, in just the order you need.",
        "Fetch the old marks, work out the final ones as a vector, and write them into a copy.",
    ],
    reasoning="""
    Find, gather, compute, scatter: this pattern does work on only the cells that need it. The
    addresses tie the short vector to the large tensor in both directions, at any rank.
    `tf.tensor_scatter_nd_max(marks, failures, capped)` would do the last three lines in one.
    """,
    mistakes=[
        mistake(
            "replaces-only",
            "The resits are in the right places. Now cap them at 50, and keep a better old mark.",
            _entered,
        ),
        mistake(
            "lowers-mark",
            "A worse resit has lowered a mark. Keep the better of the two.",
            lambda marks, resits: _entered(marks, tf.minimum(resits, 50)),
        ),
        mistake(
            "no-cap",
            "A resit counts for at most 50, and some of yours are higher.",
            lambda marks, resits: _entered(marks, tf.maximum(resits, marks[marks < 50])),
        ),
        mistake(
            "from-zeros",
            "The marks that passed have become 0. `tf.scatter_nd` starts from zeros: edit a copy.",
            lambda marks, resits: tf.scatter_nd(
                tf.where(marks < 50),
                tf.maximum(tf.minimum(resits, 50), marks[marks < 50]),
                marks.shape,
            ),
        ),
    ],
)
def enter_resits(marks: tf.Tensor, resits: tf.Tensor) -> tf.Tensor:
    """The final marks, in the shape of `marks`."""
    failures = tf.where(marks < 50)
    capped = tf.where(resits > 50, 50, resits)
    old = tf.gather_nd(marks, failures)
    better = tf.where(capped > old, capped, old)
    return tf.tensor_scatter_nd_update(marks, failures, better)
