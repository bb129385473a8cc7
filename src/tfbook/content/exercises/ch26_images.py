"""Exercises and questions of chapter 26, From image files to a classifier."""

from collections.abc import Callable
from typing import Any

import tensorflow as tf

from tfbook.exercises.errors import WrongAnswerError
from tfbook.exercises.exercise import exercise
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.mistakes import Change, mistake
from tfbook.exercises.question import Question
from tfbook.exercises.rules import NO_LOOP
from tfbook.exercises.snapshots import Observed, elements
from tfbook.messages import Message

convert_after_resize = Question(
    "value",
    """
    white = tf.fill([4, 4, 1], tf.constant(255, tf.uint8))
    small = tf.image.resize(white, [2, 2])
    floats = tf.image.convert_image_dtype(small, tf.float32)
    y = floats[0, 0, 0]
    """,
    """`resize` already gave floats, still from 0 to 255. `convert_image_dtype` goes by the dtype,
    so it finds nothing to do.""",
    misses={"1": "That is what it makes of `uint8`. What dtype does `resize` give?"},
)

the_label_of_a_folder = Question(
    "value",
    """
    folders = ["1", "2", "10"]
    y = sorted(folders).index("2")
    """,
    'As text, "10" comes before "2". So the pictures in the folder "10" get the label 1.',
    misses={"1": "That is the order of numbers. These names are text."},
)

augment_before_the_cache = Question(
    "value",
    """
    data = tf.data.Dataset.from_tensors(0.0)
    data = data.map(lambda x: x + tf.random.normal([]))
    data = data.cache()
    y = len({float(x) for _ in range(3) for x in data})
    """,
    "The cache keeps the first epoch's random result, and gives it again in every later epoch.",
    misses={"3": "That is what you want. But after the first epoch, does the `map` still run?"},
)


def _file(inputs: Inputs, height: int, width: int, channels: int) -> tf.Tensor:
    pixels = inputs.ints(height, width, channels, least=0, most=255, dtype=tf.uint8)
    return tf.io.encode_png(pixels)


def _jpeg(inputs: Inputs) -> tf.Tensor:
    return tf.io.encode_jpeg(inputs.ints(4, 6, 3, least=0, most=255, dtype=tf.uint8))


@exercise(
    "Decode any picture",
    "warm-up",
    prompt="""
    `content` is a PNG or JPEG file. It may be grey, in colour, or have a fourth channel for
    transparency. Return it with three channels, resized to `height` by `width` by the default
    method, as float32 from 0 to 1.
    """,
    example="tf.io.encode_png(tf.constant([[[255]]], tf.uint8)), 1, 2",
    cases=lambda inputs: [
        (_file(inputs, 2, 3, 3), 4, 2),
        (_file(inputs, 3, 2, 4), 3, 2),
        (_file(inputs, 5, 4, 1), 2, 3),
        (_jpeg(inputs), 2, 3),
    ],
    hints=[
        "`tf.io.decode_image` takes the number of channels that you want.",
        "`tf.image.resize` gives floats from 0 to 255. Divide afterwards.",
    ],
    reasoning="""
    Each of the three questions has its own step: `channels` and `resize` for the shape, `resize`
    for the dtype, and the division for the range.
    """,
    mistakes=[
        mistake(
            "not-scaled",
            "The values are still from 0 to 255. After `resize`, you must divide them yourself.",
            Change(" / 255", ""),
        ),
        mistake(
            "own-channels",
            "The picture keeps the channels of its file. Pass `channels=3`.",
            Change("channels=3, ", ""),
        ),
        mistake(
            "width-first",
            "The size is `[height, width]`, in that order.",
            Change("[height, width]", "[width, height]"),
        ),
    ],
)
def decode_picture(content: tf.Tensor, height: int, width: int) -> tf.Tensor:
    """A picture of shape `(height, width, 3)`."""
    image = tf.io.decode_image(content, channels=3, expand_animations=False)
    return tf.image.resize(image, [height, width]) / 255


