"""Exercises and questions of chapter 12, Sorting and selecting."""

from typing import Any

import tensorflow as tf

from tfbook.exercises.exercise import exercise
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.mistakes import Change, mistake
from tfbook.exercises.question import Question
from tfbook.exercises.rules import NO_LOOP

argmax_without_an_axis = Question(
    "value",
    """
    m = tf.constant([[1, 9, 3],
                     [5, 2, 4]])
    y = tf.argmax(m)
    """,
    """The default is axis 0, so each column reports the row of its largest cell. For a batch of
    scores that is the best photo for each class, which is seldom what you want. Name the axis.""",
    misses={
        "1": "NumPy would flatten the matrix and say 1. TensorFlow picks an axis.",
        "1 0": "That is `axis=1`, one index for each row. The default is another axis.",
        "0 1": "That is the row and column of the 9, but `argmax` works along a single axis.",
    },
)

argsort_of_three = Question(
    "value",
    "y = tf.argsort([30, 10, 20])",
    "The smallest value stands at index 1, the next at index 2, and the largest at index 0.",
    misses={
        "2 0 1": "That says where each value will go. An argsort says where each comes from.",
        "10 20 30": "Those are the sorted values. An argsort gives their indices.",
        "0 2 1": "That is largest first. The default is smallest first.",
    },
)

top_two_with_a_tie = Question(
    "value",
    "y = tf.math.top_k([4, 1, 7, 4], k=2).indices",
    """The 7 comes first. Two 4s then compete for one place, and `top_k` gives it to the lower
    index. It always returns exactly k.""",
    misses={
        "2 3": "Of equal values, `top_k` takes the one with the lower index.",
        "0 2": "The right two, but the largest comes first.",
        "7 4": "Those are the `values`.",
        "2 0 3": "Even with a tie, there are exactly k results.",
    },
)

norm_below_the_limit = Question(
    "value",
    "y = tf.clip_by_norm([3.0, 4.0], 10.0)",
    "The norm is 5, which is within the limit already. Clipping never makes anything larger.",
    misses={"6 8": "That has a norm of exactly 10. But 10 is a limit, and not a target."},
)


@exercise(
    "Measure a winning margin",
    "warm-up",
    prompt="""
    When a model's two best classes are close, a person should take a look. For each row of
    `scores`, return how far the best score lies above the second best. A tie has the margin 0.
    """,
    example="tf.constant([[1.0, 9.0, 5.0], [7.0, 2.0, 7.0]])",
    cases=lambda inputs: [
        *[(inputs.fractions(*shape),) for shape in [*inputs.shapes(2), (1, 7), (4, 2)]],
        (tf.constant([[3.0, 8, 8], [-5, -1, -2]]),),
        (tf.constant([[0.4, 0.1996, 0.4004], [-9000, -2000, -5000], [7000, 1, 1]]),),
    ],
    hints=[
        "You need the two largest values of each row, but not their indices.",
        "`tf.math.top_k(scores, 2).values` has two columns. Subtract one from the other.",
    ],
    reasoning="""
    `top_k` gives the largest first, and keeps both cells of a tie, so the margin is never negative
    and a tie needs no special case.
    """,
    mistakes=[
        mistake(
            "best-to-worst",
            "That is the gap from the best to the worst. Use the second best.",
            lambda scores: tf.reduce_max(scores, axis=1) - tf.reduce_min(scores, axis=1),
        ),
        mistake(
            "ascending",
            "`tf.sort` puts the smallest first, so you compared the two worst scores.",
            lambda scores: tf.sort(scores)[:, 0] - tf.sort(scores)[:, 1],
        ),
        mistake(
            "wrong-sign",
            "The sign is wrong. Subtract the second best from the best.",
            lambda scores: tf.sort(scores)[:, -2] - tf.sort(scores)[:, -1],
        ),
    ],
)
def winning_margin(scores: tf.Tensor) -> tf.Tensor:
    """Best minus second best, for each row of (examples, classes) scores."""
    best_two = tf.math.top_k(scores, k=2).values
    return best_two[:, 0] - best_two[:, 1]


