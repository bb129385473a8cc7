import tensorflow as tf

x = [[1, 0, 2], [2, -1, 0], [0, 3, 1], [1, 1, 1]]
steps = tf.unstack(tf.to_float([x]), axis=1)
start = tf.random_uniform_initializer(-1, 1, 1)
cell = tf.nn.rnn_cell.LSTMCell(
    2, initializer=start
)
outputs, (c, h) = tf.nn.static_rnn(
    cell, steps, dtype=tf.float32
)
loss = tf.nn.l2_loss(h - [0.5, -0.5])
sgd = tf.train.GradientDescentOptimizer(1.0)
train_op = sgd.minimize(loss)

# Rounded, so that any CPU writes the same file.
tidy = [
    tf.assign(w, tf.round(w * 10) / 10)
    for w in cell.weights
]
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for _ in range(20):
        session.run(train_op)
    session.run(tidy)
    tf.train.Saver().save(
        session,
        "./model",
        write_meta_graph=False,
        write_state=False,
    )
    results = session.run(
        {"outputs": outputs, "h": h, "c": c}
    )
