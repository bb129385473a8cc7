import tensorflow as tf

start = tf.constant_initializer([1.0, 2.0])
w = tf.get_variable("w", [2], initializer=start)
twice = tf.Variable(w.initialized_value() * 2)
kernel = tf.get_variable("kernel", [200, 400])
largest = tf.reduce_max(tf.abs(kernel))

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    results = {
        "twice": twice.eval(),
        "limit": round(float(largest.eval()), 2),
    }
