"""`inspect_model`: one real step of a reader's model, layer by layer, and what is wrong with it.

`step` runs it and keeps what happened, the modules of findings each look for one kind of fault, and
`report` draws it all.
"""

from typing import Any

from tfbook.inspection.report import Report


def inspect_model(model: Any, x: Any, loss: Any = None, *, y: Any = None) -> Report:
    """Run one step of training, without its update, and draw what each layer does.

    `model` is a Keras model or layer, or a `tf.Module`. `x` is a batch, or a dataset whose first
    batch is taken. `loss` is a function of the predictions alone; or a Keras loss, its name or a
    function of labels and predictions. The labels are then `y`, or the second of a pair `x`. With
    labels and no `loss`, the compiled one is used. With neither, the gradients are those of a
    random mix of the outputs.

    The result's `findings` each have an `id` and `fields`, and read as a sentence. The model's
    variables are left as they were. One that is not yet built is built.

    >>> import tensorflow as tf
    >>> model = tf.keras.Sequential([tf.keras.layers.Dense(1)])
    >>> report = inspect_model(model, tf.ones([8, 3]), lambda p: tf.abs(p - tf.ones(8)))
    >>> [finding.id for finding in report.findings]
    ['labels-broadcast']
    """
    from tfbook.inspection import labels, numbers, rows, units, weights
    from tfbook.inspection.objective import batch_and_objective
    from tfbook.inspection.step import take_step

    step = take_step(model, *batch_and_objective(model, x, loss, y))
    # A NaN spoils all that follows it, and dead units are themselves why a gradient is zero.
    causes = numbers.findings(step) or units.findings(step)
    findings = [
        *causes,
        *weights.findings(step),
        *([] if causes else weights.zero_gradients(step)),
        *labels.findings(step),
    ]
    return Report(rows.heading(step), rows.rows(step), findings)
