"""Exercises and questions of chapter 2, Dtypes."""

from typing import Any

import tensorflow as tf

from tfbook.exercises.exercise import exercise
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.mistakes import mistake
from tfbook.exercises.question import Question
from tfbook.exercises.rules import NO_LOOP

dtype_from_numpy = Question(
    "dtype",
    "y = tf.constant(np.array([0.5, 1.5]))",
    """NumPy made these numbers float64 before TensorFlow saw them. TensorFlow guesses a dtype only
    for values that have none.""",
    misses={"float32": "That is what a list would give. An array has a dtype of its own."},
)

cast_drops_the_fraction = Question(
    "value",
    "y = tf.cast([-1.8, 0.9, 2.5], tf.int32)",
    "The cast drops whatever follows the decimal point, so every value moves towards zero.",
    misses={
        "-2 1 2": "That is rounding. A cast does not look for the nearest whole number.",
        "-2 1 3": "That is rounding. A cast does not look for the nearest whole number.",
        "-2 0 2": "Nearly. That is rounding down, and a negative number does not go down.",
    },
)

pixel_plus_hundred = Question(
    "value",
    """
    pixels = tf.constant([100, 200], tf.uint8)
    y = pixels + 100
    """,
    """The sum is a uint8 too, and 300 does not fit in 8 bits. The bit that is worth 256 is lost,
    which leaves 44.""",
    misses={
        "200 300": "The result is still a uint8. What is the largest value that it can hold?",
        "200 255": "That would be kinder, but addition does not stop at the limit.",
        "200 45": "It does wrap round, but the step after 255 lands on 0, not on 1.",
        "error": "TensorFlow does not check integer arithmetic for overflow.",
    },
)

float32_stops_counting = Question(
    "value",
    """
    big = tf.constant(20_000_000.0)
    y = (big + 1) - big
    """,
    """From 16,777,216, which is 2 to the power 24, up to twice that, neighbouring float32 values
    are 2 apart. There is no 20,000,001, and the sum is rounded back to 20,000,000.""",
    misses={
        "1": "That is true of real numbers. Find twenty million on the float32 staircase.",
        "2": "The gap is indeed 2. The sum falls exactly half way, and this tie is rounded down.",
    },
)


@exercise(
    "Find the pass rate",
    "warm-up",
    prompt="""
    `marks` is an int32 vector of exam marks. Return the share of them that are at least
    `pass_mark`, as a float32 scalar from 0 to 1. A comparison such as `marks >= 50` gives a tensor
    of booleans.
    """,
    example="tf.constant([35, 50, 80, 65]), 50",
    cases=lambda inputs: [
        (tf.constant([40]), 40),
        (tf.constant([12, 39]), 40),
        (tf.constant([0, 54, 55, 55, 56, 100, 3]), 55),
        *[(inputs.ints(n, least=0, most=100), inputs.number(30, 70)) for n in (6, 11)],
        (inputs.ints(400, least=0, most=100), 20),
    ],
    hints=[
        "If a pass counts as 1 and a fail as 0, the share of passes is their mean.",
        "`tf.reduce_mean` keeps its input's dtype. Cast the booleans to the dtype that you want.",
    ],
    reasoning="""
    Compare, cast, average: this is also how a model's accuracy is computed. The cast must be to a
    float, and must come before the mean, or the fraction is lost.
    """,
    mistakes=[
        mistake(
            "integer-mean",
            "The mean is an integer, so its fraction is lost. Cast to float32 before you average.",
            lambda marks, pass_mark: tf.reduce_mean(tf.cast(marks >= pass_mark, tf.int32)),
        ),
        mistake(
            "float64",
            "The value is right, but it is a float64, as `/` gives for int32. Use float32.",
            lambda marks, pass_mark: tf.reduce_mean(tf.cast(marks >= pass_mark, tf.float64)),
        ),
        mistake(
            "strict-comparison",
            "A mark equal to `pass_mark` is counted as a fail. It should pass.",
            lambda marks, pass_mark: tf.reduce_mean(tf.cast(marks > pass_mark, tf.float32)),
        ),
    ],
)
def pass_rate(marks: tf.Tensor, pass_mark: int) -> tf.Tensor:
    """The share of marks that reach `pass_mark`."""
    return tf.reduce_mean(tf.cast(marks >= pass_mark, tf.float32))


