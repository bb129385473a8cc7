"""Trains the network that chapter 27 reuses, on six of Fashion-MNIST's ten classes."""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import tensorflow as tf

from tools.samples.pack import CLOTHES, fashion_mnist, pack

CLASSES = ["t-shirt", "pullover", "dress", "shirt", "sandal", "sneaker"]
"""The chapter's own task is the other four, which this network never sees."""
MARGIN = 12


def make_base() -> tf.keras.Model:
    """As the chapter has it."""
    layers = tf.keras.layers
    base = tf.keras.Sequential([tf.keras.Input((None, None, 1))], name="base")
    for filters, stride in [(16, 1), (32, 2), (32, 1), (64, 2), (64, 1)]:
        base.add(layers.Conv2D(filters, 3, stride, "same", use_bias=False))
        base.add(layers.BatchNormalization())
        base.add(layers.ReLU())
    return base


def prepared(image: tf.Tensor, label: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
    """Anywhere in a larger picture, with pixels from -1 to 1."""
    framed = tf.pad(image[..., None], [[MARGIN, MARGIN], [MARGIN, MARGIN], [0, 0]])
    placed = tf.image.random_crop(framed, [28 + MARGIN, 28 + MARGIN, 1])
    return tf.cast(placed, tf.float32) / 127.5 - 1, label


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="the folder of Fashion-MNIST's .gz files")
    images, labels = fashion_mnist(parser.parse_args().source, "train")
    chosen = np.isin(labels, [CLOTHES.index(name) for name in CLASSES])
    tf.keras.utils.set_random_seed(27)
    examples = tf.data.Dataset.from_tensor_slices((images[chosen], labels[chosen]))
    batches = examples.shuffle(len(examples)).map(prepared).batch(64)

    base, layers = make_base(), tf.keras.layers
    model = tf.keras.Sequential([base, layers.GlobalAveragePooling2D(), layers.Dense(len(CLOTHES))])
    epochs = 3
    rate = tf.keras.optimizers.schedules.CosineDecay(0.005, epochs * len(batches))
    loss = tf.keras.losses.SparseCategoricalCrossentropy(from_logits=True)
    model.compile(tf.keras.optimizers.Adam(rate), loss, metrics=["accuracy"])
    model.fit(batches, epochs=epochs, shuffle=False, verbose=2)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "base.weights.h5")
        base.save_weights(file)
        pack("pretrained", [(file.name, file.read_bytes())])


if __name__ == "__main__":
    main()
