"""What the clinic offers for mistakes as learners make them, and for errors with no tensor."""

from textwrap import dedent

import matplotlib.pyplot as plt
import pytest

from tests.clinic import running

# Each program is under the id of its real cause.
MISTAKES = {
    "assigning-to-a-cell-of-a-tensor": [
        "tf.Variable(tf.zeros([2]))[0].assign_add(1.0)",
        "tf.Variable(tf.zeros([2, 2]))[0][1].assign(1.0)",
        """
        x = tf.zeros([3, 3])
        x[1, 1] += 1
        """,
        """
        v = tf.Variable([1, 2])
        v[0] = 5
        """,
    ],
    "a-numpy-or-pytorch-method-on-a-tensor": [
        "tf.Variable([1.0, 2.0]).mean()",
        "tf.Variable([1.0, 2.0]).reshape(2, 1)",
        """
        x = tf.ones([2, 3])
        x.shape = (3, 2)
        """,
        "tf.ones([2, 3]).T",
    ],
    "a-list-or-an-array-taken-for-a-tensor": [
        "tf.split(tf.range(6), 2).shape",
        "tf.math.top_k([1, 5, 2], 2).numpy()",
    ],
    "calling-a-shape-or-a-tensor": [
        "tf.constant([1, 2, 3])(0)",
    ],
    "making-a-tensor-with-tf-tensor": [
        "tf.Tensor([1, 2, 3])",
    ],
    "looping-over-a-scalar": [
        "a, b = tf.constant(3)",
        "sum(tf.constant(3))",
    ],
    "many-cells-where-one-number-is-wanted": [
        "tf.eye([3, 3])",
        "tf.range([2, 3])",
    ],
    "a-sparse-or-ragged-tensor-in-an-ordinary-op": [
        "tf.ragged.constant([[1, 2], [3]])[:, 1]",
    ],
    "two-dtypes-meet-in-one-op": [
        "tf.where(tf.ones(3) > 0, tf.ones(3), tf.range(3))",
        'tf.constant("total: ") + 3',
        "tf.ones([2, 3]) + tf.constant([1, 2, 3])",
    ],
    "a-python-value-that-does-not-fit-the-dtype": [
        "tf.random.normal([2]) + tf.constant([1, 2]) * 0.5",
        "tf.constant([1.5, 2.5], dtype=tf.int32)",
        'tf.constant(["1", "2"], dtype=tf.float32)',
    ],
    "a-conversion-used-as-a-cast": [
        """
        v = tf.Variable(1.0)
        v.assign(tf.constant(np.float64(2)))
        """,
    ],
    "an-op-that-does-not-take-this-dtype": [
        "tf.random.normal([3], dtype=tf.int32)",
        "tf.reduce_sum(tf.constant([1, 2]) > 1)",
        "tf.reduce_mean(tf.equal([1, 2], [1, 3]))",
    ],
    "text-where-a-number-should-be": [
        'tf.strings.to_number(["age", "31"])',
        "tf.cast(tf.range(2), tf.string)",
    ],
    "something-else-where-a-dtype-should-be": [
        "tf.constant([1, 2], [3, 4])",
        "np.zeros(3, dtype=tf.float32)",
    ],
    "rows-of-different-lengths": [
        "tf.data.Dataset.from_tensor_slices([np.ones([4, 2]), np.ones(4)])",
        "tf.constant([[1, 2], 3])",
        "np.mean([tf.ones(2), tf.ones(3)])",
    ],
    "a-list-that-mixes-kinds-of-value": [
        "tf.constant([1, None, 3])",
    ],
    "none-where-a-tensor-should-be": [
        """
        def loss(x):
            tf.reduce_sum(x)
        print(loss(tf.ones(3)).numpy())
        """,
        "tf.print(tf.ones(2)).numpy()",
    ],
    "an-object-that-cannot-become-a-tensor": [
        "tf.constant({1, 2, 3})",
        "tf.constant(x for x in range(3))",
    ],
    "tensors-inside-a-constant": [
        """
        @tf.function
        def f(x):
            return tf.constant([x, x])
        f(tf.constant(1.0))
        """,
    ],
    "values-that-do-not-fill-the-shape": [
        "tf.fill(7, [2, 2])",
    ],
    "a-shape-that-is-not-a-list": [
        "tf.reverse(tf.range(3), 0)",
        "tf.reshape(tf.ones([2, 3]), [tf.ones([2, 3]).shape[:1], 3])",
        "tf.random.normal(2, 3)",
        "tf.random.uniform(0, 1, [3])",
    ],
    "a-negative-length-in-a-shape": [
        "tf.reshape(tf.ones([2, 3]), [3, -2])",
    ],
    "a-range-that-cannot-reach-its-limit": [
        "tf.range(10, 0)",
    ],
    "an-argument-that-is-missing-or-misnamed": [
        "tf.where(tf.ones(2) > 0, 1)",
        "tf.maximum(tf.range(3))",
    ],
    "a-keyword-from-pytorch-or-an-old-tutorial": [
        "tf.reduce_sum(tf.ones([2, 3]), dim=1)",
        "tf.argmax(tf.ones([2, 3]), keepdims=True)",
    ],
    "random-integers-without-proper-bounds": [
        "tf.random.uniform([3], 1, 1, tf.int32)",
    ],
    "a-crop-that-does-not-fit-the-picture": [
        "tf.image.random_crop(tf.ones([8, 8, 3]), [4, 4])",
    ],
    "a-stateless-seed-that-is-not-a-pair": [
        "tf.random.stateless_uniform([2], seed=1)",
    ],
    "updating-a-variable-with-an-operator": [
        """
        v = tf.Variable(1.0)
        v -= 0.1
        """,
    ],
    "a-tensor-that-was-never-a-variable": [
        "tf.ones([2, 3]).assign(tf.zeros([2, 3]))",
    ],
    "assigning-a-value-of-another-shape": [
        """
        v = tf.Variable([1.0, 2.0])
        v.assign_add(1.0)
        """,
        "tf.Variable(tf.zeros([2]))[0].assign([1.0, 2.0])",
    ],
    "a-position-beyond-the-end-of-an-axis": [
        """
        x = tf.ones([3, 3])
        for i in range(1, 4):
            x[i, i]
        """,
        "tf.ones([2, 3]).numpy()[2]",
        "tf.ones([2, 3]).numpy()[0, 3]",
    ],
    "more-indices-than-axes": [
        "tf.ones([28, 28])[:, :, 0]",
        "tf.reduce_sum(tf.ones(3))[0]",
        "tf.data.Dataset.range(3).map(lambda x: x[0])",
    ],
    "a-list-of-positions-in-square-brackets": [
        "tf.range(10)[[1, 3, 5]]",
        "tf.ones([5, 2])[[0, 2, 4]]",
        """
        @tf.function
        def f(x):
            return x[[1, 3, 5]]
        f(tf.range(10))
        """,
        """
        rows = [0, 2]
        tf.range(5)[rows]
        """,
        "tf.ones([3, 4])[[0, 5]]",
    ],
    "an-index-that-brackets-do-not-take": [
        "tf.range(5)[tf.where(tf.range(5) > 2)]",
        "tf.range(10)[tf.constant([1, 3])]",
        "tf.ones([4, 4])[:, [0, 2]]",
    ],
    "a-slice-whose-settings-do-not-fit": [
        "tf.range(5)[::0]",
    ],
    "an-index-outside-the-table": [
        "tf.gather([1, 2, 3], -1)",
        "tf.keras.layers.Embedding(10, 2)(tf.constant([10]))",
    ],
    "floats-where-positions-or-lengths-should-be": [
        """
        x = tf.range(10)
        x[: len(x) / 2]
        """,
        "tf.random.normal([2.0, 3.0])",
        "range(tf.constant(3.0))",
        "tf.reshape(tf.range(6), [6 / 2, 2])",
        "tf.split(tf.range(10), [0.8, 0.2])",
        "tf.range(5)[1.0]",
        '["cat", "dog"][tf.reduce_max([0.1, 0.9])]',
        "tf.nn.sparse_softmax_cross_entropy_with_logits(tf.ones(2), tf.ones([2, 3]))",
        "tf.linspace(0, 1, 0.1)",
        "tf.one_hot([0.0, 1.0], 2)",
    ],
    "data-where-a-shape-or-an-axis-should-be": [
        "tf.ones(tf.ones([2, 3]))",
        "tf.reduce_max(tf.ones(3), tf.zeros(3))",
        "tf.reshape([2, 3], tf.ones([6]))",
    ],
    "a-mask-that-does-not-match-its-axis": [
        """
        x = tf.ones([3, 2])
        x[tf.constant([True, False])]
        """,
        "tf.range(5)[True]",
    ],
    "many-truth-values-where-python-wants-one": [
        """
        x = tf.constant([1, 5, 9])
        x[2 < x < 8]
        """,
        """
        if tf.ones(3) == tf.ones(3):
            pass
        """,
        "max(tf.ones([2, 3]))",
    ],
    "numbers-where-a-mask-should-be": [
        "tf.where(tf.range(3), 1, 0)",
        "tf.ones(3) ^ 2",
        "tf.ones(2) & tf.ones(2)",
        "tf.logical_and(tf.range(2), tf.range(2))",
        "~tf.ones(2)",
    ],
    "comparisons-joined-without-round-brackets": [
        """
        x = tf.constant([1.0, 5.0])
        x[x > 2 & x < 8]
        """,
        """
        x = tf.constant([1, 5])
        x == 1 | x == 5
        """,
    ],
    "addresses-and-updates-that-do-not-pair-up": [
        "tf.tensor_scatter_nd_update(tf.zeros(4), [1], [5.0])",
        "tf.tensor_scatter_nd_update(tf.zeros(4), [[1]], 5.0)",
    ],
    "a-reshape-that-changes-the-number-of-cells": [
        "tf.reshape(tf.range(6), [4, 2])",
        "tf.data.Dataset.from_tensor_slices(tf.ones([4, 6])).map(lambda x: tf.reshape(x, [4, 6]))",
    ],
    "a-reshape-that-cannot-work-out-its-missing-length": [
        "tf.reshape(tf.range(6), [-1, -1])",
        "tf.reshape(tf.ones([28, 28, 3]), [-1, 100])",
    ],
    "an-unknown-length-used-as-a-number": [
        "tf.zeros([None, 3])",
        "tf.reshape(tf.range(6), [None, 3])",
        """
        @tf.function(input_signature=[tf.TensorSpec([None])])
        def mean(x):
            return tf.reduce_sum(x) / x.shape[0]
        mean(tf.ones(3))
        """,
        """
        @tf.function(input_signature=[tf.TensorSpec([None])])
        def part(x):
            return x[: int(0.8 * x.shape[0])]
        part(tf.ones(3))
        """,
        """
        @tf.function(input_signature=[tf.TensorSpec([None])])
        def half(x):
            return x[: x.shape[0] // 2]
        half(tf.ones(3))
        """,
    ],
    "a-transpose-that-does-not-list-every-axis": [
        "tf.transpose(tf.ones([2, 3]), 0, 1)",
        "tf.transpose(tf.ones([2, 3, 4]), [1, 0])",
    ],
    "an-axis-that-the-tensor-does-not-have": [
        "tf.sort(tf.ones(3), axis=1)",
        "tf.reduce_sum(1, 2)",
        "tf.reduce_mean(tf.ones([2, 3]), axis=2)",
    ],
    "squeezing-an-axis-longer-than-one": [
        "tf.squeeze(tf.ones([1, 3]), 1)",
    ],
    "joining-tensors-that-lack-an-axis": [
        "tf.concat([tf.constant(1.0), tf.constant(2.0)], 0)",
        "tf.concat([tf.ones([2, 3]), 1.0], 0)",
    ],
    "a-join-that-was-not-given-a-list-of-tensors": [
        "tf.stack(tf.ones(2), tf.ones(2))",
        "tf.concat(0, [tf.ones(2), tf.ones(2)])",
    ],
    "joining-an-empty-list": [
        "tf.concat([], 0)",
    ],
    "stacking-tensors-of-different-shapes": [
        "tf.data.Dataset.from_tensor_slices([tf.ones([4, 2]), tf.ones(4)])",
        """
        @tf.function
        def f(x):
            return tf.concat([x, tf.stack([x[0], x[:, 0]])], 0)
        f(tf.ones([2, 3]))
        """,
        """
        @tf.function
        def f(x):
            return tf.add_n([x, tf.zeros(4)])
        f(tf.ones(3))
        """,
        "tf.convert_to_tensor([tf.ones(2), tf.ones(3)])",
    ],
    "pieces-that-do-not-add-up-to-the-axis": [
        "tf.split(tf.range(10), [3, 7, 9])",
        "tf.RaggedTensor.from_row_lengths([1, 2, 3], [2, 2])",
    ],
    "the-wrong-number-of-repeat-counts": [
        "tf.tile([1, 2], 3)",
        "tf.repeat([1, 2, 3], [1, 2])",
    ],
    "shapes-that-do-not-broadcast": [
        "tf.image.random_crop(tf.ones([8, 8, 3]) + tf.ones(2), [4, 4, 3])",
        "tf.ones([2, 3]) * tf.ones([3, 2])",
        "tf.keras.losses.mse(tf.ones([4, 3]), tf.ones([4, 2]))",
    ],
    "inner-lengths-that-differ-in-a-matrix-product": [
        "tf.ones([2, 3]) @ tf.ones([2, 3])",
        "tf.tensordot(tf.ones(3), tf.ones(4), 1)",
    ],
    "a-vector-in-a-matrix-product": [
        "tf.matmul([1.0, 2.0], [3.0, 4.0])",
    ],
    "an-einsum-equation-that-does-not-fit-its-tensors": [
        'tf.einsum("ij,jk", tf.ones([2, 3]), tf.ones(3))',
    ],
    "a-matrix-that-is-not-square": [
        "tf.linalg.inv(tf.ones([2, 3]))",
    ],
    "dividing-integers-by-zero": [
        "tf.constant([4]) % 0",
    ],
    "asking-for-more-winners-than-there-are": [
        "tf.math.top_k(tf.ones([5, 1]), 3)",
    ],
    "looking-for-a-winner-on-an-empty-axis": [
        "tf.argmax(tf.boolean_mask([1, 2], [False, False]))",
    ],
    "labels-that-are-not-a-vector": [
        "tf.math.confusion_matrix(tf.one_hot([0, 1], 2), [0, 1])",
        "tf.unique(tf.ones([2, 2]))",
    ],
    "paddings-that-are-not-one-pair-for-each-axis": [
        "tf.pad(tf.ones([3, 3]), 1)",
        "tf.pad([1, 2, 3], [1, 1])",
    ],
    "a-negative-padding-width": [
        "tf.pad([1, 2, 3], [[0, 2 - 3]])",
    ],
    "a-kind-of-padding-that-the-op-does-not-know": [
        'tf.pad([1, 2, 3], [[1, 1]], "edge")',
        "tf.nn.conv2d(tf.ones([1, 5, 5, 1]), tf.ones([3, 3, 1, 1]), 1, 1)",
    ],
    "a-convolution-or-pooling-input-of-the-wrong-rank": [
        'tf.nn.conv1d(tf.ones(8), tf.ones(3), 1, "SAME")',
        'tf.nn.conv2d(tf.ones([5, 5]), tf.ones([3, 3]), 1, "SAME")',
        'tf.nn.conv2d(tf.ones([1, 5, 5, 1]), tf.ones([3, 3]), 1, "SAME")',
    ],
    "an-image-op-given-the-wrong-axes": [
        "tf.image.rgb_to_grayscale(tf.ones([8, 8, 4]))",
        "tf.image.resize(tf.ones([8, 8, 3]), 4)",
        "tf.image.resize(tf.ones([8, 8, 3]), [4, 4, 3])",
    ],
    "channels-that-do-not-match-the-kernel": [
        'tf.nn.conv2d(tf.ones([1, 8, 8, 3]), tf.ones([16, 3, 5, 5]), 1, "SAME")',
        'tf.nn.conv2d(tf.ones([1, 3, 32, 32]), tf.ones([3, 3, 3, 8]), 1, "SAME")',
    ],
    "a-stride-or-window-size-in-the-wrong-form": [
        'tf.nn.conv2d(tf.ones([1, 5, 5, 1]), tf.ones([3, 3, 1, 1]), [2, 2, 2, 2], "SAME")',
    ],
    "a-transposed-convolution-that-cannot-make-this-shape": [
        """
        x, kernel = tf.ones([2, 3, 3, 1]), tf.ones([3, 3, 1, 1])
        tf.nn.conv2d_transpose(x, kernel, [1, 6, 6, 1], 2, "SAME")
        """,
    ],
    "a-transposed-kernel-with-its-channels-swapped": [
        """
        x, kernel = tf.ones([1, 3, 3, 8]), tf.ones([3, 3, 8, 2])
        tf.nn.conv2d_transpose(x, kernel, [1, 6, 6, 2], 2, "SAME")
        """,
        """
        x, kernel = tf.ones([1, 3, 3, 4]), tf.ones([3, 3, 2, 8])
        tf.nn.conv2d_transpose(x, kernel, [1, 6, 6, 2], 2, "SAME")
        """,
    ],
    "a-tape-is-asked-twice": [
        """
        w = tf.Variable(1.0)
        with tf.GradientTape() as tape:
            loss = w * w
        for _ in range(2):
            w.assign_sub(0.1 * tape.gradient(loss, w))
        """,
    ],
    "a-tape-is-given-something-that-is-not-a-tensor": [
        """
        w = tf.Variable(1.0)
        with tf.GradientTape() as tape:
            loss = (w * w).numpy()
        tape.gradient(loss, w)
        """,
        """
        with tf.GradientTape() as tape:
            y = tf.square(3.0)
        tape.gradient(y, 3.0)
        """,
    ],
    "a-tape-is-told-to-watch-a-keras-weight": [
        """
        layer = tf.keras.layers.Dense(1)
        layer.build([None, 2])
        with tf.GradientTape() as tape:
            tape.watch(layer.kernel)
        """,
    ],
    "gradients-are-asked-for-without-a-tape": [
        "tf.square(tf.Variable(1.0)).backward()",
        "tf.Variable(1.0).grad",
    ],
    "the-optimizer-gets-no-gradients": [
        """
        w = tf.Variable(1.0)
        with tf.GradientTape() as tape:
            loss = w * w
        tf.keras.optimizers.SGD().apply_gradients([(tape.gradient(w, loss), w)])
        """,
    ],
    "a-gradient-of-none-is-used-as-a-number": [
        """
        x = tf.Variable(3.0)
        with tf.GradientTape() as tape:
            y = tf.constant(2.0) ** 2
        g = tape.gradient(y, x)
        x = x - 0.1 * g
        """,
        """
        x = tf.constant(3.0)
        with tf.GradientTape() as t:
            y = x * x
        g = t.gradient(y, x)
        x - 0.1 * g
        """,
        """
        w, rate = tf.Variable(1.0), tf.constant(0.1)
        loss = w * w
        with tf.GradientTape() as t:
            pass
        w.assign_sub(rate * t.gradient(loss, w))
        """,
        """
        w = tf.Variable(1)
        with tf.GradientTape() as t:
            loss = w * w
        w.assign_sub(t.gradient(loss, w))
        """,
        """
        x = tf.constant([1.0])
        with tf.GradientTape() as tape:
            y = x * x
        print(2 * tape.gradient(y, x))
        """,
        """
        x = tf.constant([1.0])
        with tf.GradientTape() as tape:
            y = x * x
        grads = tape.gradient(y, x)
        print(grads[0])
        """,
        """
        x, lr = tf.constant(1.0), 0.1
        with tf.GradientTape() as tape:
            y = x * x
        d = tape.gradient(y, x)
        x -= lr * d
        """,
        """
        w, b = tf.Variable(1.0), tf.Variable(1.0)
        with tf.GradientTape() as tape:
            loss = w * w
        [tf.clip_by_norm(g, 1.0) for g in tape.gradient(loss, [w, b])]
        """,
    ],
    "the-optimizer-is-not-given-proper-pairs": [
        """
        w = tf.Variable(1.0)
        with tf.GradientTape() as tape:
            loss = w * w
        tf.keras.optimizers.SGD().apply_gradients(zip(tape.gradient(loss, w), [w]))
        """,
        """
        w, b = tf.Variable([1.0, 2.0]), tf.Variable([1.0, 2.0, 3.0])
        tf.keras.optimizers.SGD().apply_gradients(zip([tf.ones(3), tf.ones(2)], [w, b]))
        """,
        """
        w, b = tf.Variable(1.0), tf.Variable(1.0)
        with tf.GradientTape() as tape:
            loss = w * b
        dw, db = tape.gradient(loss, w, b)
        """,
        """
        w = tf.Variable(1.0)
        tf.keras.optimizers.SGD().apply_gradients((tf.constant(1.0), w))
        """,
    ],
    "the-optimizer-is-given-no-variables": [
        """
        weights = tf.keras.layers.Dense(1).trainable_weights
        tf.keras.optimizers.SGD().apply_gradients(zip([], weights))
        """,
    ],
    "the-learning-rate-is-given-in-the-wrong-way": [
        "tf.keras.optimizers.Adam(1)",
        """
        w = tf.Variable(1.0)
        tf.keras.optimizers.SGD([w], 0.1)
        """,
    ],
    "an-initializer-is-not-called-as-a-recipe": [
        "tf.keras.initializers.HeNormal([3, 3])",
    ],
    "an-initializer-for-matrices-is-given-a-vector": [
        'tf.keras.layers.Dense(2, bias_initializer="orthogonal")(tf.ones([1, 2]))',
    ],
    "the-labels-and-the-outputs-differ-in-shape": [
        "tf.keras.losses.categorical_crossentropy(tf.constant([1, 2]), tf.ones([2, 3]))",
        """
        model = tf.keras.Sequential([tf.keras.layers.Dense(3)])
        model.compile("sgd", "mse")
        model.fit(np.ones([4, 2]), np.ones([4, 2]), verbose=0)
        """,
    ],
    "a-sparse-loss-does-not-get-one-label-for-each-row": [
        "tf.keras.losses.sparse_categorical_crossentropy(tf.eye(3), tf.ones([3, 3]))",
    ],
    "the-labels-do-not-reach-fit-as-it-expects": [
        """
        model = tf.keras.Sequential([tf.keras.layers.Dense(1)])
        model.compile("sgd", "mse")
        model.fit(np.ones([4, 2]), verbose=0)
        """,
    ],
    "a-tensor-is-taken-for-a-setting": [
        "tf.keras.metrics.Accuracy(tf.ones(2), tf.ones(2))",
        "tf.keras.layers.Dense(4, activation=tf.keras.layers.ReLU)(tf.ones([1, 2]))",
        "tf.matmul(tf.eye(2), tf.eye(2), tf.eye(2))",
    ],
}

