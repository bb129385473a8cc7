"""Pictures of the ops behind a function: the graph that it traces to, and what a tape records."""

from collections.abc import Callable
from typing import Any

from tfbook.explorers.graph.widget import GraphPicture
from tfbook.graphs.source import Source
from tfbook.messages import gettext


def show_graph(fn: Any, *arguments: Any, **keywords: Any) -> GraphPicture:
    """Draw the graph that `tf.function` traces from `fn` for these arguments, beside its code.

    The arguments may be `tf.TensorSpec`s. A `tf.function` keeps the trace, as after a call, but the
    graph is not run. `fn` may also be a concrete function or a `tf.Graph`, drawn without code.
    The branches of an `if` and the body of a loop are drawn as graphs of their own. Past 150 ops,
    each name scope, such as a layer's, is folded into one node that opens with a click.

    >>> import tensorflow as tf
    >>> show_graph(lambda x: -x, tf.TensorSpec([None, 3]))
    x: input x, (None, 3) float32
    Neg: (None, 3) float32 <- x
    Identity: (None, 3) float32 <- Neg
    """
    import tensorflow as tf

    from tfbook.graphs import traced

    if isinstance(fn, tf.Graph | tf.types.experimental.ConcreteFunction):
        if arguments or keywords:
            raise TypeError(gettext("This graph is traced already, and takes no arguments."))
        graph, source = getattr(fn, "graph", fn), Source(None)
    elif callable(fn):
        function = fn if hasattr(fn, "get_concrete_function") else tf.function(fn)
        graph, source = function.get_concrete_function(*arguments, **keywords).graph, Source(fn)
    else:
        raise TypeError(gettext("Pass a function and then its arguments, as in show_graph(f, x)."))
    return GraphPicture(source.lines, traced.panels(graph, source), [])


def show_tape(fn: Callable[..., Any], *inputs: Any, watch: bool = False) -> GraphPicture:
    """Run `fn(*inputs)` under a gradient tape, and draw each value with the result's gradient.

    As any tape does, it watches trainable variables. With `watch=True` it watches the other inputs
    too. Where the gradient of an input or of a model's weight is None, the picture marks where the
    way back is cut, and says why. It also says where a NaN begins. Constants of whole numbers, such
    as axes, are left out.

    >>> import tensorflow as tf
    >>> show_tape(lambda w: tf.square(w), tf.Variable(3.0))
    w: 3, grad 6
    Square: 9, grad 1 <- w
    """
    from tfbook.graphs.recorded import Recorded
    from tfbook.graphs.taped import Taped

    if not callable(fn):
        raise TypeError(gettext("Pass a function and then its inputs, as in show_tape(loss, w)."))
    source = Source(fn)
    taped = Taped(Recorded(fn, inputs, source, watch))
    return GraphPicture(source.lines, [taped.panel], taped.notes)
