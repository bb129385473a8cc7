"""Exercises and questions of chapter 27, Transfer learning and segmentation."""

from typing import Any

import tensorflow as tf

from tfbook.content.exercises.networks import network
from tfbook.exercises.exercise import exercise
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.mistakes import Change, mistake
from tfbook.exercises.observers import RESULT, as_layer, with_gradients
from tfbook.exercises.question import Question
from tfbook.exercises.snapshots import Observed
from tfbook.messages import Message

after_global_pooling = Question(
    "shape",
    """
    maps = tf.ones([20, 10, 10, 64])
    y = tf.keras.layers.GlobalAveragePooling2D()(maps)
    """,
    "Each of the 64 maps becomes one number. The result is the same shape for any size of picture.",
    misses={
        "20 5 5 64": "That is ordinary pooling. *Global* pooling averages the whole map.",
        "20 10 10": "That would average the channels. The height and the width are what go.",
        "20 1 1 64": "Nearly. The two axes are dropped, unless you pass `keepdims=True`.",
    },
)

frozen_batch_normalization = Question(
    "value",
    """
    layer = tf.keras.layers.BatchNormalization(epsilon=0)
    layer.trainable = False
    x = tf.constant([[10.0], [30.0]])
    y = layer(x, training=True)[:, 0]
    """,
    """Frozen, this layer ignores `training=True`. It uses its moving mean and variance, which in a
    new layer are 0 and 1.""",
    misses={"-1 1": "An unfrozen layer gives that. For this layer, freezing does a second thing."},
)

halve_and_double = Question(
    "value",
    """
    x = tf.ones([1, 37, 45, 8])
    half = tf.keras.layers.MaxPool2D()(x)
    y = tf.keras.layers.UpSampling2D()(half).shape[1]
    """,
    "Pooling drops the last row, which leaves 18. Twice that is 36, and cannot be joined to 37.",
    misses={
        "37": "Half of 37 is not a whole number.",
        "38": 'That is what `padding="same"` gives. By default, pooling drops what is left over.',
    },
)


@exercise(
    "Prepare pixels for ResNet50",
    "warm-up",
    prompt="""
    ResNet50 wants its channels in the order blue, green, red, with each channel's mean subtracted,
    and no scaling. `images` is `uint8`, with red, green and blue on its last axis. It may be one
    picture or a batch. `means` is float32, and is in the order red, green, blue too. Return
    float32.
    """,
    example="tf.constant([[[255, 0, 10]]], tf.uint8), tf.constant([124.0, 117, 104])",
    cases=lambda inputs: [
        (inputs.ints(*shape, 3, least=0, most=255, dtype=tf.uint8), inputs.fractions(3, most=200))
        for shape in [(2, 3), (2, 1, 2), (1, 3, 4)]
    ],
    hints=[
        "Cast first, or the subtraction would wrap around.",
        "`[..., ::-1]` reverses the last axis, whatever the rank.",
    ],
    reasoning="""
    Subtracting while both are in the same order pairs each channel with its own mean. A network
    that gets red for blue still finds shapes, so this slip only costs some accuracy, and is easy to
    miss.
    """,
    mistakes=[
        mistake(
            "not-reversed",
            "The channels are still red, green, blue. Reverse the last axis.",
            Change("[..., ::-1]", ""),
        ),
        mistake(
            "means-crossed",
            "Red's mean was subtracted from blue. Subtract before you reverse.",
            Change("- means", "- means[::-1]"),
        ),
    ],
)
def prepare_for_resnet(images: tf.Tensor, means: tf.Tensor) -> tf.Tensor:
    """The centred pixels, as blue, green, red."""
    return (tf.cast(images, tf.float32) - means)[..., ::-1]


def _base(inputs: Inputs, blocks: int) -> Any:
    layers: list[Any] = []
    for _ in range(blocks):
        layers += [tf.keras.layers.Conv2D(inputs.number(2, 4), 2)]
        layers += [tf.keras.layers.BatchNormalization(), tf.keras.layers.ReLU()]
    return network(inputs, (None, None, 1), *layers)