def _pixels(inputs: Inputs, *shape: int) -> tf.Tensor:
    return inputs.ints(*shape, least=0, most=255, dtype=tf.uint8)


@exercise(
    "Prepare pixels for a model",
    "warm-up",
    prompt="""
    Many models want their input centred on zero. Turn uint8 `pixels` into float32 values that run
    evenly from exactly -1 for black (0) to exactly 1 for white (255).
    """,
    example="tf.constant([0, 51, 204, 255], tf.uint8)",
    cases=lambda inputs: [
        (tf.constant([100, 127, 128, 130], tf.uint8),),
        *[(_pixels(inputs, *inputs.lengths(rank)),) for rank in (2, 3, 4)],
    ],
    hints=[
        "Cast before any arithmetic. A uint8 can hold neither a fraction nor a negative number.",
        "Dividing by 255 gives 0 to 1. Stretch that to a width of 2, then shift it.",
    ],
    reasoning="""
    The middle of 0 to 255 is 127.5, so dividing by it gives 0 to 2. The cast comes first, since in
    uint8 a doubling or a subtraction would wrap round.
    """,
    mistakes=[
        mistake(
            "zero-to-one",
            "The values run from 0 to 1. Black should be -1.",
            lambda pixels: tf.cast(pixels, tf.float32) / 255,
        ),
        mistake(
            "wrong-middle",
            "White falls just short of 1. The brightest pixel is 255, so the middle is 127.5.",
            lambda pixels: tf.cast(pixels, tf.float32) / 128 - 1,
        ),
        mistake(
            "uint8-overflow",
            "The bright pixels wrapped round when they were doubled in uint8. Cast first.",
            lambda pixels: tf.cast(pixels * 2, tf.float32) / 255 - 1,
        ),
    ],
)
def centre_pixels(pixels: tf.Tensor) -> tf.Tensor:
    """uint8 pixels as float32, from -1 to 1."""
    return tf.cast(pixels, tf.float32) / 127.5 - 1


def _gained(pixels: Any, gain: float) -> tf.Tensor:
    return tf.cast(pixels, tf.float32) * gain


@exercise(
    "Turn up the exposure",
    "core",
    prompt="""
    Multiply uint8 `pixels` by `gain`, a positive decimal, and return uint8 pixels. Round each to
    the nearest whole number. Whatever would be brighter than white must become 255.
    """,
    example="tf.constant([0, 14, 100, 250], tf.uint8), 1.2",
    # A multiple of 0.04 never lands on a half, so every way to round gives the same pixels.
    cases=lambda inputs: [
        (tf.constant([2, 212, 213, 214, 255], tf.uint8), 1.2),
        (tf.constant([0, 1, 110, 200, 255], tf.uint8), 300.2),
        *[
            (_pixels(inputs, *inputs.lengths(rank)), gain)
            for rank, gain in [(2, 0.36), (2, 1.0), (3, 1.28), (2, 3.2)]
        ],
    ],
    hints=[
        "Do the arithmetic in a dtype that has room for fractions and for values above 255.",
        "On the way back, a cast truncates and does not stop at 255. Each needs its own cure.",
    ],
    reasoning="""
    Widen, compute, saturate. `tf.saturate_cast` takes care of the range, but it truncates like any
    cast, so the rounding comes before it. Without that, each edit would darken the image a little.
    """,
    mistakes=[
        mistake(
            "truncated",
            "The fractions are dropped, so 16.8 becomes 16. Round before you go back to uint8.",
            lambda pixels, gain: tf.saturate_cast(_gained(pixels, gain), tf.uint8),
        ),
        mistake(
            "wraps-round",
            "Values above 255 wrap round and come out dark. They should stop at 255.",
            lambda pixels, gain: tf.cast(
                tf.cast(tf.round(_gained(pixels, gain)), tf.int32), tf.uint8
            ),
        ),
        mistake(
            "no-cast",
            "A uint8 tensor cannot be multiplied by a decimal. Cast it to a float first.",
            lambda pixels, gain: pixels * gain,
        ),
    ],
)
def expose_pixels(pixels: tf.Tensor, gain: float) -> tf.Tensor:
    """The pixels times `gain`, rounded, as uint8."""
    exact = tf.cast(pixels, tf.float32) * gain
    return tf.saturate_cast(tf.round(exact), tf.uint8)


