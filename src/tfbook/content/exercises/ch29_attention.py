"""Exercises and questions of chapter 29, Attention."""

from typing import Any

import tensorflow as tf

from tfbook.exercises.exercise import exercise
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.mistakes import Change, mistake
from tfbook.exercises.observers import with_gradients
from tfbook.exercises.question import Question
from tfbook.exercises.rules import NO_LOOP, using, without

scores_of_a_batch = Question(
    "shape",
    """
    q = tf.ones([2, 3, 8])
    k = tf.ones([2, 5, 8])
    y = tf.einsum("bqd,bkd->bqk", q, k)
    """,
    "Each of the 2 examples gets a table of 3 queries by 5 keys. The width, 8, is summed away.",
    misses={
        "2 3 8": "`d` is missing after the arrow, so that axis is summed away.",
        "2 5 3": "The letters after the arrow give the order: `q` comes before `k`.",
        "3 5": "`b` is in the result too, so it is kept.",
    },
)

masking_by_multiplying = Question(
    "value",
    """
    scores = tf.constant([0.0, 0.0, 0.0, 7.0])
    mask = tf.constant([1.0, 1.0, 1.0, 0.0])
    y = tf.nn.softmax(scores * mask)[-1]
    """,
    """A score of 0 is an ordinary score, since exp(0) is 1. For a weight of 0, the score must be
    far below all the others.""",
    misses={"0": "Its score is 0. What does the softmax make of four scores of 0?"},
)

nothing_to_look_at = Question(
    "value",
    """
    allowed = tf.constant([False, False])
    scores = tf.where(allowed, [1.0, 2.0], -np.inf)
    y = tf.nn.softmax(scores)[0]
    """,
    "Every exponential is 0, so the softmax has nothing to divide by, and gives NaN.",
    misses={
        "0": "The weights must add up to 1. What is each divided by?",
        "0.5": "That is what two equal *finite* scores give.",
        "error": "Float arithmetic raises nothing. What does it give for 0 / 0?",
    },
)


def _small(inputs: Inputs, *shape: int) -> tf.Tensor:
    return inputs.fractions(*shape, least=-1, most=1)


def _padded_ids(inputs: Inputs, lengths: list[int], most: int = 9) -> tf.Tensor:
    ids = inputs.ints(len(lengths), max(lengths), most=most)
    return tf.where(tf.sequence_mask(lengths), ids, 0)


@exercise(
    "Score with heads",
    "warm-up",
    prompt="""
    `q` is `(batch, queries, heads, depth)`, and `k` is `(batch, keys, heads, depth)`. Return each
    head's scaled scores, as `(batch, heads, queries, keys)`.
    """,
    example="tf.ones([1, 2, 1, 4]), tf.ones([1, 3, 1, 4])",
    cases=lambda inputs: [
        (inputs.floats(b, queries, h, d), inputs.floats(b, keys, h, d))
        for b, queries, keys, h, d in [(1, 3, 3, 2, 4), (2, 1, 4, 3, 2), (2, 3, 2, 2, 5)]
    ],
    rules=[using("tf.einsum")],
    hints=[
        "Write a letter for each axis of `q`, of `k` and of the result. Only the depth is summed.",
        "Divide by the square root of the depth.",
    ],
    reasoning="""
    The letters after the arrow do the transposing, so the heads never have to be moved first.
    Keras's own layer works in this way.
    """,
    mistakes=[
        mistake(
            "not-scaled",
            "The scores are not divided by the square root of the depth.",
            Change(" / q.shape[-1] ** 0.5", ""),
        ),
        mistake(
            "whole-width",
            "You scale by the width of all the heads. Each dot product adds up one head's depth.",
            Change("q.shape[-1]", "(q.shape[-1] * q.shape[-2])"),
        ),
    ],
)
def head_scores(q: tf.Tensor, k: tf.Tensor) -> tf.Tensor:
    """The scaled dot products."""
    return tf.einsum("bqhd,bkhd->bhqk", q, k) / q.shape[-1] ** 0.5


