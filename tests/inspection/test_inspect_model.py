"""`inspect_model` on planted bugs, and on healthy models, where it must find nothing."""

import html
import re

import numpy as np
import pytest
import tensorflow as tf

from tfbook import inspect_model

keras, layers = tf.keras, tf.keras.layers
RNG = np.random.default_rng(0)
X, Y = RNG.normal(size=(32, 6)), RNG.normal(size=(32, 1))
CLASSES, TOKENS = RNG.integers(3, size=32), RNG.integers(1, 50, size=(8, 7))
IMAGES = RNG.random((8, 12, 12, 3))


@pytest.fixture(autouse=True)
def seeded():
    keras.utils.set_random_seed(0)


def mlp(*middle, activation="relu", **options):
    hidden = layers.Dense(16, activation, name="hidden", **options)
    return keras.Sequential([keras.Input([6]), hidden, *middle, layers.Dense(1, name="out")])


class Subclassed(keras.Model):
    def __init__(self, forward, **attributes):
        super().__init__(name="own")
        self.first, self.last = layers.Dense(4, name="first"), layers.Dense(1, name="last")
        self.forward = forward
        for name, value in attributes.items():
            setattr(self, name, value)

    def call(self, x):
        return self.forward(self, x)


def between(fn):
    return Subclassed(lambda model, x: model.last(fn(model.first(x))))


def with_a_built_spare():
    spare = layers.Dense(2, name="spare")
    spare.build([None, 6])
    return Subclassed(lambda model, x: model.last(model.first(x)), spare=spare)


def with_a_hidden_layer():
    outside = layers.Dense(4, name="outside")
    return between(outside)


def with_a_nan_weight():
    model = mlp()
    model.layers[0].bias.assign([0] * 15 + [np.nan])
    return model


def frozen():
    model = mlp()
    model.trainable = False
    return model


def with_nan(array, index):
    copy = array.copy()
    copy[index] = np.nan
    return copy


BUGS = {
    "nan-in-input": (mlp, {"x": with_nan(X, (slice(None), 4))}, "All lie in [:, 4]"),
    "nan-in-labels": (mlp, {"y": with_nan(Y, 3)}, "the loss"),
    "nan-in-weight": (with_a_nan_weight, {}, "`hidden/bias`"),
    "first-nan": (
        lambda: mlp(layers.Lambda(tf.math.log, name="log"), activation=None),
        {},
        "`Log` in log",
    ),
    "first-nan overflow": (lambda: between(lambda h: tf.exp(h * 200)), {}, "`Exp` in own"),
    "first-nan loss": (mlp, {"loss": lambda p: tf.sqrt(p - 99)}, "`Sqrt` in the loss"),
    "nan-gradient": (lambda: between(lambda h: tf.sqrt(h - h)), {}, "`Sqrt` in own"),
    "dead-units": (
        lambda: mlp(bias_initializer=keras.initializers.Constant(-9)),
        {},
        "16 of the 16",
    ),
    "dead-units op": (lambda: between(lambda h: tf.nn.relu(h - 50)), {}, "ReLU units of own"),
    "saturated-units": (lambda: mlp(activation="sigmoid"), {"x": X * 255}, "`Sigmoid` in hidden"),
    "saturated-units tanh": (lambda: mlp(activation="tanh"), {"x": X * 255}, "`Tanh` in hidden"),
    "unused-weight": (with_a_built_spare, {}, "`spare/kernel`, `spare/bias`"),
    "disconnected-weight": (
        lambda: between(lambda h: tf.constant(h.numpy())),
        {},
        "`first/kernel`",
    ),
    "stopped-gradient": (lambda: between(tf.stop_gradient), {}, "`StopGradient` in own"),
    "op-without-gradient": (lambda: between(tf.round), {}, "`Round`"),
    "gradient-through-integers": (lambda: between(lambda h: tf.cast(h > 0, h.dtype)), {}, "bool"),
    "softmax-of-one": (lambda: mlp(layers.Dense(1, "softmax", name="one")), {}, "softmax of one"),
    "zero-gradient": (
        lambda: mlp(activation="tanh", kernel_initializer="zeros"),
        {},
        "`out/kernel`",
    ),
    "all-frozen": (frozen, {}, "frozen"),
    "untracked-variable": (
        lambda: Subclassed(lambda m, x: m.last(m.first(x)) * m.scale, scale=tf.Variable(2.0)),
        {},
        "`own.scale`",
    ),
    "untracked-variable layer": (with_a_hidden_layer, {}, "`outside/kernel`"),
    "variable-made-in-call": (lambda: between(lambda h: layers.Dense(4)(h)), {}, "anew"),
    "labels-broadcast": (mlp, {"loss": lambda p: (p - Y[:, 0]) ** 2}, "gives (32, 32)"),
    "labels-broadcast pair": (
        mlp,
        {"x": (X, Y[:, 0]), "y": None, "loss": lambda y, p: tf.abs(y - p)},
        "labels of shape (32,) against predictions of shape (32, 1)",
    ),
    "labels-broadcast classes": (
        lambda: keras.Sequential([layers.Dense(3, "softmax")]),
        {"y": CLASSES[:, None]},
        "(32, 1) against predictions of shape (32, 3)",
    ),
}


