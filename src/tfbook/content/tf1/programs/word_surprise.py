import tensorflow as tf


def word_surprise(counts):
    x = tf.placeholder(tf.int32, [None, None])
    extra = tf.placeholder_with_default(1, [])
    seen = tf.to_float(x + extra)
    totals = tf.reduce_sum(
        seen, reduction_indices=1, keep_dims=True
    )
    surprise = -tf.log(tf.div(seen, totals))
    with tf.Session() as session:
        return session.run(surprise, {x: counts})


inputs = [
    [[[0, 2]]],
    [[[1, 0, 4], [3, 3, 9]]],
    [[[0, 0], [5, 1]]],
]
outputs = []
for arguments in inputs:
    tf.reset_default_graph()
    outputs.append(word_surprise(*arguments))

results = {"inputs": inputs, "outputs": outputs}