@exercise(
    "Look back only a little",
    "core",
    prompt="""
    On long texts, some models let a token look only at itself and the `reach` tokens before it.
    `ids` is `(batch, tokens)`, with 0 for padding. Return the boolean mask, as
    `(batch, queries, keys)`. No query may look at a padded key. Padded queries follow the same rule
    as the others.
    """,
    example="tf.constant([[5, 6, 0]]), 1",
    cases=lambda inputs: [
        (_padded_ids(inputs, [3, 2]), 0),
        (_padded_ids(inputs, [2, 5, 4])[:, ::-1], 2),
        (_padded_ids(inputs, [4, 1]), 9),
    ],
    rules=[NO_LOOP],
    hints=[
        "A column of positions minus a row of positions says how far back each key is.",
        "That distance must be from 0 to `reach`. The padding mask needs a new axis in the middle.",
    ],
    reasoning="""
    Each rule is a small boolean tensor with its own axes, and `&` broadcasts them together. With a
    large reach, this is the usual causal mask.
    """,
    mistakes=[
        mistake(
            "hides-queries",
            "The padding hides rows, which are queries. It should hide columns.",
            Change("[:, None, :]", "[:, :, None]"),
        ),
        mistake(
            "looks-ahead",
            "The tokens look forwards. A query's position minus its key's must be 0 or more.",
            Change("places[:, None] - places", "places - places[:, None]"),
        ),
        mistake(
            "one-short",
            "The window is one too short. A token sees `reach` others, and itself.",
            Change("<= reach", "< reach"),
        ),
    ],
)
def window_mask(ids: tf.Tensor, reach: int) -> tf.Tensor:
    """Which query may look at which key."""
    places = tf.range(ids.shape[1])
    back = places[:, None] - places
    return (back >= 0) & (back <= reach) & (ids != 0)[:, None, :]


@exercise(
    "Heads that mix up the tokens",
    "core",
    prompt="""
    This should join the heads again. `x` is `(batch, heads, tokens, depth)`. In the result, each
    token has its own vector from head 0, then its own from head 1, and so on. The shape is right,
    but a causal model that uses it can see the future.
    """,
    example="tf.constant([[[[10], [20], [30]], [[11], [21], [31]]]])",
    cases=lambda inputs: [(inputs.distinct(*shape),) for shape in inputs.shapes(4, 3, least=1)],
    bug="reshape-alone",
    hints=[
        "In the example, 10 and 11 belong to the first token. Where do they end up?",
        "A reshape never changes the order of the cells. The tokens must come before the heads.",
    ],
    reasoning="""
    A reshape can only merge axes that are neighbours, in their order. Without the transpose, the
    first token's row was filled with head 0's results for *later* tokens.
    """,
    mistakes=[
        mistake(
            "reshape-alone",
            "A reshape alone mixes the tokens. Move the heads next to the depth first.",
            Change("tf.transpose(x, [0, 2, 1, 3])", "x"),
        ),
    ],
)
def merge_heads(x: tf.Tensor) -> tf.Tensor:
    """The joined heads, as `(batch, tokens, heads * depth)`."""
    batch, heads, tokens, depth = x.shape
    return tf.reshape(tf.transpose(x, [0, 2, 1, 3]), [batch, tokens, heads * depth])


@exercise(
    "Padding that leaks in",
    "core",
    prompt="""
    This should pool each sentence into one vector: a mix of its real tokens, weighted by how well
    they match one `query`. `x` is `(batch, tokens, width)`, and `real` is `(batch, tokens)`. Every
    sentence has a real token. The result shrinks as more padding is added.
    """,
    example="""tf.constant([[[2.0], [4.0], [9.0]]]), tf.zeros([1]),
    tf.constant([[True, True, False]])""",
    cases=lambda inputs: [
        (
            _small(inputs, len(rows), max(rows), width),
            4 * _small(inputs, width),
            tf.sequence_mask(rows),
        )
        for rows, width in [([2, 1], 3), ([1, 4, 3], 2), ([3], 4)]
    ],
    bug="masks-after",
    hints=[
        "Print the sum of each row of `weights`.",
        "The mask must act on the scores, before the softmax.",
    ],
    reasoning="""
    The padded tokens took their share in the softmax, and that share was then thrown away. With a
    very negative score they take none, and the real tokens' weights add up to 1.
    """,
    mistakes=[
        mistake(
            "masks-after",
            "The mask comes after the softmax, so the weights that are left add up to less than 1.",
            Change(
                "tf.nn.softmax(tf.where(real, scores, -1e9))",
                "tf.where(real, tf.nn.softmax(scores), 0)",
            ),
        ),
        mistake(
            "zero-score",
            "A score of 0 still gets a weight. Give the padding a very negative score.",
            Change("-1e9", "0.0"),
        ),
    ],
)
def attention_pool(x: tf.Tensor, query: tf.Tensor, real: tf.Tensor) -> tf.Tensor:
    """One vector for each sentence, as `(batch, width)`."""
    scores = tf.einsum("btd,d->bt", x, query) / len(query) ** 0.5
    weights = tf.nn.softmax(tf.where(real, scores, -1e9))
    return tf.einsum("bt,btd->bd", weights, x)


