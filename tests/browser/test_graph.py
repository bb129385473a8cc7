"""Stored graphs and tapes on a page with no kernel."""

import itertools

import tensorflow as tf
from playwright.sync_api import expect

import tfbook
from tests.browser.reading import readout


def test_nodes_and_lines_light_each_other(stored):
    def halve(x):
        y = x / 2
        return -y

    root = stored(tfbook.show_graph(halve, tf.ones(3)))
    root.locator(".tfb-op", has_text="Neg").hover()
    assert root.locator(".tfb-listing .is-lit").inner_text().strip() == "return -y"
    assert readout(root) == "Neg is an op of type Neg. It gives (3,) float32. Line 3 made it."
    root.locator('[data-line="2"]').click()
    assert readout(root) == "Line 2 made truediv/y, truediv."
    root.locator(".tfb-graph").focus()
    for _ in range(3):
        root.page.keyboard.press("ArrowDown")
    expect(root.locator(".tfb-op.is-lit")).to_contain_text("RealDiv")


def test_a_training_step_is_drawn_whole_with_edges_down_and_no_overlap(stored):
    model = tf.keras.Sequential([tf.keras.Input([3]), *map(tf.keras.layers.Dense, [4, 2])])
    optimizer = tf.keras.optimizers.SGD(momentum=0.9)
    optimizer.build(model.trainable_variables)

    @tf.function
    def step(x):
        with tf.GradientTape() as tape:
            loss = tf.reduce_mean(model(x) ** 2)
        optimizer.apply(tape.gradient(loss, model.trainable_variables))

    x = tf.ones([5, 3])
    picture = tfbook.show_graph(step, x)
    root = stored(picture)
    ops = step.get_concrete_function(x).graph.get_operations()
    graph = root.locator(".tfb-graph")
    boxes = graph.locator("rect").evaluate_all(
        "all => all.map(e => ['x', 'y', 'width', 'height'].map(a => Number(e.getAttribute(a))))"
    )
    assert len(boxes) == len(ops) > 80
    assert graph.locator(".is-data").count() == sum(len(op.inputs) for op in ops)
    assert graph.locator(".is-control").count() == sum(len(op.control_inputs) for op in ops) > 0
    for earlier, later, _ in picture.drawing["panels"][0]["edges"]:
        assert boxes[earlier][1] + boxes[earlier][3] < boxes[later][1]
    for a, b in itertools.combinations(boxes, 2):
        assert any(a[i] + a[i + 2] <= b[i] or b[i] + b[i + 2] <= a[i] for i in (0, 1))


def test_a_cut_is_marked_and_code_stays_text(stored):
    def loss(w):
        return tf.round(w)  # <img src=x onerror=alert(1)> '></div>

    root = stored(tfbook.show_tape(loss, tf.Variable(1.5)))
    assert root.locator(".tfb-graph .is-cut").count() == 1
    expect(root).to_contain_text("The gradient of w is None: Round has no gradient.")
    expect(root).to_contain_text("<img src=x onerror=alert(1)>")
    assert not root.locator("img").count()


def test_a_folded_scope_opens_and_folds_again(stored):
    layers = [tf.keras.layers.Dense(2, "relu", name=f"layer{n}") for n in range(25)]
    root = stored(tfbook.show_graph(tf.keras.Sequential(layers), tf.ones([1, 2])))
    folded = root.locator(".tfb-op").count()
    root.locator(".tfb-op.is-scope", has_text="layer7").click()
    expect(root.locator(".tfb-op", has_text="MatMul")).to_have_count(1)
    root.page.keyboard.press("Escape")
    expect(root.locator(".tfb-op")).to_have_count(folded)