@pytest.mark.parametrize("bug", BUGS)
def test_a_planted_bug_is_named_and_nothing_else(bug):
    make, arguments, words = BUGS[bug]
    report = inspect_model(make(), **{"x": X, "loss": "mse", "y": Y} | arguments)
    assert [finding.id for finding in report.findings] == bug.split()[:1], report
    sentence = str(report.findings[0])
    assert words in sentence and sentence in repr(report)
    assert sentence.replace("`", "") in html.unescape(re.sub("<.*?>", "", report._repr_html_()))


def convnet():
    return keras.Sequential(
        [
            layers.RandomFlip(),
            *(layers.Conv2D(8, 3), layers.BatchNormalization(), layers.ReLU(), layers.MaxPool2D()),
            *(layers.Flatten(), layers.Dropout(0.3), layers.Dense(3, "softmax")),
        ]
    )


def transformer():
    tokens = keras.Input([7], dtype="int32")
    x = layers.Embedding(50, 16, mask_zero=True)(tokens)
    x = layers.LayerNormalization()(x + layers.MultiHeadAttention(2, 8)(x, x, use_causal_mask=True))
    return keras.Model(tokens, layers.Dense(50)(layers.Dense(32, "gelu")(x)))


def two_inputs():
    a, b = keras.Input([6], name="a"), keras.Input([6], name="b")
    shared = layers.Dense(8, "relu", kernel_regularizer="l2")
    joined = layers.Concatenate()([shared(a), shared(b)])
    return keras.Model({"a": a, "b": b}, [layers.Dense(1)(joined), layers.Dense(3)(joined)])


def fine_tuned():
    model = mlp()
    model.layers[0].trainable = False
    return model


def trained():
    model = keras.Sequential([layers.Dense(16, "tanh"), layers.Dense(1, "sigmoid")])
    model.compile(keras.optimizers.Adam(0.05), "binary_crossentropy")
    model.fit(X, X[:, :1] > 0, epochs=40, verbose=0)
    return model


class Module(tf.Module):
    def __init__(self):
        self.w = tf.Variable(tf.ones([6, 1]))

    @tf.function
    def __call__(self, x):
        return x @ self.w


def recurrent():
    return keras.Sequential([layers.Embedding(50, 8), layers.LSTM(8), layers.Dense(1, "sigmoid")])