def _prices(inputs: Inputs) -> list[tuple[Any, ...]]:
    def price(digits: int) -> str:
        return f"{inputs.number(0, 10**digits - 1)}.{inputs.number(0, 99):02}"

    drawn = [[price(digits) for _ in range(count)] for digits, count in [(1, 3), (4, 3), (9, 20)]]
    chosen = [["0.29", "0.53"], ["98765432.10"], ["0.00", "0.07", "100.00", "999999999.99"]]
    return [(tf.constant(prices),) for prices in chosen + drawn]


def _read(prices: Any, dtype: Any = tf.float64) -> tf.Tensor:
    return tf.strings.to_number(prices, dtype)


@exercise(
    "Count every penny",
    "core",
    prompt="""
    A file gives prices in pounds as text, always with two decimal places, and all below a billion.
    Return them as an int64 tensor of pence. Not one penny may go astray.
    """,
    example='tf.constant(["19.99", "0.50", "1234567.89"])',
    cases=_prices,
    hints=[
        "A price can have eleven digits. How many does the default dtype of `to_number` keep?",
        "No float is exactly 19.99. Print `19.99 * 100`, and think what a cast would do to it.",
    ],
    reasoning="""
    A float64 has about sixteen digits, which is enough. It still holds only a close neighbour of
    most decimals, and that neighbour may be just below. Rounding finds the whole number that was
    meant. From then on the money is in integers, where sums are exact.
    """,
    mistakes=[
        mistake(
            "truncated",
            "Some prices are a penny short: 1998.999... is truncated to 1998. Round before the "
            "cast.",
            lambda prices: tf.cast(_read(prices) * 100, tf.int64),
        ),
        mistake(
            "float32",
            "The large prices lose their last digits in float32. Read the text as float64.",
            lambda prices: tf.cast(tf.round(_read(prices, tf.float32) * 100), tf.int64),
        ),
        mistake(
            "float32-truncated",
            "Large prices lose digits in float32. Read them as float64, and round before the cast.",
            lambda prices: tf.cast(_read(prices, tf.float32) * 100, tf.int64),
        ),
        mistake(
            "casts-first",
            "The pence are dropped before the multiplication. Multiply first, and cast last.",
            lambda prices: tf.cast(_read(prices), tf.int64) * 100,
        ),
    ],
)
def prices_in_pence(prices: tf.Tensor) -> tf.Tensor:
    """Prices such as "19.99", as whole pence."""
    pounds = tf.strings.to_number(prices, tf.float64)
    return tf.cast(tf.round(pounds * 100), tf.int64)


def _weights(inputs: Inputs) -> list[tuple[Any, ...]]:
    # With an odd largest magnitude no code lands on a half, so every way to round agrees.
    cases = []
    for n, extreme in zip(inputs.lengths(4), [9, -11, 13, -15], strict=True):
        others = inputs.floats(n, least=-8, most=8).numpy().tolist()
        cases.append((tf.constant([*others, extreme]) / 4,))
    chosen = [
        [-3.0, 1.0, 2.0],
        [-5.0, -2.0, -1.0],
        [[1.0, -2.0, 3.0], [7.0, 4.0, -7.0]],
        [0.00002, -0.00005, 0.00001, 0.0],
        [2000.0, 9000.0, 4000.0, 1000.0],
    ]
    return [*[(tf.constant(weights),) for weights in chosen], *cases]


def _coded(weights: Any, scale: Any, rounded: Any = tf.round) -> tuple[tf.Tensor, tf.Tensor]:
    return tf.saturate_cast(rounded(weights / scale), tf.int8), scale


def _largest(weights: Any) -> tf.Tensor:
    return tf.reduce_max(tf.abs(weights))