def _masked_lookups(inputs: Inputs) -> list[tuple[Any, ...]]:
    def case(lengths: list[list[int]], depth: int, width: int) -> tuple[Any, ...]:
        allowed = tf.sequence_mask(lengths)
        batch, queries, keys = allowed.shape
        q, k = 3 * _small(inputs, batch, queries, depth), _small(inputs, batch, keys, depth)
        return q, k, inputs.fractions(batch, keys, width), allowed

    return [case([[1, 3]], 2, 1), case([[2, 0, 4], [0, 0, 1]], 3, 2), case([[2, 2]], 4, 3)]


@exercise(
    "Attend safely",
    "core",
    prompt="""
    Write scaled dot-product attention for a batch. `q`, `k` and `v` have three axes each, and
    `allowed` is `(batch, queries, keys)`. A query that may look at no key gets a row of zeros. The
    gradients are checked too, and none may be NaN.
    """,
    example="""tf.ones([1, 2, 1]), tf.ones([1, 2, 1]), tf.constant([[[2.0], [4.0]]]),
    tf.constant([[[True, True], [False, False]]])""",
    cases=_masked_lookups,
    observe=with_gradients,
    hints=[
        "Hide keys with a large finite number, so that no NaN is ever made.",
        "After the softmax, set the weights of hidden keys to 0. That clears the empty rows.",
    ],
    reasoning="""
    In a row with a real key, the hidden weights are 0 already, so masking a second time changes
    only the empty rows. It is safer never to make a NaN than to remove one afterwards.
    """,
    mistakes=[
        mistake(
            "averages-padding",
            "A query with no key gets the average of all the values. It should get zeros.",
            Change("tf.where(allowed, weights, 0) @ v", "weights @ v"),
        ),
        mistake(
            "nan-cleared-late",
            "A row of only minus infinity makes NaN. Clearing it afterwards leaves NaN in the "
            "gradient.",
            Change("tf.where(allowed, scores, -1e9)", "scores + tf.where(allowed, 0.0, -np.inf)"),
        ),
        mistake(
            "not-scaled",
            "The scores are not divided by the square root of the keys' width.",
            Change(" / q.shape[-1] ** 0.5", ""),
        ),
    ],
)
def safe_attention(q: tf.Tensor, k: tf.Tensor, v: tf.Tensor, allowed: tf.Tensor) -> tf.Tensor:
    """A mix of the values for each query."""
    scores = tf.einsum("bqd,bkd->bqk", q, k) / q.shape[-1] ** 0.5
    weights = tf.nn.softmax(tf.where(allowed, scores, -1e9))
    return tf.where(allowed, weights, 0) @ v