@exercise(
    "Take a vote",
    "warm-up",
    prompt="""
    Several models have each named a class for one photo. Return the class with the most votes, as
    an int32 scalar. If several classes have equally many, return the one with the lowest number.
    """,
    example="tf.constant([7, 4, 7, 9, 7])",
    cases=lambda inputs: [
        (tf.constant([5]),),
        (tf.constant([8, 3, 8, 3, 1]),),
        (tf.constant([2, 6, 6]),),
        (tf.constant([0, 4, 0, 1]),),
        (tf.constant([1500, 12, 1500, 340, 7]),),
        (tf.constant([9, 4, 6, 5]),),
        (tf.constant([1, 1, 2, 2, 3, 3, 3]),),
        *[(inputs.ints(n, least=2, most=6),) for n in (4, 7, 9)],
    ],
    hints=[
        "`tf.unique_with_counts` gives the classes and their counts, in the same order.",
        "Keep the classes whose count equals the largest count, and take the smallest of them.",
    ],
    reasoning="""
    A place in the list of counts is not a class: it must be looked up in the list of values. That
    list is in order of first appearance, so `tf.argmax` would not settle a tie as the task asks.
    """,
    mistakes=[
        mistake(
            "returns-count",
            "That is the number of votes. Return the class that got them.",
            lambda votes: tf.reduce_max(tf.unique_with_counts(votes).count),
        ),
        mistake(
            "returns-place",
            "That is a place in the list of distinct values. Look up the class that stands there.",
            lambda votes: tf.argmax(tf.unique_with_counts(votes).count, output_type=tf.int32),
        ),
        mistake(
            "tie-to-first",
            "A tie went to the class that appears first. `tf.unique` does not sort its values.",
            lambda votes: tf.unique(votes).y[tf.argmax(tf.unique_with_counts(votes).count)],
        ),
    ],
)
def take_a_vote(votes: tf.Tensor) -> tf.Tensor:
    """The commonest value of a vector, and the lowest such if there is a tie."""
    classes, _, counts = tf.unique_with_counts(votes)
    return tf.reduce_min(classes[counts == tf.reduce_max(counts)])


def _marked_cases(inputs: Inputs) -> list[tuple[Any, ...]]:
    kinds = [(5, 2, tf.uint8), (7, 3, tf.int64), (9, 3, tf.int16), (3, 4, tf.uint64)]
    drawn = [
        (
            inputs.distinct(photos, classes, least=-photos * 2, dtype=tf.float32) / 16,
            inputs.ints(photos, least=0, most=classes - 1, dtype=dtype),
        )
        for photos, classes, dtype in kinds
    ]
    # Row `i` peaks at `guesses[i]`. Class 257 does not fit in a byte.
    guesses = tf.constant([[1.25], [257.25], [1.25], [257.25]])
    many_classes = (-abs(tf.range(260.0) - guesses), tf.constant([1, 1, 257, 257]))
    return [*drawn, many_classes]


def _hits_over(scores: Any, labels: Any, divide: Any) -> tf.Tensor:
    """`divide` takes the hits of each class, and the (label, guess) counts."""
    guesses = tf.argmax(scores, axis=1)
    table = tf.math.confusion_matrix(labels, guesses, scores.shape[1], dtype=tf.float32)
    return divide(tf.linalg.diag_part(table), table)


@exercise(
    "Mark each class",
    "core",
    prompt="""
    One accuracy can hide a class that the model always gets wrong. For each class, return the share
    of *its* photos that the model got right, as float32. A class with no photos gets 0. The labels
    may have any integer dtype, and the scores have no ties.
    """,
    example=(
        "tf.constant([[9.0, 1, 2], [3, 8, 1], [0, 7, 4], [2, 6, 5]]),\n"
        "                tf.constant([0, 0, 1, 1])"
    ),
    cases=_marked_cases,
    rules=[NO_LOOP],
    hints=[
        "Start with a vector that is 1.0 where the guess is right. Cast the labels to compare.",
        "`tf.one_hot` of the labels has a column for each class. Its column sums count the photos.",
        "Multiply it by your vector, as a column, to count only the photos that were right.",
    ],
    reasoning="""
    The one-hot table sorts the photos into classes without a loop. Summed as it is, it counts each
    class. Summed with the wrong photos set to zero, it counts the hits. This share is called the
    class's *recall*.
    """,
    mistakes=[
        mistake(
            "empty-class",
            "A class with no photos gives 0 / 0. `tf.math.divide_no_nan` makes that 0.",
            lambda scores, labels: _hits_over(scores, labels, lambda h, t: h / tf.reduce_sum(t, 1)),
        ),
        mistake(
            "divides-by-guesses",
            "You divided by how often each class was guessed. Divide by how often it was the "
            "label.",
            lambda scores, labels: _hits_over(
                scores, labels, lambda h, t: tf.math.divide_no_nan(h, tf.reduce_sum(t, 0))
            ),
        ),
        mistake(
            "divides-by-all",
            "You divided by the number of all the photos. Each class has its own count.",
            lambda scores, labels: _hits_over(scores, labels, lambda h, t: h / tf.reduce_sum(t)),
        ),
    ],
)
def mark_each_class(scores: tf.Tensor, labels: tf.Tensor) -> tf.Tensor:
    """The (classes,) accuracies, from (photos, classes) scores and (photos,) labels."""
    labels = tf.cast(labels, tf.int64)
    right = tf.cast(tf.argmax(scores, axis=1) == labels, tf.float32)
    members = tf.one_hot(labels, scores.shape[1])
    hits = tf.reduce_sum(members * right[:, None], axis=0)
    return tf.math.divide_no_nan(hits, tf.reduce_sum(members, axis=0))


