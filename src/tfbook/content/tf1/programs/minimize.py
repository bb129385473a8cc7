import tensorflow as tf

x = tf.placeholder(tf.float32, [None])
y = tf.placeholder(tf.float32, [None])
w = tf.Variable(0.0)
b = tf.Variable(0.0)
loss = tf.reduce_mean(tf.square(w * x + b - y))

step = tf.train.get_or_create_global_step()
sgd = tf.train.GradientDescentOptimizer(0.1)
train_op = sgd.minimize(loss, global_step=step)

feeds = {x: [0, 1, 2], y: [1, 3, 5]}
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for _ in range(20):
        session.run(train_op, feeds)
    fetches = {"w": w, "b": b, "steps": step}
    results = session.run(fetches)
