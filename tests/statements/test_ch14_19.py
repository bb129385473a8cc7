"""The limits that chapters 14 to 19 put on their statements, and what their checks say."""

import numpy as np
import pytest
import tensorflow as tf
from numpy.testing import assert_allclose, assert_array_equal

from tests.exercises.attempts import ch16
from tfbook.content.exercises import ch19_graphs
from tfbook.exercises import catalog
from tfbook.randomness import own_randomness

pytestmark = pytest.mark.chapters(*range(14, 20))

layers, initializers = tf.keras.layers, tf.keras.initializers


@pytest.fixture(autouse=True)
def seeded():
    with own_randomness():
        tf.keras.utils.set_random_seed(14)
        yield


def slope(fn, at):
    return ch16.slope(fn, tf.constant(at))


# 14. Convolution shapes


def test_a_layer_refuses_a_first_image_that_its_kernel_does_not_fit():
    with pytest.raises(ValueError, match="zero or negative"):
        layers.Conv2D(8, 5)(tf.ones([1, 4, 4, 3]))


def test_a_later_image_goes_to_the_op_unchecked():
    layer = layers.Conv2D(8, 5)
    layer(tf.ones([1, 9, 9, 3]))
    with pytest.raises(tf.errors.OpError):
        layer(tf.ones([1, 2, 2, 3]))


def test_a_trace_checks_only_known_shapes():
    conv = tf.function(lambda x: tf.nn.conv1d(x, tf.ones([3, 1, 1]), 1, "VALID"))
    with pytest.raises(ValueError, match="Negative dimension"):
        conv.get_concrete_function(tf.TensorSpec([1, 2, 1]))
    conv.get_concrete_function(tf.TensorSpec([1, None, 1]))


def test_a_kernel_with_one_channel_in_may_read_each_channel_apart():
    y = tf.nn.conv2d(tf.ones([1, 2, 2, 3]) * [1.0, 10, 100], tf.ones([2, 2, 1, 3]), 1, "VALID")
    assert_array_equal(y[0, 0, 0], [4, 40, 400])


def test_ordinary_convolution_layers_refuse_a_stride_with_a_dilation():
    for kind in (layers.Conv1D, layers.Conv2D):
        with pytest.raises(ValueError, match="dilation_rate"):
            kind(1, 2, strides=2, dilation_rate=2)


def test_convolution_serves_at_most_three_axes():
    assert tf.nn.convolution(tf.ones([1] * 5), tf.ones([1] * 5)).shape.rank == 5
    with pytest.raises(ValueError, match="num_spatial_dims"):
        tf.nn.convolution(tf.ones([1] * 6), tf.ones([1] * 6))


@pytest.mark.parametrize(("length", "agree"), [(4, False), (5, True)])
def test_same_with_a_stride_need_not_be_a_padding_of_one(length, agree):
    x, kernel = tf.range(1.0, length + 1)[None, :, None], tf.ones([3, 1, 1])
    padded = tf.nn.conv1d(tf.pad(x, [[0, 0], [1, 1], [0, 0]]), kernel, 2, "VALID")
    assert np.array_equal(tf.nn.conv1d(x, kernel, 2, "SAME"), padded) == agree


# 15. Transposed convolution


def test_an_output_padding_of_one_needs_a_stride_of_two():
    x = tf.ones([1, 3, 1])
    assert layers.Conv1DTranspose(1, 2, 1, "same")(x).shape[1] == 3
    with pytest.raises(ValueError, match="output_padding"):
        layers.Conv1DTranspose(1, 2, 1, "same", output_padding=1)(x)


@pytest.mark.parametrize(("padding", "length"), [("same", 8), ("valid", 7)])
def test_an_even_length_comes_back_by_default_only_under_same(padding, length):
    small = layers.Conv1D(1, 3, 2, padding)(tf.ones([1, 8, 1]))
    assert layers.Conv1DTranspose(1, 3, 2, padding)(small).shape[1] == length


def test_a_block_is_two_or_more():
    with pytest.raises(tf.errors.InvalidArgumentError):
        tf.nn.space_to_depth(tf.ones([1, 2, 2, 1]), 1)


# 16. The gradient tape


def test_a_few_ops_with_no_gradient_raise():
    assert slope(tf.floor, 1.5) is None
    with pytest.raises(LookupError):
        slope(lambda x: tf.unique(x)[0], [1.0, 2.0])


def test_a_nan_value_need_not_give_a_nan_gradient():
    assert slope(lambda x: x + np.nan, 2.0) == 1
    assert np.isnan(slope(lambda x: tf.square(x + np.nan), 2.0))


def test_not_every_ready_made_gradient_is_guarded():
    assert np.isnan(slope(tf.math.reduce_std, [1.0, 1.0])).all()


