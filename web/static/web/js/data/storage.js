// Local storage, with a key for each record, so that two tabs never overwrite a shared list.

import { emit } from "../events.js";

/** The records of one owner: the guest, an account or the device. */
export class LocalStore {
  /** @param {string} name */
  constructor(name) {
    this.prefix = `pyramid:${name}:`;
  }

  /** @param {string} key @returns {any} */
  read(key) {
    return JSON.parse(localStorage.getItem(this.prefix + key) ?? "null");
  }

  /** @param {string} key @param {unknown} value */
  write(key, value) {
    localStorage.setItem(this.prefix + key, JSON.stringify(value));
    emit("stored");
  }

  /** @param {string} key */
  remove(key) {
    localStorage.removeItem(this.prefix + key);
    emit("stored");
  }

  keys(start = "") {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(this.prefix + start))
      .map((key) => key.slice(this.prefix.length));
  }

  /** @param {string} start */
  all(start) {
    return this.keys(start).map((key) => this.read(key));
  }

  clear(start = "") {
    for (const key of this.keys(start)) this.remove(key);
  }
}

/** What belongs to the browser, whoever plays. */
export const device = new LocalStore("device");

addEventListener("storage", () => emit("stored"));
