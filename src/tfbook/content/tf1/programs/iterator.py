import tensorflow as tf

data = tf.data.Dataset.range(1, 6).batch(2)
iterator = data.make_initializable_iterator()
total = tf.reduce_sum(iterator.get_next())

totals = []
with tf.Session() as session:
    for _ in range(2):
        session.run(iterator.initializer)
        while True:
            try:
                totals.append(session.run(total))
            except tf.errors.OutOfRangeError:
                break

results = {"totals": totals}
