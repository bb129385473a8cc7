// Runs axe, and gives its serious findings. Evaluated in a page that has loaded axe.
//
// Nearly all of axe's time goes on contrast, and a page has thousands of cells and tokens in a few
// dozen looks. So once axe has measured a look and passed it, that look is not measured again.
// What fails, is hidden or cannot be measured stands for nothing else.

async (rules) => {
  const PAINT = [
    ...["color", "-webkit-text-fill-color", "-webkit-text-stroke", "text-shadow", "font-size", "font-weight"],
    ...["background-color", "background-image", "opacity", "filter", "mix-blend-mode"],
  ];
  const numbers = new Map();
  const looks = new Map();

  /** A number that two elements share only if they, and all that is behind them, are painted alike. */
  function lookOf(element) {
    if (!element) return "canvas";
    if (!looks.has(element)) {
      const style = getComputedStyle(element);
      // What is moved out of its place may lie over anything.
      const moved = ["absolute", "fixed"].includes(style.position) || style.transform !== "none";
      const paint = PAINT.map((name) => style.getPropertyValue(name)).join("|");
      const key = moved ? element : `${lookOf(element.parentElement)}|${paint}`;
      if (!numbers.has(key)) numbers.set(key, numbers.size);
      looks.set(element, numbers.get(key));
    }
    return looks.get(element);
  }

  const passed = new Set();
  const check = axe._audit.checks["color-contrast"];
  const rule = axe._audit.rules.find(({ id }) => id === "color-contrast");
  const measure = check.evaluate;
  const applies = rule.matches;
  // Whether the rule applies is slow to tell as well, so it too is asked only of a new look.
  rule.matches = (element) => [...element.childNodes].some((child) => child instanceof Text && child.data.trim());
  check.evaluate = function (element, options, virtualNode, context) {
    if (passed.has(lookOf(element)) || !applies.call(rule, element, virtualNode, context)) return true;
    let ratio;
    const data = (details) => {
      ratio = details.contrastRatio;
      this.data(details);
    };
    const result = measure.call({ ...this, data }, element, options, virtualNode, context);
    if (result === true && ratio) passed.add(lookOf(element));
    return result;
  };

  // Two frames, so that the page has answered a change of size.
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  // Some rules are slow too, and what they find is never more than moderate.
  const mild = axe._audit.rules.filter(({ impact }) => impact === "minor" || impact === "moderate");
  const chosen = rules
    ? { runOnly: rules }
    : { rules: Object.fromEntries(mild.map(({ id }) => [id, { enabled: false }])) };
  const { violations } = await axe.run({ ...chosen, resultTypes: ["violations"], preload: false });
  check.evaluate = measure;
  rule.matches = applies;
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => ({ rule: id, count: nodes.length, html: nodes[0].html, why: nodes[0].failureSummary }));
};
