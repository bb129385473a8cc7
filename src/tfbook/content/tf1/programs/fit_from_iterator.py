import tensorflow as tf


def fit_from_iterator(values):
    data = tf.data.Dataset.from_tensor_slices(
        values
    )
    data = data.repeat().batch(2)
    x = data.make_one_shot_iterator().get_next()
    w = tf.get_variable(
        "w",
        initializer=1.0,
        regularizer=tf.nn.l2_loss,
    )
    loss = tf.reduce_mean(tf.square(x - w))
    loss += tf.losses.get_regularization_loss()
    sgd = tf.train.GradientDescentOptimizer(0.25)
    train_op = sgd.minimize(loss)
    with tf.Session() as session:
        session.run(w.initializer)
        for _ in range(3):
            session.run(train_op)
            last_loss = session.run(loss)
        return w.eval(), last_loss


inputs = [
    [[1.0, 2.0, 6.0]],
    [[4.0]],
    [[5.0, -1.0, 0.0, 3.0, 8.0]],
]
outputs = []
for arguments in inputs:
    tf.reset_default_graph()
    outputs.append(fit_from_iterator(*arguments))

results = {"inputs": inputs, "outputs": outputs}
