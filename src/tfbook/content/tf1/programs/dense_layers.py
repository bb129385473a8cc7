import tensorflow as tf

layers = tf.contrib.layers
start = tf.constant_initializer([1, -2, 3, -4])

x = tf.constant([[1.0, -1.0]])
hidden = tf.layers.dense(
    x, 2, kernel_initializer=start
)
y = layers.fully_connected(
    hidden,
    2,
    weights_initializer=start,
    weights_regularizer=layers.l2_regularizer(
        0.1
    ),
)
penalty = tf.losses.get_regularization_loss()

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    results = session.run(
        {"hidden": hidden, "y": y, "l2": penalty}
    )
