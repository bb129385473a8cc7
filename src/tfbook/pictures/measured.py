"""A figure that differs a little between machines, beside the range in which it is expected."""

from html import escape
from typing import Any

from IPython.display import display

from tfbook.messages import gettext
from tfbook.pictures.still import Still


def show_measured(name: str, value: Any, *, usual: tuple[float, float], form: str = ".3g") -> None:
    """Show a number, such as an accuracy, and whether it lies in its `usual` range.

    `form` is a format specification. The book's tests compare all that is shown but the number
    itself, so it may change within its range, and may not leave it.

    >>> show_measured("accuracy", 0.9721, usual=(0.95, 1), form=".1%")
    accuracy: ⟨97.2%⟩ (within its usual range, 95.0% to 100.0%)
    """
    low, high = usual
    ends = {"low": format(low, form), "high": format(high, form)}
    if low <= float(value) <= high:
        remark = gettext("(within its usual range, {low} to {high})", **ends)
    else:
        remark = gettext("(outside its usual range, {low} to {high})", **ends)
    figure = format(float(value), form)
    # tests/measured.cfg knows the figure by these brackets, and by this element.
    text = f"{name}: ⟨{figure}⟩ {remark}"
    element = f'<b class="tfb-measured">{escape(figure)}</b>'
    html = f'<p>{escape(name)}: {element} <span class="tfb-head">{escape(remark)}</span></p>'
    display(Still(text, html))