@exercise(
    "Quantize by hand",
    "hard",
    prompt="""
    Store float32 `weights`, of any shape, in one byte each. Return int8 `codes` and a float32
    scalar `scale`, such that `codes * scale` is as near to the weights as it can be. Choose the
    scale so that the weight furthest from zero gets the code 127, or -127 if it is negative. The
    weights are not all zero. `tf.abs` drops the signs of a tensor, and `tf.reduce_max` finds its
    largest cell.
    """,
    example="tf.constant([-0.5, 0.0, 0.3, 1.27])",
    cases=_weights,
    hints=[
        "The scale is the size of one step. How many steps lie between 0 and the furthest weight?",
        "A weight divided by the scale is its distance from 0 in steps. Make that a whole number.",
    ],
    reasoning="""
    Taking the range from the weights means that none saturates, and that the steps are as small as
    they can be. Rounding keeps the error within half a step. One outlier widens every step, which
    is why real tools often keep a separate scale for each row or column of a matrix.
    """,
    mistakes=[
        mistake(
            "ignores-negatives",
            "The scale ignores the negative weights. The furthest from zero may be one of them.",
            lambda weights: _coded(weights, tf.reduce_max(weights) / 127),
        ),
        mistake(
            "truncated",
            "The codes are truncated, so some are not the nearest. Round before the cast.",
            lambda weights: _coded(weights, _largest(weights) / 127, tf.identity),
        ),
        mistake(
            "inverted-scale",
            "The codes are right, but the scale is upside down. `codes * scale` gives the weights.",
            lambda weights: (_coded(weights, _largest(weights) / 127)[0], 127 / _largest(weights)),
        ),
    ],
)
def quantize_by_hand(weights: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
    """The int8 codes, and the size of one step."""
    scale = tf.reduce_max(tf.abs(weights)) / 127
    return tf.cast(tf.round(weights / scale), tf.int8), scale


def _floats_of_all_sizes(inputs: Inputs) -> list[tuple[Any, ...]]:
    drawn = [
        inputs.floats(n, least=1) * inputs.choice(-1, 1) * 10.0 ** inputs.number(-20, 20)
        for n in inputs.lengths(3)
    ]
    chosen = [[-2.0, 0.75], [16777215.0, 8.0], [[2e-30, -9e29, 0.99999994], [-0.125, 8192.0, -1.0]]]
    return [(x,) for x in [*map(tf.constant, chosen), *drawn]]


def _above_fraction(x: Any) -> tf.Tensor:
    return tf.bitcast(x, tf.int32) // 2**23


@exercise(
    "Read the exponent",
    "hard",
    prompt="""
    To see whether some numbers would survive in 16 bits, you want their sizes as powers of two. For
    each cell of the float32 tensor `x`, return as int32 the largest `e` for which `2**e` is at most
    its magnitude. That is 2 for both 6.5 and -6.5. Read it from the bits: 1 of sign, 8 of exponent
    and then 23 of fraction. Every magnitude is between `1e-30` and `1e30`.
    """,
    example="tf.constant([6.5, -6.5, 1.0, 0.3])",
    cases=_floats_of_all_sizes,
    rules=[NO_LOOP],
    hints=[
        "Get the 32 bits into an int32 without changing them.",
        "`// 10**3` drops a number's last three decimal digits. What drops its last 23 bits?",
        "`% 256` keeps the last 8 bits. The exponent is stored with 127 added.",
    ],
    reasoning="""
    After the bitcast, dividing by `2**23` drops the fraction, and the remainder drops the sign. A
    logarithm looks simpler, but it is rounded too, and can land on the wrong side for a number just
    below a power of two. The bits are exact.
    """,
    mistakes=[
        mistake(
            "keeps-bias",
            "Every result is 127 too large. The exponent is stored with 127 added.",
            lambda x: _above_fraction(x) % 256,
        ),
        mistake(
            "keeps-sign",
            "The negative numbers are wrong, because their sign bit is still there. Keep 8 bits.",
            lambda x: _above_fraction(x) - 127,
        ),
        mistake(
            "wrong-bias",
            "Every result is 1 too small. The exponent is stored with 127 added, not 128.",
            lambda x: _above_fraction(x) % 256 - 128,
        ),
    ],
)
def exponent_of_float(x: tf.Tensor) -> tf.Tensor:
    """The exponent e for which 2**e <= abs(x) < 2**(e + 1), cell by cell."""
    bits = tf.bitcast(x, tf.int32)
    return (bits // 2**23) % 256 - 127
