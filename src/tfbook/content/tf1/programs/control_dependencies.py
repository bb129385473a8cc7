import tensorflow as tf

x = tf.placeholder(tf.float32, [])
total = tf.Variable(0.0)
count = tf.Variable(0.0)
add = tf.assign_add(total, x)
tick = tf.assign_add(count, 1.0)
with tf.control_dependencies([add, tick]):
    mean = total.read_value() / count.read_value()

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    means = [mean.eval({x: n}) for n in [4, 8, 3]]

results = {"means": means}