# No entry has the cause of these, so any offer would be a wrong one.
UNKNOWN = [
    """
    shape = tf.ones([2, 3]).shape
    shape[0] = 5
    """,
    "tf.ones(3).numpy.mean()",
    "tf.pad([1, 2, 3], [[1, 1]], 0)",
    "tf.keras.layers.Conv2D((3, 3), 32)",
    """
    w = tf.Variable(1.0)
    with tf.GradientTape as tape:
        loss = w * w
    """,
    "tf.keras.optimizers.Adam(momentum=0.9)",
    "height, width = tf.ones([4, 4, 3]).shape",
    "tf.ragged.constant([[1, 2], [3]]) + tf.ragged.constant([[1], [2, 3]])",
    """
    @tf.function
    def f(x):
        return tf.linalg.cross(x, tf.zeros(4))
    f(tf.ones(3))
    """,
    """
    @tf.function
    def f(x):
        return tf.linalg.solve(x, tf.ones([4, 1]))
    f(tf.eye(3))
    """,
    """
    @tf.function
    def f(x):
        return tf.nn.softmax_cross_entropy_with_logits(tf.ones([4, 2]), x)
    f(tf.ones([4, 3]))
    """,
    "tf.SparseTensor([0, 1], [1], [2, 2])",
    "tf.constant([1, 2, 3]).numpy()()",
    '"%d" % tf.ones(2)',
    "tf.Variable()",
    "tf.Variable(shape=[2, 3])",
    "a, b = tf.unstack(tf.ones([3, 2]))",
    "tf.reduce_sum(tf.ones([2, 3]), axis=[0, 0])",
    'tf.nn.conv2d(tf.ones([1, 5, 5, 1]), tf.ones([3, 3, 1, 1]), "SAME", 1)',
    "tf.keras.layers.Conv2D(0, 3)",
    'tf.keras.layers.Conv2D(4, 3, data_format="NHWC")',
    "tf.keras.layers.Concatenate()(tf.ones([1, 2]), tf.ones([1, 2]))",
    """
    w, b = tf.Variable(1.0), tf.Variable(1.0)
    with tf.GradientTape() as tape:
        loss = w * b
    w.assign_sub(0.1 * tape.gradient(loss, [w, b]))
    """,
    """
    w = tf.Variable(1.0)
    tf.keras.optimizers.SGD.apply_gradients([(tf.constant(1.0), w)])
    """,
    "tf.keras.optimizers.SGD().zero_grad()",
    "tf.keras.initializers.GlorotUniform()(3, 3)",
    "tf.keras.initializers.HeNormal(seed=0.5)",
]

