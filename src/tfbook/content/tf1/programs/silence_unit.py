import tensorflow as tf


def silence_unit(rows, kernel, unit):
    x = tf.placeholder(tf.float32, [None, None])
    hidden = tf.nn.relu(tf.matmul(x, kernel))
    score = tf.reduce_sum(hidden, axis=1)
    with tf.Session() as session:
        values = session.run(hidden, {x: rows})
        values[:, unit] = 0
        return session.run(
            score, {hidden: values}
        )


inputs = [
    [
        [[1.0, 2.0]],
        [[1.0, -3.0, 2.0], [1.0, 1.0, 4.0]],
        0,
    ],
    [[[2.0], [-1.0]], [[3.0, -2.0]], 1],
    [[[2.0]], [[3.0]], 0],
]
outputs = []
for arguments in inputs:
    tf.reset_default_graph()
    outputs.append(silence_unit(*arguments))

results = {"inputs": inputs, "outputs": outputs}
