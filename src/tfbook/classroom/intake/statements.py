"""A student's cells as single statements, so that one which fails takes no other with it."""

import ast
import re
import threading
import warnings
from dataclasses import dataclass

from IPython.core.inputtransformer2 import TransformerManager

# Magics that run Python as it is. All others, and shell commands, are not run.
_TIMING = re.compile(r"\A(\s*)%%(?:time|capture)\b.*|^( *)%time +", re.M)
_FRESH_START = re.compile(r"^(?=@|def |class |import |from |\w+ *=)", re.M)
_INSTALL = re.compile(
    r"(?=.*\b(subprocess|os\.system|pip\.main)\b)(?=.*pip)(?=.*\binstall\b)", re.S
)
_UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_PARSING = threading.Lock()


@dataclass(frozen=True)
class Parsed:
    source: str
    """As Python, with blank lines for what could not be read."""
    statements: list[ast.stmt]
    errors: dict[str, str]
    """The syntax error that cost each function its definition."""


def tree(source: str) -> ast.Module:
    """One thread at a time.

    The warning filters belong to the whole process. So, in early releases of Python 3.11, does the
    parser's count of its depth, and a second thread makes it raise `SystemError`.
    """
    with _PARSING, warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def _python(cell: str) -> str:
    plain = _TIMING.sub(r"\1\2", cell.replace("\r\n", "\n"))
    try:
        tree(plain)
        return plain
    except _UNREADABLE:
        try:
            return str(TransformerManager().transform_cell(plain))
        except (*_UNREADABLE, RuntimeError):
            return plain


def _salvaged(source: str) -> tuple[str, dict[str, str]]:
    errors: dict[str, str] = {}
    kept, pending = [], ""
    for piece in _FRESH_START.split(source):
        piece, pending = pending + piece, ""
        if re.fullmatch(r"(@.*\n+)+", piece):
            pending = piece  # a decorator stays with its function
            continue
        try:
            tree(piece)
            kept.append(piece)
        except _UNREADABLE as error:
            line = (getattr(error, "text", None) or "").strip()
            message = f"{type(error).__name__}: {getattr(error, 'msg', error)}\n{line}"
            errors |= dict.fromkeys(re.findall(r"^(?:def|class) (\w+)", piece, re.M), message)
            kept.append("\n" * piece.count("\n"))
    return "".join(kept), errors


def parse(cell: str) -> Parsed:
    """
    >>> parsed = parse("!pip install x\\ndef good(): return 1\\ndef bad(:\\n    pass\\nK = 2")
    >>> [type(s).__name__ for s in parsed.statements], list(parsed.errors)
    (['Expr', 'FunctionDef', 'Assign'], ['bad'])
    """
    source = _python(cell)
    errors: dict[str, str] = {}
    try:
        tree(source)
    except _UNREADABLE:
        source, errors = _salvaged(source)
    statements = [
        statement
        for statement in tree(source).body
        if isinstance(statement, ast.FunctionDef)
        or not _INSTALL.match(ast.get_source_segment(source, statement) or "")
    ]
    return Parsed(source, statements, errors)


def is_placeholder(statement: ast.stmt) -> bool:
    """Whether it defines a function just as the handout or the book left it."""
    if isinstance(statement, ast.ClassDef):
        methods = [line for line in statement.body if isinstance(line, ast.FunctionDef)]
        return bool(methods) and all(map(is_placeholder, methods))
    return isinstance(statement, ast.FunctionDef) and all(
        isinstance(line, ast.Pass)
        or (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))
        or (isinstance(line, ast.Raise) and "NotImplementedError" in ast.unparse(line))
        for line in statement.body
    )


def defined(cell: str) -> dict[str, bool]:
    """Each name that a cell defines or tries to, and whether it is more than a placeholder."""
    parsed = parse(cell)
    found = dict.fromkeys(parsed.errors, True)
    for node in (node for statement in parsed.statements for node in ast.walk(statement)):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            found[node.name] = found.get(node.name, False) or not is_placeholder(node)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            found[node.id] = True
    return found