@exercise(
    "Put a new head on a base",
    "core",
    prompt="""
    `base` takes grey pictures with pixels from -1 to 1, and gives feature maps. Return a model that
    takes batches of shape `(batch, 6, 6, 1)` with pixels from 0 to 255. It gives `classes` logits,
    by global average pooling and one `Dense` layer. Only that layer may be trained.
    """,
    example="tf.keras.Sequential([tf.keras.layers.ReLU()]), 2",
    cases=lambda inputs: [(_base(inputs, 1), classes) for classes in (1, 3, 4)],
    observe=as_layer(lambda base, classes: [2, 6, 6, 1]),
    hints=[
        "`Rescaling(scale, offset)` computes `x * scale + offset`.",
        "Set `base.trainable` before you return.",
    ],
    reasoning="""
    The scaling is inside the model, so it is saved with it, and no caller can forget it. A frozen
    base also keeps its batch normalization as it is.
    """,
    mistakes=[
        mistake(
            "not-frozen",
            "The base's weights would be trained too. Freeze it.",
            Change("base.trainable = False", "base.trainable = True"),
        ),
        mistake(
            "softmax",
            "These are probabilities. For logits, give the last layer no activation.",
            Change("Dense(classes)", 'Dense(classes, "softmax")'),
        ),
        mistake(
            "zero-to-one",
            "The base gets pixels from 0 to 1. It was trained on -1 to 1.",
            Change("1 / 127.5, offset=-1", "1 / 255"),
        ),
    ],
)
def new_head(base: tf.keras.Model, classes: int) -> tf.keras.Model:
    """A classifier on a frozen base."""
    layers = tf.keras.layers
    base.trainable = False
    rescale = layers.Rescaling(1 / 127.5, offset=-1)
    return tf.keras.Sequential(
        [rescale, base, layers.GlobalAveragePooling2D(), layers.Dense(classes)]
    )


def _frozen_bases(inputs: Inputs) -> list[tuple[Any, ...]]:
    cases = [(_base(inputs, 2), count) for count in (2, 3, 6)]
    cases[1][0].trainable = False
    return cases


_TRAINABLE = Message("trainable", "which of the base's weights are trainable")


def _with_flags(fn: Any, base: Any, count: int) -> Any:
    result = fn(base, count)
    return Observed({_TRAINABLE: [weight.trainable for weight in base.weights], RESULT: result})


@exercise(
    "Fine-tuning that makes it worse",
    "core",
    prompt="""
    This should get a base ready for fine-tuning, by the chapter's rules, with only its last `count`
    layers allowed to change. `count` is 1 or more, and batch normalization layers count too. It
    returns the number of the base's weights that will be trained. In the first epoch of
    fine-tuning, the accuracy drops sharply, even with a learning rate of 0.
    """,
    example="""tf.keras.Sequential([
    tf.keras.Input((2,)), tf.keras.layers.Dense(2), tf.keras.layers.BatchNormalization()
]), 2""",
    cases=_frozen_bases,
    observe=_with_flags,
    bug="unfreezes-normalization",
    hints=[
        "With a learning rate of 0, the optimizer changes nothing. What else changes in training?",
        "Use `isinstance` to leave one kind of layer frozen.",
    ],
    reasoning="""
    An unfrozen batch normalization uses the statistics of your batches, and overwrites the ones
    that the later layers were trained with. No learning rate controls that.
    """,
    mistakes=[
        mistake(
            "unfreezes-normalization",
            "The batch normalization layers are unfrozen too. They must stay frozen.",
            Change("not isinstance(layer, tf.keras.layers.BatchNormalization)", "True"),
        ),
    ],
)
def unfreeze_top(base: tf.keras.Model, count: int) -> int:
    """Sets each layer's `trainable`, and returns the number of trainable weights."""
    base.trainable = True
    for layer in base.layers[:-count]:
        layer.trainable = False
    for layer in base.layers[-count:]:
        layer.trainable = not isinstance(layer, tf.keras.layers.BatchNormalization)
    return len(base.trainable_weights)


