"""Mistakes with graphs, pipelines, Keras and TensorFlow 1 that are not the clinic's own examples.

Each is run, and the clinic must offer its cause or nothing.
"""

from textwrap import dedent

import pytest

from tests.clinic.running import run

SET_UP = """
import keras
from keras import layers
v1, Dataset = tf.compat.v1, tf.data.Dataset
X, Y = np.ones((8, 4), "float32"), np.arange(8) % 3

def net(units=3, loss="sparse_categorical_crossentropy", **options):
    model = keras.Sequential([keras.Input((4,)), layers.Dense(units)])
    model.compile("sgd", loss, **options)
    return model
"""

# By the entry that must be among those offered.
FOUND = {
    "a-field-of-a-csv-file-is-not-a-number": [
        """
        rows = Dataset.from_tensor_slices(["a,b", "1,2"])
        list(rows.map(lambda row: tf.io.decode_csv(row, [0.0, 0.0])))
        """,
    ],
    "an-exported-function-uses-weights-that-are-not-tracked": [
        """
        w = tf.Variable(1.0)
        module = tf.Module()
        module.f = tf.function(lambda x: w * x, input_signature=[tf.TensorSpec([])])
        tf.saved_model.save(module, "served")
        """,
    ],
    "a-gradient-of-none-is-used-as-a-number": [
        """
        w = tf.constant(3.0)
        with tf.GradientTape() as t:
            loss = w * w
        g = t.gradient(loss, w)
        w = w - 0.1 * g
        """,
        """
        w, b = tf.Variable(1.0), tf.Variable(0.0)
        @tf.function
        def step():
            with tf.GradientTape() as t:
                loss = w * w
            dw, db = t.gradient(loss, [w, b])
            b.assign_sub(0.1 * db)
        step()
        """,
    ],
    "a-tensor-as-a-dictionary-key": [
        """
        @tf.function
        def name(label):
            return {0: "cat", 1: "dog"}[label]
        name(tf.constant(0))
        """,
    ],
    "a-symbolic-tensor-is-used-as-a-python-number-or-string": [
        """
        import math
        Dataset.from_tensor_slices([1.0, 4.0]).map(lambda x: math.sqrt(x))
        """,
        'Dataset.from_tensor_slices(["A b"]).map(lambda line: line.lower())',
        """
        import os
        Dataset.from_tensor_slices(["a/b.png"]).map(lambda path: os.path.basename(path))
        """,
        """
        @tf.function
        def report(loss):
            print(f"loss {loss:.3f}")
        report(tf.constant(1.0))
        """,
        """
        names = ["cat", "dog"]
        Dataset.range(2).map(lambda i: names[i])
        """,
        """
        from PIL import Image
        Dataset.from_tensor_slices(["a.png"]).map(lambda path: np.array(Image.open(path)))
        """,
        'Dataset.from_tensor_slices(["a.png"]).filter(lambda path: path.endswith(".png"))',
    ],
    "autograph-does-not-reach-a-keras-loss-or-layer": [
        """
        def loss(truth, guess):
            total = 0.0
            for i in tf.range(tf.shape(truth)[0]):
                total += tf.reduce_sum(guess[i])
            return total
        net(loss=loss).fit(X, Y)
        """,
        """
        def huber(truth, guess):
            error = tf.reduce_mean(abs(truth - guess))
            return error**2 if error < 1 else error
        net(1, huber).fit(X, Y)
        """,
    ],
    "a-symbolic-tensor-is-asked-for-its-value": [
        """
        def hits(truth, guess):
            return np.mean(np.argmax(guess, 1) == truth)
        net(metrics=[hits]).fit(X, Y)
        """,
        """
        model = net()
        @tf.function
        def guess(x):
            return model.predict(x)
        guess(tf.constant(X))
        """,
        """
        with v1.Graph().as_default():
            tf.add(1, 2).numpy()
        """,
    ],
    "a-traced-function-makes-a-variable": [
        """
        w = tf.Variable(1.0)
        @tf.function
        def step():
            keras.optimizers.Adam().apply_gradients([(w * 2, w)])
        step()
        """,
        """
        class Net(keras.Model):
            def call(self, x):
                return layers.Dense(1)(x)
        model = Net()
        model.compile("sgd", "mse")
        model.fit(X, Y)
        """,
    ],
    "two-dtypes-meet-in-one-op": [
        """
        @tf.function
        def total(xs):
            s = 0
            for x in xs:
                s += x
            return s
        total(tf.ones(3))
        """,
        """
        def loss(truth, guess):
            return tf.argmax(guess, 1) - truth
        net(loss=loss).fit(X, Y)
        """,
    ],
    "a-tensor-escapes-from-its-graph": [
        """
        class Counter:
            total = 0.0
            @tf.function
            def add(self, x):
                self.total += x
        counter = Counter()
        counter.add(tf.constant(1.0))
        print(counter.total + 1)
        """,
    ],
    "a-function-calls-itself-without-end": [
        """
        @tf.function
        def factorial(n):
            return n * factorial(n - 1)
        factorial(5)
        """,
        """
        class Net(keras.Model):
            def call(self, x):
                return self(x)
        Net()(X)
        """,
    ],
    "a-traced-function-is-called-with-the-wrong-arguments": [
        """
        @tf.function
        def step(x, y):
            return x + y
        step(tf.ones(2))
        """,
        """
        @tf.function
        def step(x):
            return x
        step(tf.ones(2), training=True)
        """,
        """
        @tf.function(input_signature=[tf.TensorSpec([None])])
        def step(x):
            return x
        step(tf.ones(2), tf.ones(2))
        """,
        """
        def scale(x, top):
            return x / top
        def prepare(x, y):
            return scale(x), y
        Dataset.from_tensor_slices((X, Y)).map(prepare)
        """,
        """
        class Model(tf.Module):
            @tf.function
            def __call__(x):
                return x
        Model()(X)
        """,
        """
        net().export("served")
        loaded = tf.saved_model.load("served")
        loaded.signatures["serving_default"](x=tf.ones([1, 4]))
        """,
    ],
    "an-argument-does-not-fit-the-input-signature": [
        """
        @tf.function(input_signature=[tf.TensorSpec([None])])
        def step(x):
            return x
        step(tf.constant(np.ones(2)))
        """,
        """
        net().export("served")
        loaded = tf.saved_model.load("served")
        loaded.serve(tf.ones([1, 4], tf.float64))
        """,
    ],
    "a-stage-is-given-a-result-in-place-of-a-function": [
        """
        def prepare(x, y):
            return x, y
        Dataset.from_tensor_slices((X, Y)).map(prepare(X, Y))
        """,
        """
        def rows():
            yield 1.0
        Dataset.from_generator(rows(), output_signature=tf.TensorSpec([]))
        """,
    ],
    "a-mapped-function-returns-nothing": [
        """
        def prepare(x, y):
            x = x / 255
        net().fit(Dataset.from_tensor_slices((X, Y)).map(prepare).batch(4))
        """,
    ],
    "rows-of-different-lengths": [
        "Dataset.from_tensor_slices([X, Y])",
    ],
    "the-labels-are-taken-for-the-name-of-a-dataset": [
        "Dataset.from_tensor_slices(X, Y)",
    ],
    "a-layer-gets-an-input-of-the-wrong-rank": [
        "net().fit(Dataset.from_tensor_slices((X, Y)))",
        "net().fit(Dataset.from_tensor_slices((X, Y)).batch(2).batch(2))",
        "net().predict(X[0])",
        """
        model = keras.Sequential([keras.Input(X.shape), layers.Dense(1)])
        model.predict(X)
        """,
        "keras.Sequential([keras.Input((5, 4)), layers.LSTM(2), layers.LSTM(2)])",
        "net().predict([X[0], X[1]])",
    ],
    "the-labels-do-not-reach-fit-as-it-expects": [
        "net().fit(Dataset.from_tensor_slices(X).batch(2))",
        'net(1, "mse").fit(X)',
        "net().fit(X, Y, validation_data=X)",
        "net().fit(([X, Y] for _ in range(3)))",
    ],
    "a-name-is-misspelt": [
        "Dataset.range(4).shufle(4)",
        "keras.layers.Conv2d(3, 3)",
        "tf.reduce_average(X)",
        "from keras.layer import Dense",
    ],
    "a-dataset-is-used-as-an-array": [
        "Dataset.range(4).batch(2).numpy()",
        """
        for window in Dataset.range(6).window(3):
            print(window.numpy())
        """,
        "net()(Dataset.from_tensor_slices(X).batch(2))",
        "Dataset.range(10)[:8]",
    ],
    "the-data-runs-out": [
        """
        batches = iter(Dataset.range(2))
        for _ in range(3):
            next(batches)
        """,
        """
        net().fit(Dataset.from_tensor_slices((X, Y)).batch(4), steps_per_epoch=8, shuffle=False)
        """,
        """
        with v1.Graph().as_default(), v1.Session() as sess:
            item = v1.data.make_one_shot_iterator(Dataset.range(1)).get_next()
            sess.run(item), sess.run(item)
        """,
    ],
    "a-dataset-does-not-know-its-length": [
        "len(Dataset.range(4).repeat())",
    ],
    "a-single-value-is-sliced": [
        "Dataset.from_tensor_slices((X, 1))",
        'Dataset.from_tensor_slices("train.csv")',
    ],
    "the-padding-does-not-suit-the-elements": [
        "list(Dataset.range(1, 5).map(tf.range).padded_batch(2, padded_shapes=[2]))",
        "Dataset.range(1, 5).map(tf.range).padded_batch(2, padding_values=-1)",
    ],
    "python-code-does-not-give-what-the-pipeline-was-promised": [
        "list(Dataset.range(2).map(lambda i: tf.numpy_function(np.sqrt, [i], tf.float32)))",
    ],
    "a-file-is-not-a-whole-tfrecord": [
        """
        tf.io.write_file("a.csv", "height,weight\\n1,2\\n3,4\\n")
        list(tf.data.TFRecordDataset("a.csv"))
        """,
    ],
    "a-data-file-is-not-found": [
        'list(tf.data.TextLineDataset("train.txt"))',
    ],
    "a-traced-condition-is-not-a-scalar": [
        "Dataset.range(6).filter(lambda x: x % 2)",
    ],
    "the-parts-to-be-sliced-differ-in-length": [
        "net().fit(X, Y[:6])",
        'Dataset.from_tensor_slices({"a": [1, 2], "b": [1]})',
    ],
    "a-dataset-cannot-be-split-by-fit": [
        "net().fit(Dataset.from_tensor_slices((X, Y)).batch(2), validation_split=0.2)",
    ],
    "a-model-gets-an-input-of-the-wrong-shape": [
        "net().predict(X[:, :3])",
        """
        x = keras.Input((4,))
        x = layers.Dense(2)(x)
        keras.Model(x, layers.Dense(1)(x))(X)
        """,
    ],
    "a-sparse-loss-does-not-get-one-label-for-each-row": [
        """
        model = keras.Sequential([keras.Input((2, 2)), layers.Dense(3)])
        model.compile("sgd", "sparse_categorical_crossentropy")
        model.fit(X.reshape(8, 2, 2), Y)
        """,
        "net().fit(X, np.eye(3)[Y])",
    ],
    "the-labels-and-the-outputs-differ-in-shape": [
        'net(2, "binary_crossentropy").fit(X, Y % 2)',
        'net(3, "mse").fit(X, X)',
        'net(loss="categorical_crossentropy").fit(X, Y)',
    ],
    "a-label-is-larger-than-the-last-class": [
        "net(1).fit(X, Y)",
    ],
    "the-data-for-fit-is-not-an-array-of-numbers": [
        'net().fit(X, np.array(["cat", "dog"] * 4))',
        "net().fit([[1, 2, 3, 4], [1, 2]], [0, 1])",
        'net().fit("train.csv")',
        """
        def batches():
            yield X, Y
        net().fit(batches)
        """,
    ],
    "a-callback-is-a-class-and-not-an-object": [
        "net().fit(X, Y, callbacks=[keras.callbacks.EarlyStopping])",
    ],
    "a-loss-gets-the-predictions-before-the-labels": [
        "keras.losses.SparseCategoricalCrossentropy()(net()(X), Y)",
    ],
    "the-data-is-empty": [
        "next(iter(Dataset.range(3).batch(8, drop_remainder=True)))",
    ],
    "a-list-or-an-array-taken-for-a-tensor": [
        """
        predictions = net().predict(X)
        print(predictions.numpy())
        """,
    ],
    "assigning-a-value-of-another-shape": [
        "net().layers[0].kernel.assign(tf.ones([3, 4]))",
    ],
    "a-keras-setting-has-the-wrong-kind-of-value": [
        "layers.Dense(64 / 2)",
        "net().fit(X, Y, class_weight=[1, 2, 3])",
        "layers.Dense((4, 2))",
    ],
    "a-metric-is-not-in-the-logs": [
        """
        history = net(metrics=["accuracy"]).fit(X, Y)
        history.history["acc"]
        """,
        """
        history = net().fit(X, Y)
        history.history["val_loss"]
        """,
    ],
    "a-model-has-no-input-or-output-to-show": [
        "net().input",
    ],
    "making-a-layer-is-confused-with-calling-it": [
        "keras.Sequential(layers.Dense(4), layers.Dense(1))",
        "keras.Sequential([layers.Flatten, layers.Dense(1)])",
        "keras.Model(keras.Input((4,)), layers.Dense(1))",
        """
        model = keras.Sequential([keras.Input((4,))])
        model.add(layers.Dense(2)(X))
        """,
        "keras.Sequential().add([layers.Dense(2), layers.Dense(1)])",
    ],
    "a-layer-is-called-on-a-plain-python-value": [
        "net()(X, True, None, 1)",
        "layers.Dropout(0.5)(X, True)",
        "layers.Dense(1)([[1.0, 2.0]])",
    ],
    "a-layer-is-told-the-shape-of-its-input": [
        "layers.Dense(1, input_shape=(4,))",
    ],
    "the-shape-of-a-keras-input-is-not-usable": [
        "keras.Sequential([keras.Input((None, None, 3)), layers.Flatten(), layers.Dense(1)])",
    ],
    "a-name-in-a-model-is-taken-or-missing": [
        'net().get_layer("features")',
    ],
    "an-attribute-is-one-that-keras-keeps-for-itself": [
        """
        class Linear(layers.Layer):
            def build(self, shape):
                self.weights = self.add_weight(shape=(4, 1))
        Linear()(X)
        """,
    ],
    "a-subclass-has-no-call-method": [
        """
        class Net(keras.Model):
            def forward(self, x):
                return x
        Net()(X)
        """,
    ],
    "a-numpy-or-pytorch-method-on-a-tensor": [
        """
        class Cut(layers.Layer):
            def call(self, x):
                return x.view(-1, 2)
        Cut()(keras.Input((4,)))
        """,
    ],
    "a-kerastensor-is-passed-to-a-tensorflow-op": [
        "tf.nn.relu(layers.Dense(2)(keras.Input((4,))))",
    ],
    "a-subclass-does-not-save-its-settings": [
        """
        class Net(keras.Model):
            def __init__(self, classes=10, **options):
                super().__init__(**options)
                self.last = layers.Dense(classes)
            def call(self, x):
                return self.last(x)
        model = Net(classes=3)
        model(X)
        model.save("net.keras")
        keras.models.load_model("net.keras", {"Net": Net})
        """,
        """
        class Net(keras.Model):
            def __init__(self, classes):
                super().__init__()
                self.last = layers.Dense(classes)
            def call(self, x):
                return self.last(x)
        model = Net(3)
        model(X)
        model.save("net.keras")
        keras.models.load_model("net.keras", {"Net": Net})
        """,
    ],
    "loading-cannot-find-your-own-code": [
        """
        def dice(truth, guess):
            return guess
        net(loss=dice).save("net.keras")
        keras.models.load_model("net.keras")
        """,
        """
        class Twice(layers.Layer):
            def call(self, x):
                return 2 * x
        keras.Sequential([keras.Input((4,)), Twice()]).save("a.keras")
        keras.models.load_model("a.keras")
        """,
    ],
    "a-saved-lambda-layer-is-refused": [
        """
        keras.Sequential([keras.Input((4,)), layers.Lambda(lambda x: x / 2)]).save("net.keras")
        keras.models.load_model("net.keras")
        """,
    ],
    "a-savedmodel-is-taken-for-a-keras-model": [
        """
        net().export("served")
        tf.saved_model.load("served")(X)
        """,
        """
        net().export("served")
        tf.saved_model.load("served").predict(X)
        """,
        """
        tf.saved_model.save(tf.Module(), "served")
        tf.saved_model.load("served")(X)
        """,
    ],
    "a-model-file-has-the-wrong-ending-or-format": [
        """
        net().save_weights("a.weights.h5")
        keras.models.load_model("a.weights.h5")
        """,
        'keras.callbacks.ModelCheckpoint("best.ckpt", save_weights_only=True)',
        'net().save("models/best")',
        """
        tf.saved_model.save(tf.Module(), "served")
        keras.models.load_model("served")
        """,
    ],
    "a-keyword-argument-has-changed-its-name": [
        "net().fit(X, Y, nb_epoch=3)",
    ],
    "a-keyword-argument-is-misspelt-or-was-never-there": [
        "net().fit(X, Y, epoch=3)",
        """
        def scale(x, factor):
            return x * factor
        scale(tf.ones(2), facter=2)
        """,
    ],
    "a-keras-import-has-moved-or-gone": [
        "tf.losses.mean_squared_error(Y, Y)",
    ],
    "a-feed-does-not-fit-its-placeholder": [
        """
        with v1.Graph().as_default(), v1.Session() as sess:
            x = v1.placeholder(tf.float32, [None, 4])
            sess.run(x * 2, {x: tf.ones([2, 4])})
        """,
        """
        with v1.Graph().as_default(), v1.Session() as sess:
            y = v1.placeholder(tf.float32, [None, 3])
            sess.run(y + 1, {y: Y})
        """,
    ],
    "a-fetch-or-a-feed-key-is-not-a-tensor": [
        """
        with v1.Graph().as_default(), v1.Session() as sess:
            x = v1.placeholder(tf.float32, [None, 4])
            y = x * 2
            x = X
            sess.run(y, feed_dict={x: x})
        """,
        """
        def model(x):
            x * 2
        with v1.Graph().as_default(), v1.Session() as sess:
            sess.run(model(tf.ones(2)))
        """,
        """
        with v1.Graph().as_default() as graph:
            v1.placeholder(tf.float32, name="x")
            graph.get_tensor_by_name("x")
        """,
    ],
    "a-variable-is-not-initialized": [
        """
        with v1.Graph().as_default(), v1.Session() as sess:
            w = tf.Variable(1.0)
            init = v1.global_variables_initializer()
            train = v1.train.AdamOptimizer().minimize(w * w)
            sess.run(init)
            sess.run(train)
        """,
        """
        with v1.Graph().as_default(), v1.Session() as sess:
            sess.run(v1.metrics.accuracy([1], [1]))
        """,
    ],
    "a-saver-or-an-optimizer-finds-no-variables": [
        """
        with v1.Graph().as_default():
            saver = v1.train.Saver()
        """,
        """
        with v1.Graph().as_default():
            v1.train.GradientDescentOptimizer(0.1).minimize(tf.constant(1.0))
        """,
    ],
    "a-scoped-variable-has-two-shapes-or-none": [
        """
        with v1.Graph().as_default():
            v1.get_variable("b", [2], initializer=tf.zeros([2]))
        """,
    ],
    "there-is-no-open-session": [
        """
        with v1.Graph().as_default():
            total = tf.add(1, 2)
            with v1.Session() as sess:
                pass
            sess.run(total)
        """,
    ],
    "graph-code-is-run-eagerly": [
        """
        total = tf.add(1, 2)
        v1.Session().run(total)
        """,
        "tf.add(1, 2).eval()",
        "v1.global_variables_initializer().run()",
    ],
    "a-checkpoint-is-not-found": [
        """
        with v1.Graph().as_default(), v1.Session() as sess:
            tf.Variable(1.0)
            v1.train.Saver().restore(sess, tf.train.latest_checkpoint("."))
        """,
    ],
    "a-checkpoint-holds-other-variables-than-the-model": [
        """
        path = tf.train.Checkpoint(w=tf.Variable([1.0, 2.0])).save("run")
        tf.train.Checkpoint(w=tf.Variable([1.0])).restore(path)
        """,
    ],
    "an-optimizer-or-a-layer-does-not-belong-to-this-keras": [
        """
        dense = layers.Dense(1)
        with tf.GradientTape() as tape:
            loss = dense(X)
        slopes = tape.gradient(loss, dense.weights)
        v1.train.AdamOptimizer().apply_gradients(zip(slopes, dense.weights))
        """,
    ],
    "a-method-of-older-code-has-gone": [
        "tf.ones([2, 3]).shape[0].value",
        "Dataset.range(3).make_one_shot_iterator()",
        """
        loss = keras.metrics.Mean()
        loss.reset_states()
        """,
        "net().predict_classes(X)",
    ],
    "the-code-needs-keras-2": [
        "v1.nn.rnn_cell.BasicLSTMCell(4)",
    ],
    "a-mask-that-does-not-match-its-axis": [
        """
        @tf.function
        def masked(x):
            return tf.boolean_mask(x, [True, False])
        masked(tf.ones(3))
        """,
    ],
    "a-result-does-not-fit-its-tensorarray": [
        """
        @tf.function
        def squares(n):
            found = tf.TensorArray(tf.int32, size=0)
            for i in tf.range(n):
                found = found.write(i, i * i)
            return found.stack()
        squares(tf.constant(3))
        """,
    ],
    "the-branches-of-an-if-do-not-agree": [
        """
        @tf.function
        def sign(x):
            if x > 0:
                return 1
            return -1.0
        sign(tf.constant(1.0))
        """,
    ],
    "an-unknown-length-used-as-a-number": [
        """
        class Flat(layers.Layer):
            def call(self, x):
                return tf.reshape(x, [x.shape[0], -1])
        Flat()(keras.Input((2, 2)))
        """,
    ],
    "a-model-gets-the-wrong-number-of-inputs": [
        """
        a, b = keras.Input((4,)), keras.Input((4,))
        model = keras.Model([a, b], a + b)
        model.compile("sgd", "mse")
        model.fit(Dataset.from_tensor_slices((X, X, X)).batch(2))
        """,
        """
        inputs = {"age": keras.Input((4,), name="age")}
        keras.Model(inputs, layers.Dense(1)(inputs["age"])).predict({"Age": X})
        """,
    ],
    "an-index-outside-the-table": [
        "layers.Embedding(2, 4)(Y)",
    ],
    "python-asks-whether-a-symbolic-tensor-is-true": [
        """
        @tf.function
        def clip(x):
            return min(tf.reduce_max(x), 1.0)
        clip(X)
        """,
        """
        with v1.Graph().as_default():
            training = v1.placeholder(tf.bool)
            rate = 0.5 if training else 0.0
        """,
    ],
    "python-iterates-over-a-symbolic-tensor": [
        """
        @tf.function
        def dot(a, b):
            return sum(p * q for p, q in zip(a, b))
        dot(tf.ones(3), tf.ones(3))
        """,
    ],
    "a-mapped-function-takes-the-wrong-number-of-arguments": [
        "Dataset.from_tensor_slices((X, Y)).filter(lambda pair: pair[1] == 0)",
        "Dataset.from_tensor_slices((X, Y)).enumerate().map(lambda i, x, y: x)",
    ],
    "none-where-a-tensor-should-be": [
        """
        def block(x):
            layers.Dense(2)(x)
        layers.Dense(1)(block(keras.Input((4,))))
        """,
        """
        def loss(truth, guess):
            tf.reduce_mean(guess)
        net(loss=loss).fit(X, Y)
        """,
    ],
    "inner-lengths-that-differ-in-a-matrix-product": [
        """
        def loss(truth, guess):
            return tf.matmul(guess, guess)
        net(loss=loss).fit(X, Y)
        """,
    ],
    "keras-does-not-recognize-a-name": [
        'net(loss="categorical_cross_entropy").fit(X, Y)',
        'net(metrics=["f1"]).fit(X, Y)',
        'net().compile("adamm", "mse")',
        'net().compile("mse", "adam")',
        'layers.Dense(2, activation="softmx")',
        "layers.Dense(4, 2)",
    ],
    "a-convolution-or-pooling-input-of-the-wrong-rank": [
        "keras.Sequential([keras.Input((28, 28)), layers.Conv2D(4, 3)])",
    ],
    "the-outputs-are-not-connected-to-the-inputs": [
        """
        inputs = keras.Input((4,))
        keras.Model(layers.Dense(1)(inputs), inputs)(X)
        """,
    ],
    "a-join-that-was-not-given-a-list-of-tensors": [
        """
        a = keras.Input((4,))
        layers.Concatenate([a, a])(a)
        """,
    ],
    "the-model-has-no-weights-yet": [
        "keras.Sequential([layers.Dense(1)]).count_params()",
    ],
    "a-python-value-that-does-not-fit-the-dtype": [
        "Dataset.range(8).batch(8 / 2)",
        "Dataset.range(10).take(10 * 0.8)",
    ],
    "a-stage-is-given-something-other-than-a-dataset": [
        "Dataset.zip((X, Y))",
        "Dataset.range(3).flat_map(lambda x: x * 2)",
    ],
    "elements-of-different-shapes-meet-in-a-batch": [
        "list(Dataset.range(1, 3).map(lambda n: tf.ones([n, n, 3])).batch(2))",
    ],
    "a-decoded-image-that-has-no-shape": [
        """
        Dataset.from_tensors("").map(lambda file: tf.image.resize(tf.io.decode_image(file), [4, 4]))
        """,
    ],
    "a-layer-cannot-be-rebuilt-from-its-settings": [
        """
        class Scale(layers.Layer):
            def __init__(self, factor):
                super().__init__()
                self.factor = factor
            def call(self, x):
                return self.factor * x
        keras.Sequential([keras.Input((4,)), Scale(2)]).save("a.keras")
        keras.models.load_model("a.keras", {"Scale": Scale})
        """,
        """
        class Scale(layers.Layer):
            def __init__(self, factor, **options):
                super().__init__(**options)
            def call(self, x):
                return x
            def get_config(self):
                return {}
        keras.Sequential([keras.Input((4,)), Scale(2)]).save("a.keras")
        keras.models.load_model("a.keras", {"Scale": Scale})
        """,
        """
        class Scale(layers.Layer):
            def __init__(self, factor=1, **options):
                super().__init__(**options)
            def call(self, x):
                return x
            def get_config(self):
                return {"scale": 2}
        keras.Sequential([keras.Input((4,)), Scale(2)]).save("a.keras")
        keras.models.load_model("a.keras", {"Scale": Scale})
        """,
        """
        class Net(keras.Model):
            def __init__(self):
                super().__init__()
            def call(self, x):
                return x
        Net().save("a.keras")
        keras.models.load_model("a.keras", {"Net": Net})
        """,
    ],
    "saved-weights-do-not-fit-the-model": [
        """
        net().save_weights("a.weights.h5")
        net(5).load_weights("a.weights.h5")
        """,
        "net().set_weights([X])",
    ],
    "the-result-of-fit-is-taken-for-the-model": [
        """
        history = net().fit(X, Y)
        history["loss"]
        """,
    ],
    "a-placeholder-is-not-fed": [
        """
        with v1.Graph().as_default(), v1.Session() as sess:
            x, keep = v1.placeholder(tf.float32), v1.placeholder(tf.float32)
            sess.run(x * keep, {x: X})
        """,
    ],
    "a-tensor-belongs-to-another-graph": [
        """
        with v1.Graph().as_default():
            a = tf.constant(1)
        with v1.Graph().as_default():
            a + tf.constant(2)
        """,
        """
        with tf.Graph().as_default():
            total = tf.add(1, 2)
        v1.Session(graph=tf.Graph()).run(total)
        """,
    ],
    "a-name-has-moved-or-gone": [
        "tf.log(2.0)",
        "tf.train.AdamOptimizer(0.1)",
        "tf.layers.dense(X, 2)",
    ],
    "one-number-is-unpacked-as-two": [
        """
        model = net()
        loss, accuracy = model.evaluate(X, Y)
        """,
    ],
}