@pytest.mark.filterwarnings("ignore:__array__ implementation")
def test_a_keras_weight_is_watched_by_its_value():
    layer = layers.Dense(1)
    layer.build([1, 2])
    with tf.GradientTape(watch_accessed_variables=False) as tape:
        with pytest.raises(ValueError, match="Passed in object"):
            tape.watch(layer.kernel)
        tape.watch(layer.kernel.value)
        y = layer(tf.constant([[2.0, 3.0]]))
    for_kernel, for_bias = tape.gradient(y, layer.trainable_variables)
    assert_array_equal(for_kernel, [[2], [3]])
    assert for_bias is None


UNWATCHED = {
    "pixels_that_matter": ["not watched", "not watched, then tf.abs", "not watched, then abs"],
    "spring_motion": [
        "neither tape watches",
        "the inner tape does not watch",
        "the outer tape does not watch",
        "two tapes apart, not watching",
        "not watched, then tf.abs",
    ],
}


@pytest.mark.parametrize(("name", "words"), [(n, w) for n in UNWATCHED for w in UNWATCHED[n]])
def test_a_gradient_of_none_is_put_down_to_a_tensor_not_watched(name, words):
    assert "was not watched" in catalog()[name].judge(ch16.WRONG[name][words], 1).diagnosis


def test_the_mean_growth_is_right_at_every_size_of_rate():
    sizes = np.geomspace(1e-12, 1, 200, dtype=np.float32)
    rates = tf.constant([0.0, *sizes, *-sizes], tf.float32)
    mean_growth, exact = catalog()["mean_growth"].reference, tf.cast(rates, tf.float64)
    assert_allclose(mean_growth(rates), ch16.series(exact, 20), rtol=1e-6)
    assert_allclose(slope(mean_growth, rates), slope(lambda r: ch16.series(r, 20), exact), 2e-5)


# 17. Gradient descent


def test_a_new_optimizer_at_every_step_does_fail_in_a_graph():
    w = tf.Variable(1.0)

    def step():
        tf.keras.optimizers.SGD(0.5, momentum=0.5).apply_gradients([(tf.constant(1.0), w)])

    step()
    with pytest.raises(ValueError, match="singleton"):
        tf.function(step)()


# 18. Initializers


@pytest.mark.parametrize(("going_out", "alike"), [([1.0, 1.0], True), ([1.0, 2.0], False)])
def test_units_stay_equal_only_if_their_weights_going_out_are_equal_too(going_out, alike):
    gradient = slope(lambda kernel: tf.nn.relu(tf.ones([1, 1]) @ kernel) * going_out, [[0.5, 0.5]])
    assert bool(gradient[0, 0] == gradient[0, 1]) == alike


def test_glorot_is_the_default_for_dense_and_convolution_kernels_but_not_for_all_weights():
    for layer in (layers.Dense(1), layers.Conv2D(1, 1), layers.Conv2DTranspose(1, 1)):
        assert type(layer.kernel_initializer) is initializers.GlorotUniform
    assert type(layers.Embedding(3, 2).embeddings_initializer) is initializers.RandomUniform


def test_not_every_bias_starts_at_zero():
    cell = layers.LSTMCell(2)
    cell.build([1, 3])
    assert cell.bias.numpy().max() == 1


def test_the_fans_of_a_transposed_convolution_are_swapped():
    layer = layers.Conv2DTranspose(4, 3, kernel_initializer="he_normal")
    layer.build([1, 5, 5, 400])
    assert_allclose(layer.kernel.numpy().std(), np.sqrt(2 / (3 * 3 * 4)), rtol=0.05)


@pytest.mark.parametrize(
    ("shape", "old_fan", "new_fan"),
    [([100, 200], 100, 100), ([3, 3, 40, 50], 360, 360), ([10_000], 1, 10_000)],
)
def test_unit_scaling_has_its_equivalent_on_a_kernel_but_not_on_a_vector(shape, old_fan, new_fan):
    old = tf.compat.v1.uniform_unit_scaling_initializer(2.0)(shape)
    new = initializers.VarianceScaling(2.0**2, "fan_in", "uniform")(shape)
    limits = [np.abs(old).max(), np.abs(new).max()]
    assert_allclose(limits, 2 * np.sqrt([3 / old_fan, 3 / new_fan]), rtol=0.01)


# 19. Graphs


