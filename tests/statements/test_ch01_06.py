"""The limits that chapters 1 to 6 put on their general statements."""

import platform

import numpy as np
import pytest
import tensorflow as tf

from tfbook.exercises import catalog
from tfbook.randomness import own_randomness

pytestmark = pytest.mark.chapters(*range(1, 7))

InvalidArgument = tf.errors.InvalidArgumentError


@pytest.fixture(autouse=True)
def seeded():
    with own_randomness():
        tf.random.set_seed(7)
        yield


# 1. Tensors


def test_an_array_will_not_do_where_a_tensor_is_wanted():
    exercise = catalog()["to_fahrenheit"]
    assert exercise.judge(lambda celsius: celsius * 1.8 + 32, 1).passed
    assert exercise.judge(lambda celsius: (celsius * 1.8 + 32).numpy(), 1).status == "wrong"


def test_an_op_may_give_back_several_tensors():
    assert [tf.is_tensor(part) for part in tf.split([1, 2], 2)] == [True, True]


def test_numpy_gives_the_one_value_of_a_scalar():
    assert isinstance(tf.constant(1).numpy(), np.int32)
    assert isinstance(tf.constant("a").numpy(), bytes)


# 2. Dtypes


def test_it_is_tensorflows_own_arithmetic_that_does_not_promote():
    with pytest.raises(InvalidArgument):
        tf.constant(1.0) + tf.constant(1)
    assert tf.keras.ops.add(tf.constant(1.0), tf.constant(1)) == 2


def test_a_python_number_takes_the_tensors_dtype_beside_an_operator():
    x = tf.constant(1.5)
    assert 2 + x == x + 2 == 3.5
    with pytest.raises(InvalidArgument):
        tf.add(2, x)


def test_every_integer_or_float_but_zero_is_true():
    assert all(tf.cast([0.1, -1.0, np.nan], tf.bool))
    assert tf.cast(256, tf.bool)
    assert not tf.cast(tf.constant(1j), tf.bool)


@pytest.mark.parametrize("narrow", [tf.uint8, tf.int8, tf.int16, tf.int32])
def test_saturate_cast_stops_a_signed_integer_at_the_limit_of_a_narrower_dtype(narrow):
    x = tf.constant([tf.int64.min, tf.int64.max], tf.int64)
    assert tf.saturate_cast(x, narrow).numpy().tolist() == [narrow.min, narrow.max]


def test_saturate_cast_refuses_a_wide_unsigned_integer():
    with pytest.raises(tf.errors.NotFoundError):
        tf.saturate_cast(tf.constant([300], tf.uint32), tf.uint8)


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="The cast is undefined.")
def test_saturating_a_float_to_int64_can_come_out_negative():
    assert tf.saturate_cast([1e19], tf.int64) < 0


@pytest.mark.parametrize("dtype", [tf.float32, tf.float64])
def test_clipping_keeps_a_float_within_int64(dtype):
    x = tf.constant([-1e19, 5, 1e19], dtype)
    assert np.allclose(tf.cast(tf.clip_by_value(x, -9e18, 9e18), tf.int64), [-9e18, 5, 9e18])


def test_float32_values_are_2_apart_only_up_to_twice_2_to_the_24():
    assert np.spacing(np.float32([2**24, 2**25 - 2, 2**25])).tolist() == [2, 2, 4]


def test_bfloat16_has_almost_the_range_of_float32():
    assert 0.99 < float(tf.bfloat16.max) / float(tf.float32.max) < 1


def test_quantizing_errs_by_half_a_step_only_inside_the_range():
    x = tf.constant([0.42, 1.5])
    codes = tf.quantization.quantize(x, -1.0, 1.0, tf.qint8, mode="SCALED")
    inside, outside = abs(tf.quantization.dequantize(*codes, mode="SCALED") - x)
    assert inside <= 0.5 / 127 < outside


@pytest.mark.parametrize("half", [np.array([0.5]), np.float64(0.5)])
def test_a_numpy_array_or_number_loses_its_fraction_beside_an_integer_tensor(half):
    assert tf.constant([10]) * half == 0


def test_resize_returns_floats_by_default():
    pixel = tf.constant([[[51]]], tf.uint8)
    assert tf.image.resize(pixel, [2, 2]).dtype == tf.float32
    assert tf.image.resize(pixel, [2, 2], "nearest").dtype == tf.uint8


# 3. Creating tensors


def test_ones_like_is_for_numbers():
    assert tf.ones_like(tf.constant([5], tf.uint8)).dtype == tf.uint8
    with pytest.raises(InvalidArgument):
        tf.ones_like(tf.constant(["a"]))


def test_the_ones_take_only_a_number_that_suits_their_dtype():
    with pytest.raises(TypeError):
        0.5 * tf.ones_like([1, 2])


def test_linspace_includes_both_ends_given_two_points():
    assert tf.linspace(2.0, 5.0, 2).numpy().tolist() == [2, 5]
    assert tf.linspace(2.0, 5.0, 1).numpy().tolist() == [2]


def test_linspace_from_a_whole_number_to_a_decimal_is_an_error():
    with pytest.raises(TypeError):
        tf.linspace(0, 1.0, 3)


# 4. Randomness


def test_a_uniform_float_can_be_rounded_up_to_its_bound():
    assert tf.reduce_max(tf.random.uniform([100_000], 10_000, 10_001)) == 10_001
    assert tf.reduce_max(tf.random.uniform([100_000], 10_000, 10_001, tf.int32)) == 10_000


