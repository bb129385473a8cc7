"""Writes the old models that chapter 32 opens. Run it with TensorFlow 2.15, which has Keras 2."""

import shutil
import tempfile
from pathlib import Path

import numpy as np
import tensorflow as tf

DATA = Path(__file__).resolve().parents[2] / "src" / "tfbook" / "data"


def main() -> None:
    if not tf.__version__.startswith("2.15."):
        raise SystemExit(f"This needs TensorFlow 2.15, and this is {tf.__version__}.")
    rows = np.loadtxt(DATA / "digits.csv.gz", np.float32, delimiter=",")
    images, labels = rows[:, :-1].reshape(-1, 8, 8), rows[:, -1]
    tf.keras.utils.set_random_seed(32)
    layers = tf.keras.layers

    hidden = [layers.Dense(32, "relu"), layers.BatchNormalization()]
    plain = tf.keras.Sequential(
        [tf.keras.Input((8, 8)), layers.Flatten(), *hidden, layers.Dense(10)]
    )

    pixels = tf.keras.Input((8, 8))
    x = tf.reshape(pixels / 16.0, [-1, 64])
    x = tf.nn.leaky_relu(layers.Dense(32, name="hidden")(x), alpha=0.1)
    with_ops = tf.keras.Model(pixels, layers.Dense(10, name="scores")(x))

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, model in {"plain": plain, "with-ops": with_ops}.items():
            loss = tf.keras.losses.SparseCategoricalCrossentropy(from_logits=True)
            model.compile(tf.keras.optimizers.Adam(0.005), loss)
            model.fit(images[100:], labels[100:], epochs=15, verbose=0)
            model.save(folder / f"{file}.h5")
            np.save(folder / f"{file}-logits.npy", model(images[:100]))
        with_ops.save(folder / "with-ops", include_optimizer=False)
        shutil.make_archive(str(DATA / "keras-2"), "zip", folder)


if __name__ == "__main__":
    main()