# These tracebacks may say too little, or have no entry. Only the entry named may be offered.
UNCLEAR = {
    None: [
        "images, labels = Dataset.from_tensor_slices((X, Y)).batch(2)",
        "Dataset.range(3).concatenate(Dataset.from_tensor_slices([1, 2]))",
        """
        def rows():
            yield {"a": 1.0}["b"]
        list(Dataset.from_generator(rows, output_signature=tf.TensorSpec([])))
        """,
        """
        net().save_weights("a.weights.h5")
        model = net().load_weights("a.weights.h5")
        model.predict(X)
        """,
        """
        model = net().compile("adam", "mse")
        model.fit(X, Y)
        """,
        """
        class Net(keras.Model):
            def call(x):
                return x
        Net()(X)
        """,
        "net(loss=lambda error: error).fit(X, Y)",
        """
        class Net(keras.Model):
            def call(self, x):
                x * 2
        model = Net()
        model.compile("sgd", "mse")
        model.fit(X, Y)
        """,
        """
        def loss(truth, guess):
            return tf.reduce_mean(gues)
        net(loss=loss).fit(X, Y)
        """,
        "net().fit(X, Y, steps_per_epoch=8 / 3)",
    ],
    "one-number-is-unpacked-as-two": [
        "loss, accuracy = net().evaluate(X, Y)",
    ],
    "a-metric-is-not-in-the-logs": [
        "net().history",
    ],
    "a-keyword-argument-is-misspelt-or-was-never-there": [
        """
        class Scale(layers.Layer):
            def __init__(self, factor):
                super().__init__()
        Scale(2, name="scale")
        """,
    ],
    "a-layer-cannot-be-rebuilt-from-its-settings": [
        """
        class Scale(layers.Layer):
            def __init__(self, factor):
                super().__init__()
        Scale(2, trainable=False)
        """,
    ],
    "the-labels-and-the-outputs-differ-in-shape": [
        "net(metrics=[keras.metrics.Precision()]).fit(X, Y)",
    ],
}

