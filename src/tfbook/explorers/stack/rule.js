// A stack of Keras layers: each one's shape, parameters and receptive field.

import { repr } from "../kit/code.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { gettext, ngettext } from "../kit/messages.js";
import { SettingError, whole } from "../kit/settings.js";
import { sizeOf, sum } from "../kit/tensor.js";
import { grouped } from "../kit/text.js";
import { fieldOf, upsampling } from "./fields.js";
import { code } from "./keras_code.js";
import { flattens, isJoin, parseLayer } from "./layers.js";
import { PRESETS } from "./presets.js";
import { broadcasts, sizeText, stagesOf } from "./stages.js";

/** @typedef {import("./layers.js").Layer} Layer */
/** @typedef {{input_shape: number[], layers: Layer[]}} Settings */

/** A batch size in front is dropped. @type {import("../kit/settings.js").Parser} */
function parseImageShape(name, value) {
  if (!Array.isArray(value) || value.length < 3 || value.length > 4) {
    throw new SettingError(
      gettext("`{name}` must be (height, width, channels), not {value}.", { name, value: repr(value) }),
    );
  }
  const [height, width, channels] = value.slice(-3);
  const side = whole(1, LIMITS.image_side);
  return [side(name, height), side(name, width), whole(1, LIMITS.channels)("channels", channels)];
}

/** @type {import("../kit/settings.js").Parser} */
function parseLayers(name, value) {
  if (Array.isArray(value) && value.length >= 1 && value.length <= LIMITS.layers) return value.map(parseLayer);
  throw new SettingError(gettext("`{name}` must be a list of 1 to {limit} layers.", { name, limit: LIMITS.layers }));
}

const SETTINGS = { input_shape: parseImageShape, layers: parseLayers };

/** @param {Layer[]} layers */
function checkSkips(layers) {
  const firstFlat = layers.findIndex(flattens) + 1;
  for (const [i, layer] of layers.entries()) {
    if (!isJoin(layer)) continue;
    const fields = { number: i + 1, skip: layer.skip };
    if (layer.skip > i) {
      throw new SettingError(
        gettext("The skip of layer {number} must come from an earlier layer, not {skip}.", fields),
      );
    }
    if (layer.skip < firstFlat && i >= firstFlat) {
      throw new SettingError(
        gettext("Layer {number} would join a flat tensor to one with a height and a width.", fields),
      );
    }
  }
}

/** @param {Settings} settings */
function check(settings) {
  checkSkips(settings.layers);
  if (upsampling(settings.layers) > LIMITS.upsampling) {
    const limit = LIMITS.upsampling;
    throw new SettingError(
      gettext("The layers enlarge the image too many times over: the limit is {limit}.", { limit }),
    );
  }
  const { stages, shapes } = stagesOf(settings);
  if (shapes.some((shape) => sizeOf(shape) > LIMITS.layer_cells)) {
    const limit = grouped(LIMITS.layer_cells);
    throw new SettingError(gettext("A layer would give too many cells: the limit is {limit}.", { limit }));
  }
  // The code builds the model, and Keras allocates every weight.
  const parameters = sum(stages.map((stage) => stage.parameters));
  if (parameters > LIMITS.parameters) {
    throw new SettingError(
      ngettext(
        "The stack has {count} parameter: the limit is {limit}.",
        "The stack has {count} parameters: the limit is {limit}.",
        parameters,
        { count: grouped(parameters), limit: grouped(LIMITS.parameters) },
      ),
    );
  }
}

/** @param {import("./stages.js").Stage[]} stages */
function broadcastCaveat(stages) {
  const at = stages.findIndex(broadcasts);
  if (at < 0) return undefined;
  const [main, other] = stages[at].branches.map(({ fitted }) => sizeText(fitted));
  return gettext(
    "Careful: layer {number} adds {main} to {other}. Keras stretches each length of 1, and says nothing.",
    {
      number: at + 1,
      main,
      other,
    },
  );
}

/** @param {Settings} settings */
function solve(settings) {
  const { stages, shapes, error } = stagesOf(settings);
  const fields = stages.map((_, i) => fieldOf(stages.slice(0, i + 1)));
  const values = stages.flatMap(({ shape }) => [1, 1, ...shape].slice(-3));
  return {
    stages,
    shapes,
    fields,
    error,
    caveat: broadcastCaveat(stages),
    y: error ? undefined : { shape: [stages.length, 3], values },
    spoken: gettext("The last layer gives {shape}.", { shape: sizeText(shapes[stages.length]) }),
  };
}

export const rule = { kind: "stack", settings: SETTINGS, check, solve, code, tables: { presets: PRESETS } };
