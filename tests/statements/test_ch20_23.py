"""What chapters 20 to 23 say in general, tried where a wider claim would break."""

import keras
import nbformat
import numpy as np
import pytest
import tensorflow as tf

from tfbook.migration import program
from tools.refresh import ROOT

pytestmark = pytest.mark.chapters(*range(20, 24))

v1, Dataset = tf.compat.v1, tf.data.Dataset


def from_the_cells(chapter, *marks, **names):
    """The names left by the cells that hold these marks, so that the book's own code is tried."""
    cells = nbformat.read(ROOT / "notebooks" / f"{chapter}.ipynb", 4).cells
    names |= {"tf": tf, "np": np, "keras": keras}
    for mark in marks:
        [source] = [c.source for c in cells if c.cell_type == "code" and mark in c.source]
        exec(source, names)
    return names


def epoch(dataset):
    return [int(x) for x in dataset]


def test_a_seeded_op_starts_again_with_each_iterator_but_not_under_repeat():
    draws = Dataset.range(3).map(lambda _: tf.random.uniform([], 0, 10**6, tf.int32, seed=1))
    assert epoch(draws) == epoch(draws)
    twice = epoch(draws.repeat(2))
    assert twice[:3] != twice[3:]


def test_a_generator_replays_when_map_takes_one_element_at_a_time():
    def run():
        generator = tf.random.Generator.from_seed(1)
        return epoch(Dataset.range(200).map(lambda _: generator.uniform([], 0, 999, tf.int32)))

    assert run() == run()


def test_a_cache_keeps_only_a_complete_epoch():
    cached = Dataset.range(50).shuffle(50, seed=1).cache()
    assert epoch(cached.take(9)) != epoch(cached.take(9))
    assert epoch(cached) == epoch(cached)


