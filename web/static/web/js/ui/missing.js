// A part of a page whose request failed. It says so, where an empty answer would pass for a fact.

import { ApiError } from "../data/api.js";
import { emit } from "../events.js";
import { tags } from "./dom.js";
import { explain } from "./forms.js";

const { button, div, p } = tags;

/**
 * For `catch`: the failure, in place of the answer.
 * @param {unknown} error
 */
export function keepFailure(error) {
  if (error instanceof ApiError) return error;
  throw error;
}

/** @param {string} what @param {ApiError} error */
export const missing = (what, error) =>
  div(
    { class: "missing" },
    p({ role: "alert" }, `${what} could not be loaded. ${explain(error)}`),
    button({ class: "secondary", onclick: () => emit("stale") }, "Try again"),
  );