NO_TENSOR = [
    """
    class ImageDataset: pass
    len(ImageDataset())
    """,
    """
    class ImageDataset: pass
    ImageDataset()[0]
    """,
    """
    class ImageDataset: pass
    next(ImageDataset())
    """,
    """
    class ImageDataset: pass
    ImageDataset().shape
    """,
    '{"loss": 1}["val_loss"]',
    """
    history = {"loss": 1}
    history["accuracy"]
    """,
    '{"loss": 1}["val_acc"]',
    """
    class History: pass
    History().back()
    """,
    """
    class History: pass
    History()[0]
    """,
    """
    def evaluate(): return 0.5
    loss, score = evaluate()
    """,
    "sorted([2, 1], reversed=True)",
    "np.sum([1], dim=0)",
    """
    def fit(trainable_only=True): pass
    fit(trainable=False)
    """,
    """
    def greet(name): pass
    greet(nme="Ada")
    """,
    "(3).value",
    """
    class Model: pass
    Model().predict_proba([1])
    """,
    """
    class Model: pass
    Model().output_shape
    """,
    """
    class Machine: pass
    Machine().reset_states()
    """,
    """
    def convert(amount, units): pass
    convert(3)
    """,
    """
    def read(buffer_size): pass
    read()
    """,
    """
    def batch(rows, batch_size): pass
    batch([1])
    """,
    """
    class Scales:
        @property
        def weights(self): return 1
    Scales().weights = 2
    """,
    """
    class Job:
        def run(self, rows): return {rows: 1}
    Job().run(np.ones(2))
    """,
    """
    class Function: pass
    Function().graph
    """,
    """
    initializer = None
    initializer.run()
    """,
    """
    def train():
        for _ in []:
            batch_outputs = 1
        return batch_outputs
    train()
    """,
    """
    import h5py
    h5py.File("missing.h5")
    """,
    """
    import h5py
    open("a.h5", "w").write("hello" * 200)
    h5py.File("a.h5")
    """,
    'open("missing.csv")',
    """
    def down(n): return down(n - 1)
    down(3)
    """,
    "[1, 2][np.ones(2)]",
    "range(2.5)",
    "a, b = [1, 2, 3]",
    "None()",
    "np.ones((2, 3)) + np.ones((3, 2))",
    """
    import os
    os.path.basename(3)
    """,
    'raise ValueError("Could not find directory photos")',
    'raise ValueError("Unknown loss function: hinge2")',
    'raise ValueError("Batch size must be greater than zero")',
    'raise ValueError("Columns should have unique names")',
    'raise EOFError("Unexpected end of sequence")',
    """
    class Shop:
        def set_model(self, model): pass
    Shop().set_model()
    """,
]


def each(table):
    cases = [
        pytest.param(cause, program, id=f"{cause}-{number}")
        for cause, programs in table.items()
        for number, program in enumerate(programs)
    ]
    return pytest.mark.parametrize(("cause", "program"), cases)


def error_output(program):
    outcome = run(program)
    output = outcome["traceback"] or outcome["logged"]
    assert output, "the program is meant to go wrong"
    return output


@each(FOUND)
def test_its_cause_is_offered(cause, program, offered):
    output = error_output(SET_UP + dedent(program))
    assert cause in offered(output), output


@each(UNCLEAR)
def test_no_other_cause_is_offered(cause, program, offered):
    output = error_output(SET_UP + dedent(program))
    ids = offered(output)
    assert not ids or cause in ids, output


@pytest.mark.parametrize("program", NO_TENSOR, ids=range(len(NO_TENSOR)))
def test_an_error_with_no_tensor_in_it_gets_no_match(program, offered):
    output = error_output(dedent(program))
    assert offered(output) == [], output
