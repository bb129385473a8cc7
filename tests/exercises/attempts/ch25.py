"""Answers to the exercises of chapter 25, What fit does."""

import keras
import numpy as np
import tensorflow as tf
from keras import losses


def class_sizes(labels):
    return tf.reduce_sum(tf.cast(labels[:, None] == labels, tf.float32), axis=1)


def filled(new, means):
    return tf.where(tf.math.is_nan(new), means, new)


def picked(task, labels, outputs, tags_from_logits=True, quantity=losses.MeanSquaredError):
    if task == "quantity":
        return quantity()(labels, outputs)
    if task == "tags":
        return losses.BinaryCrossentropy(from_logits=tags_from_logits)(labels, outputs)
    if labels.ndim == 1:
        labels = tf.one_hot(labels, outputs.shape[1])
    return losses.CategoricalCrossentropy(from_logits=True)(labels, outputs)


def errors(prices, predicted):
    return tf.abs(predicted[:, 0] - tf.cast(prices, tf.float32))


def frozen_error(model, x, y):
    model.trainable = False
    return tf.reduce_mean(tf.abs(model(x, training=True) - y))


def restored_error(model, x, y):
    before = model.get_weights()
    predicted = model(x, training=True)
    model.set_weights(before)
    return tf.reduce_mean(tf.abs(predicted - y))


def epoch(model, x, y, weights, size, training=True, drop=False):
    optimizer, loss = keras.optimizers.SGD(0.1), losses.MeanSquaredError()
    for xs, ys, ws in tf.data.Dataset.from_tensor_slices((x, y, weights)).batch(size, drop):
        with tf.GradientTape() as tape:
            value = loss(ys, model(xs, training=training), sample_weight=ws)
        optimizer.apply(tape.gradient(value, model.trainable_weights), model.trainable_weights)
    return model.get_weights()


def trainer(layers, change, training=True):
    class Trainer(keras.Sequential):
        def train_step(self, data):
            x, y = data
            with tf.GradientTape() as tape:
                y_pred = self(x, training=training)
                loss = self.compute_loss(y=y, y_pred=y_pred)
            gradients = tape.gradient(loss, self.trainable_weights)
            self.optimizer.apply([change(g) for g in gradients], self.trainable_weights)
            self.metrics[0].update_state(loss)
            return self.compute_metrics(x, y, y_pred)

    return Trainer(layers)


WRONG = {
    "balancing_weights": {
        "counts absent classes": lambda y: len(y) / (int(max(y)) + 1) / class_sizes(y),
        "does not scale": lambda y: 1 / class_sizes(y),
    },
    "fill_gaps": {
        "the mean of the table": lambda old, new: filled(new, np.nanmean(old)),
        "counts gaps as zeros": lambda old, new: filled(new, np.nan_to_num(old).mean(axis=0)),
    },
    "matching_loss": {
        "tags as probabilities": lambda *given: picked(*given, tags_from_logits=False),
        "the absolute error": lambda *given: picked(*given, quantity=losses.MeanAbsoluteError),
    },
    "relative_error": {
        "averages the batch": lambda y, p: tf.reduce_mean(errors(y, p) / tf.cast(y, tf.float32)),
        "mends the difference only": lambda y, p: tf.reduce_mean(
            errors(y, p)[:, None] / tf.cast(y, tf.float32), axis=-1
        ),
    },
    "validation_error": {"freezes the model": frozen_error, "restores the weights": restored_error},
    "one_epoch": {
        "is not in training": lambda *given: epoch(*given, training=False),
        "drops the short batch": lambda *given: epoch(*given, drop=True),
    },
    "sign_trainer": {
        "has no zero": lambda layers: trainer(layers, lambda g: tf.where(g > 0, 1.0, -1.0)),
        "is not in training": lambda layers: trainer(layers, tf.sign, training=False),
    },
}

RIGHT = {
    "balancing_weights": {
        "divides by the mean": lambda y: 1 / class_sizes(y) / tf.reduce_mean(1 / class_sizes(y)),
    },
    "fill_gaps": {"NumPy's mean": lambda old, new: filled(new, np.nanmean(old, axis=0))},
    "matching_loss": {"always one-hot": picked},
    "relative_error": {"drops the axis": lambda y, p: errors(y, p) / tf.cast(y, tf.float32)},
    "validation_error": {"a plain call": lambda m, x, y: losses.MeanAbsoluteError()(y, m(x))},
    "one_epoch": {"the chapter's loop": epoch},
    "sign_trainer": {"the chapter's step": lambda layers: trainer(layers, tf.sign)},
}
