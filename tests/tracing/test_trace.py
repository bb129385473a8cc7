import random

import numpy as np
import pytest
import tensorflow as tf

from tests.tracing import oracle
from tfbook import trace

M = tf.constant([[1.0, 9, 3], [4, 0, -6]])
CAUSAL = tf.constant([[0, -1e9], [0, 0]])
TABLE = tf.Variable(M)
SPARSE = tf.sparse.from_dense(M)


def row(i, number=0):
    return {(number, (i, j)) for j in range(3)}


def test_generated_compositions_agree_with_the_oracle():
    """The oracle follows ops, so it has links that cancel too, as in `t == t`: dormant ones."""
    seen, links, dormant = set(), 0, 0
    for seed in range(400):
        fn, inputs, expected, used = oracle.composition(seed)
        traced = trace(fn, *inputs)
        np.testing.assert_array_equal(traced.result, oracle.values(expected))
        assert traced.linked, (seed, used, traced)
        cells = [(n, at) for n, array in enumerate(inputs) for at in np.ndindex(array.shape)]
        for flat, at in enumerate(np.ndindex(expected.shape)):
            shut = {cells[n] for n in traced.drawing.get("dormant", [[]] * expected.size)[flat]}
            assert traced.sources(at) | shut == expected[at].sources, (seed, used, at)
            if oracle.compared not in used:
                links, dormant = links + len(expected[at].sources), dormant + len(shut)
        seen.update(used)
        traced.close()
    assert seen == set(oracle.OPS)
    assert dormant < 0.03 * links, (dormant, links)


@pytest.mark.parametrize(
    ("fn", "inputs", "at", "sources"),
    [
        (tf.matmul, [M, tf.eye(3)], (1, 2), row(1) | {(1, (i, 2)) for i in range(3)}),
        (lambda m: tf.reduce_prod(m * 0, 1), [M], 0, set()),
        (lambda m: tf.nn.softmax(m @ tf.transpose(m) + CAUSAL) @ m, [M], (0, 1), {(0, (0, 1))}),
        (tf.linalg.cholesky, [[[4.0, 2], [2, 3]]], (0, 0), {(0, (0, 0))}),
        (lambda a, b: tf.math.imag(tf.complex(a, b)), [M, M], (0, 1), {(1, (0, 1))}),
        (lambda i: tf.nn.embedding_lookup(TABLE, i), [[1, 0]], (1, 2), {(0, (1,))}),
        (lambda d: d["b"] - d["a"][::-1], [{"b": [1, 2], "a": [3, 4]}], 0, {(0, (0,)), (1, (1,))}),
        (lambda pair: pair[1] * 2, [(M, M[0])], 2, {(1, (2,))}),
        (lambda parts: tf.concat(parts, 0), [[M, M]], (3, 0), {(1, (1, 0))}),
        (lambda s: tf.sparse.reduce_sum(s, 1), [SPARSE], 1, {(0, (1, 0)), (0, (1, 2))}),
        (lambda x: x > 5000, [M], (0, 0), {(0, (0, 0))}),
        (lambda m: tf.nn.softmax(m * 1000), [M], (1, 2), row(1)),
        (lambda m: tf.argmax(m, 1), [M], -1, row(1)),
        (lambda m: tf.gather(m, tf.argsort(m), batch_dims=1), [M], (0, 1), {(0, (0, 2))}),
        (lambda m, i: tf.gather(m, i, axis=1), [M, [2, 0]], (1, 0), {(0, (1, 2))}),
        (lambda i: tf.gather(tf.transpose(M), i), [[2, 0]], (1, 1), {(0, (1,))}),
        (lambda labels: tf.one_hot(labels, 4), [[2, 0]], (1, 3), {(0, (1,))}),
        (tf.nn.relu, [M], (1, 2), set()),
        (tf.sign, [M], (0, 0), {(0, (0, 0))}),
        (lambda a, b: a % b, [1, 20], (), {(0, ()), (1, ())}),
        (tf.add, [M, M], (0, 1), {(0, (0, 1)), (1, (0, 1))}),
        (lambda m: m + M[::-1], [M], (0, 1), {(0, (0, 1))}),
        (tf.reduce_max, [[1, np.nan, np.inf]], (), {(0, (1,))}),
        (lambda s: s[::-1], [["a", "b"]], 0, {(0, (1,))}),
        (tf.function(lambda m: tf.transpose(m)), [M], (2, 0), {(0, (0, 2))}),
        (tf.keras.layers.Dense(2, kernel_initializer="zeros"), [M], (1, 0), set()),
        (lambda m: tf.keras.layers.Dense(2)(m), [M], (1, 0), row(1)),
        (lambda v: v * 2, [tf.Variable([1, 2])], 1, {(0, (1,))}),
        (lambda m: tf.ragged.boolean_mask(m, m > 2), [M], (1, 0), {(0, (1, 0))}),
        (lambda r: tf.reduce_sum(r, 1), [tf.ragged.constant([[1], [2, 3]])], 0, {(0, (0, 0))}),
        (tf.transpose, [np.ones((1, 2, 1, 3, 2))], (1, 2, 0, 1, 0), {(0, (0, 1, 0, 2, 1))}),
        (tf.zeros_like, [M], (0, 0), set()),
    ],
)
def test_known_links(fn, inputs, at, sources):
    traced = trace(fn, *inputs)
    assert traced.linked
    assert traced.sources(at) == sources


