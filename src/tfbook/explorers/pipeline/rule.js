// A tf.data pipeline, run as TensorFlow runs it: each stage asks the one before for an element only
// when it needs one. Every hand-over is kept as a frame, for the picture to step through.

import { checkChoice, checkWhole, demand } from "../kit/checks.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { range, replaced, shapeOf, sizeOf } from "../kit/tensor.js";
import { literal, shapeText } from "../kit/text.js";

/** @typedef {[string, number] | [string, number, boolean]} Stage */
/** @typedef {{size: number, stages: Stage[], epochs: number, seed: number}} Settings */
/** @typedef {number | any[]} Element */

/**
 * @typedef {object} Frame Places are numbered from 0, the source, through the stages.
 * @property {number} epoch
 * @property {number} place Where something happens.
 * @property {Element} [sent] What leaves that place.
 * @property {string} says
 * @property {Element[][]} held What each place holds.
 * @property {number} delivered How many elements of this epoch have left the pipeline.
 */

// biome-ignore format: a table
/** @type {Record<string, {least: number, usual: Stage, label: string, option?: string}>} */
export const STAGES = {
  shuffle: { least: 1, usual: ["shuffle", 3, true], label: "buffer size", option: "reshuffle_each_iteration" },
  batch: { least: 1, usual: ["batch", 2, false], label: "size", option: "drop_remainder" },
  repeat: { least: 1, usual: ["repeat", 2], label: "count" },
  map: { least: 1, usual: ["map", 10], label: "factor" },
  skip: { least: 0, usual: ["skip", 1], label: "count" },
  take: { least: 0, usual: ["take", 3], label: "count" },
  cache: { least: 0, usual: ["cache", 0], label: "" },
};

/** @param {Settings} settings */
function check({ size, stages, epochs, seed }) {
  checkWhole("size", size, 1, LIMITS.elements);
  checkWhole("epochs", epochs, 1, LIMITS.epochs);
  checkWhole("seed", seed, 0, LIMITS.draw);
  demand(Array.isArray(stages) && stages.length <= LIMITS.stages, `The limit is ${LIMITS.stages} stages.`);
  for (const stage of stages) {
    checkChoice("stage", stage?.[0], Object.keys(STAGES));
    const { least, usual, option } = STAGES[stage[0]];
    checkWhole(stage[0], stage[1], least, LIMITS.passing);
    demand(
      typeof stage[2] === typeof usual[2],
      option ? `\`${option}\` is true or false.` : "This stage has no switch.",
    );
  }
  const product = (/** @type {string} */ op) => sizeOf(stages.filter(([o]) => o === op).map(([, n]) => Math.max(n, 1)));
  const passing = size * product("repeat");
  demand(passing <= LIMITS.passing, `The repeats make ${passing} numbers an epoch: the limit is ${LIMITS.passing}.`);
  demand(product("map") <= LIMITS.value, `The maps multiply by ${product("map")}: the limit is ${LIMITS.value}.`);
}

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
  if (op === "batch") return (drop ? Math.floor : Math.ceil)(count / n);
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
 * @property {(says: string, sent?: Element) => any} tell Keeps a frame, and returns `sent`.
 */