@exercise(
    "Cut out the middle",
    "warm-up",
    prompt="""
    Return the largest square in the middle of `image`, which is `(height, width, channels)`. If an
    odd number of rows or columns must go, cut the extra one from the bottom or the right.
    """,
    example="tf.reshape(tf.range(10), [2, 5, 1])",
    cases=lambda inputs: [
        (inputs.distinct(*shape),) for shape in [(7, 2, 1), (3, 7, 2), (3, 3, 3), (6, 4, 1)]
    ],
    hints=[
        "The square's side is the smaller of the height and the width.",
        "Skip half of what is left over, rounded down, on each axis.",
    ],
    reasoning="""
    On the shorter axis nothing is left over, so one slice serves both tall and wide pictures.
    Resize the square afterwards, and nothing is stretched.
    """,
    mistakes=[
        mistake(
            "corner",
            "This is the square in the top left corner. Skip half of what is left over.",
            Change("(height - side) // 2, (width - side) // 2", "0, 0"),
        ),
        mistake(
            "only-wide",
            "This works for wide pictures. A tall one keeps its top, and not its middle.",
            Change("(height - side) // 2", "0"),
        ),
    ],
)
def central_square(image: tf.Tensor) -> tf.Tensor:
    """The largest centred square."""
    height, width, _ = image.shape
    side = min(height, width)
    top, left = (height - side) // 2, (width - side) // 2
    return image[top : top + side, left : left + side]


@exercise(
    "Black spots in the sky",
    "core",
    prompt="""
    This should add the whole number `amount` to every pixel of a `uint8` picture, and stop at 0 and
    at 255. The amount may be negative. In a brightened photograph, the sky gets black spots.
    """,
    example="tf.constant([[[10], [250]]], tf.uint8), 20",
    cases=lambda inputs: [
        (inputs.ints(3, 4, 1, least=0, most=255, dtype=tf.uint8), amount)
        for amount in (0, 130, -140)
    ],
    bug="wraps",
    hints=[
        "What is 250 + 20 in `uint8`? Can the clipping still tell that it was too large?",
        "Do the sum in a wider dtype, clip it there, and cast back.",
    ],
    reasoning="""
    The sum wrapped around before the clipping saw it. No `uint8` is outside 0 to 255, so clipping
    one to that range never changes anything.
    """,
    mistakes=[
        mistake(
            "wraps",
            "The sum is made in `uint8`, where it wraps around before it is clipped.",
            Change("tf.cast(image, tf.int32) + amount", "image + tf.cast(amount, image.dtype)"),
        ),
    ],
)
def brighten_safely(image: tf.Tensor, amount: int) -> tf.Tensor:
    """The brighter or darker picture, as `uint8`."""
    total = tf.cast(image, tf.int32) + amount
    return tf.cast(tf.clip_by_value(total, 0, 255), tf.uint8)


def _folders(inputs: Inputs) -> list[tuple[Any, ...]]:
    def good() -> bytes:
        return bytes(_file(inputs, 6, 5, inputs.choice(1, 3)).numpy())

    return [
        ([good(), bytes(_jpeg(inputs).numpy())],),
        ([b"", good(), good()[:50], good()],),
        ([good()[:60], good()],),
        ([good(), good(), b"<html>Not found</html>"],),
    ]