@exercise(
    "The loss for the next token",
    "hard",
    prompt="""
    A causal model has read `ids`, which is `(batch, tokens)` and is padded at the end with 0. At
    each position, `logits` holds its guess at the *next* token. Return the mean cross-entropy over
    all the guesses whose next token is real, as a scalar. There is at least one.
    """,
    example="tf.constant([[1, 1, 0]]), tf.constant([[[0.0, 0], [0, 9], [0, 9]]])",
    cases=lambda inputs: [
        (_padded_ids(inputs, rows, size - 1), inputs.fractions(len(rows), max(rows), size))
        for rows, size in [([2], 3), ([4, 2], 5), ([1, 5, 3], 4)]
    ],
    rules=[NO_LOOP],
    hints=[
        "The labels are `ids[:, 1:]`. The last position has no label, so drop its logits.",
        "The function `sparse_categorical_crossentropy` gives each guess's loss.",
        "Keep the losses where the *label* is not 0.",
    ],
    reasoning="""
    Without the shift, the model would only have to copy its input. Without the mask, it would be
    rewarded for predicting padding, which is easy, and the loss would look better than it is.
    """,
    mistakes=[
        mistake(
            "no-shift",
            "Each guess is compared with its own token. Compare it with the next.",
            Change("logits[:, :-1]", "logits[:, 1:]"),
        ),
        mistake(
            "counts-padding",
            "Guesses at padding are counted too.",
            Change("losses[labels != 0]", "losses"),
        ),
        mistake(
            "masks-by-input",
            "The last real token's guess is counted, though padding follows it. Mask by the "
            "labels.",
            Change("labels != 0", "ids[:, :-1] != 0"),
        ),
    ],
)
def next_token_loss(ids: tf.Tensor, logits: tf.Tensor) -> tf.Tensor:
    """The mean loss of the guesses at real tokens."""
    labels = ids[:, 1:]
    losses = tf.keras.losses.sparse_categorical_crossentropy(
        labels, logits[:, :-1], from_logits=True
    )
    return tf.reduce_mean(losses[labels != 0])


def _attention_layers(inputs: Inputs) -> list[tuple[Any, ...]]:
    def case(batch: int, tokens: int, width: int, heads: int, depth: int) -> tuple[Any, ...]:
        kernels = [_small(inputs, width, heads, depth) for _ in range(3)]
        return (
            2 * _small(inputs, batch, tokens, width),
            *kernels,
            _small(inputs, heads, depth, width),
        )

    return [case(1, 3, 2, 1, 4), case(2, 4, 5, 3, 2), case(1, 2, 4, 2, 3)]


@exercise(
    "Be MultiHeadAttention",
    "hard",
    prompt="""
    Compute causal multi-head self-attention for `x`, which is `(batch, tokens, width)`. The kernels
    are as Keras keeps them: `to_q`, `to_k` and `to_v` are `(width, heads, depth)`, and `to_output`
    is `(heads, depth, width)`. There are no biases and no padding.
    """,
    example="tf.constant([[[2.0], [4.0]]]), tf.zeros([1, 1, 1]), *[tf.ones([1, 1, 1])] * 3",
    cases=_attention_layers,
    rules=[without("keras.layers.MultiHeadAttention")],
    hints=[
        'One einsum makes the heads, with no reshape: `"btw,whd->bhtd"`.',
        "Then score, scale by the depth, apply the triangle, take the softmax, and mix.",
        "The last einsum sums over both the heads and the depth.",
    ],
    reasoning="""
    With the heads as a named axis, nothing is reshaped, so nothing can be reshaped wrongly. The
    last einsum joins the heads and applies the output layer in one step.
    """,
    mistakes=[
        mistake(
            "not-causal",
            "Each token can see the later ones. Apply the causal mask.",
            Change("tf.where(places[:, None] >= places, scores, -1e9)", "scores"),
        ),
        mistake(
            "whole-width",
            "You scale by the width of `x`. Use the depth of one head.",
            Change("q.shape[-1]", "x.shape[-1]"),
        ),
    ],
)
def causal_self_attention(
    x: tf.Tensor, to_q: tf.Tensor, to_k: tf.Tensor, to_v: tf.Tensor, to_output: tf.Tensor
) -> tf.Tensor:
    """The layer's output, of the same shape as `x`."""
    q, k, v = (tf.einsum("btw,whd->bhtd", x, kernel) for kernel in [to_q, to_k, to_v])
    scores = tf.einsum("bhqd,bhkd->bhqk", q, k) / q.shape[-1] ** 0.5
    places = tf.range(x.shape[1])
    weights = tf.nn.softmax(tf.where(places[:, None] >= places, scores, -1e9))
    return tf.einsum("bhtd,hdw->btw", weights @ v, to_output)