/** Each makes the function that starts one pass. @type {Record<string, (place: Place, n: number, on?: boolean) => Place["input"]>} */
const RUN = {
  shuffle({ input, seed, hold, tell }, n, reshuffle) {
    let random = randomNumbers(seed);
    return function* () {
      if (!reshuffle) random = randomNumbers(seed);
      /** @type {Element[]} */
      let buffer = [];
      const draw = () => {
        const [at, among] = [Math.floor(random() * buffer.length), buffer.length];
        const x = buffer[at];
        buffer = buffer.toSpliced(at, 1);
        hold(buffer);
        return tell(
          `draws ${literal(x)} ${among > 1 ? `at random from the ${among} in its buffer` : "as its only choice"}.`,
          x,
        );
      };
      for (const x of input()) {
        buffer = [...buffer, x];
        hold(buffer);
        tell(`puts ${literal(x)} in its buffer${buffer.length === n ? ", which is now full" : ""}.`);
        if (buffer.length === n) yield draw();
      }
      while (buffer.length) yield draw();
    };
  },

  batch: ({ input, hold, tell }, n, drop) =>
    function* () {
      /** @type {Element[]} */
      let batch = [];
      /** @param {string} says */
      const send = (says) => {
        const shapes = [...new Set(batch.map((x) => shapeText(shapeOf(x))))];
        if (shapes.length > 1) throw new Refusal(`A batch cannot stack the shapes ${shapes[0]} and ${shapes[1]}.`);
        const full = batch;
        batch = [];
        hold(batch);
        return tell(`${says} ${literal(full)}.`, full);
      };
      for (const x of input()) {
        batch = [...batch, x];
        hold(batch);
        if (batch.length === n) yield send(`has ${n}, and stacks them into`);
        else tell(`keeps ${literal(x)}, and asks for another.`);
      }
      if (batch.length && !drop) yield send("gets no more, and sends the short batch");
      hold([]);
      if (batch.length) tell(`gets no more, and drops the short batch ${literal(batch)}.`);
    },

  repeat: ({ input, tell }, n) =>
    function* () {
      for (const pass of range(n)) {
        if (pass) tell(`starts the stages before it again, for pass ${pass + 1} of ${n}.`);
        for (const x of input()) yield tell(`passes ${literal(x)} on.`, x);
      }
    },

  map: ({ input, tell }, n) =>
    function* () {
      for (const x of input()) yield tell(`turns ${literal(x)} into ${literal(times(x, n))}.`, times(x, n));
    },

  skip: ({ input, tell }, n) =>
    function* () {
      let seen = 0;
      for (const x of input()) {
        if (++seen <= n) tell(`throws ${literal(x)} away: ${seen} of ${n}.`);
        else yield tell(`passes ${literal(x)} on.`, x);
      }
    },

  take: ({ input, tell }, n) =>
    function* () {
      let taken = 0;
      for (const x of n ? input() : []) {
        yield tell(`passes ${literal(x)} on: ${++taken} of ${n}.`, x);
        if (taken === n) return;
      }
    },

  cache({ input, count, hold, tell }) {
    /** @type {Element[]} */
    let stored = [];
    return function* () {
      if (stored.length === count) {
        hold(stored);
        for (const x of stored) yield tell(`replays ${literal(x)}. The stages before it do not run.`, x);
        return;
      }
      if (stored.length) tell("was not read to the end last time, so it starts again from nothing.");
      stored = [];
      for (const x of input()) {
        stored = [...stored, x];
        hold(stored);
        yield tell(`stores ${literal(x)}, and passes it on.`, x);
      }
    };
  },
};

/** @param {Settings} settings */
function solve({ size, stages, epochs, seed }) {
  /** @type {Frame[]} */
  const frames = [];
  /** @type {Element[][]} */
  const delivered = [];
  /** @type {Element[][]} */
  let held = [[], ...stages.map(() => [])];

  /** @param {number} place @param {string} name */
  const at = (place, name) => ({
    /** @param {Element[]} elements */
    hold(elements) {
      held = replaced(held, place, elements);
    },
    /** @param {string} says @param {Element} [sent] */
    tell(says, sent) {
      const epoch = delivered.length - 1;
      if (place === stages.length && sent !== undefined) delivered[epoch].push(sent);
      frames.push({ epoch, place, sent, says: `\`${name}\` ${says}`, held, delivered: delivered[epoch].length });
      return sent;
    },
  });

  const source = at(0, "range");
  /** @type {Place["input"]} */
  let input = function* () {
    for (const x of range(size)) {
      source.hold(range(size).slice(x + 1));
      source.tell(`hands out ${x}.`, x);
      yield x;
    }
  };
  let count = size;
  for (const [i, stage] of stages.entries()) {
    input = RUN[stage[0]]({ input, count, seed: seed * 16 + i, ...at(i + 1, stage[0]) }, stage[1], stage[2]);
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
        says: "The loop starts, and asks the last stage for an element.",
        held,
        delivered: 0,
      });
      for (const _ of input());
    }
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    error = `${refusal.message} Give the earlier \`batch\` its \`drop_remainder=True\`.`;
  }
  const values = delivered.flat(Infinity);
  const shuffled = stages.some(([op, n]) => op === "shuffle" && n > 1);
  return {
    frames,
    delivered,
    error,
    y: error ? undefined : { shape: [values.length], values },
    spoken: `The first epoch gives ${JSON.stringify(delivered[0])}.`,
    caveat: shuffled
      ? "This draw is the explorer's own. TensorFlow follows the same rule with other random numbers, so its order will differ."
      : undefined,
  };
}

/** @param {Stage} stage @param {number} seed */
function stageCode([op, n, on], seed) {
  const { option, usual } = STAGES[op];
  const first = { cache: "", map: `lambda x: x * ${n}`, shuffle: `${n}, seed=${seed}` }[op] ?? n;
  return `dataset = dataset.${op}(${first}${on === usual[2] ? "" : `, ${option}=${on ? "True" : "False"}`})`;
}

/** @param {Settings} settings */
const code = ({ size, stages, epochs, seed }) =>
  [
    `dataset = tf.data.Dataset.range(${size})`,
    ...stages.map((stage, i) => stageCode(stage, seed + i)),
    `epochs = [[x.numpy().tolist() for x in dataset] for _ in range(${epochs})]`,
    "y = tf.constant(tf.nest.flatten(epochs), tf.int64)  # every number, in order",
  ].join("\n");

export const rule = { kind: "pipeline", settings: ["size", "stages", "epochs", "seed"], check, solve, code };