def test_a_logit_is_a_float_of_any_size():
    assert tf.random.categorical([[-1e30, 1e30]], 3).numpy().tolist() == [[1, 1, 1]]
    with pytest.raises(tf.errors.OpError):
        tf.random.categorical([[0, 1]], 3)


def test_ruling_out_every_option_gives_a_position_that_does_not_exist():
    assert tf.random.categorical(tf.math.log([[0.0, 0.0]]), 1) == 2


@pytest.mark.parametrize(("dtype", "apart"), [(tf.float32, 4), (tf.float64, 2)])
def test_how_far_apart_neighbouring_generators_are_depends_on_the_dtype(dtype, apart):
    one, two = (tf.random.Generator.from_seed(seed).normal([8], dtype=dtype) for seed in (1, 2))
    assert np.array_equal(one[apart:], two[:-apart])


def test_keras_does_not_seed_a_numpy_generator():
    def draws():
        tf.keras.utils.set_random_seed(7)
        return np.random.random(), np.random.default_rng().random()

    assert np.equal(draws(), draws()).tolist() == [True, False]


def test_a_stateless_seed_gives_one_order_to_tensors_of_one_size():
    def order(x):
        return tf.random.experimental.stateless_shuffle(x, [7, 0]).numpy().tolist()

    assert order(tf.range(9)) == order(tf.range(9.0))
    assert order(tf.range(9)) != [place for place in order(tf.range(10)) if place < 9]


def test_two_calls_with_one_op_seed_agree_inside_a_function():
    def twice():
        return tf.random.normal([5], seed=1), tf.random.normal([5], seed=1)

    assert np.array_equal(*tf.function(twice)())
    assert not np.array_equal(*twice())


def test_compiling_can_change_a_stateless_ops_numbers():
    def draw():
        return tf.random.stateless_uniform([5], [1, 2])

    assert np.array_equal(tf.function(draw)(), draw())
    assert not np.allclose(tf.function(draw, jit_compile=True)(), draw())


def test_two_places_can_share_a_folded_seed():
    assert np.array_equal(tf.random.fold_in([50, 181], 0), tf.random.fold_in([53, 16], 0))


# 5. Variables


def test_a_variable_starts_from_a_dense_tensor():
    with pytest.raises((TypeError, ValueError)):
        tf.Variable(tf.ragged.constant([[1], []]))


def test_a_part_of_a_variable_has_only_assign_and_only_in_one_pair_of_brackets():
    grid = tf.Variable([[1, 2], [3, 4]])
    assert [hasattr(part, "assign") for part in (grid[0, 1], grid[0][1])] == [True, False]
    assert not hasattr(grid[grid > 1], "assign")
    assert not hasattr(grid[0], "assign_add")
    assert not hasattr(grid[0], "assign_sub")


def test_assigning_through_a_list_changes_one_cell():
    grid = tf.Variable([[1, 2], [3, 4]])
    grid[[0, 1]].assign(9)
    assert grid.numpy().tolist() == [[1, 9], [3, 4]]
    grid.scatter_nd_update([[0], [1]], [[7, 7], [8, 8]])
    assert grid.numpy().tolist() == [[7, 7], [8, 8]]


def test_it_is_a_tf_variable_that_refuses_plus_equals():
    plain, of_keras = tf.Variable(1.0), tf.keras.Variable(1.0)
    with pytest.raises(RuntimeError):
        plain += 1
    of_keras += 1
    assert isinstance(of_keras, tf.Tensor)


@pytest.mark.parametrize(
    ("kind", "shapes"), [(tf.Module, [()]), (tf.keras.Model, [(3, 2), (2,)])], ids=["tf", "keras"]
)
def test_a_module_and_a_keras_model_each_find_only_their_own_kind_of_variable(kind, shapes):
    model = kind()
    model.gain = tf.Variable(1.0)
    model.layer = tf.keras.layers.Dense(2)
    model.layer.build([None, 3])
    assert [tuple(variable.shape) for variable in model.trainable_variables] == shapes


# 6. Indexing and slicing


def test_one_index_cannot_mix_int32_and_int64_tensors():
    x, narrow, wide = tf.eye(2), tf.constant(1), tf.constant(1, tf.int64)
    assert x[narrow, narrow] == x[wide, wide] == x[wide, 1] == 1
    with pytest.raises(InvalidArgument):
        x[wide, narrow]


def test_a_boolean_tensor_works_as_the_whole_index():
    x, mask = tf.eye(2), tf.constant([True, False])
    assert x[mask].shape == (1, 2)
    with pytest.raises(TypeError):
        x[:, mask]


def test_a_stop_worked_out_from_the_length_holds_up_to_that_length():
    x = tf.range(3)
    assert [len(x[: len(x) - n]) for n in range(5)] == [3, 2, 1, 0, 2]


def test_the_last_axis_is_reversed_for_a_picture_or_a_batch_but_not_at_every_rank():
    for rank in (3, 4, 5):
        x = tf.reshape([1, 2, 3], [1] * (rank - 1) + [3])
        assert x[..., ::-1].numpy().ravel().tolist() == [3, 2, 1]
    with pytest.raises(tf.errors.UnimplementedError):
        tf.zeros([2] * 9)[..., ::-1]


def test_a_list_is_read_as_the_parts_of_one_index():
    x = tf.reshape(tf.range(6), [2, 3])
    assert x[[0, 2]] == x[0, 2]
