"""Answers to the exercises of chapter 29, Attention."""

import tensorflow as tf


def products(q, k):
    return tf.einsum("bqhd,bkhd->bhqk", q, k)


def band(ids, reach):
    places = tf.range(ids.shape[1])
    return (places <= places[:, None]) & (places >= places[:, None] - reach)


def merged(x, order):
    return tf.reshape(tf.transpose(x, order), [len(x), x.shape[2], -1])


def pooling(weigh):
    def pool(x, query, real):
        scores = tf.reduce_sum(x * query, axis=-1) / len(query) ** 0.5
        return tf.reduce_sum(weigh(scores, tf.cast(real, tf.float32))[..., None] * x, axis=1)

    return pool


def weights(q, k, allowed, filler=-1e9):
    scores = q @ tf.transpose(k, [0, 2, 1]) / q.shape[-1] ** 0.5
    return tf.nn.softmax(tf.where(allowed, scores, filler))


def cleared_afterwards(q, k, v, allowed):
    mixed = weights(q, k, allowed, float("-inf")) @ v
    return tf.where(tf.math.is_nan(mixed), 0.0, mixed)


def guesses(ids, logits, counted):
    losses = tf.nn.sparse_softmax_cross_entropy_with_logits(ids[:, 1:], logits[:, :-1])
    return tf.reduce_mean(losses[counted != 0])


def head_by_head(x, to_q, to_k, to_v, to_output, reach=1000, scale=1.0):
    return sum(
        weights(x @ to_q[:, h] * scale, x @ to_k[:, h], band(x, reach))
        @ (x @ to_v[:, h])
        @ to_output[h]
        for h in range(len(to_output))
    )


def scaled_by_width(x, *kernels):
    return head_by_head(x, *kernels, scale=(kernels[0].shape[-1] / x.shape[-1]) ** 0.5)


WRONG = {
    "head_scores": {
        "does not scale": products,
        "divides by the depth": lambda q, k: products(q, k) / q.shape[-1],
    },
    "window_mask": {
        "hides the queries": lambda ids, reach: band(ids, reach) & (ids != 0)[:, :, None],
        "reaches one too few": lambda ids, reach: band(ids, reach - 1) & (ids != 0)[:, None],
    },
    "merge_heads": {
        "puts the heads last": lambda x: merged(x, [0, 2, 3, 1]),
        "swaps the last two axes": lambda x: merged(x, [0, 1, 3, 2]),
    },
    "attention_pool": {
        "multiplies the scores": pooling(lambda scores, real: tf.nn.softmax(scores * real)),
        "divides by the length": pooling(
            lambda scores, real: tf.nn.softmax(scores) * real / tf.reduce_mean(real, 1)[:, None]
        ),
    },
    "safe_attention": {
        "averages the padding": lambda q, k, v, allowed: weights(q, k, allowed) @ v,
        "clears the NaN afterwards": cleared_afterwards,
    },
    "next_token_loss": {
        "counts where the input is real": lambda ids, logits: guesses(ids, logits, ids[:, :-1]),
        "counts the padding": lambda ids, logits: guesses(ids, logits, ids[:, 1:] + 1),
    },
    "causal_self_attention": {
        "scales by the whole width": scaled_by_width,
        "swaps keys and values": lambda x, q, k, v, out: head_by_head(x, q, v, k, out),
    },
}

RIGHT = {
    "head_scores": {"scales the queries": lambda q, k: products(q / q.shape[-1] ** 0.5, k)},
    "window_mask": {"a band": lambda ids, reach: band(ids, reach) & (ids != 0)[:, None]},
    "merge_heads": {"concatenates": lambda x: tf.concat(tf.unstack(x, axis=1), axis=-1)},
    "attention_pool": {
        "lowers the scores": pooling(lambda scores, real: tf.nn.softmax(scores - 1e9 * (1 - real))),
    },
    "safe_attention": {
        "clears the weights": lambda q, k, v, ok: tf.where(ok, weights(q, k, ok), 0.0) @ v,
    },
    "next_token_loss": {"a boolean mask": lambda ids, logits: guesses(ids, logits, ids[:, 1:])},
    "causal_self_attention": {"head by head": head_by_head},
}
