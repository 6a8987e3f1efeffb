// Dragging a card onto its partner. A press that goes nowhere stays a tap.

import { ghost, shift } from "./motion.js";

const TAP_PX = 8;

/** @param {DOMRect} one @param {DOMRect} other */
export const overlap = (one, other) =>
  Math.max(0, Math.min(one.right, other.right) - Math.max(one.left, other.left)) *
  Math.max(0, Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top));

/**
 * @param {HTMLElement} felt
 * @param {(place: string) => string | undefined} freeCardAt
 * @param {(place: string, box: DOMRect) => void} onDrop Gets where the card was let go.
 */
export function allowDragging(felt, freeCardAt, onDrop) {
  let hasDragged = false;

  /** @param {PointerEvent} press */
  function onPress(press) {
    const source = /** @type {HTMLElement} */ (press.target);
    const place = source.dataset.place ?? "";
    const card = freeCardAt(place);
    hasDragged = false;
    if (!card || !press.isPrimary || press.button) return;
    const box = source.getBoundingClientRect();
    const release = new AbortController();
    /** @type {HTMLElement | undefined} */
    let held;

    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (!held && Math.hypot(event.x - press.x, event.y - press.y) < TAP_PX) return;
      held ??= ghost(felt, card, box);
      held.style.translate = shift(press, event);
      source.classList.add("lifted");
    };
    /** @param {PointerEvent} event */
    const letGo = (event) => {
      release.abort();
      if (!held) return;
      const dropped = held.getBoundingClientRect();
      held.remove();
      source.classList.remove("lifted");
      hasDragged = true;
      // Another tab may have moved meanwhile.
      if (event.type === "pointerup" && freeCardAt(place) === card) onDrop(place, dropped);
    };
    // Or a quick drag counts as a fling, and Chromium spends the next tap on stopping it.
    felt.addEventListener("touchmove", (event) => held && event.preventDefault(), {
      passive: false,
      signal: release.signal,
    });
    const steps = { pointermove: follow, pointerup: letGo, pointercancel: letGo };
    for (const [type, step] of Object.entries(steps)) {
      /** @param {any} event */
      const ifOwn = (event) => event.pointerId === press.pointerId && step(event);
      addEventListener(type, ifOwn, { signal: release.signal });
    }
  }

  felt.addEventListener("pointerdown", onPress);
  // A click from the keyboard has no detail.
  felt.addEventListener("click", (event) => hasDragged && event.detail && event.stopPropagation(), {
    capture: true,
  });
}
