import tensorflow as tf


def contrib_network(rows, first, second):
    layers = tf.contrib.layers
    y = tf.constant(rows)
    for kernel in [first, second]:
        start = tf.constant_initializer(kernel)
        l2 = layers.l2_regularizer(0.5)
        y = layers.fully_connected(
            y,
            len(kernel[0]),
            weights_initializer=start,
            weights_regularizer=l2,
        )
    penalty = tf.losses.get_regularization_loss()
    with tf.Session() as session:
        tf.global_variables_initializer().run()
        return session.run((y, penalty))


inputs = [
    [
        [[1.0, 2.0]],
        [[1.0, -2.0], [1.0, 0.0]],
        [[2.0, -1.0], [1.0, 1.0]],
    ],
    [
        [[2.0], [-1.0]],
        [[3.0, -2.0, 1.0]],
        [[1.0], [-2.0], [4.0]],
    ],
    [[[0.0]], [[2.0]], [[-3.0]]],
]
outputs = []
for arguments in inputs:
    tf.reset_default_graph()
    outputs.append(contrib_network(*arguments))

results = {"inputs": inputs, "outputs": outputs}