def test_several_results():
    traced = trace(lambda m: tf.math.top_k(m, 2), M)
    assert [drawn["name"] for drawn in traced.drawing["outputs"]] == ["values", "indices"]
    assert traced.sources((0, 1)) == {(0, (0, 2))}
    assert traced.sources((1, 1), result=1) == row(1)
    with pytest.raises(IndexError, match="no cell at"):
        traced.sources(0)


@pytest.mark.parametrize(
    ("fn", "cause"),
    [
        (lambda m: m - m.numpy().mean(), "leave TensorFlow"),
        (lambda m: m * float(m[0, 0]), "leave TensorFlow"),
        (lambda m: m * float(m.numpy().sum()), "leave TensorFlow"),
        (lambda m: np.sort(m), "leave TensorFlow"),
        (lambda m: tf.Variable(m) + m, "through a variable"),
        (lambda m: tf.numpy_function(np.cumsum, [m], tf.float32), "leave TensorFlow"),
        (lambda m: tf.where(m > 2), "depends on the values"),
        (tf.random.shuffle, "another answer each time"),
        (lambda m: tf.reduce_sum(tf.tile(m, [99, 99])), "over 20,000 cells"),
    ],
)
def test_where_the_links_are_unknown_it_draws_the_values_and_says_so(fn, cause):
    traced = trace(fn, M)
    assert not traced.linked and not any(traced.drawing["links"])
    assert cause in repr(traced) and traced.drawing["outputs"][0]["texts"]
    with pytest.warns(UserWarning, match=cause):
        assert traced.sources((0,) * len(traced.result.shape)) == set()


def test_sorting_a_nan_gives_each_cell_one_source():
    x = np.float32([3, np.nan, 1])
    traced = trace(tf.sort, x)
    for at, value in enumerate(traced.result.numpy()):
        [(_, source)] = traced.sources(at)
        np.testing.assert_equal(x[source], value)


def test_cells_that_choose_and_cells_shut_out_are_marked_apart():
    assert trace(tf.reduce_max, [1.0, 9, 3]).drawing["others"] == [[0, 2]]
    assert trace(lambda x: tf.reduce_sum(x * [1, 0]), [1.0, 9]).drawing["dormant"] == [[1]]


def test_no_variable_is_changed():
    total, norm = tf.Variable(0.0), tf.keras.layers.BatchNormalization()
    norm.build(M.shape)

    def on_another_branch(m):
        if m[0, 0] != 1:
            total.assign_add(1)
            raise ValueError
        return m

    assert trace(on_another_branch, M).linked
    assert trace(lambda m: m * total.assign_add(1.0), M).sources((0, 0)) == {(0, (0, 0))}
    column = {(0, (0, 1)), (0, (1, 1))}
    assert trace(lambda m: norm(m, training=True), M).sources((0, 1)) == column
    assert not trace(lambda m: total.assign(m[0, 0]), M).linked
    assert total == 0 and not norm.moving_mean.numpy().any()


def test_the_function_prints_and_draws_random_numbers_once(capsys):
    def noisy(m):
        print("called")
        return m + tf.random.uniform([]) + random.random()

    def next_draws(call):
        tf.keras.utils.set_random_seed(1)
        call(noisy, M)
        return float(tf.random.uniform([])), random.random()

    assert next_draws(trace) == next_draws(lambda fn, m: fn(m))
    assert capsys.readouterr().out == "called\n" * 2


def test_an_error_is_tensorflows_own():
    with pytest.raises(tf.errors.InvalidArgumentError) as direct:
        M @ M
    with pytest.raises(tf.errors.InvalidArgumentError) as traced:
        trace(lambda m: m @ m, M)
    assert str(traced.value) == str(direct.value)
    assert not tf.config.functions_run_eagerly()


def test_past_the_limit_it_refuses_before_calling():
    with pytest.raises(ValueError, match="the limit is 600"):
        trace(pytest.fail, np.broadcast_to(0, (10**6, 10**6)))
    with pytest.raises(ValueError, match="the limit is 1,200"):
        trace(pytest.fail, *[np.ones(500)] * 3)
    with pytest.raises(ValueError, match="`result` has 6,000 cells"):
        trace(lambda m: tf.tile(m, [1000, 1]), M)


def test_slips_are_named():
    with pytest.raises(TypeError, match="Pass a function"):
        trace(M[0], M)
    with pytest.raises(TypeError, match="return"):
        trace(lambda m: None, M)


def test_a_dicts_results_keep_the_order_in_which_they_were_written():
    traced = trace(lambda x: {"right": x[1], "left": x[0]}, [10, 20])
    assert [output["name"] for output in traced.drawing["outputs"]] == ["right", "left"]
    assert traced.sources(result=0) == {(0, (1,))}
