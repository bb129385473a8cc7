import tensorflow as tf


def track_level(readings):
    x = tf.placeholder(tf.float32, [])
    level = tf.Variable(8.0)
    tf.assign(level, 0.0)
    move = tf.assign(level, (level + x) / 2)
    with tf.control_dependencies([move]):
        gap = x - level.read_value()
    with tf.Session():
        level.initializer.run()
        gaps = [
            gap.eval({x: r}) for r in readings
        ]
        return gaps[-1], level.eval()


inputs = [
    [[4.0, 10.0]],
    [[3.0]],
    [[1.0, -2.0, 7.0, 5.0]],
]
outputs = []
for arguments in inputs:
    tf.reset_default_graph()
    outputs.append(track_level(*arguments))

results = {"inputs": inputs, "outputs": outputs}
