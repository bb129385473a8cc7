import numpy as np
import pytest
import tensorflow as tf

import tfbook


def test_the_chain_rule_node_by_node():
    x = tf.constant(2.0)

    def loss(w, b):
        return tf.square(w * x + b - 10)

    picture = tfbook.show_tape(loss, tf.Variable(3.0), tf.Variable(1.0))
    assert repr(picture).splitlines() == [
        "w: 3, grad -12",
        "b: 1, grad -6",
        "x: 2, grad None",
        "Mul: 6, grad -6 <- w, x",
        "AddV2: 7, grad -6 <- Mul, b",
        "constant: 10",
        "Sub: -3, grad -6 <- AddV2, constant",
        "Square: 9, grad 1 <- Sub",
    ]
    (panel,) = picture.drawing["panels"]
    still = [panel["nodes"][a]["name"] for a, _, look in panel["edges"] if look != "gradient"]
    assert still == ["x", "constant"]


def through_a_variable(w):
    other = tf.Variable(0.0)
    other.assign(w * 2)
    return other * 3


@pytest.mark.parametrize(
    ("fn", "make", "cause", "cuts"),
    [
        (tf.square, lambda: tf.constant(3.0), "it is a tensor", 1),
        (tf.square, lambda: tf.Variable(3.0, trainable=False), "not trainable", 1),
        (lambda n: n * 3, lambda: tf.Variable(3), "it is int32", 1),
        (lambda w: tf.stop_gradient(w) * 3, lambda: tf.Variable(3.0), "StopGradient", 1),
        (lambda w: tf.round(w * 2), lambda: tf.Variable(3.0), "`Round` has no gradient", 1),
        (lambda w: tf.cast(w > 0, tf.float32), lambda: tf.Variable(3.0), "gives bool", 1),
        (lambda w: tf.constant(np.square(w)) + 1, lambda: tf.Variable(3.0), "outside TensorF", 0),
        (through_a_variable, lambda: tf.Variable(3.0), "stored in a variable", 1),
    ],
)
def test_each_way_to_none_is_named_and_marked(fn, make, cause, cuts):
    source = make()
    with tf.GradientTape() as tape:
        y = fn(source)
    assert tape.gradient(y, source) is None
    drawing = tfbook.show_tape(fn, make()).drawing
    (note,) = drawing["notes"]
    assert cause in note
    assert [look for *_, look in drawing["panels"][0]["edges"]].count("cut") == cuts


def test_a_partial_cut_watching_and_a_result_that_is_no_scalar():
    picture = tfbook.show_tape(lambda x: x * tf.stop_gradient(x), tf.constant([1.0, 2]), watch=True)
    assert repr(picture).splitlines() == [
        "x: [1, 2], grad [1, 2]",
        "StopGradient: [1, 2], grad None <- cut from x",
        "Mul: [1, 4], grad [1, 1] <- x, StopGradient",
        "",
        "The result is no scalar, so these are the gradients of its sum.",
    ]


def test_a_variable_shows_the_value_that_was_used():
    def loss(w):
        y = w * w
        w.assign(7.0)
        return y

    assert repr(tfbook.show_tape(loss, tf.Variable(3.0))).startswith("w: 3, grad 6")


def test_keras_variables_and_compiled_functions():
    layer = tf.keras.layers.Dense(1, kernel_initializer="ones")
    layer.build([1, 2])
    text = repr(tfbook.show_tape(lambda bias: tf.reduce_sum(layer(tf.ones([3, 2]))), layer.bias))
    assert text.startswith("bias: [0], grad [3]")
    cube = tf.function(lambda w: w**3)
    text = repr(tfbook.show_tape(lambda w: cube(w) + 1, tf.Variable(2.0)))
    assert text.startswith("w: 2, grad 12\ncall of <lambda>")


def test_refusals_name_their_cause():
    w = tf.Variable(1.0)
    with pytest.raises(TypeError, match="returned float"):
        tfbook.show_tape(lambda w: float(w), w)
    with pytest.raises(TypeError, match="Pass a function"):
        tfbook.show_tape(w * 2)
    with pytest.raises(ValueError, match="limit of 100"):
        tfbook.show_tape(lambda w: sum([w] * 200), w)


def test_a_models_unused_weight_is_named():
    layer = tf.keras.layers.Dense(1, name="head")
    layer.build([1, 2])
    [note] = tfbook.show_tape(lambda: tf.reduce_sum(tf.ones([3, 2]) @ layer.kernel)).drawing[
        "notes"
    ]
    assert "`head/bias` is None" in note and "not used" in note


def test_a_nan_in_a_large_tensor_is_traced_to_its_op():
    w = tf.Variable(tf.tensor_scatter_nd_update(tf.ones([30, 30]), [[4, 7]], [-1.0]))
    picture = tfbook.show_tape(lambda w: tf.reduce_sum(tf.math.log(w)), w)
    assert "Log: shape (30, 30), 1 NaN" in repr(picture)
    assert picture.drawing["notes"][0].endswith("`Log`. 1 cell is NaN, at [4, 7].")
    [note] = tfbook.show_tape(lambda w: tf.reduce_sum(tf.sqrt(w + 1)), w).drawing["notes"]
    assert "the gradient that `Sqrt` passes back" in note
