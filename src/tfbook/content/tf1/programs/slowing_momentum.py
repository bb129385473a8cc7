import tensorflow as tf


def slowing_momentum(target, steps):
    w = tf.Variable(tf.zeros_like(target))
    loss = tf.reduce_sum(tf.square(w - target))
    step = tf.train.get_or_create_global_step()
    rate = tf.train.exponential_decay(
        0.25, step, 2, 0.5, staircase=True
    )
    sgd = tf.train.MomentumOptimizer(rate, 0.5)
    train_op = sgd.minimize(loss, step)
    with tf.Session() as session:
        tf.global_variables_initializer().run()
        for _ in range(steps):
            session.run(train_op)
        return session.run(w)


inputs = [
    [[8.0], 3],
    [[1.0, -4.0], 0],
    [[1.0, -4.0], 2],
    [[3.0, 5.0, -2.0], 6],
]
outputs = []
for arguments in inputs:
    tf.reset_default_graph()
    outputs.append(slowing_momentum(*arguments))

results = {"inputs": inputs, "outputs": outputs}
