import tensorflow as tf


def clear_weeds(start, pulled):
    def month(weeds, months):
        growth = tf.cond(
            weeds > 100,
            lambda: weeds // 10,
            lambda: 0,
        )
        return (
            weeds + growth - pulled,
            months + 1,
        )

    weeds, months = tf.while_loop(
        lambda weeds, months: weeds > 0,
        month,
        (start, 0),
        maximum_iterations=12,
    )
    left = tf.maximum(weeds, 0)
    with tf.Session() as session:
        return session.run((months, left))


inputs = [
    [150, 60],
    [0, 10],
    [100, 50],
    [300, 20],
]
outputs = []
for arguments in inputs:
    tf.reset_default_graph()
    outputs.append(clear_weeds(*arguments))

results = {"inputs": inputs, "outputs": outputs}
