"""The limits that chapters 7 to 13 put on their rules, where no cell shows them."""

import numpy as np
import pytest
import tensorflow as tf
from numpy.testing import assert_allclose, assert_array_equal

from tfbook.exercises import catalog

pytestmark = pytest.mark.chapters(*range(7, 14))

REFUSED = (tf.errors.OpError, TypeError, ValueError)
MATRIX = [[1, 2, 3], [4, 5, 6]]


def test_a_compiled_gather_does_not_check_its_indices_even_on_a_cpu():
    with tf.device("CPU"):
        table, indices = tf.constant(MATRIX), tf.constant([5, -1])
        assert tf.function(tf.gather, jit_compile=True)(table, indices).shape == (2, 3)
        with pytest.raises(tf.errors.InvalidArgumentError):
            tf.gather(table, indices)


def test_a_mask_works_in_brackets_only_alone_and_not_as_a_list():
    m = tf.constant(MATRIX)
    assert_array_equal(m[tf.constant([True, False])], MATRIX[:1])
    for index in [(slice(None), tf.constant([True, False, True])), [True, False]]:
        with pytest.raises(REFUSED):
            m[index]


def test_forgotten_round_brackets_are_ambiguous_only_for_integers():
    for dtype, message in [(tf.int32, "ambiguous"), (tf.float32, "allowed values")]:
        a, b = tf.unstack(tf.constant(MATRIX, dtype))
        with pytest.raises(REFUSED, match=message):
            _ = a >= 2 & b >= 5


@pytest.mark.parametrize("shift", [0, 1])
@pytest.mark.parametrize("axis", [None, 1])
def test_a_gather_of_last_words_without_batch_dims_is_told_so(shift, axis):
    def answer(states, lengths):
        return tf.gather(states, lengths - shift, axis=axis)

    assert "batch_dims" in catalog()["last_real_word"].judge(answer, seed=1).diagnosis


def test_a_reshape_may_move_an_axis_of_length_one():
    x = tf.reshape(MATRIX, [2, 1, 3])
    assert_array_equal(tf.reshape(x, [1, 2, 3]), tf.transpose(x, [1, 0, 2]))


def test_a_function_records_again_for_another_kind_of_input():
    measure = tf.function(lambda x: tf.shape(x), autograph=False)
    for length in (2, 2, 3):
        measure(tf.zeros([length]))
    assert measure.experimental_get_tracing_count() == 2


def test_ensure_shape_checks_only_if_its_result_is_used():
    recorded = tf.function(input_signature=[tf.TensorSpec(None)], autograph=False)
    used = recorded(lambda x: tf.ensure_shape(x, [3]) + 1)
    unused = recorded(lambda x: [tf.ensure_shape(x, [3]), x + 1][1])
    assert unused(tf.zeros([4])).shape == (4,)
    with pytest.raises(tf.errors.InvalidArgumentError):
        used(tf.zeros([4]))


def test_einsum_refuses_uint8_and_matrix_transpose_a_vector():
    with pytest.raises(REFUSED):
        tf.einsum("ab->ba", tf.constant(MATRIX, tf.uint8))
    with pytest.raises(ValueError, match="rank"):
        tf.linalg.matrix_transpose(tf.constant([1, 2]))


def test_repeat_flattens_if_no_axis_is_named():
    assert tf.repeat(MATRIX, 2).shape == (12,)


def test_the_cross_entropies_of_keras_stop_at_about_16():
    chances, losses = tf.constant([[1e-12, 1.0]]), tf.keras.losses
    for loss in (
        losses.categorical_crossentropy(tf.constant([[1.0, 0.0]]), chances),
        losses.sparse_categorical_crossentropy(tf.constant([0]), chances),
    ):
        assert_allclose(loss, [-np.log(1e-7)], rtol=1e-5)


def test_a_mask_does_not_hide_an_infinite_loss():
    assert np.isnan(tf.reduce_sum([1.0, np.inf] * tf.sequence_mask(1, 2, tf.float32)))


def test_broadcasting_may_refuse_past_five_axes():
    assert (tf.ones([2, 1, 2, 1, 2]) + tf.ones([1, 2, 1, 2, 1])).shape == (2,) * 5
    with pytest.raises(tf.errors.UnimplementedError):
        tf.ones([2, 1] * 3) + tf.ones([1, 2] * 3)


def test_the_equality_operators_answer_a_clash_of_shapes_with_one_value():
    a, b = tf.zeros([2]), tf.zeros([3])
    assert [(a == b).numpy().tolist(), (a != b).numpy().tolist()] == [False, True]
    with pytest.raises(tf.errors.InvalidArgumentError):
        tf.equal(a, b)


