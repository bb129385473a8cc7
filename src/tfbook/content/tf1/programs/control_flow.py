import tensorflow as tf


def unfinished(n, steps):
    return n > 1


def hop(n, steps):
    n = tf.cond(
        tf.equal(n % 2, 0),
        lambda: n // 2,
        lambda: 3 * n + 1,
    )
    return n, steps + 1


x = tf.placeholder(tf.int32, [])
_, steps = tf.while_loop(unfinished, hop, [x, 0])

with tf.Session():
    hops = [steps.eval({x: n}) for n in [1, 6, 7]]

results = {"hops": hops}
