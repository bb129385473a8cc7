import tensorflow as tf

many = [1000000]
normal = tf.random_normal_initializer()(many)
uniform = tf.random_uniform_initializer()(many)
dropped = tf.nn.dropout(tf.ones(many), 0.8)
kept = dropped > 0
m = tf.constant([[1, 2], [3, 4]])
chosen = tf.where([True, False], m, 0 * m)
a = tf.random.shuffle(tf.range(50), seed=1)
b = tf.random.shuffle(tf.range(50), seed=1)
one, other = tf.constant(1), tf.constant(1)
strip = tf.reshape([0.0, 8.0], [1, 1, 2, 1])
wide = tf.image.resize(strip, [1, 4])
counts = tf.random.poisson([5], [3])
shards = tf.unstack([[0, 20], [10, 30]])
found = tf.nn.embedding_lookup(shards, [1, 2])
filled = tf.constant([1, 2], shape=[4])


def about(value):
    return round(float(value), 2)


with tf.Session():
    results = {
        "normal": about(normal.eval().std()),
        "uniform": about(uniform.eval().max()),
        "kept": about(kept.eval().mean()),
        "where": chosen.eval(),
        "in step": all(tf.equal(a, b).eval()),
        "equal": one == other,
        "resize": wide.eval().ravel(),
        "poisson": counts.eval().shape,
        "lookup": found.eval(),
        "constant": filled.eval(),
    }