@exercise(
    "Find the damaged files",
    "core",
    prompt="""
    `contents` is a list with the bytes of each file. Return the list of the positions of those that
    TensorFlow cannot decode as a picture. A file may be empty, of another kind, or cut off halfway.
    """,
    example='[tf.io.encode_png(tf.zeros([1, 1, 1], tf.uint8)).numpy(), b"hello"]',
    cases=_folders,
    hints=[
        "The only sure test is to decode the file.",
        "Catch `tf.errors.InvalidArgumentError`, inside the loop.",
    ],
    reasoning="""
    A file's name and its first bytes can both be right when the rest is missing, as after a
    download that was cut off. Catch only the error that you expect, so that a bug of your own still
    shows.
    """,
    mistakes=[
        mistake(
            "first-only",
            "You stop at the first damaged file. Go on to the end.",
            Change("return damaged", "return damaged[:1]"),
        ),
        mistake(
            "start-only",
            "A file can start well, and be cut off later. Try to decode it.",
            lambda contents: [
                i for i, c in enumerate(contents) if not c.startswith((b"\x89PNG", b"\xff\xd8"))
            ],
        ),
        mistake(
            "png-only",
            "A JPEG file is reported too, and a PNG that is cut off is not. Try to decode each.",
            lambda contents: [i for i, c in enumerate(contents) if b"PNG" not in c[:4]],
        ),
    ],
)
def damaged_files(contents: list[bytes]) -> list[int]:
    """The positions of the files that cannot be decoded."""
    damaged = []
    for position, content in enumerate(contents):
        try:
            tf.io.decode_image(content)
        except tf.errors.InvalidArgumentError:
            damaged.append(position)
    return damaged


def _labelled_files(inputs: Inputs) -> list[tuple[Any, ...]]:
    def case(words: list[str], batch_size: int) -> tuple[Any, ...]:
        sizes = [inputs.lengths(2) for _ in words]
        files = [_file(inputs, height, width, inputs.choice(1, 3)) for height, width in sizes]
        return tf.stack(files), words, batch_size

    return [
        case(["owl"], 2),
        case(["dog", "cat", "dog", "ant", "cat"], 2),
        case(["b", "c", "a"], 3),
    ]


