"""What chapters 24 to 32 say in words or tables, and no cell of theirs shows."""

import os
import warnings

import numpy as np
import pytest
import tensorflow as tf

keras, layers = tf.keras, tf.keras.layers


@pytest.mark.chapters(24)
def test_what_a_layer_tracks():
    class Holder:
        def __init__(self):
            self.inner = layers.Dense(1)

    for stored, tracked in [
        (layers.Dense(1), 1),
        ([layers.Dense(1)], 1),
        ((layers.Dense(1),), 1),
        ({"one": layers.Dense(1)}, 1),
        (Holder(), 0),
    ]:
        layer = layers.Layer()
        layer.stored = stored
        inner = getattr(stored, "inner", tf.nest.flatten(stored)[0])
        inner.build((None, 2))
        assert len(layer.trainable_weights) == 2 * tracked
    layer.own = keras.Variable(1.0)
    assert len(layer.trainable_weights) == 1


@pytest.mark.chapters(25)
def test_keras_gives_flat_labels_their_axis():
    truth = tf.constant([1.0, 2.0, 6.0])
    assert keras.losses.MeanSquaredError()(truth, truth[:, None]) == 0
    model = keras.Sequential([layers.Identity()])
    model.compile("sgd", lambda y_true, y_pred: tf.reduce_mean(tf.abs(y_true - y_pred), axis=-1))
    assert model.evaluate(truth[:, None], truth, verbose=0) == 0


@pytest.mark.chapters(26)
def test_a_gif_has_a_fourth_axis_unless_told_otherwise(tmp_path):
    keras.utils.array_to_img(np.ones([2, 3, 3])).save(tmp_path / "one.gif")
    content = (tmp_path / "one.gif").read_bytes()
    assert tf.io.decode_image(content).ndim == 4
    assert tf.io.decode_image(content, channels=3, expand_animations=False).shape == (2, 3, 3)


@pytest.mark.chapters(26)
def test_ignore_errors_hides_wrong_paths():
    files = tf.data.Dataset.from_tensor_slices(["no such file"]).map(tf.io.read_file)
    assert list(files.ignore_errors()) == []


@pytest.mark.chapters(28)
@pytest.mark.parametrize(
    ("make", "ignored"),
    [
        (lambda: [layers.Dense(2), layers.Dropout(0.5), layers.LayerNormalization()], True),
        (lambda: [layers.Conv1D(2, 1)], False),
        (lambda: [layers.LSTM(2, return_sequences=True)], False),
    ],
)
def test_which_layers_hand_a_mask_on(make, ignored):
    embed, short = layers.Embedding(10, 3, mask_zero=True), tf.constant([[5, 9, 3]])
    model = keras.Sequential([embed, *make(), layers.GlobalAveragePooling1D()])
    with warnings.catch_warnings(action="ignore"):
        alone, padded = model(short), model(tf.pad(short, [[0, 0], [0, 9]]))
    assert np.allclose(alone, padded, atol=1e-6) == ignored


@pytest.mark.chapters(29)
def test_an_embeddings_mask_reaches_attention():
    embed, attention = layers.Embedding(10, 4, mask_zero=True), layers.MultiHeadAttention(2, 2)
    short, padded = (embed(tf.constant([ids])) for ids in ([5, 9], [5, 9, 0, 0]))
    assert np.allclose(attention(short, short), attention(padded, padded)[:, :2], atol=1e-6)


@pytest.mark.chapters(31)
def test_onednn_turns_nan_into_zero_in_a_graph():
    setting = os.environ.get("TF_ENABLE_ONEDNN_OPTS")
    if setting is None:
        pytest.skip("Whether oneDNN is on then depends on the processor.")
    layer, x = layers.Dense(16, "relu"), tf.fill([4, 4], np.nan)
    assert np.isnan(layer(x)).all()
    np.testing.assert_array_equal(tf.function(layer)(x), 0 if setting == "1" else np.nan)


@pytest.mark.chapters(31)
def test_check_numerics_names_the_op():
    tf.debugging.enable_check_numerics()
    try:
        with pytest.raises(tf.errors.InvalidArgumentError, match="Log"):
            tf.math.log(-1.0)
    finally:
        tf.debugging.disable_check_numerics()


@pytest.mark.chapters(31)
def test_compile_scales_the_loss_under_the_global_policy():
    keras.mixed_precision.set_global_policy("mixed_float16")
    try:
        model = keras.Sequential([layers.Dense(1, dtype="float32")])
        model.compile("sgd", "mse")
    finally:
        keras.mixed_precision.set_global_policy("float32")
    assert isinstance(model.optimizer, keras.optimizers.LossScaleOptimizer)


@pytest.mark.chapters(30)
def test_a_weights_file_holds_the_optimizer_too(tmp_path):
    def compiled():
        model = keras.Sequential([keras.Input((2,)), layers.Dense(1)])
        model.compile("adam", "mse")
        model.optimizer.build(model.trainable_weights)
        return model

    old, new = compiled(), compiled()
    old.optimizer.iterations.assign(7)
    old.save_weights(tmp_path / "m.weights.h5")
    new.load_weights(tmp_path / "m.weights.h5")
    assert int(new.optimizer.iterations) == 7


@pytest.mark.chapters(32)
def test_the_twins_of_tensorflows_ops():
    x, start, ops = tf.reshape(tf.range(128.0), [2, 8, 8]), keras.Input((8, 8)), keras.ops
    for old, new in [
        (tf.reshape(x, [-1, 64]), layers.Reshape((64,))(start)),
        (tf.concat([x, -x], -1), ops.concatenate([start, -start], -1)),
        (tf.reduce_mean(x, 1), ops.mean(start, 1)),
        (tf.cast(x, tf.float32), ops.cast(start, "float32")),
        (tf.gather(x, [3, 1], axis=1), ops.take(start, np.array([3, 1]), axis=1)),
    ]:
        np.testing.assert_array_equal(keras.Model(start, new)(x), old)
