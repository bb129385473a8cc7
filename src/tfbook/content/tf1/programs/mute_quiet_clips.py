import tensorflow as tf


def mute_quiet_clips(clips, least):
    x = tf.placeholder(tf.float32, [None, None])
    peaks = tf.reduce_max(tf.abs(x), 1)
    y = tf.where(
        peaks < least, tf.zeros_like(x), x
    )
    with tf.Session() as session:
        return session.run(y, {x: clips})


inputs = [
    [[[1.0, -1.0], [2.0, -5.0]], 3.0],
    [[[3.0, 0.0, 1.0], [1.0, 2.0, 0.0]], 3.0],
    [[[1.0]], 2.0],
]
outputs = []
for arguments in inputs:
    tf.reset_default_graph()
    outputs.append(mute_quiet_clips(*arguments))

results = {"inputs": inputs, "outputs": outputs}