def test_a_split_of_sorted_data_needs_a_full_shuffle_that_holds_still():
    labels = Dataset.range(1000).map(lambda x: x // 100)

    def held_out(buffer):
        return set(epoch(labels.shuffle(buffer, 1, reshuffle_each_iteration=False).take(100)))

    assert held_out(1) == {0}
    assert held_out(100) == {0, 1}
    assert held_out(1000) == set(range(10))


def test_padding_is_zero_for_numbers_and_must_have_their_dtype():
    words = Dataset.range(1, 3).map(lambda n: tf.fill([n], "a"))
    assert next(iter(words.padded_batch(2)))[0, 1] == ""
    with pytest.raises(TypeError):
        Dataset.range(3).map(tf.range).padded_batch(2, padding_values=-1)


@pytest.fixture(scope="module")
def book():
    return from_the_cells("21-training", "class Linear(", "class DigitReader(")


def with_a_required_argument(book):
    @keras.saving.register_keras_serializable("statements")
    class Net(keras.Model):
        def __init__(self, classes, **options):
            super().__init__(**options)
            self.classes = classes
            self.scores = book["Linear"](classes)

        def call(self, x):
            return self.scores(x)

        def get_config(self):
            return {**super().get_config(), "classes": self.classes}

    return Net(10)


@pytest.mark.parametrize(
    "make",
    [
        lambda book: book["DigitReader"](),
        lambda book: book["DigitReader"](3),
        lambda book: book["DigitReader"](classes=4, name="reader"),
        lambda book: keras.Sequential([keras.layers.Flatten(), book["Linear"](10)]),
        with_a_required_argument,
    ],
    ids=["default", "overridden", "by keyword", "chain", "required"],
)
def test_a_model_written_as_in_chapter_21_saves_and_reloads(book, make, tmp_path):
    model, x = make(book), tf.random.stateless_normal([2, 8, 8, 1], [1, 2])
    logits = model(x)
    model.save(tmp_path / "model.keras")
    np.testing.assert_array_equal(keras.models.load_model(tmp_path / "model.keras")(x), logits)


def test_a_model_finds_its_layers_but_no_plain_variable_and_a_module_does_the_opposite():
    for owner, shapes in [(keras.Model(), [(2, 3), (3,)]), (tf.Module(), [()])]:
        owner.scale, owner.dense = tf.Variable(1.0), keras.layers.Dense(3)
        owner.dense.build([1, 2])
        assert [tuple(weight.shape) for weight in owner.trainable_variables] == shapes


def test_a_layer_made_inside_a_graph_function_is_an_error():
    with pytest.raises(ValueError):
        tf.function(lambda x: keras.layers.Dense(2)(x), autograph=False)(tf.ones([1, 2]))


def test_rounding_can_give_a_constant_column_a_tiny_deviation():
    deviations = [tf.math.reduce_std(tf.fill([rows, 2], 0.1), 0)[0] for rows in (7, 10, 100)]
    assert 0 < max(deviations) < 1e-6


@pytest.fixture
def session():
    with tf.Graph().as_default(), v1.Session() as opened:
        yield opened


def test_only_floats_with_no_initializer_in_scope_start_at_random(session):
    floats, whole = v1.get_variable("floats", [3]), v1.get_variable("whole", [3], tf.int32)
    with v1.variable_scope("ones", initializer=v1.ones_initializer()):
        scoped = v1.get_variable("w", [3])
    session.run(v1.global_variables_initializer())
    assert len(set(floats.eval())) > 1
    assert (whole.eval().tolist(), scoped.eval().tolist()) == ([0, 0, 0], [1, 1, 1])


def test_the_counters_of_metrics_are_left_to_the_local_initializer(session):
    v1.metrics.mean(tf.ones([2]))
    session.run(v1.global_variables_initializer())
    assert len(session.run(v1.report_uninitialized_variables())) == 2
    session.run(v1.local_variables_initializer())
    assert len(session.run(v1.report_uninitialized_variables())) == 0


def test_a_scope_inherits_reuse(session):
    with v1.variable_scope("outer", reuse=v1.AUTO_REUSE), v1.variable_scope("inner"):
        assert v1.get_variable("w", [1]) is v1.get_variable("w", [1])


def test_a_call_that_is_handed_the_session_can_compute(session):
    bias = v1.get_variable("out/bias", [1])
    checkpoint = str(program("saver").folder / "model")
    v1.train.Saver().restore(session, checkpoint)
    assert bias.eval() == tf.train.load_variable(checkpoint, "out/bias")


def test_one_run_can_run_an_op_in_a_loop_many_times(session):
    count = tf.Variable(0)
    loop = tf.while_loop(lambda seen: seen < 3, lambda _: [count.assign_add(1) + 0], [0])
    session.run(count.initializer)
    session.run(loop)
    assert count.eval() == 3


def test_only_a_keras_layer_has_a_list_of_losses():
    assert keras.layers.Dense(1).losses == []
    assert not hasattr(tf.Module(), "losses")


def built_dense():
    layer = keras.layers.Dense(1, kernel_initializer="ones")
    layer.build([1, 1])
    return layer


OLD_OPTIMIZERS = pytest.mark.parametrize(
    "make",
    [lambda: v1.train.MomentumOptimizer(0.25, 0.5), lambda: v1.train.AdamOptimizer(0.25)],
    ids=["momentum", "adam"],
)


@OLD_OPTIMIZERS
def test_eagerly_an_old_optimizer_needs_the_value_of_a_keras_weight(make):
    kernel, gradient = built_dense().kernel, tf.ones([1, 1])
    with pytest.raises(AttributeError):
        make().apply_gradients([(gradient, kernel)])
    make().apply_gradients([(gradient, kernel.value)])
    np.testing.assert_allclose(kernel.numpy(), 0.75, rtol=1e-4)


@OLD_OPTIMIZERS
def test_in_a_session_an_old_optimizer_trains_a_keras_layer(make, session):
    layer = built_dense()
    step = make().minimize(layer(tf.ones([1, 1])))
    session.run(v1.global_variables_initializer())
    session.run(step)
    np.testing.assert_allclose(session.run(layer.kernel.value), 0.75, rtol=1e-4)


def test_in_a_session_only_a_run_of_the_values_assignment_loads_a_weight(session):
    kernel, saved = built_dense().kernel, np.full([1, 1], 5, np.float32)
    session.run(v1.global_variables_initializer())
    kernel.assign(saved)
    assert session.run(kernel.value) == 1
    session.run(kernel.value.assign(saved))
    assert session.run(kernel.value) == 5


def test_a_frozen_batch_norm_keeps_its_averages():
    norm = keras.layers.BatchNormalization(momentum=0.5, trainable=False)
    norm(tf.constant([[2.0], [6.0]]), training=True)
    assert norm.moving_mean.numpy() == 0


def test_momentum_differs_on_the_rows_that_a_batch_leaves_out():
    old, new = tf.Variable([1.0, 1.0]), tf.Variable([1.0, 1.0])
    optimizers = {v1.train.MomentumOptimizer(0.1, 0.9): old, keras.optimizers.SGD(0.1, 0.9): new}
    for optimizer, table in optimizers.items():
        for row in (0, 1):
            rows = tf.IndexedSlices(tf.ones([1]), tf.constant([row]), tf.constant([2]))
            optimizer.apply_gradients([(rows, table)])
    np.testing.assert_allclose([old, new], [[0.9, 0.9], [0.81, 0.9]], rtol=1e-6)


def test_an_old_condition_needs_the_rank_of_the_values():
    keep, x = tf.constant([True, False]), tf.ones([2, 2, 2])
    old = v1.where(keep, x, 0 * x)
    assert not np.array_equal(tf.where(keep[:, None], x, 0 * x), old)
    assert np.array_equal(tf.where(keep[:, None, None], x, 0 * x), old)


def test_a_constant_of_one_value_is_still_filled():
    assert tf.constant([7], shape=[3]).numpy().tolist() == [7, 7, 7]


def test_shards_of_any_length_and_width_are_dealt_back_by_dynamic_stitch():
    shards = [tf.constant([[0, 1], [4, 5], [8, 9]]), tf.constant([[2, 3], [6, 7]])]
    table = tf.dynamic_stitch([[0, 2, 4], [1, 3]], shards)
    np.testing.assert_array_equal(table, v1.nn.embedding_lookup(shards, tf.range(5)))


def test_unit_scaling_has_its_twin_for_kernels_and_not_for_a_vector():
    old = v1.uniform_unit_scaling_initializer(seed=1)
    new = keras.initializers.VarianceScaling(distribution="uniform", seed=1)
    assert np.std(old([3, 3, 32, 64])) == pytest.approx(np.std(new([3, 3, 32, 64])), rel=0.03)
    assert np.std(old([1000])) > 10 * np.std(new([1000]))


@pytest.mark.parametrize(
    ("swapped", "forget_bias", "matches"),
    [(False, 0, False), (False, 1, False), (True, 0, False), (True, 1, True)],
)
def test_an_old_lstm_needs_both_the_swap_and_the_forget_bias(swapped, forget_bias, matches):
    names = from_the_cells("23-migrating", "lstm_record =", program=program)
    order = [0, 1, 4, 5, 2, 3, 6, 7] if swapped else list(range(8))
    kernel, bias = names["kernel"][:, order], names["bias"][order]
    bias[2:4] += forget_bias
    lstm = keras.layers.LSTM(2, unroll=True)
    lstm.build([1, 4, 3])
    lstm.set_weights([kernel[:3], kernel[3:], bias])
    assert np.allclose(lstm(names["sequence"]), program("lstm").results["h"], atol=1e-3) == matches


def test_keras_only_starts_its_forget_bias_at_one():
    lstm = keras.layers.LSTM(2)
    lstm.build([1, 4, 3])
    assert lstm.get_weights()[2].tolist() == [0, 0, 1, 1, 0, 0, 0, 0]