def test_a_keras_model_is_saved_as_a_graph_by_export(tmp_path):
    model = tf.keras.Sequential([layers.Input((4,)), layers.Dense(2)])
    x = tf.random.normal([3, 4])
    model.export(str(tmp_path / "exported"), verbose=False)
    loaded = tf.saved_model.load(str(tmp_path / "exported"))
    assert_allclose(loaded.serve(x), model(x), atol=1e-6)
    tf.saved_model.save(model, str(tmp_path / "saved"))
    assert not callable(tf.saved_model.load(str(tmp_path / "saved")))


def test_a_module_is_saved_by_saved_model_save(tmp_path):
    module = tf.Module()
    module.rate = tf.Variable(2.0)
    module.fare = tf.function(lambda km: km * module.rate, input_signature=[tf.TensorSpec([None])])
    tf.saved_model.save(module, str(tmp_path))
    loaded = tf.saved_model.load(str(tmp_path))
    assert_array_equal(loaded.fare(tf.constant([1.0, 2, 3])), [2, 4, 6])


def test_range_of_a_tensor_is_not_unrolled():
    def roots(x, rounds):
        for _ in range(rounds):
            x = tf.sqrt(x)
        return x

    def ops(rounds):
        graph = tf.function(roots).get_concrete_function(tf.ones([]), rounds).graph
        return [op.type for op in graph.get_operations()]

    assert ops(3).count("Sqrt") == 3
    assert "StatelessWhile" in ops(tf.constant(3))


def total_by_a_loop(values):
    total = 0.0
    for value in values:
        total += value
    return total


def test_autograph_rewrites_a_plain_loop_over_a_tensor_but_not_one_over_enumerate():
    def weighted(values):
        total = 0.0
        for place, value in enumerate(values):
            total += place * value
        return total

    graph = tf.function(total_by_a_loop).get_concrete_function(tf.ones([3])).graph
    assert "StatelessWhile" in [op.type for op in graph.get_operations()]
    with pytest.raises(tf.errors.OperatorNotAllowedInGraphError, match="Iterating"):
        tf.function(weighted)(tf.ones([3]))


@pytest.mark.parametrize("length", [3, None])
def test_a_loop_over_positions_stands_in_for_zip(length):
    def zipped(values):
        total = 0.0
        for a, b in zip(values, values, strict=False):
            total += a * b
        return total

    def indexed(values):
        total = 0.0
        for place in tf.range(len(values)):
            total += values[place] * values[place]
        return total

    signature, values = [tf.TensorSpec([length])], tf.constant([1.0, 2, 3])
    with pytest.raises(tf.errors.OperatorNotAllowedInGraphError, match="Iterating"):
        tf.function(zipped, input_signature=signature)(values)
    assert tf.function(indexed, input_signature=signature)(values) == 14


def loss_with_a_loop(wanted, got):
    return total_by_a_loop(tf.abs(wanted - got)[:, 0])


def loss_with_a_branch(wanted, got):
    total = tf.reduce_sum(wanted - got)
    if total < 0:
        total = -total
    return total


@pytest.mark.parametrize("loss", [loss_with_a_loop, loss_with_a_branch])
def test_a_loop_or_a_branch_in_a_keras_loss_needs_tf_function(loss):
    def fit(loss):
        dense = layers.Dense(1, kernel_initializer="zeros")
        model = tf.keras.Sequential([layers.Input((2,)), dense])
        model.compile("sgd", loss)
        return model.fit(np.ones([3, 2]), np.ones([3, 1]), verbose=0).history["loss"]

    with pytest.raises(tf.errors.OperatorNotAllowedInGraphError):
        fit(loss)
    assert fit(tf.function(loss)) == [3]


@pytest.mark.filterwarnings("ignore:Even though the")
def test_running_functions_eagerly_does_not_reach_a_pipeline():
    def mode(_):
        return tf.executing_eagerly()

    tf.config.run_functions_eagerly(True)
    try:
        assert tf.function(mode)(0)
        assert not next(iter(tf.data.Dataset.range(1).map(mode)))
    finally:
        tf.config.run_functions_eagerly(False)


def test_parallel_stack_needs_known_shapes_and_has_no_gradient():
    twice = tf.function(lambda x: tf.parallel_stack([x, x]))
    with pytest.raises(ValueError, match="fully defined"):
        twice.get_concrete_function(tf.TensorSpec([None]))
    with pytest.raises(LookupError):
        slope(twice, [1.0, 2.0])


def test_an_endless_loop_in_an_answer_is_stopped(monkeypatch):
    def months_to_repay(debt, interest, payment):
        while debt > 0:
            debt += payment
        return debt

    monkeypatch.setattr(ch19_graphs, "SECONDS", 1.0)
    exercise = catalog()["months_to_repay"]
    assert "had to be stopped" in exercise.judge(months_to_repay, 1).diagnosis
    monkeypatch.undo()
    assert exercise.judge(exercise.reference, 1).passed
