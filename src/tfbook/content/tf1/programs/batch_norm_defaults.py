import tensorflow as tf

images = tf.reshape([2.0, 6.0], [2, 1, 1, 1])
with tf.variable_scope("layers"):
    tf.layers.batch_normalization(
        images, training=True
    )
with tf.variable_scope("contrib"):
    tf.contrib.layers.batch_norm(images)
key = tf.GraphKeys.UPDATE_OPS

results = {"layers": {}, "contrib": {}}
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    session.run(tf.get_collection(key))
    for v in tf.global_variables():
        scope, _, name = v.op.name.split("/")
        results[scope][name] = v.eval()[0]
