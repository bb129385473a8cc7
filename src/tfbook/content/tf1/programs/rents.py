import tensorflow as tf

area = tf.placeholder(tf.int32, [None])
rent = tf.placeholder(tf.float32, [None])

l2 = tf.contrib.layers.l2_regularizer(0.1)
w = tf.get_variable(
    "w", initializer=0.5, regularizer=l2
)
b = tf.get_variable("b", initializer=0.0)
guess = w * tf.log(tf.to_float(area)) + b
loss = tf.reduce_mean(tf.square(guess - rent))
loss += tf.losses.get_regularization_loss()

momentum = tf.train.MomentumOptimizer(0.01, 0.5)
train_op = momentum.minimize(loss)

feeds = {area: [20, 45, 120], rent: [4, 6, 9]}
losses = []
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for _ in range(4):
        losses.append(session.run(loss, feeds))
        session.run(train_op, feeds)

results = {"losses": losses}
