import tensorflow as tf


def whole_script(rows, targets, steps):
    def predict(x):
        with tf.variable_scope(
            "line", reuse=tf.AUTO_REUSE
        ):
            w = tf.get_variable(
                "w", initializer=[1.0, 1.0]
            )
        return tf.linalg.matvec(x, w)

    x = tf.placeholder(tf.float32, [None, 2])
    error = tf.losses.mean_squared_error(
        targets, predict(x)
    )
    tf.losses.add_loss(
        tf.nn.l2_loss(tf.trainable_variables()[0])
    )
    sgd = tf.train.GradientDescentOptimizer(0.125)
    train_op = sgd.minimize(
        tf.losses.get_total_loss()
    )
    doubled = predict(2 * x)
    with tf.Session() as session:
        tf.global_variables_initializer().run()
        for _ in range(steps):
            session.run(
                [error, train_op], {x: rows}
            )
        return session.run(doubled, {x: rows})


inputs = [
    [[[1.0, 0.0]], [3.0], 1],
    [[[1.0, 2.0], [0.5, -1.0]], [2.0, -1.0], 0],
    [
        [[1.0, 2.0], [0.5, -1.0], [0.0, 1.5]],
        [2.0, -1.0, 4.0],
        3,
    ],
]
outputs = []
for arguments in inputs:
    tf.reset_default_graph()
    outputs.append(whole_script(*arguments))

results = {"inputs": inputs, "outputs": outputs}
