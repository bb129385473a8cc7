// A tf.data pipeline, run as TensorFlow runs it: each stage asks the one before for an element only
// when it needs one. Every hand-over is kept as a frame, for the picture to step through.

import { literal } from "../kit/code.js";
import { gettext } from "../kit/messages.js";
import { number } from "../kit/settings.js";
import { range, replaced, shapeOf } from "../kit/tensor.js";
import { shapeText } from "../kit/text.js";

/** @typedef {import("./rule.js").Settings} Settings */
/** @typedef {import("./rule.js").Stage} Stage */
/** @typedef {number | any[]} Element */

/**
 * @typedef {object} Frame Places are numbered from 0, the source, through the stages.
 * @property {number} epoch
 * @property {number} place Where something happens.
 * @property {Element} [sent] What leaves that place.
 * @property {string} explanation
 * @property {Element[][]} held What each place holds.
 * @property {number} delivered How many elements of this epoch have left the pipeline.
 */

/** Numbers from 0 up to 1: a counter, scrambled by an integer hash. @param {number} seed */
function randomNumbers(seed) {
  let counter = Math.imul(seed + 1, 0x632be5ab);
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** How many elements a stage makes of `count`. @param {number} count @param {Stage} stage */
function countAfter(count, [op, n, drop]) {
  if (op === "batch") return drop ? Math.floor(count / n) : Math.ceil(count / n);
  return { repeat: count * n, skip: Math.max(count - n, 0), take: Math.min(count, n) }[op] ?? count;
}

/** @type {(x: Element, factor: number) => Element} */
const times = (x, factor) => (Array.isArray(x) ? x.map((part) => times(part, factor)) : x * factor);

class Refusal extends Error {}

/**
 * @typedef {object} Place What a stage may do.
 * @property {() => Generator<Element, void>} input Starts the stages before it afresh.
 * @property {number} count How many elements `input` gives.
 * @property {number} seed
 * @property {(elements: Element[]) => void} hold
 * @property {(explanation: string, sent?: Element) => any} record Keeps a frame, and returns `sent`.
 */

/** Each makes the function that starts one pass. @type {Record<string, (place: Place, n: number, on?: boolean) => Place["input"]>} */
const RUN = {
  shuffle({ input, seed, hold, record }, n, reshuffle) {
    let random = randomNumbers(seed);
    return function* () {
      if (!reshuffle) random = randomNumbers(seed);
      /** @type {Element[]} */
      let buffer = [];
      const draw = () => {
        const among = buffer.length;
        const at = Math.floor(random() * among);
        const x = buffer[at];
        buffer = buffer.toSpliced(at, 1);
        hold(buffer);
        const fields = { x: literal(x), among };
        const explanation =
          among > 1
            ? gettext("`shuffle` draws {x} at random from the {among} in its buffer.", fields)
            : gettext("`shuffle` draws {x} as its only choice.", fields);
        return record(explanation, x);
      };
      for (const x of input()) {
        buffer = [...buffer, x];
        hold(buffer);
        if (buffer.length < n) {
          record(gettext("`shuffle` puts {x} in its buffer.", { x: literal(x) }));
        } else {
          record(gettext("`shuffle` puts {x} in its buffer, which is now full.", { x: literal(x) }));
          yield draw();
        }
      }
      while (buffer.length) yield draw();
    };
  },

  batch: ({ input, hold, record }, n, drop) =>
    function* () {
      /** @type {Element[]} */
      let batch = [];
      /** @param {string} explanation */
      const send = (explanation) => {
        const shapes = [...new Set(batch.map((x) => shapeText(shapeOf(x))))];
        if (shapes.length > 1) {
          throw new Refusal(
            gettext(
              "A batch cannot stack the shapes {first} and {second}. Give the earlier `batch` its `drop_remainder=True`.",
              { first: shapes[0], second: shapes[1] },
            ),
          );
        }
        const full = batch;
        batch = [];
        hold(batch);
        return record(explanation, full);
      };
      for (const x of input()) {
        batch = [...batch, x];
        hold(batch);
        if (batch.length === n) {
          yield send(gettext("`batch` has {size}, and stacks them into {batch}.", { size: n, batch: literal(batch) }));
        } else {
          record(gettext("`batch` keeps {x}, and asks for another.", { x: literal(x) }));
        }
      }
      if (batch.length && !drop) {
        yield send(gettext("`batch` gets no more, and sends the short batch {batch}.", { batch: literal(batch) }));
      }
      hold([]);
      if (batch.length) {
        record(gettext("`batch` gets no more, and drops the short batch {batch}.", { batch: literal(batch) }));
      }
    },

  repeat: ({ input, record }, n) =>
    function* () {
      for (const pass of range(n)) {
        const fields = { pass: pass + 1, passes: n };
        if (pass) record(gettext("`repeat` starts the stages before it again, for pass {pass} of {passes}.", fields));
        for (const x of input()) yield record(gettext("`repeat` passes {x} on.", { x: literal(x) }), x);
      }
    },

  map: ({ input, record }, n) =>
    function* () {
      for (const x of input()) {
        const y = times(x, n);
        yield record(gettext("`map` turns {x} into {y}.", { x: literal(x), y: literal(y) }), y);
      }
    },

  skip: ({ input, record }, n) =>
    function* () {
      let seen = 0;
      for (const x of input()) {
        seen++;
        const fields = { x: literal(x), number: seen, total: n };
        if (seen <= n) record(gettext("`skip` throws {x} away: {number} of {total}.", fields));
        else yield record(gettext("`skip` passes {x} on.", fields), x);
      }
    },

  take: ({ input, record }, n) =>
    function* () {
      let taken = 0;
      for (const x of n ? input() : []) {
        taken++;
        yield record(
          gettext("`take` passes {x} on: {number} of {total}.", { x: literal(x), number: taken, total: n }),
          x,
        );
        if (taken === n) return;
      }
    },

  cache({ input, count, hold, record }) {
    /** @type {Element[]} */
    let stored = [];
    return function* () {
      if (stored.length === count) {
        hold(stored);
        for (const x of stored) {
          yield record(gettext("`cache` replays {x}. The stages before it do not run.", { x: literal(x) }), x);
        }
        return;
      }
      if (stored.length) record(gettext("`cache` was not read to the end last time, so it starts again from nothing."));
      stored = [];
      for (const x of input()) {
        stored = [...stored, x];
        hold(stored);
        yield record(gettext("`cache` stores {x}, and passes it on.", { x: literal(x) }), x);
      }
    };
  },
};

/** @param {Settings} settings */
export function solve({ size, stages, epochs, seed }) {
  /** @type {Frame[]} */
  const frames = [];
  /** @type {Element[][]} */
  const delivered = [];
  /** @type {Element[][]} */
  let held = [[], ...stages.map(() => [])];

  /** @param {number} place */
  const at = (place) => ({
    /** @param {Element[]} elements */
    hold(elements) {
      held = replaced(held, place, elements);
    },
    /** @param {string} explanation @param {Element} [sent] */
    record(explanation, sent) {
      const epoch = delivered.length - 1;
      if (place === stages.length && sent !== undefined) delivered[epoch].push(sent);
      frames.push({ epoch, place, sent, explanation, held, delivered: delivered[epoch].length });
      return sent;
    },
  });

  const source = at(0);
  /** @type {Place["input"]} */
  let input = function* () {
    for (const x of range(size)) {
      source.hold(range(size).slice(x + 1));
      source.record(gettext("`range` hands out {x}.", { x }), x);
      yield x;
    }
  };
  let count = size;
  for (const [i, stage] of stages.entries()) {
    input = RUN[stage[0]]({ input, count, seed: seed * 16 + i, ...at(i + 1) }, stage[1], stage[2]);
    count = countAfter(count, stage);
  }

  let error;
  try {
    while (delivered.length < epochs) {
      delivered.push([]);
      held = [range(size), ...stages.map(([op], i) => (op === "cache" ? held[i + 1] : []))];
      const epoch = delivered.length - 1;
      frames.push({
        epoch,
        place: -1,
        explanation: gettext("The loop starts, and asks the last stage for an element."),
        held,
        delivered: 0,
      });
      for (const _ of input());
    }
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    error = refusal.message;
  }
  const values = delivered.flat(Infinity);
  const shuffled = stages.some(([op, n]) => op === "shuffle" && n > 1);
  return {
    frames,
    delivered,
    error,
    y: error ? undefined : { shape: [values.length], values },
    spoken: gettext("The first epoch gives {elements}.", { elements: JSON.stringify(delivered[0]) }),
    caveat: shuffled
      ? gettext(
          "This draw is the explorer's own. TensorFlow follows the same rule with other random numbers, so its order will differ.",
        )
      : undefined,
  };
}