LOGITS = keras.losses.SparseCategoricalCrossentropy(from_logits=True)
HEALTHY = {
    "no loss": (mlp, {"x": X}),
    "one example": (mlp, {"x": X[:1].tolist()}),
    "labels that Keras squeezes": (mlp, {"x": X, "loss": "mse", "y": Y[:, 0]}),
    "weighted": (mlp, {"x": X, "loss": lambda p: (p - Y) ** 2 * np.abs(Y)}),
    "contrastive": (mlp, {"x": X, "loss": lambda p: tf.abs(p - tf.transpose(p))}),
    "deep": (lambda: mlp(*(layers.Dense(64, "relu") for _ in range(6))), {"x": X}),
    "dataset": (mlp, {"x": tf.data.Dataset.from_tensor_slices((X, Y)).batch(16), "loss": "mae"}),
    "convnet": (
        convnet,
        {"x": IMAGES, "loss": "sparse_categorical_crossentropy", "y": CLASSES[:8]},
    ),
    "softmax and no loss": (convnet, {"x": IMAGES}),
    "transformer": (transformer, {"x": TOKENS, "loss": LOGITS, "y": TOKENS}),
    "recurrent": (recurrent, {"x": TOKENS, "loss": "binary_crossentropy", "y": CLASSES[:8] % 2}),
    "two inputs": (two_inputs, {"x": {"a": X, "b": -X}}),
    "fine-tuned": (fine_tuned, {"x": X}),
    "trained": (trained, {"x": X, "y": X[:, :1] > 0}),
    "subclassed": (lambda: between(tf.tanh), {"x": X}),
    "guarded": (
        lambda: between(lambda h: tf.nn.softmax(h + np.array([0, 0, 0, -np.inf]))),
        {"x": X},
    ),
    "module": (Module, {"x": X}),
    "one layer": (lambda: layers.Dense(3), {"x": X}),
}


@pytest.mark.parametrize("name", HEALTHY)
def test_a_healthy_model_gets_no_finding(name):
    make, arguments = HEALTHY[name]
    report = inspect_model(make(), **arguments)
    assert not report.findings, report


def test_resnet50_is_healthy_whole_and_unchanged():
    model = keras.applications.ResNet50(weights=None, input_shape=(64, 64, 3))
    before = model.get_weights()
    report = inspect_model(
        model, RNG.random((2, 64, 64, 3)), "sparse_categorical_crossentropy", y=[1, 2]
    )
    assert not report.findings
    assert all(map(np.array_equal, before, model.get_weights()))
    assert {row.name for row in report._rows[1:]} == {layer.name for layer in model.layers[1:]}
    assert sum(row.parameters for row in report._rows) == model.count_params()


def test_the_rows_hold_what_a_tape_and_the_layers_give():
    model = mlp()
    with tf.GradientTape() as tape:
        loss = tf.reduce_mean((model(X) - Y) ** 2)
    gradients = np.concatenate([np.ravel(g) for g in tape.gradient(loss, model.layers[0].weights)])
    _, hidden, out = inspect_model(model, X, "mse", y=Y)._rows
    assert (hidden.shapes, hidden.parameters, out.shapes) == ([(32, 16)], 112, [(32, 1)])
    assert hidden.gradient == pytest.approx(np.sqrt(np.mean(gradients**2)), 1e-4)
    assert hidden.spread.deviation == pytest.approx(np.std(model.layers[0](X)), 1e-4)


def test_training_goes_on_as_if_nothing_had_happened():
    def next_step(look):
        keras.utils.set_random_seed(1)
        model = convnet()
        model.build(IMAGES.shape)
        look(model, IMAGES)
        return [model(IMAGES, training=True), tf.random.uniform([]), *model.variables]

    for a, b in zip(next_step(inspect_model), next_step(lambda *_: None), strict=True):
        np.testing.assert_array_equal(a, b)


def test_slips_are_named_and_names_stay_text():
    with pytest.raises(TypeError, match="Pass a model"):
        inspect_model(X, mlp())
    with pytest.raises(TypeError, match="needs labels"):
        inspect_model(mlp(), X, "mse")
    with pytest.raises(ValueError, match="incompatible"):
        inspect_model(mlp(), X[:, :3])
    assert not tf.config.functions_run_eagerly()
    odd = type("<img>", (layers.Dense,), {})(2, name="odd")
    assert "<img>" not in inspect_model(keras.Sequential([odd]), X)._repr_html_()