NO_TENSOR = [
    """
    grad = np.ones(3)
    np.ones(4) - grad
    """,
    """
    tape = [1, 2]
    tape.shape
    """,
    """
    tensor = np.ones(6)
    tensor.reshape(4, 2)
    """,
    """
    def gradient(w):
        2 * w
    0.5 * gradient(3.0)
    """,
    """
    grades = {"Ann": None}
    total = 0.5 * grades["Ann"]
    """,
    """
    grades = [1, 2].sort()
    print(grades[0])
    """,
    """
    grade = np.array([50, 70])
    if grade > 60:
        pass
    """,
    """
    graduates = [1, 2]
    print(graduates.shape)
    """,
    "np.gradient(np.ones(3))[5]",
    "[3, 4][2]",
    '"hello"[0] = "H"',
    """
    point = (1, 2)
    point[0] = 5
    """,
    'b"ab"[0] = 1',
    "range(3)[0] = 1",
    """
    total = 0
    total[0] = 1
    """,
    "np.float64(1)[0] = 2",
    "np.ones(3).shape[0] = 2",
    "None * 2",
    "2 * None",
    "0.1 * None",
    "None * 0.1",
    "None // 2",
    "1.5 + None",
    "range(None)",
    "[1, 2].shape",
    "(1, 2).shape",
    "[1, 2].dtype",
    "(1, 2).rank",
    'float("abc")',
    'int("1.5")',
    'np.array(["a"]).astype(float)',
    "float(np.ones(3))",
    "[1, 2, 3][np.array([0, 1])]",
    'f"{np.ones(3):.2f}"',
    "np.ones(3).item()",
    "list(np.array(3))",
    "len(np.array(3))",
    """
    import json
    json.dumps(np.ones(2))
    """,
    """
    import json
    json.dumps(np.float32(1))
    """,
    "np.array([[1, 2], [3]])",
    "np.zeros(2)[0] = [1, 2]",
    "np.ones(3)[0, 1]",
    "np.ones(3)[5]",
    "np.ones([3, 3])[0, 5]",
    "np.ones(3)[1.5]",
    "np.ones(3)[np.array([True, False])]",
    "bool(np.ones(3))",
    "np.ones(6).reshape(4, 2)",
    "np.ones(6).reshape(-1, -1)",
    "np.ones(6).resize(-2)",
    "np.ones(3) + np.ones(4)",
    "np.ones([2, 3]) @ np.ones([2, 3])",
    "np.dot(np.ones(2), np.ones(3))",
    "np.ones(3).sum(axis=1)",
    "np.ones(3).shape[1]",
    "np.concatenate([np.ones([2, 3]), np.ones([2, 4])])",
    "np.concatenate([np.ones([2, 3]), np.ones(3)])",
    "np.stack([np.ones(2), np.ones(3)])",
    "np.split(np.ones(5), 2)",
    "np.squeeze(np.ones([2, 3]), 0)",
    "np.transpose(np.ones([2, 3]), [0])",
    "np.broadcast_to(np.ones(3), [2])",
    "np.zeros(2, 3)",
    "np.zeros([-1, 3])",
    "np.array([2]) ** -1",
    "np.finfo(np.int32)",
    "np.linalg.inv(np.zeros([2, 2]))",
    "np.linalg.inv(np.ones([2, 3]))",
    "np.linalg.cholesky(-np.eye(2))",
    'np.einsum("ij,jk->ik", np.ones([2, 3]), np.ones([2, 3]))',
    "np.pad(np.ones(2), -1)",
    "np.expand_dims(np.ones(2))",
    "np.sum(np.ones(2), dim=0)",
    "np.sum(np.ones(2), keep_dims=True)",
    "np.sum(np.ones(2), keepdim=True)",
    "np.where([True], 1)",
    "np.argmax([])",
    "np.bincount([-1])",
    "np.random.randint(5, 2)",
    "np.ones(3).minimize()",
    "np.ones(3).lr",
    "object()._id",
    """
    def maximum(a, b):
        pass
    maximum(1)
    """,
    """
    class Scale:
        def __call__(self, shape):
            pass
    Scale()()
    """,
    """
    class Box:
        shape = property(lambda self: 1)
    Box().shape = 2
    """,
    "1 // 0",
    "1 % 0",
    """
    import math
    math.sqrt(np.ones(2))
    """,
    '{}["loss"]',
    "{np.ones(2): 1}",
    "a, b = []",
    'open("missing.csv")',
    "next(iter([]))",
    """
    history = {}
    history["accuracy"]
    """,
    "(3).value",
    "plt.plot([1, 2, 3], [1, 2])",
    "plt.scatter([1, 2, 3], [1, 2])",
    "plt.imshow(np.ones(5))",
    "plt.imshow(np.ones([3, 8, 8]))",
    'plt.imshow([["a"]])',
    "plt.imshow([[1, 2], [3]])",
    "plt.bar([1, 2, 3], [1, 2])",
    "plt.plot([[1, 2], [3]])",
    "plt.subplots(1, 2)[1][0, 1]",
    "plt.subplots(2, 2)[1][0, 2]",
    "plt.subplots(1, 2)[1].plot([1])",
    'plt.plot([1], colour="red")',
    'plt.scatter(["a"], [1], s="big")',
    "plt.xlim(np.ones(3), 2)",
]