@exercise(
    "Build the pipeline",
    "core",
    prompt="""
    `contents` is a tensor of PNG files of any sizes, and `words` is a list with each one's class.
    Return a dataset of `(pictures, labels)` batches, in the same order, with none left out. Each
    picture is grey, resized to 2 by 2, and float32 from 0 to 255. Each label is the int32 place of
    its word among the different words, in alphabetical order.
    """,
    example='tf.io.encode_png(tf.zeros([2, 3, 3, 1], tf.uint8)), ["dog", "cat"], 2',
    cases=_labelled_files,
    hints=[
        "Turn the words into numbers in plain Python, before you make the dataset.",
        "Decode and resize in a `map`. It must come before `batch`, since the sizes differ.",
    ],
    reasoning="""
    Sorting makes the numbers the same in every run, and the same as Keras gives to folders. The
    order of a Python `set` can change each time that Python starts.
    """,
    mistakes=[
        mistake(
            "order-of-appearance",
            "The classes are numbered in the order in which they appear. Sort them.",
            Change("sorted(set(words))", "list(dict.fromkeys(words))"),
        ),
        mistake(
            "drops-last",
            "The last, short batch is left out.",
            Change(".batch(batch_size)", ".batch(batch_size, drop_remainder=True)"),
        ),
    ],
)
def picture_batches(contents: tf.Tensor, words: list[str], batch_size: int) -> tf.data.Dataset:
    """Batches of small grey pictures, with their labels."""
    names = sorted(set(words))
    labels = [names.index(word) for word in words]

    def load(content: tf.Tensor, label: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        return tf.image.resize(tf.io.decode_png(content, channels=1), [2, 2]), label

    return tf.data.Dataset.from_tensor_slices((contents, labels)).map(load).batch(batch_size)


_SAME_EACH_EPOCH = Message(
    "same-each-epoch",
    "Every epoch has the same pictures. Whatever is random must come after the `cache`.",
)
_BOTH_WAYS = Message("both-ways", "each picture, added to its mirror image")


def _over_many_epochs(fn: Callable[..., Any], images: tf.Tensor) -> Any:
    dataset = fn(images)
    if not isinstance(dataset, tf.data.Dataset):
        return dataset
    pictures = tf.stack(elements(dataset.repeat(40)))
    epochs = pictures.numpy().reshape(40, -1)
    if (epochs == epochs[0]).all():
        raise WrongAnswerError(_SAME_EACH_EPOCH)
    return Observed({_BOTH_WAYS: (pictures + pictures[..., ::-1, :])[: len(pictures) // 40]})


@exercise(
    "Augmentation that does not help",
    "core",
    prompt="""
    This pipeline should give the `uint8` pictures one by one, in order, as floats from 0 to 1. In
    each epoch, each picture should be mirrored or not, by a new random choice. The model overfits
    just as much as it did with no augmentation.
    """,
    example="tf.constant([[[[0], [255]]]], tf.uint8)",
    cases=lambda inputs: [
        (inputs.distinct(*shape, dtype=tf.uint8),)
        for shape in [(1, 2, 3, 1), (3, 1, 2, 3), (2, 3, 4, 1)]
    ],
    observe=_over_many_epochs,
    shows_example=False,
    bug="same-each-epoch",
    hints=[
        "Print the first picture in each of several epochs.",
        "Which stages still run in the second epoch?",
    ],
    reasoning="""
    A cache replays what reached it in the first epoch. So each picture was mirrored or not once,
    for good, and the model saw no more pictures than before.
    """,
    mistakes=[
        (
            _SAME_EACH_EPOCH,
            Change(
                ".cache().map(tf.image.random_flip_left_right)",
                ".map(tf.image.random_flip_left_right).cache()",
            ),
        ),
    ],
)
def mirrored_pictures(images: tf.Tensor) -> tf.data.Dataset:
    """A dataset of single pictures, mirrored at random."""
    pictures = tf.data.Dataset.from_tensor_slices(images)
    pictures = pictures.map(lambda image: tf.cast(image, tf.float32) / 255)
    return pictures.cache().map(tf.image.random_flip_left_right)


def _scored_pictures(inputs: Inputs) -> list[tuple[Any, ...]]:
    def case(rows: int, classes: int, count: int) -> tuple[Any, ...]:
        logits = inputs.rng.normal(size=[rows, classes]) + inputs.rng.normal(size=[rows, 1]) * 9
        return tf.constant(logits, tf.float32), inputs.ints(rows, least=0, most=classes - 1), count

    return [case(9, 3, 3), case(5, 4, 8), case(12, 5, 4), (tf.eye(2), tf.constant([0, 1]), 1)]


@exercise(
    "Find the surest mistakes",
    "hard",
    prompt="""
    A model's *confidence* is the probability that it gives to its own answer. Of the examples that
    it gets wrong, return the positions of the `count` with the highest confidence, highest first,
    as an int64 vector. If there are fewer mistakes, return them all. No two confidences are equal.
    """,
    example="tf.constant([[9.0, 8], [0, 5], [4, 0]]), tf.constant([1, 0, 0]), 2",
    cases=_scored_pictures,
    rules=[NO_LOOP],
    hints=[
        "Take the softmax first. A large logit means little if the others are large too.",
        "`tf.where` gives the mistakes' positions. Sort *those* by their confidences.",
        "`tf.argsort` gives places in the shorter list, so gather once more.",
    ],
    reasoning="""
    Adding one number to a row of logits changes nothing, so logits of different rows cannot be
    compared. The examples at the top of this list are often those whose label is wrong.
    """,
    mistakes=[
        mistake(
            "largest-logit",
            "You rank by the largest logit. The confidence is the largest probability.",
            Change("tf.nn.softmax(logits)", "logits"),
        ),
        mistake(
            "places-among-mistakes",
            "These are places in the list of mistakes. Return positions in the whole batch.",
            Change("tf.gather(wrong, order[:count])", "tf.cast(order[:count], tf.int64)"),
        ),
    ],
)
def surest_mistakes(logits: tf.Tensor, labels: tf.Tensor, count: int) -> tf.Tensor:
    """The positions of the most confident wrong answers."""
    wrong = tf.where(tf.argmax(logits, axis=1, output_type=tf.int32) != labels)[:, 0]
    confidence = tf.reduce_max(tf.nn.softmax(logits), axis=1)
    order = tf.argsort(tf.gather(confidence, wrong), direction="DESCENDING")
    return tf.gather(wrong, order[:count])
