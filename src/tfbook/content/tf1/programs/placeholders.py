import tensorflow as tf

cups = tf.placeholder(tf.float32, [None, 3])
discount = tf.placeholder_with_default(0.0, [])
prices = tf.constant([2.0, 3.0, 5.0])
bills = tf.reduce_sum(cups * prices, axis=1)
due = bills * (1 - discount)

orders = [[1, 0, 2], [0, 4, 1]]
with tf.Session() as session:
    full = session.run(due, {cups: orders})
    feeds = {cups: orders, discount: 0.25}
    sale = session.run(due, feeds)

results = {"full": full, "sale": sale}
