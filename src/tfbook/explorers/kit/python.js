// The door through which Python reaches a rule. `rules.py` is the other side.

import { SettingError } from "./settings.js";

/**
 * @typedef {object} Opaque What Python sends, as `{opaque}`, for a value that is too large or has no JSON.
 * @property {string} text
 * @property {string} type
 * @property {(number | null)[]} shape
 */

/**
 * Makes the `forPython` that a widget's bundle exports. It takes and gives JSON.
 * @param {Pick<import("./explorer.js").Rule<any, any>, "settings"> & Partial<import("./explorer.js").Rule<any, any>>} rule
 * @returns {(request: string) => string}
 */
export function bridge(rule) {
  /** @type {Record<string, (...values: any[]) => unknown>} */
  const methods = {
    parse: (name, value) => rule.settings[name](name, value),
    check: (settings) => rule.check?.(settings),
    code: (settings) => rule.code?.(settings),
    defaults: (settings) => rule.defaults?.(settings),
    table: (name) => rule.tables?.[name],
  };
  return (request) => {
    const [method, ...values] = JSON.parse(request);
    try {
      return JSON.stringify({ value: methods[method](...values) ?? null });
    } catch (error) {
      if (error instanceof SettingError) return JSON.stringify({ error: error.message });
      throw error;
    }
  };
}
