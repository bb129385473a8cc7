// The topics that a drill may be given.

import { gettext } from "../kit/messages.js";
import { oneOf, SettingError } from "../kit/settings.js";
import { PROBLEMS } from "./problems.js";

const TOPICS = Object.keys(PROBLEMS);

/** @type {import("../kit/settings.js").Parser} */
function parseTopics(name, value) {
  const parse = oneOf(TOPICS);
  if (Array.isArray(value) && value.length) return value.map((topic) => parse(name, topic));
  throw new SettingError(gettext("`{name}` must be a list of some of {topics}.", { name, topics: TOPICS.join(", ") }));
}

export const rule = { settings: { topics: parseTopics }, tables: { topics: TOPICS } };
