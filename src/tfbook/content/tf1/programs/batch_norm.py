import tensorflow as tf

x = tf.constant([[2.0], [6.0]])
training = tf.placeholder(tf.bool, [])
y = tf.layers.batch_normalization(
    x, momentum=0.5, training=training
)
key = tf.GraphKeys.UPDATE_OPS
with tf.control_dependencies(
    tf.get_collection(key)
):
    step = tf.identity(y)

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    y.eval({training: True})  # updates nothing
    before = y.eval({training: False})
    step.eval({training: True})
    after = y.eval({training: False})

results = {"before": before, "after": after}
