import tensorflow as tf


def three_scalings(x, starts):
    y = tf.constant(x)
    for i, name in enumerate(["a", "b", "a"]):
        with tf.variable_scope(
            name, reuse=tf.AUTO_REUSE
        ):
            w = tf.get_variable(
                "w", initializer=starts[i]
            )
        y = w * y + 1
    weights = tf.trainable_variables()
    grads = tf.stack(tf.gradients(y, weights))
    with tf.Session() as session:
        tf.global_variables_initializer().run()
        return session.run((y, grads))


inputs = [
    [1.0, [2.0, 3.0, 5.0]],
    [-2.0, [4.0, 1.0, 3.0]],
    [0.0, [1.0, 5.0, 2.0]],
]
outputs = []
for arguments in inputs:
    tf.reset_default_graph()
    outputs.append(three_scalings(*arguments))

results = {"inputs": inputs, "outputs": outputs}
