"""Exercises and questions of chapter 6, Indexing and slicing."""

from typing import Any

import tensorflow as tf

from tfbook.exercises.exercise import exercise
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.mistakes import mistake
from tfbook.exercises.question import Question
from tfbook.exercises.rules import NO_LOOP

slice_past_the_end = Question(
    "value",
    """
    examples = tf.range(10)  # 0 to 9
    y = examples[8:12]
    """,
    "The stop is pulled back to the end of the axis. You asked for four cells, and got two.",
    misses={
        "error": "A single index past the end is an error. A slice is more forgiving.",
        "8 9 0 1": "A slice never wraps round to the front.",
        "8 9 0 0": "A slice never invents cells. It can only take those that are there.",
    },
)

one_column_by_number = Question(
    "shape",
    """
    rooms = tf.zeros([3, 5])
    y = rooms[:, 2]
    """,
    "The `:` keeps axis 0, with its 3 floors. The number picks one position, and axis 1 is gone.",
    misses={
        "3 1": "That is `rooms[:, 2:3]`. A number does not leave an axis of length 1 behind.",
        "3 2": "That is `rooms[:, :2]`. With no colon, the 2 is one position.",
        "5": "That is a floor, `rooms[2]`. Here the 2 comes after the comma, on axis 1.",
    },
)

chained_after_a_slice = Question(
    "value",
    """
    rooms = tf.constant([[ 0,  1,  2,  3,  4],
                         [10, 11, 12, 13, 14],
                         [20, 21, 22, 23, 24]])
    y = rooms[:2][1]
    """,
    "`rooms[:2]` is a matrix of two floors. `[1]` then takes row 1 of that matrix.",
    misses={
        "1 11": "That is `rooms[:2, 1]`. Work out `rooms[:2]` alone, and then take `[1]` of it.",
        "21": "That is `rooms[2][1]`. The colon makes `:2` a slice of two floors.",
    },
)

walk_backwards = Question(
    "value",
    """
    floor = tf.constant([10, 11, 12, 13, 14])
    y = floor[3:0:-1]
    """,
    "The walk starts on position 3, visits 2 and 1, and ends before its stop, position 0.",
    misses={
        "13 12 11 10": "The stop is left out when you walk backwards, too.",
        "12 11 10": "That is `0:3` reversed. Here 3 is the start, and the start is always taken.",
    },
)

every_kind_of_part = Question(
    "shape",
    """
    x = tf.zeros([8, 5, 6, 3])
    y = x[1::2, tf.newaxis, ..., -1]
    """,
    """`1::2` takes positions 1, 3, 5 and 7 of the first axis. `tf.newaxis` inserts a 1. The dots
    keep the 5 and the 6, and the number `-1` removes the last axis.""",
    misses={
        "4 1 5 6 1": "`-1` is a number, and a number removes its axis.",
        "4 1 6": "`tf.newaxis` uses up no axis of `x`, so the dots cover both the 5 and the 6.",
        "3 1 5 6": "Count the positions that `1::2` takes from an axis that runs from 0 to 7.",
        "4 1 5 6 3": "`-1` has no colon, so it picks one position. It does not reverse the axis.",
    },
)


