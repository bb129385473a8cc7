// One shape problem after another, with the working after a miss.

import { compare, ERROR } from "../kit/answers.js";
import { button } from "../kit/controls.js";
import { h, patch, prose } from "../kit/dom.js";
import { gettext } from "../kit/messages.js";
import { frame } from "../kit/mount.js";
import { bridge } from "../kit/python.js";
import { prediction, prompt, reply } from "../kit/quiz.js";
import { shapeText } from "../kit/text.js";
import { PROBLEMS, pick } from "./problems.js";
import { rule } from "./rule.js";

/** @param {import("../kit/mount.js").Host} host */
export function render({ model, el }) {
  const root = frame(el, { quiz: "drill" });
  const pose = () => PROBLEMS[pick(/** @type {string[]} */ (model.get("topics")))]();
  let problem = pose();
  /** @type {import("../kit/dom.js").Child} */
  let feedback = null;
  /** Only the first answer to a problem counts. */
  let answered = false;
  /** The right answer that has been checked, so that Enter on it again moves on. @type {string | undefined} */
  let solvedWith;
  const score = { right: 0, tried: 0 };

  function next() {
    problem = pose();
    feedback = null;
    answered = false;
    solvedWith = undefined;
    draw();
    root.querySelector("form")?.reset();
    root.querySelector("input")?.focus();
  }

  /** @param {string} typed */
  function submit(typed) {
    if (typed === solvedWith && typed !== ERROR) return next();
    const answer = problem.shape ? shapeText(problem.shape) : ERROR;
    const { right, unreadable, why = "" } = compare("shape", typed, answer);
    if (unreadable) feedback = reply(undefined, why);
    else {
      if (!answered) {
        score.tried++;
        if (right) score.right++;
      }
      answered = true;
      solvedWith = right ? typed : undefined;
      const steps = problem.working.map((line) => h("li", {}, prose(line)));
      const outcome = problem.shape
        ? gettext("The shape is {shape}.", { shape: answer })
        : gettext("It raises an error.");
      feedback = [reply(right, outcome), !right && h("ul", { class: "tfb-working" }, steps)];
    }
    draw();
  }

  function draw() {
    patch(root, [
      h(
        "p",
        {},
        h("span", { class: "tfb-score" }, score.tried > 0 && gettext("{right} of {tried} right first time", score)),
        prompt(gettext("Drill."), "shape"),
      ),
      ...prediction("shape", problem.code, submit, button(gettext("Next problem"), next)),
      h("div", { role: "status" }, feedback),
    ]);
  }

  draw();
}

export const forPython = bridge(rule);