@exercise(
    "Walk towards a goal",
    "core",
    prompt="""
    Each row of `places` is where a robot stands, and the same row of `goals` is where it wants to
    be. Each robot moves in a straight line, by a distance of at most `reach`, and stops if it
    arrives. Return the new places. `reach` is above 0, and a robot may be at its goal already.
    """,
    example="tf.constant([[0.0, 0], [1, 1]]), tf.constant([[6.0, 8], [2, 1]]), 5.0",
    cases=lambda inputs: [
        (tf.constant([[1.0, 2, 3], [0, 0, 0]]), tf.constant([[1.0, 2, 3], [0, 3, 4]]), 2.5),
        (tf.constant([[1.0, 1], [50, 70]]), tf.constant([[1.125, 1], [3050, 4070]]), 0.75),
        (tf.constant([[0.0, 0], [1, 1]]), tf.constant([[0.375, 0.5], [-2, 5]]), 0.25),
        *[
            (inputs.fractions(*shape), inputs.fractions(*shape), float(inputs.number(2, 9)))
            for shape in [*inputs.shapes(2), (1, 5), (5, 1)]
        ],
    ],
    rules=[NO_LOOP],
    hints=[
        "The whole journey is `goals - places`. Shorten it if need be, and add it to `places`.",
        "Which kind of clipping keeps a direction? Each robot is a vector of its own.",
    ],
    reasoning="""
    Clipping by norm shortens a long journey without turning it, and leaves a short one alone, so
    no robot overshoots. `axes=[1]` keeps one robot's journey from slowing the others.
    """,
    mistakes=[
        mistake(
            "clips-by-value",
            "Clipping by value limits each coordinate alone, so a robot veers and goes too far.",
            lambda places, goals, reach: places + tf.clip_by_value(goals - places, -reach, reach),
        ),
        mistake(
            "shared-limit",
            "All the robots share one limit. Give `axes`, so that each row has its own norm.",
            lambda places, goals, reach: places + tf.clip_by_norm(goals - places, reach),
        ),
        mistake(
            "overshoots",
            "Every robot moves the full `reach`, even past its goal. Shorten only the long "
            "journeys.",
            lambda places, goals, reach: (
                places + reach * (goals - places) / tf.norm(goals - places, axis=1, keepdims=True)
            ),
        ),
        mistake(
            "returns-steps",
            "Those are the steps. Add them to `places`.",
            lambda places, goals, reach: tf.clip_by_norm(goals - places, reach, axes=[1]),
        ),
    ],
)
def walk_towards(places: tf.Tensor, goals: tf.Tensor, reach: float) -> tf.Tensor:
    """The (robots, coordinates) places after one step."""
    return places + tf.clip_by_norm(goals - places, reach, axes=[1])


