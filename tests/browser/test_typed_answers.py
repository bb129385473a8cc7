"""A prediction is read as TensorFlow and NumPy print it and as people type it."""

import numpy as np
import pytest
import tensorflow as tf

from tfbook import bundles
from tfbook.pictures.arrays import as_array

TENSORS = [
    tf.constant(3),
    tf.constant(-0.5),
    tf.constant(True),
    tf.constant([1, 2, 3]),
    tf.constant([True, False]),
    tf.constant([0.5, -1e-7, float("inf"), float("nan")], tf.float64),
    tf.constant([[1, 2], [3, 4]], tf.uint8),
    tf.constant([[[1.5], [2]], [[3], [4]]], tf.float16),
    tf.constant(["cat", "dog"]),
]


@pytest.fixture(scope="module")
def verdict(browser):
    page = browser.new_page()
    page.add_script_tag(content=bundles.widget_script("question"))

    def judge(asks, typed, answer):
        call = f"(given) => {bundles.EXPORTS}.compare(...given)"
        said = page.evaluate(call, [asks, typed, answer])
        return "unreadable" if said.get("unreadable") else "right" if said["right"] else "wrong"

    return judge


def printed(tensor):
    whole = [str(tensor), repr(tensor), repr(tf.Variable(tensor))]
    return [*whole, *(f"y = {text}" for text in whole)]


@pytest.mark.parametrize("y", TENSORS, ids=str)
def test_whatever_tensorflow_or_numpy_prints_is_right(verdict, y):
    values = [str(y.numpy()), str(np.asarray(y).tolist()), f"tf.constant({np.asarray(y).tolist()})"]
    values += [repr(y.numpy()), f"tf.constant({np.asarray(y).tolist()}, dtype={y.dtype!r})"]
    shapes = [str(y.shape), repr(y.shape), str(y.shape.as_list()), str(tf.shape(y))]
    shapes += [repr(tf.shape(y)), f"y.shape == {y.shape}", f"shape={y.shape}"]
    dtypes = [str(y.dtype), repr(y.dtype), y.dtype.name, f"dtype={y.dtype!r}"]
    if y.dtype != tf.string:
        dtypes += [repr(np.asarray(y).dtype)]
    for asks, forms, answer, other in [
        ("value", values, str(as_array(y)), "[7]"),
        ("shape", shapes, str(tuple(y.shape)), "(7,)"),
        ("dtype", dtypes, y.dtype.name, "int8"),
    ]:
        for typed in [*printed(y), *forms]:
            assert verdict(asks, typed, answer) == "right", (asks, typed)
            assert verdict(asks, typed, other) == "wrong", (asks, typed)
            assert verdict(asks, typed, "error") == "wrong", (asks, typed)


@pytest.mark.parametrize(
    ("asks", "answer", "right", "not_right"),
    [
        (
            "value",
            "[1, 2, 3]",
            "y = [1, 2, 3]|np.array([1., 2., 3.])|1, 2 and 3|It's [1,2,3].|no error, [1, 2, 3]"
            "|tf.constant([1, 2, 3], tf.int32)|[np.int32(1), np.int32(2), np.int32(3)]"
            "|\uff3b1\uff0c2\uff0c3\uff3d|y is 1 2 3|y.numpy() == [1, 2, 3]|`[1, 2, 3]`",
            "not [1, 2, 3]|y != [1, 2, 3]|-[1, 2, 3]|tf.negative([1, 2, 3])|no error|123"
            "|array([[1], [2], [3]])|y > [1, 2, 3]",
        ),
        ("value", "0.5", "1/2|1 / 2|\u00bd|.5|0,5|5e-1|y = .5|0.50", "2/1|-1/2|1/2/3|5|1 2|/2"),
        ("value", "5", "5.|10/2|y=5", ".5|y = .5|5,0|> 5"),
        ("value", "21600", "21,600", "21,60"),
        ("value", "[0.5, 0.1]", "[1/2, 1/10]", "[1/2, 1/100]"),
        ("value", "False", "false|np.False_|False.", "True|not False|not(False)"),
        (
            "dtype",
            "float64",
            "tf.double|double|np.float64|float 64|DT_DOUBLE|<class 'numpy.float64'>|it is float64",
            "not float64|float|float32 or float64|tf.half|int64|float32, float64",
        ),
        ("shape", "()", "()|[]|scalar|a scalar|TensorShape([])", "x|shape|y|,|0|not a scalar|(1,)"),
        ("shape", "(None, 3)", "(None, 3)|?x3|the shape is [None, 3]", "3|not (None, 3)"),
        (
            "value",
            "error",
            "error|An error!|it raises|ValueError|it fails|throws an exception|No, it's an error"
            "|InvalidArgumentError: cannot compute AddV2, no such op|error, the shapes don't match",
            "no error|No errors.|not an error|it doesn't raise|doesn\u2019t raise an error"
            "|raises nothing|raises no error|runs without an error|error-free|error: none"
            "|I don't think that it raises|never fails|no ValueError|it works|nothing is raised"
            "|won't crash|no exception|an error is not raised|cannot fail|0 errors|noerror",
        ),
    ],
)
def test_what_people_type(verdict, asks, answer, right, not_right):
    for typed in right.split("|"):
        assert verdict(asks, typed, answer) == "right", typed
    for typed in not_right.split("|"):
        assert verdict(asks, typed, answer) != "right", typed


def test_saying_no_error_is_wrong_where_there_is_one_and_half_an_answer_elsewhere(verdict):
    for asks, answer in [("shape", "(2,)"), ("value", "2"), ("dtype", "int32")]:
        assert verdict(asks, "no error", "error") == "wrong"
        assert verdict(asks, "no error", answer) == "unreadable"
