import tensorflow as tf

path = "birds.tfrecord"
with tf.python_io.TFRecordWriter(path) as writer:
    for bird in [b"wren", b"rook", b"swift"]:
        writer.write(bird)

files = tf.train.string_input_producer([path])
_, record = tf.TFRecordReader().read(files)
batch = tf.train.batch([record], batch_size=2)

with tf.Session() as session:
    boss = tf.train.Coordinator()
    threads = tf.train.start_queue_runners(
        session, boss
    )
    batches = [batch.eval() for _ in range(3)]
    boss.request_stop()
    boss.join(threads)

results = {"batches": batches}
