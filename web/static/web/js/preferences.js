// How this device shows the cards, and what it lets the player hear and feel.

import { device } from "./data/storage.js";
import { on } from "./events.js";

const USUAL = {
  "large-faces": Math.min(screen.width, screen.height) < 600,
  "four-colours": false,
  sounds: true,
  haptics: true,
};

/** @typedef {keyof USUAL} Preference */

/** @param {Preference} name @returns {boolean} */
export const prefers = (name) => device.read(`prefers:${name}`) ?? USUAL[name];

/** @param {Preference} name @param {boolean} isOn */
export const prefer = (name, isOn) => device.write(`prefers:${name}`, isOn);

function apply() {
  for (const name of /** @type {const} */ (["large-faces", "four-colours"])) {
    document.documentElement.classList.toggle(name, prefers(name));
  }
}

on("stored", apply);
apply();
