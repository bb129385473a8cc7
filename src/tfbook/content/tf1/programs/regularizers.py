import tensorflow as tf

w = tf.get_variable(
    "w",
    initializer=[3.0, 4.0],
    regularizer=tf.nn.l2_loss,
)
b = tf.get_variable("b", initializer=2.0)
error = tf.square(tf.reduce_sum(w) + b - 10)

key = tf.GraphKeys.REGULARIZATION_LOSSES
loss = error + tf.add_n(tf.get_collection(key))
grads = tf.gradients(loss, [w, b])

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    fetches = {"loss": loss, "grads": grads}
    results = session.run(fetches)