START_UP = """\
I tensorflow/core/platform/cpu_feature_guard.cc:210] This TensorFlow binary is optimized
To enable the following instructions: AVX2 FMA, in other operations, rebuild TensorFlow
      1 from tensorflow.keras import layers
"""


def traceback_of(program):
    traceback = running.run(f"import matplotlib.pyplot as plt\n{dedent(program)}")["traceback"]
    plt.close("all")
    assert traceback
    return traceback


@pytest.mark.parametrize("cause", MISTAKES)
def test_the_real_cause_is_among_those_offered(cause, offered):
    for program in MISTAKES[cause]:
        assert cause in offered(traceback_of(program)), program


@pytest.mark.parametrize("program", UNKNOWN)
def test_a_cause_that_the_clinic_lacks_gets_no_other(program, offered):
    assert offered(traceback_of(program)) == []


@pytest.mark.parametrize("program", NO_TENSOR)
def test_an_error_with_no_tensor_in_it_gets_no_match(program, offered):
    traceback = traceback_of(program)
    in_a_terminal = START_UP + traceback.replace('File "', 'File "/learn tensorflow/keras')
    assert offered(in_a_terminal) == []
    assert offered(traceback.splitlines()[-1]) == []


def test_a_shortened_error_about_brackets_is_not_blamed_on_its_dtype(offered):
    error = running.run("x = tf.ones(2)\nx > 2 & x < 8")["error"]
    assert "comparisons-joined-without-round-brackets" in offered(error)
