import tensorflow as tf

train = tf.train
optimizers = {
    "momentum": train.MomentumOptimizer(0.1, 0.9),
    "adagrad": train.AdagradOptimizer(0.1),
    "adam": train.AdamOptimizer(0.1),
    "rmsprop": train.RMSPropOptimizer(0.1),
}

results = {}
for name, optimizer in optimizers.items():
    w = tf.Variable([1.0, 1.0])
    loss = tf.reduce_sum(w * [0.5, 1e-6])
    step = optimizer.minimize(loss)
    with tf.Session():
        tf.global_variables_initializer().run()
        step.run()
        step.run()
        results[name] = w.eval()