@exercise(
    "Set a language model its task",
    "warm-up",
    prompt="""
    `sentences` has a row of word numbers for each sentence. Return two tensors of one shape: the
    words that the model sees, and at each position the word that comes next. The last word of a
    sentence has no next word, so the model does not see it.
    """,
    example="tf.constant([[5, 8, 2, 9], [7, 1, 4, 3]])",
    cases=lambda inputs: [
        (tf.constant([[4, 4, 0, 7, 4, 9, 0]]),),
        *[(inputs.distinct(*shape),) for shape in [[1, 2], *inputs.shapes(2)]],
    ],
    hints=[
        "Every sentence stays, so the part for axis 0 is a bare `:`.",
        "One result lacks the last word of each row, and the other lacks the first.",
    ],
    reasoning="""
    The two slices have the same length, and are one position apart. So a single sentence of $n$
    words gives $n - 1$ questions with their answers, and nobody has to label anything.
    """,
    mistakes=[
        mistake(
            "wrong-axis",
            "You dropped a sentence from each result. The words are on axis 1, after a comma.",
            lambda sentences: (sentences[:-1], sentences[1:]),
        ),
        mistake(
            "swapped",
            "The two results are swapped, so the model would predict the word before.",
            lambda sentences: (sentences[:, 1:], sentences[:, :-1]),
        ),
        mistake(
            "last-word-only",
            "The answers hold only the last word. Every position needs its own next word.",
            lambda sentences: (sentences[:, :-1], sentences[:, -1]),
        ),
    ],
)
def seen_and_next(sentences: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
    """The words seen and the words to predict, each (sentences, words - 1)."""
    return sentences[:, :-1], sentences[:, 1:]


@exercise(
    "Correct a webcam",
    "warm-up",
    prompt="""
    A webcam gives pictures that are mirrored from left to right, and in BGR. Undo both. The last
    three axes of `frames` are height, width and channels. It may be one picture, a clip, or a batch
    of clips.
    """,
    example="tf.constant([[[1, 2, 3], [4, 5, 6]], [[7, 8, 9], [10, 11, 12]]])",
    cases=lambda inputs: [
        (inputs.distinct(1, 2, 1, 3, least=200, dtype=tf.uint8),),
        (inputs.fractions(2, 3, 3),),
        *[(inputs.distinct(*inputs.lengths(n), 3),) for n in (2, 3, 4)],
    ],
    hints=[
        "You do not know how many axes come first, so count from the end.",
        "Start the index with `...`. Two axes are then reversed, each with its own slice.",
    ],
    reasoning="""
    The ellipsis covers the height and whatever comes before it, so the two slices always land on
    the width and the channels. `tf.reverse(frames, [-2, -1])` says the same.
    """,
    mistakes=[
        mistake(
            "still-mirrored",
            "The colours are right, but the picture is still mirrored. Reverse the width too.",
            lambda frames: frames[..., ::-1],
        ),
        mistake(
            "still-bgr",
            "The mirror is undone, but the pixels are still BGR. Reverse the channels too.",
            lambda frames: frames[..., ::-1, :],
        ),
        mistake(
            "one-picture-only",
            "That suits one picture. In a clip the axes lie further along, so count from the end.",
            lambda frames: frames[:, ::-1, ::-1],
        ),
        mistake(
            "upside-down",
            "The picture is upside down. Left to right is the width, the last axis but one.",
            lambda frames: frames[..., ::-1, :, ::-1],
        ),
    ],
)
def correct_webcam(frames: tf.Tensor) -> tf.Tensor:
    """(..., height, width, 3) frames, the right way round and in RGB."""
    return frames[..., ::-1, ::-1]


def _histories(inputs: Inputs) -> list[tuple[Any, ...]]:
    usual = [(inputs.distinct(*s), inputs.number(1, s[1])) for s in inputs.shapes(2, 3)]
    return [*usual, *[(inputs.distinct(2, 4), count) for count in (0, 1, 4, 5, 9)]]


@exercise(
    "Remember only the latest",
    "core",
    prompt="""
    A chat model can look at only so many words. Keep the last `count` words of each row of
    `history`. If there are fewer than that, keep them all. `count` may be 0, which leaves rows of
    length 0.
    """,
    example="tf.constant([[1, 2, 3, 4], [5, 6, 7, 8]]), 3",
    cases=_histories,
    hints=[
        "`-count:` is nearly right. What does it mean when `count` is 0?",
        "Work out the start from `history.shape[1]`. What if that start is below 0?",
    ],
    reasoning="""
    Each of the two obvious answers fails at one end. `-count:` keeps everything when `count` is 0.
    `length - count:` turns negative when `count` is too large, and then counts from the end. With
    `max`, the start stays at 0 or above, where it has only one meaning.
    """,
    mistakes=[
        mistake(
            "minus-zero",
            "With `count` at 0, `-count:` means `0:`, which keeps everything.",
            lambda history, count: history[:, -count:],
        ),
        mistake(
            "negative-start",
            "When `count` exceeds the length, your start is negative, and counts from the end.",
            lambda history, count: history[:, history.shape[1] - count :],
        ),
        mistake(
            "oldest-words",
            "Those are the oldest words. The latest are at the end of each row.",
            lambda history, count: history[:, :count],
        ),
    ],
)
def latest_words(history: tf.Tensor, count: int) -> tf.Tensor:
    """At most the last `count` columns of a (chats, words) tensor."""
    start = max(history.shape[1] - count, 0)
    return history[:, start:]


def _square(images: Any, margin: Any) -> tf.Tensor:
    side = min(images.shape[1:3])
    top, left = (margin(length - side) for length in images.shape[1:3])
    return images[:, top : top + side, left : left + side]


def _trimmed(images: Any) -> tf.Tensor:
    side = min(images.shape[1:3])
    top, left = ((length - side) // 2 for length in images.shape[1:3])
    return images[:, top:side, left:side]


@exercise(
    "Cut out the middle square",
    "core",
    prompt="""
    Many models want square pictures. From a batch of shape `(batch, height, width, channels)`, cut
    the largest square out of the middle of each. The pictures may be wide, tall or square already.
    If the two margins cannot be equal, the one at the bottom or on the right is the larger.
    """,
    example="tf.constant([[[[1], [2], [3], [4], [5]], [[6], [7], [8], [9], [10]]]])",
    cases=lambda inputs: [
        (inputs.distinct(1, 2, 11, 1, dtype=tf.float32) / 4,),
        *[
            (inputs.distinct(*shape),)
            for shape in [[1, 10, 2, 1], [2, 3, 3, 1], [2, 7, 4, 3], [1, 3, 6, 2], [1, 3, 4, 1]]
        ],
        *[(inputs.distinct(*shape),) for shape in inputs.shapes(4, 2)],
    ],
    hints=[
        "The side of the square is the smaller of the height and the width.",
        "On each axis, start at half of what is to spare, rounded down. Stop one side later.",
    ],
    reasoning="""
    The shorter axis has nothing to spare, so its margin is 0, and no `if` is needed. `//` rounds
    down, which leaves the odd cell at the far end. Since we know a corner and a size,
    `tf.slice(images, [0, top, left, 0], [-1, side, side, -1])` fits just as well.
    """,
    mistakes=[
        mistake(
            "top-left",
            "That square is in the top left corner. Skip half of the spare cells first.",
            lambda images: _square(images, lambda spare: 0),
        ),
        mistake(
            "rounds-up",
            "The larger margin is on the left or on top. Round the first margin down.",
            lambda images: _square(images, lambda spare: (spare + 1) // 2),
        ),
        mistake(
            "size-as-stop",
            "The second number of a slice is a stop, not a size. Stop at the start plus the side.",
            _trimmed,
        ),
    ],
)
def middle_square(images: tf.Tensor) -> tf.Tensor:
    """The (batch, side, side, channels) middle of each picture."""
    _, height, width, _ = images.shape
    side = min(height, width)
    top, left = (height - side) // 2, (width - side) // 2
    return images[:, top : top + side, left : left + side]


def _rewinds(inputs: Inputs) -> list[tuple[Any, ...]]:
    walks = [(4, 0, 1), (6, 0, 3), (5, 2, 2), (3, 3, 2)]
    walks += [(inputs.number(4, 6), inputs.number(0, 3), inputs.number(1, 3)) for _ in range(3)]
    others = [(inputs.distinct(1, 1), 0, 0, 1), (inputs.fractions(3, 12), 11, 1, 5)]
    return [*[(inputs.distinct(2, 7), *walk) for walk in walks], *others]


@exercise(
    "Rewind a recording",
    "hard",
    prompt="""
    `sound` has the shape `(microphones, time)`. Play it backwards at `speed` times the usual rate:
    take the sample at position `start`, then the one `speed` positions earlier, and so on. Go back
    as far as the position `earliest`, and **include it** if you land on it. You may rely on
    `0 <= earliest <= start`, and on `start` being a real position.
    """,
    example="tf.constant([[10, 11, 12, 13, 14, 15, 16]]), 5, 1, 2",
    cases=_rewinds,
    rules=[NO_LOOP],
    hints=[
        "A slice leaves out its stop. What goes wrong with `earliest - 1` when `earliest` is 0?",
        "You may slice twice. First cut out the stretch, facing forwards. Then walk it backwards.",
    ],
    reasoning="""
    A single backward slice needs the stop "one before position 0", and `-1` does not mean that.
    Cutting the stretch out first avoids the problem, because the second slice can leave both of its
    ends blank. A stop of `None` when `earliest` is 0 works too.
    """,
    mistakes=[
        mistake(
            "stop-excluded",
            "The sample at `earliest` is missing, because a slice leaves out its stop.",
            lambda sound, start, earliest, speed: sound[:, start:earliest:-speed],
        ),
        mistake(
            "stop-minus-one",
            "With `earliest` at 0 your stop is -1, the last position, so nothing is taken.",
            lambda sound, start, earliest, speed: sound[:, start : earliest - 1 : -speed],
        ),
        mistake(
            "steps-forwards",
            "You stepped forwards from `earliest` and then reversed, which can miss `start`.",
            lambda sound, start, earliest, speed: sound[:, earliest : start + 1 : speed][:, ::-1],
        ),
    ],
)
def rewind_sound(sound: tf.Tensor, start: int, earliest: int, speed: int) -> tf.Tensor:
    """Every `speed`-th sample, from `start` back to `earliest`."""
    stretch = sound[:, earliest : start + 1]
    return stretch[:, ::-speed]


def _whole_blocks(raw: Any) -> Any:
    return raw[..., : raw.shape[-2] // 2 * 2, : raw.shape[-1] // 2 * 2]


def _planes(raw: Any, red: int = 0, both_greens: bool = True) -> tuple[Any, ...]:
    upper, lower = raw[..., ::2, 1::2], raw[..., 1::2, ::2]
    green = (upper + lower) / 2 if both_greens else upper
    return raw[..., red::2, red::2], green, raw[..., 1 - red :: 2, 1 - red :: 2]


@exercise(
    "Develop a raw photograph",
    "hard",
    prompt="""
    Each cell of a camera's sensor sees only one colour. The cells lie in blocks of 2 by 2: red and
    green in the upper row, green and blue in the lower. Turn each block into one pixel. Return
    three tensors: the reds, the mean of each block's two greens, and the blues.

    `raw` is float32. Its last two axes are its height and width, and there may be others before
    them. If a side is odd, ignore its last row or column.
    """,
    example="tf.constant([[90.0, 40, 80, 30], [60, 10, 50, 20]])",
    cases=lambda inputs: [
        (inputs.distinct(*shape, dtype=tf.float32) * 1.25,)
        for shape in [[4, 6], [5, 4], [4, 7], [3, 5], [3, 4, 2], *map(inputs.lengths, (3, 4))]
    ],
    rules=[NO_LOOP],
    hints=[
        "The reds are at even rows and even columns. Each of the four corners is one slice.",
        "On an odd side, `::2` finds one more cell than `1::2`. Trim to even sides first.",
        "`n - n % 2` is the largest even number up to `n`. Use `...` for the leading axes.",
    ],
    reasoning="""
    A step of 2 visits every block, and the start, 0 or 1, says which corner of it. The four slices
    line up cell for cell, so one addition averages the greens of every block at once. The pooling
    layers of [chapter 14](14-convolution-shapes.ipynb) shrink a picture in much the same way.
    """,
    mistakes=[
        mistake(
            "red-blue-swapped",
            "Red and blue are swapped. Red is at the top left of a block, where both starts are 0.",
            lambda raw: _planes(_whole_blocks(raw), red=1),
        ),
        mistake(
            "one-green",
            "Only the upper green is used. Average it with the green in the lower row.",
            lambda raw: _planes(_whole_blocks(raw), both_greens=False),
        ),
        mistake(
            "odd-side",
            "On an odd side, `::2` takes one more cell than `1::2`. Trim to whole blocks first.",
            _planes,
        ),
    ],
)
def develop_raw(raw: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor, tf.Tensor]:
    """Red, green and blue, each (..., height // 2, width // 2)."""
    height, width = raw.shape[-2:]
    raw = raw[..., : height - height % 2, : width - width % 2]
    green = (raw[..., ::2, 1::2] + raw[..., 1::2, ::2]) / 2
    return raw[..., ::2, ::2], green, raw[..., 1::2, 1::2]
