"""All that the judge itself can find. An exercise's own mistakes and flaws stand beside it."""

from tfbook.messages import Message

# About the answer as a whole.
NOT_A_FUNCTION = Message(
    "not-a-function", "Pass the function itself, as in check({name}), without calling it."
)
STUB = Message("stub", "Replace the `...` with your code.")
UNCHANGED = Message("unchanged", "The code is as it was given. Find its bug, and fix it.")
NOT_IMPLEMENTED = Message(
    "not-implemented", "Replace the `raise NotImplementedError()` with your code."
)
ALL_RIGHT = Message("all-right", "Right on the {count} input.", "Right on all {count} inputs.")
SAMPLES_RIGHT = Message("samples-right", "Right on every sample.")
NO_RETURN = Message("no-return", "Nothing came back. Does your function end with `return`?")
NO_GRADIENT = Message(
    "no-gradient",
    "A gradient is `None` when the tape did not watch that tensor, or recorded no path from it to "
    "the result.",
)

# Answers that cannot be compared.
TOO_SLOW = Message(
    "too-slow",
    "Your function had not finished after {seconds:g} seconds. Look for a loop, or a dataset, that "
    "never ends.",
)
STILL_BUSY = Message(
    "still-busy",
    "Your function had not finished after {seconds:g} seconds. Look for a loop, or a dataset, that "
    "never ends. It is still busy inside TensorFlow, so restart the kernel.",
)
ENDLESS_DATASET = Message(
    "endless-dataset", "Your dataset never ends. `repeat()` without a count repeats for ever."
)
LONG_DATASET = Message(
    "long-dataset",
    "Your dataset was still going after {count:,} elements, far more than it should have. Does it "
    "ever end?",
)
TOO_MANY_VALUES = Message(
    "too-many-values", "Your result has {count:,} values, far more than it should have."
)
TOO_MANY_RESULTS = Message(
    "too-many-results", "You returned {count:,} results, far more than are wanted."
)
NOT_A_DATASET = Message("not-a-dataset", "You returned a `{type}`, not a `tf.data.Dataset`.")
NOT_A_LAYER = Message("not-a-layer", "You returned a `{type}`, not a Keras layer or model.")

# The kind of result, and its parts.
WRONG_KIND = Message("wrong-kind", "You returned {got} where {expected} is wanted.")
NOT_SEVERAL = Message(
    "not-several",
    "You returned {got} where {count} result is wanted.",
    "You returned {got} where {count} results are wanted.",
)
VALUES_RIGHT = Message("values-right", "Its values are right.")
NUMPY_STOPS_GRADIENTS = Message(
    "numpy-stops-gradients", "Stay with TensorFlow's ops: gradients cannot pass through NumPy."
)
NUMPY_STOPS_GRAPHS = Message(
    "numpy-stops-graphs", "Stay with TensorFlow's ops, which also work inside a `tf.function`."
)
WRONG_KEYS = Message("wrong-keys", "The dict has {got} and should have {expected}.")
NO_KEYS = Message("no-keys", "The dict has no entry and should have {expected}.")
ELEMENT_COUNT = Message(
    "element-count", "The number of elements is {got} and should be {expected}."
)
RESULT_COUNT = Message("result-count", "The number of results is {got} and should be {expected}.")

# The shape.
WRONG_RANK = Message(
    "wrong-rank",
    "The shape is {got} and should be {expected}: its rank is {rank}, not {expected_rank}.",
)
AXES_SWAPPED = Message(
    "axes-swapped", "The shape is {got} and should be {expected}: the axes are swapped."
)
AXIS_TOO_LONG = Message(
    "axis-too-long", "The shape is {got} and should be {expected}: axis {axis} is {gap} too long."
)
AXIS_TOO_SHORT = Message(
    "axis-too-short", "The shape is {got} and should be {expected}: axis {axis} is {gap} too short."
)
EXTRA_AXES = Message(
    "extra-axes",
    "It has an axis of size 1 too many. `tf.squeeze` removes one.",
    "It has {count} axes of size 1 too many. `tf.squeeze` removes one.",
)
MISSING_AXES = Message(
    "missing-axes",
    "It lacks an axis of size 1. Indexing with `None` adds one.",
    "It lacks {count} axes of size 1. Indexing with `None` adds one.",
)
ROW_LENGTHS = Message("row-lengths", "Some rows have the wrong length.")

# The dtype.
WRONG_DTYPE = Message("wrong-dtype", "The dtype is {got} and should be {expected}.")
WRONG_TYPE = Message("wrong-type", "The type is {got} and should be {expected}.")
NOT_WHOLE = Message(
    "not-whole", "Whole numbers are wanted, and these are floats. `/` gives a float; `//` does not."
)

# The values.
WRONG_SCALAR = Message("wrong-scalar", "The value is {got} and should be {expected}.")
SOME_NAN = Message(
    "some-nan", "Some cells are NaN. Look for 0 / 0, or the root or log of a negative number."
)
VALUES_TRANSPOSED = Message(
    "values-transposed", "The values are right, but axes {first} and {second} are swapped."
)
VALUES_MISPLACED = Message(
    "values-misplaced", "The values are right, but they are in the wrong places."
)
ALL_TOO_LARGE = Message("all-too-large", "Every value is {gap} too large.")
ALL_TOO_SMALL = Message("all-too-small", "Every value is {gap} too small.")
WRONG_VALUES = Message(
    "wrong-values",
    "The shape is right, but {count} of the {size} values is not: at {index} you have {got}, and "
    "it should be {expected}.",
    "The shape is right, but {count} of the {size} values are not: at {index} you have {got}, and "
    "it should be {expected}.",
)