@exercise(
    "Make it fit a U-Net",
    "core",
    prompt="""
    A U-Net halves its input `halvings` times. Add as few rows of zeros at the bottom, and columns
    of zeros on the right, as will make every skip connection line up. `images` is
    `(batch, height, width, channels)`.
    """,
    example="tf.ones([1, 5, 8, 1]), 2",
    cases=lambda inputs: [
        (inputs.floats(2, height, width, 1, least=1), halvings)
        for height, width, halvings in [(3, 5, 0), (3, 2, 1), (5, 8, 3), (4, 7, 2)]
    ],
    hints=[
        "Each halving needs an even length, so both lengths must be multiples of `2**halvings`.",
        "`-height % multiple` is 0 when the height already fits.",
    ],
    reasoning="""
    With the padding at the ends, cropping the output back is `[:, :height, :width]`, and each pixel
    of the mask stays on its own pixel of the picture.
    """,
    mistakes=[
        mistake(
            "times-two",
            "Three halvings need a multiple of 8, and not of 6.",
            Change("2**halvings", "max(2 * halvings, 1)"),
        ),
        mistake(
            "pads-when-it-fits",
            "A length that already fits gets a whole extra multiple.",
            Change(
                "-height % multiple, -width % multiple",
                "multiple - height % multiple, multiple - width % multiple",
            ),
        ),
    ],
)
def pad_for_halvings(images: tf.Tensor, halvings: int) -> tf.Tensor:
    """The padded batch."""
    _, height, width, _ = images.shape
    multiple = 2**halvings
    rows, columns = -height % multiple, -width % multiple
    return tf.pad(images, [[0, 0], [0, rows], [0, columns], [0, 0]])


@exercise(
    "Classes that nobody labelled",
    "core",
    prompt="""
    This should resize a picture, `(height, width, channels)`, and its int32 mask, `(height,
    width)`, to `size`. The masks hold only the classes 0, 3 and 7. After resizing, thin lines of
    other classes appear around every object.
    """,
    example="tf.constant([[[0.0], [8.0]]]), tf.constant([[0, 7]]), [1, 4]",
    cases=lambda inputs: [
        (inputs.floats(*shape, 2), tf.gather([0, 3, 7], inputs.distinct(*shape) % 3), size)
        for shape, size in [((2, 3), [4, 5]), ((4, 6), [2, 3]), ((3, 2), [3, 2])]
    ],
    bug="averages-classes",
    hints=[
        "What does `tf.image.resize` put between a 0 and a 7?",
        "It has a `method` that only copies pixels. The picture should keep the default.",
    ],
    reasoning="""
    Class numbers are names, and the average of two names means nothing. The cast to int32 hid the
    fractions that would have given the bug away.
    """,
    mistakes=[
        mistake(
            "averages-classes",
            'The mask\'s class numbers are averaged. Resize it with `method="nearest"`.',
            Change(', size, method="nearest")', ", size)"),
        ),
        mistake(
            "picture-too",
            "The mask is right. But the picture should keep the default method, which is smoother.",
            Change("resize(image, size)", 'resize(image, size, "nearest")'),
        ),
    ],
)
def resize_with_mask(
    image: tf.Tensor, mask: tf.Tensor, size: list[int]
) -> tuple[tf.Tensor, tf.Tensor]:
    """The resized picture and mask."""
    resized = tf.image.resize(mask[..., None], size, method="nearest")
    return tf.image.resize(image, size), tf.cast(resized[..., 0], tf.int32)


