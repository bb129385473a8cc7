"""The handout with a student's answers and our verdicts, as nbgrader would leave it."""

import copy

from nbformat import NotebookNode, v4

from tfbook.classroom.course import answer_id
from tfbook.classroom.intake import statements
from tfbook.classroom.intake.notebooks import Cell
from tfbook.classroom.marks.result import Result
from tfbook.messages import gettext


def _answers(cells: list[Cell]) -> dict[str, Cell]:
    """By the id of the handout's cell in which each belongs."""
    answers = {cell.grade_id: cell for cell in cells}
    for cell in cells:
        if cell.is_code:
            for name, is_attempt in statements.defined(cell.source).items():
                if is_attempt:
                    answers[answer_id(name)] = cell
    return answers


def _output(mark: dict[str, str]) -> NotebookNode:
    output: NotebookNode
    if mark["status"] == "passed":
        output = v4.new_output("stream", text=gettext("Passed."))
    else:
        lines = [mark["diagnosis"], *mark["details"].splitlines()]
        output = v4.new_output("error", ename=mark["status"], evalue="", traceback=lines)
    return output


def autograded(handout: NotebookNode, result: Result, cells: list[Cell]) -> NotebookNode:
    notebook = copy.deepcopy(handout)
    answers = _answers(cells)
    placed = set()
    for cell in notebook.cells:
        grading = cell.metadata.get("nbgrader", {})
        grade_id = grading.get("grade_id")
        if grading.get("solution") and grade_id in answers:
            placed.add(answers[grade_id])
            cell.source = answers[grade_id].source
        elif grade_id in result.marks:
            cell.outputs = [_output(result.marks[grade_id])]
    handed_out = {cell.source for cell in handout.cells}
    notebook.cells += [
        v4.new_code_cell(cell.source)
        for cell in cells
        if cell.is_code and cell not in placed and cell.source not in handed_out
    ]
    return notebook
