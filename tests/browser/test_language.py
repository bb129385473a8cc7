"""In another language, a widget shows no English but code."""

import json

import pytest
import tensorflow as tf

import tfbook
from tests.browser.reading import settings_of
from tests.explorers import seeded
from tests.languages import untranslated
from tfbook import bundles, messages
from tfbook.explorers import kinds

MOUNT = """(json) => {
  const state = JSON.parse(json);
  const model = { get: (name) => state[name], set() {}, save_changes() {}, on() {}, off() {} };
  render({ model, el: document.body });
}"""
# Points at some of each thing that can be pointed at, presses each button, and gathers the words.
READ = """(root) => {
  const texts = new Set();
  const textOf = (node) => {
    if (node instanceof Text) return node.data;
    if (node.matches("pre, code, .tfb-cell")) return " ";
    for (const name of ["aria-label", "title", "placeholder"]) texts.add(node.getAttribute(name));
    let text = " ";
    for (let child = node.firstChild; child; child = child.nextSibling) text += textOf(child);
    return `${text} `;
  };
  const gather = () => texts.add(textOf(root));
  gather();
  for (const part of root.querySelectorAll(".tfb-cell:is(:first-child, :last-child), svg, svg g")) {
    part.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
    gather();
  }
  for (const button of root.querySelectorAll("button:not(.tfb-stepper *, .tfb-copy)")) {
    button.click();
    gather();
  }
  return [...texts].join(" ");
}"""


def taped():
    w = tf.Variable(2.0)
    return tfbook.show_tape(lambda w: w * tf.stop_gradient(w), w)


OTHERS = {
    "initializer": lambda: [
        tfbook.InitializerExplorer(name) for name in ("normal_0.01", "normal_1", "he_normal")
    ],
    "drill": lambda: [tfbook.Drill(topic) for topic in tfbook.Drill().topics for _ in range(4)],
    "question": lambda: [tfbook.question("which_side")],
    "trace": lambda: [tfbook.trace(fn, ["a", "b"]) for fn in (tf.random.shuffle, lambda x: x[1:])],
    "graph": lambda: [tfbook.show_graph(lambda x: x + 1, tf.ones(2)), taped()],
}


# What the controls offer, and the pictures name, that is TensorFlow's and not the book's.
CODE_WORDS = {
    "attention": "False True exp scores weights",
    "axis": "False None True argmax concat keepdims max min other pieces reduce_max reduce_mean "
    "reduce_min reduce_sum split stack unstack",
    "conv": "SAME VALID kernel",
    "conv_transpose": "Keras SAME VALID kernel nn output_padding output_shape tf",
    "graph": "AddV2 Const Identity Mul StopGradient float32",
    "initializer": "linear relu sigmoid tanh",
    "matmul": "False True einsum matmul transpose_a transpose_b",
    "pad": "CONSTANT REFLECT SYMMETRIC",
    "pipeline": "False True batch cache drop_remainder map range repeat reshuffle_each_iteration "
    "shuffle skip take",
    "stack": "AveragePooling2D Conv2D Conv2DTranspose MaxPooling2D SAME VALID Add "
    "BatchNormalization Concatenate Dense Flatten GlobalAveragePooling2D ReLU UpSampling2D "
    "LeNet Net none relu sigmoid softmax tanh",
    "trace": "result string value",
}


@pytest.mark.parametrize("kind", kinds())
def test_only_code_stays_english(browser, other_language, kind):
    widgets = OTHERS[kind]() if kind in OTHERS else seeded.explorers(getattr(seeded, kind), 25)
    script = messages.with_catalog(bundles.widget_script(kind))
    with browser.new_page() as page:
        page.add_script_tag(content=f"{script}var render = {bundles.EXPORTS}.render;")
        words = set()
        for widget in widgets:
            page.evaluate(MOUNT, json.dumps(settings_of(widget)))
            text = page.locator(".tfb-widget").evaluate(READ)
            assert "⟦" in text
            words |= untranslated(text)
    assert words <= set(CODE_WORDS.get(kind, "").split())