@exercise(
    "Score each class",
    "core",
    prompt="""
    `truth` and `found` are int32 masks of one shape, for one picture or for a batch. Return the
    intersection over union of each of the `classes`, over all the pixels together, as a float32
    vector. A class that is in neither mask gets 1, since nothing about it is wrong.
    """,
    example="tf.constant([[0, 0], [1, 1]]), tf.constant([[0, 1], [1, 1]]), 3",
    cases=lambda inputs: [
        (inputs.ints(*shape, least=0, most=most), inputs.ints(*shape, least=0, most=2), classes)
        for shape, most, classes in [((3, 4), 2, 3), ((2, 3, 5), 3, 5), ((1, 1), 0, 3)]
    ],
    hints=[
        "Flatten each mask to a column, and compare it with `tf.range(classes)`.",
        "Count `a & b` and `a | b` down the pixels.",
    ],
    reasoning="""
    The union punishes both kinds of mistake: pixels that were missed, and pixels that were wrongly
    claimed. A small class counts as much as the background, which accuracy does not give you.
    """,
    mistakes=[
        mistake(
            "recall",
            "You divide by the true pixels alone. The union includes those that were wrongly "
            "found.",
            Change("is_true | is_found", "is_true"),
        ),
        mistake(
            "absent-nan",
            "A class that is in neither mask gives 0 / 0. It should get 1.",
            Change("tf.where(either > 0, both / either, 1)", "both / either"),
        ),
    ],
)
def iou_by_class(truth: tf.Tensor, found: tf.Tensor, classes: int) -> tf.Tensor:
    """One score for each class."""
    is_true = tf.reshape(truth, [-1, 1]) == tf.range(classes)
    is_found = tf.reshape(found, [-1, 1]) == tf.range(classes)
    both = tf.reduce_sum(tf.cast(is_true & is_found, tf.float32), axis=0)
    either = tf.reduce_sum(tf.cast(is_true | is_found, tf.float32), axis=0)
    return tf.where(either > 0, both / either, 1)


def _masks_with_gaps(inputs: Inputs) -> list[tuple[Any, ...]]:
    def case(shape: tuple[int, ...], classes: int, every: int) -> tuple[Any, ...]:
        masks = inputs.ints(*shape, least=0, most=classes - 1)
        unlabelled = inputs.distinct(*shape) % every == 0
        return tf.where(unlabelled, 255, masks), inputs.fractions(*shape, classes)

    return [case((1, 2, 2), 2, 9), case((2, 3, 2), 4, 3), case((1, 1, 2), 3, 1)]


@exercise(
    "Leave out the unlabelled pixels",
    "hard",
    prompt="""
    In many data sets, a pixel that nobody labelled has the class 255. `masks` is
    `(batch, height, width)`, and `logits` has one more axis. Return the mean cross-entropy over all
    the labelled pixels of the batch, as a scalar, or 0 if there are none.
    """,
    example="tf.constant([[[0, 255]]]), tf.constant([[[[0.0, 0], [9, 0]]]])",
    cases=_masks_with_gaps,
    observe=with_gradients,
    hints=[
        "The loss refuses a label of 255. Put any real class there first, with `tf.where`.",
        "The function `sparse_categorical_crossentropy` gives each pixel's loss.",
        "Sum the labelled pixels' losses, and divide by their number. `divide_no_nan` helps.",
    ],
    reasoning="""
    The stand-in label never matters, because its loss is multiplied by 0, and so is its gradient.
    Keras's sparse loss has an argument for this, `ignore_class=255`.
    """,
    mistakes=[
        mistake(
            "all-pixels",
            "You divide by the number of all the pixels. Count only the labelled ones.",
            Change("tf.reduce_sum(weights))", "tf.cast(tf.size(masks), tf.float32))"),
        ),
        mistake(
            "trains-on-stand-in",
            "The unlabelled pixels are trained as class 0. Leave their losses out.",
            Change("tf.cast(labelled, tf.float32)", "tf.ones(masks.shape)"),
        ),
    ],
)
def labelled_pixel_loss(masks: tf.Tensor, logits: tf.Tensor) -> tf.Tensor:
    """The mean loss of the labelled pixels."""
    labelled = masks != 255
    labels = tf.where(labelled, masks, 0)
    losses = tf.keras.losses.sparse_categorical_crossentropy(labels, logits, from_logits=True)
    weights = tf.cast(labelled, tf.float32)
    return tf.math.divide_no_nan(tf.reduce_sum(losses * weights), tf.reduce_sum(weights))
