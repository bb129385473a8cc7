import tensorflow as tf


def settle_batch_norm(batches, rows):
    width = len(rows[0])
    x = tf.placeholder(tf.float32, [None, width])
    training = tf.placeholder_with_default(
        True, []
    )
    y = tf.contrib.layers.batch_norm(
        x,
        decay=0.5,
        is_training=training,
        fused=False,
    )
    key = tf.GraphKeys.UPDATE_OPS
    updates = tf.get_collection(key)
    with tf.Session() as session:
        tf.global_variables_initializer().run()
        for batch in batches:
            session.run(updates, {x: batch})
        return y.eval({x: rows, training: False})


inputs = [
    [[[[2.0], [6.0]]], [[2.0], [7.0]]],
    [
        [
            [[1.0, 0.0], [3.0, 8.0]],
            [[5.0, 2.0], [-1.0, 2.0]],
        ],
        [[1.0, 4.0]],
    ],
    [[[[3.0], [3.0], [3.0]]], [[0.0]]],
]
outputs = []
for arguments in inputs:
    tf.reset_default_graph()
    outputs.append(settle_batch_norm(*arguments))

results = {"inputs": inputs, "outputs": outputs}