def _tied_cases(inputs: Inputs) -> list[tuple[Any, ...]]:
    kinds = [(3, 4, 1, tf.uint8), (4, 5, 2, tf.int64), (5, 6, 3, tf.int16), (3, 3, 3, tf.uint64)]
    drawn = [
        (inputs.floats(n, c, least=0, most=2), inputs.ints(n, least=0, most=c - 1, dtype=dtype), k)
        for n, c, k, dtype in kinds
    ]
    no_ties = tf.constant([[4.0, 3, 2, 1], [4, 3, 2, 1]])
    near_ties = tf.constant([[0.5, 0.500001, 0.5, 0.5], [-3, -1, -2, -3], [-1, -1, -1, -1]])
    return [
        (tf.zeros([2, 4]), tf.constant([0, 3]), 1),
        (no_ties, tf.constant([0, 3]), 2),
        (near_ties, tf.constant([2, 0, 1]), 3),
        (tf.range(260.0)[None] // 4, tf.constant([257]), 3),
        *drawn,
    ]


def _credit(scores: Any, labels: Any, rule: Any) -> tf.Tensor:
    """`rule` takes how many classes are ahead of the label, and how many are level with it."""
    own = tf.gather(scores, tf.cast(labels, tf.int64), batch_dims=1)[:, None]
    ahead = tf.math.count_nonzero(scores > own, axis=1, dtype=tf.float32)
    level = tf.math.count_nonzero(scores == own, axis=1, dtype=tf.float32)
    return tf.cast(rule(ahead, level), tf.float32)


@exercise(
    "Judge ties fairly",
    "hard",
    prompt="""
    `in_top_k` counts a tie as a hit, and our `top_k_accuracy` counts it as a miss. A fair judge
    would settle ties by drawing lots. For each photo, return the *chance* that its label would then
    be in the top `k`, as float32. If one place is left and three classes tie for it, the label
    among them, that chance is 1/3. The labels may have any integer dtype.
    """,
    example="tf.constant([[9.0, 5, 5, 5], [1, 8, 3, 2]]), tf.constant([2, 1]), 2",
    cases=_tied_cases,
    rules=[NO_LOOP],
    hints=[
        "Count the classes that beat the label, and those level with it, the label included.",
        "The classes ahead take their places first. The level ones share whatever is left.",
        "There may be no places left, or more than enough. A chance lies between 0 and 1.",
    ],
    reasoning="""
    `k - ahead` places are left for `level` classes, which all have the same chance. Clipping covers
    the clear hits and the clear misses. The mean of these chances is an accuracy that gives a model
    with equal scores just what guessing would: `k` divided by the number of classes.
    """,
    mistakes=[
        mistake(
            "ties-hit",
            "Every tie counts as a hit, as in `in_top_k`. Share the places among the tied classes.",
            lambda scores, labels, k: _credit(scores, labels, lambda ahead, level: ahead < k),
        ),
        mistake(
            "ties-miss",
            "Every tie for the last place counts as a miss. The label still has a chance.",
            lambda scores, labels, k: _credit(
                scores, labels, lambda ahead, level: ahead + level <= k
            ),
        ),
        mistake(
            "not-clipped",
            "Some chances are above 1 or below 0. Clip them.",
            lambda scores, labels, k: _credit(
                scores, labels, lambda ahead, level: (k - ahead) / level
            ),
        ),
    ],
)
def chance_in_top_k(scores: tf.Tensor, labels: tf.Tensor, k: int) -> tf.Tensor:
    """The (photos,) chances, from (photos, classes) scores and (photos,) labels."""
    own = tf.gather(scores, tf.cast(labels, tf.int64), batch_dims=1)[:, None]
    ahead = tf.reduce_sum(tf.cast(scores > own, tf.float32), axis=1)
    level = tf.reduce_sum(tf.cast(scores == own, tf.float32), axis=1)
    return tf.clip_by_value((k - ahead) / level, 0, 1)


def _word_chances(inputs: Inputs) -> list[tuple[Any, ...]]:
    def row(words: int) -> Any:
        # In 32nds, whose sums are exact. The last takes what is left, and is larger than the rest.
        some = inputs.rng.permutation(7)[: words - 1] + 1
        return inputs.rng.permutation([*some, 32 - some.sum()]) / 32

    sizes = [(2, 3, 0.9), (3, 4, 0.7), (4, 5, 0.8), (2, 5, 0.1)]
    drawn = [(tf.constant([row(words) for _ in range(n)], tf.float32), p) for n, words, p in sizes]
    four = tf.constant([[0.25, 0.0625, 0.5, 0.1875]])
    many = (2 * inputs.distinct(1, 16, dtype=tf.float32) - 1) / 256
    needless_word = tf.constant([[0.125, 0.0, 0.5, 0.375]])
    return [(four, 0.75), (four, 0.7501), (four, 0.5), (many, 0.97), (needless_word, 1.0), *drawn]


def _kept(chances: Any, rule: Any, back: Any = tf.argsort) -> tf.Tensor:
    """`rule` takes the running totals before and after each word, likeliest first."""
    order = tf.argsort(chances, direction="DESCENDING")
    ranked = tf.gather(chances, order, batch_dims=1)
    after = tf.cumsum(ranked, axis=1)
    keep = rule(after - ranked, after)
    return tf.gather(keep, back(order), batch_dims=1) if back else keep


@exercise(
    "Shortlist the next word",
    "hard",
    prompt="""
    Before a language model draws its next word, it often drops the unlikely ones. It takes words
    from the likeliest down, and stops as soon as their probabilities add up to `p` or more. Return
    a boolean mask of the words that it keeps, in their original order. Each row is a separate
    choice, and has no ties. `p` is above 0, and at most 1.
    """,
    example="tf.constant([[0.125, 0.5, 0.0625, 0.3125]]), 0.7",
    cases=_word_chances,
    rules=[NO_LOOP],
    hints=[
        "Sort each row, largest first. `tf.cumsum` along axis 1 gives the running totals.",
        "A word is kept if the total *before* it is still below `p`.",
        "To undo a sort, gather with the argsort of its argsort. Or find the smallest probability "
        "that is kept, and compare the original row with that.",
    ],
    reasoning="""
    Sort, decide, and sort back. `order` says where each sorted cell came from, so its own argsort
    says where each original cell went. Testing the total before a word keeps the word that crosses
    `p`, and so always keeps at least one. This is known as *top-p*, or *nucleus*, sampling.
    """,
    mistakes=[
        mistake(
            "drops-crossing-word",
            "The word that takes the total past `p` is dropped. Test the total before each word.",
            lambda chances, p: _kept(chances, lambda before, after: after <= p),
        ),
        mistake(
            "sorted-order",
            "The mask is still in sorted order. Put it back in the order of the words.",
            lambda chances, p: _kept(chances, lambda before, after: before < p, None),
        ),
        mistake(
            "gathers-again",
            "Gathering by the same order again does not undo a sort. Use the argsort of that "
            "order.",
            lambda chances, p: _kept(chances, lambda before, after: before < p, tf.identity),
        ),
        mistake(
            "exactly-p",
            "When the total is exactly `p`, one more word is kept. It should stop there.",
            lambda chances, p: _kept(chances, lambda before, after: before <= p),
        ),
    ],
)
def shortlist_words(chances: tf.Tensor, p: float) -> tf.Tensor:
    """A mask of the fewest words in each row whose chances reach p."""
    order = tf.argsort(chances, direction="DESCENDING")
    ranked = tf.gather(chances, order, batch_dims=1)
    keep = tf.cumsum(ranked, axis=1) - ranked < p
    return tf.gather(keep, tf.argsort(order), batch_dims=1)


def _neighbourhoods(inputs: Inputs) -> list[tuple[Any, ...]]:
    def case(known: int, new: int, shape: list[int], k: int, classes: int) -> tuple[Any, ...]:
        images = (
            tf.constant(inputs.rng.normal(size=[n, *shape]), tf.float32) for n in (known, new)
        )
        return next(images), inputs.ints(known, least=0, most=classes - 1), next(images), k

    return [case(4, 3, [1, 2], 1, 4), case(9, 8, [2, 3], 3, 3), case(14, 9, [3, 2], 5, 4)]


@exercise(
    "All of Part II: ask the neighbours",
    "hard",
    prompt="""
    Here is a classifier that needs no training. `known` and `new` are batches of grey pictures, and
    `labels` has the int32 class of each known one. For each new picture, find the `k` known ones
    with the smallest sum of squared differences. Return the class that most of them have, as int64.
    If classes tie, take the lowest. No two distances tie.
    """,
    example="""tf.constant([[[0.0]], [[5.0]], [[6.0]], [[20.0]]]), tf.constant([0, 1, 1, 0]),
    tf.constant([[[1.0]]]), 3""",
    cases=_neighbourhoods,
    rules=[NO_LOOP],
    hints=[
        "Give `new` an axis, so that the difference broadcasts to (new, known, height, width).",
        "`top_k` finds the largest, so give it the negative distances. Then gather the labels.",
        "Add up one-hot rows to count the votes. `tf.argmax` takes the first of equal counts.",
    ],
    reasoning="""
    This is the *k nearest neighbours* method, and each line is a chapter: a new axis, a broadcast,
    a reduction, the best few, a gather, and one-hot rows. Try it on `tfbook.digits()`.
    """,
    mistakes=[
        mistake(
            "furthest",
            "These are the votes of the furthest pictures. Negate the distances for `top_k`.",
            Change("-distances", "distances"),
        ),
        mistake(
            "absolute",
            "You add up the absolute differences. Square them.",
            Change("(new[:, None] - known) ** 2", "tf.abs(new[:, None] - known)"),
        ),
        mistake(
            "nearest-only",
            "Only the nearest picture is asked. Count the votes of all `k`.",
            Change("-distances, k", "-distances, 1"),
        ),
    ],
)
def ask_the_neighbours(known: tf.Tensor, labels: tf.Tensor, new: tf.Tensor, k: int) -> tf.Tensor:
    """A class for each new picture."""
    distances = tf.reduce_sum((new[:, None] - known) ** 2, axis=[2, 3])
    votes = tf.gather(labels, tf.math.top_k(-distances, k).indices)
    counts = tf.reduce_sum(tf.one_hot(votes, tf.reduce_max(labels) + 1), axis=1)
    return tf.argmax(counts, axis=1)
