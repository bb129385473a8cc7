import tensorflow as tf


def weighted_error(labels, guesses, weights):
    loss = tf.losses.mean_squared_error(
        labels, guesses, weights
    )
    with tf.Session() as session:
        return session.run(loss)


inputs = [
    [
        [1.0, 2.0, 3.0],
        [3.0, 9.0, 4.0],
        [2.0, 0.0, 4.0],
    ],
    [[1.0, 2.0], [0.0, 5.0], [0.0, 0.0]],
    [[1.0, 2.0], [0.0, 5.0], [3.0, 2.0]],
]
outputs = []
for arguments in inputs:
    tf.reset_default_graph()
    outputs.append(weighted_error(*arguments))

results = {"inputs": inputs, "outputs": outputs}
