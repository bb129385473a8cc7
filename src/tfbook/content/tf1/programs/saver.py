import tensorflow as tf


def dense(x, name, kernel, activation=None):
    start = tf.constant_initializer(kernel)
    return tf.layers.dense(
        x,
        len(kernel[0]),
        activation,
        kernel_initializer=start,
        name=name,
    )


x = tf.constant([[1.0, 2], [3, -1]])
kernel = [[1, -1, 0.5], [0.5, 2, -1]]
h = dense(x, "hidden", kernel, tf.nn.relu)
y = dense(h, "out", [[1], [0.5], [-1]])
loss = tf.reduce_sum(tf.square(y - 2))
sgd = tf.train.MomentumOptimizer(1 / 64, 0.5)
train_op = sgd.minimize(loss)

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    session.run(train_op)
    tf.train.Saver().save(
        session,
        "./model",
        write_meta_graph=False,
        write_state=False,
    )
    results = {"predictions": y.eval()}
