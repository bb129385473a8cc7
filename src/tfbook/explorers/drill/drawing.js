// One shape problem after another, with the working after a miss.

import { compare, ERROR } from "../kit/answers.js";
import { button } from "../kit/controls.js";
import { h, patch, prose } from "../kit/dom.js";
import { frame } from "../kit/mount.js";
import { prediction, reply } from "../kit/quiz.js";
import { shapeText } from "../kit/text.js";
import { oneOf, PROBLEMS } from "./rule.js";

/** @param {import("../kit/mount.js").Host} host */
export function render({ model, el }) {
  const root = frame(el, { quiz: "drill" });
  const pose = () => PROBLEMS[oneOf(/** @type {string[]} */ (model.get("topics")))]();
  let problem = pose();
  /** @type {import("../kit/dom.js").Child} */
  let said = null;
  /** Only the first answer to a problem counts. */
  let answered = false;
  /** The right answer that has been checked, so that Enter on it again moves on. @type {string | undefined} */
  let solvedWith;
  const score = { right: 0, tried: 0 };

  function next() {
    problem = pose();
    [said, answered, solvedWith] = [null, false, undefined];
    draw();
    root.querySelector("form")?.reset();
    root.querySelector("input")?.focus();
  }

  /** @param {string} typed */
  function submit(typed) {
    if (typed === solvedWith && typed !== ERROR) return next();
    const answer = problem.shape ? shapeText(problem.shape) : ERROR;
    const { right, unreadable, why = "" } = compare("shape", typed, answer);
    if (unreadable) said = reply(undefined, why);
    else {
      if (!answered) Object.assign(score, { right: score.right + Number(right), tried: score.tried + 1 });
      answered = true;
      solvedWith = right ? typed : undefined;
      const steps = problem.working.map((line) => h("li", {}, prose(line)));
      const outcome = problem.shape ? `The shape is ${answer}.` : "It raises an error.";
      said = [reply(right, outcome), !right && h("ul", { class: "tfb-working" }, steps)];
    }
    draw();
  }

  function draw() {
    patch(root, [
      h(
        "p",
        {},
        h("span", { class: "tfb-score" }, score.tried > 0 && `${score.right} of ${score.tried} right first time`),
        h("b", {}, "Drill. "),
        prose("What is the shape of `y`?"),
      ),
      ...prediction("shape", problem.code, submit, button("Next problem", next)),
      h("div", { role: "status" }, said),
    ]);
  }

  draw();
}
