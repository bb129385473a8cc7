import tensorflow as tf


def weekly_plan(doses, weeks):
    plan = tf.constant(doses, shape=[weeks, 7])
    with tf.Session() as session:
        return session.run(plan)


inputs = [
    [[4, 3, 1], 1],
    [[5], 2],
    [[9, 8, 7, 6, 5, 4, 3], 1],
    [[1, 2, 3, 4, 5, 6, 7, 8, 9], 3],
]
outputs = []
for arguments in inputs:
    tf.reset_default_graph()
    outputs.append(weekly_plan(*arguments))

results = {"inputs": inputs, "outputs": outputs}