def test_assigning_broadcasts_to_a_slice_and_not_to_a_whole_variable():
    menu = tf.Variable(MATRIX)
    for assign in (menu.assign, menu.assign_add):
        with pytest.raises(REFUSED):
            assign([7, 8, 9])
    menu[0].assign(9)
    assert_array_equal(menu.numpy(), [[9, 9, 9], [4, 5, 6]])


def test_exp_rounds_to_zero_and_so_can_a_probability():
    assert tf.exp(-110.0) == 0
    assert_array_equal(tf.nn.softmax([0.0, 110.0]), [0, 1])


def test_a_norm_over_two_axes_is_a_matrix_norm():
    table = tf.constant([[1.0, -2], [3, 4]])
    assert tf.norm(table, ord=1, axis=[0, 1]) == max(tf.norm(table, ord=1, axis=0)) == 6
    assert tf.norm(table, ord=1) == tf.norm(tf.reshape(table, [-1]), ord=1) == 10


def test_a_zero_vector_cannot_be_given_size_one():
    assert np.isnan(tf.zeros([2]) / tf.norm(tf.zeros([2]))).all()


def test_division_gives_float64_for_int32_and_not_for_every_integer():
    assert (tf.constant(4, tf.int32) / 2).dtype == tf.float64
    assert (tf.constant(4, tf.uint8) / 2).dtype == tf.float32


@pytest.mark.parametrize("op", [tf.math.floordiv, tf.math.floormod])
def test_whole_division_by_zero_raises_for_integers_and_not_for_floats(op):
    with tf.device("CPU"), pytest.raises(tf.errors.InvalidArgumentError, match="by zero"):
        op(tf.constant(1), tf.constant(0))
    assert not np.isfinite(op(tf.constant(1.0), tf.constant(0.0)))


def test_attention_by_masked_exponentials_is_told_of_its_overflow():
    def answer(queries, keys, values, real):
        powers = tf.where(real[:, None], tf.exp(tf.einsum("bqf,bwf->bqw", queries, keys)), 0)
        return powers @ values / tf.reduce_sum(powers, axis=2, keepdims=True)

    assert "overflows" in catalog()["pay_attention"].judge(answer, seed=1).diagnosis


def test_a_set_difference_takes_integers_or_strings():
    assert tf.sets.difference([["a", "b"]], [["b"]]).values.numpy().tolist() == [b"a"]
    with pytest.raises(TypeError):
        tf.sets.difference([[1.0]], [[2.0]])


def test_a_nan_can_leave_a_sort_out_of_order():
    x = tf.constant([3.0, np.nan, 1, 2])
    for result in (tf.sort(x), tf.gather(x, tf.argsort(x))):
        assert result[~tf.math.is_nan(result)].numpy().tolist() != [1, 2, 3]


def test_clipping_by_norm_turns_an_infinity_into_nan():
    assert_array_equal(tf.clip_by_value([np.inf, 1.0], -2, 2), [2, 1])
    assert np.isnan(tf.clip_by_norm([np.inf, 1.0], 2.0)[0])


def test_bincount_takes_int32_or_int64_from_zero_up():
    assert_array_equal(tf.math.bincount(tf.constant([2, 0, 2], tf.int64)), [1, 0, 2])
    for numbers in (tf.constant([-1, 1]), tf.constant([1], tf.uint8)):
        with pytest.raises(REFUSED):
            tf.math.bincount(numbers)


def test_an_unsigned_tensor_must_be_cast_to_find_its_smallest_cells():
    x = tf.constant([3, 0, 200], tf.uint8)
    assert_array_equal(tf.math.top_k(-tf.cast(x, tf.int32), 2).indices, [1, 0])
    with pytest.raises(REFUSED):
        tf.negative(x)


def test_padding_may_refuse_past_five_axes():
    for mode in ("CONSTANT", "REFLECT", "SYMMETRIC"):
        assert tf.pad(tf.ones([2] * 5), [[1, 1]] * 5, mode).shape == (4,) * 5
    with pytest.raises(tf.errors.UnimplementedError):
        tf.pad(tf.ones([2] * 6), [[1, 1]] * 6, "REFLECT")


def test_a_fill_of_minus_one_becomes_255_in_uint8():
    assert_array_equal(tf.pad(tf.constant([1], tf.uint8), [[1, 0]], constant_values=-1), [255, 1])


def test_pad_sequences_drops_fractions_unless_it_is_given_a_dtype():
    pad, ratings = tf.keras.utils.pad_sequences, [[4.5, 3.5], [0.5]]
    assert_array_equal(pad(ratings), [[4, 3], [0, 0]])
    assert_array_equal(pad(ratings, dtype="float32"), [[4.5, 3.5], [0, 0.5]])
