import graphlib

import pytest
import tensorflow as tf

import tfbook


def panels(picture):
    return {panel["title"]: panel for panel in picture.drawing["panels"]}


def edges(panel):
    names = [node["name"] for node in panel["nodes"]]
    return sorted((names[a], names[b], look) for a, b, look in panel["edges"])


def test_ops_and_edges_are_those_of_the_graph_def_and_nothing_runs():
    total = tf.Variable(0.0, name="total")

    @tf.function
    def add(x):
        total.assign_add(tf.reduce_sum(x))
        first, _ = tf.split(x, 2)
        return first * total

    x = tf.ones([4, 3])
    panel = panels(tfbook.show_graph(add, x))[""]
    nodes = add.get_concrete_function(x).graph.as_graph_def().node
    assert [node["name"] for node in panel["nodes"]] == [node.name for node in nodes]
    assert edges(panel) == sorted(
        (source.lstrip("^").split(":")[0], node.name, "control" if "^" in source else "data")
        for node in nodes
        for source in node.input
    )
    texts = [node["texts"] for node in panel["nodes"]]
    assert ["total", "handle"] in texts
    assert ["Mul", "(2, 3) float32"] in texts
    assert total == 0


def test_branches_and_loops_have_their_own_panels_and_lines():
    def collatz(n):
        while n > 1:
            if n % 2 == 0:  # noqa: SIM108
                n = n // 2
            else:
                n = 3 * n + 1
        return n

    picture = tfbook.show_graph(collatz, tf.TensorSpec([], tf.int32))
    found = panels(picture)
    assert list(found)[1:] == [
        "Inside while: whether to go on",
        "Inside while: one round",
        "Inside while/cond: if true",
        "Inside while/cond: if false",
    ]
    (halving,) = (
        n for n in found["Inside while/cond: if true"]["nodes"] if "FloorDiv" in n["texts"]
    )
    assert picture.drawing["code"][halving["line"]].strip() == "n = n // 2"


def test_the_same_code_gives_the_same_picture_whatever_ran_before():
    def picture():
        table, w = tf.ones([40, 40]), tf.Variable(2.0)
        inner = tf.function(lambda x: x @ table * w)
        return tfbook.show_graph(lambda x: inner(x) + table, tf.ones([40, 40])).drawing

    assert picture() == picture()


def test_graphs_concrete_functions_layers_and_built_ins():
    with tf.Graph().as_default() as graph:
        tf.compat.v1.placeholder(tf.string, name="word") + "!"
    assert "word: input word, any shape string" in repr(tfbook.show_graph(graph))
    concrete = tf.function(lambda x: -x).get_concrete_function(tf.ones(2))
    assert "Neg: (2,) float32 <- x" in repr(tfbook.show_graph(concrete))
    assert "MatMul" in repr(tfbook.show_graph(tf.keras.layers.Dense(2), tf.ones([1, 3])))
    assert panels(tfbook.show_graph(lambda: None))[""]["nodes"] == []
    with pytest.raises(TypeError, match="traced already"):
        tfbook.show_graph(concrete, tf.ones(2))
    with pytest.raises(TypeError, match="Pass a function"):
        tfbook.show_graph(tf.ones(2))


def test_a_training_step_is_folded_by_layer_and_keeps_every_op():
    layers = [tf.keras.layers.Dense(4, "relu", name=f"layer{n}") for n in range(10)]
    model = tf.keras.Sequential([tf.keras.Input([3]), *layers])
    optimizer = tf.keras.optimizers.Adam()
    optimizer.build(model.trainable_variables)

    @tf.function
    def step(x):
        with tf.GradientTape() as tape:
            loss = tf.reduce_mean(model(x) ** 2)
        optimizer.apply(tape.gradient(loss, model.trainable_variables))

    x = tf.ones([5, 3])
    drawn = tfbook.show_graph(step, x).drawing["panels"]
    ops = step.get_concrete_function(x).graph.get_operations()
    assert len(ops) > 600 and len(drawn[0]["nodes"]) <= 60
    for layer in layers:
        assert any(node["texts"][0].startswith(layer.name) for node in drawn[0]["nodes"])
    counts = [n["texts"][-1].split()[0] if n["look"] == "scope" else "1" for n in drawn[0]["nodes"]]
    assert sum(int(count.replace(",", "")) for count in counts) == len(ops)
    for panel in drawn:
        order = graphlib.TopologicalSorter()
        for earlier, later, _ in panel["edges"]:
            order.add(later, earlier)
        order.prepare()  # raises if there is a cycle


def test_a_long_graph_with_no_scopes_is_folded_into_stretches():
    drawn = tfbook.show_graph(lambda x: sum([x] * 400, x), tf.ones(2)).drawing["panels"]
    assert len(drawn[0]["nodes"]) < 20
    assert sum(len(panel["nodes"]) for panel in drawn[1:]) == 402
