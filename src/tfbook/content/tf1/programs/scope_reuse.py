import tensorflow as tf


def encode(x):
    w = tf.get_variable("w", initializer=[1.0, 1])
    return tf.reduce_sum(w * x)


with tf.variable_scope("text"):
    query = encode([1.0, 2])
with tf.variable_scope("text", reuse=True):
    reply = encode([3.0, 5])
    text_w = tf.get_variable("w")
with tf.variable_scope("image"):
    photo = encode([3.0, 5])

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    session.run(tf.assign(text_w, [10, 0]))
    codes = session.run([query, reply, photo])

results = {"codes": codes}
