// Cards in motion. The buttons are in their new state at once, and only pictures travel, so no
// input waits or is lost.

import { tags, withVariables } from "../ui/dom.js";
import { cardFace } from "./cards.js";

const { div } = tags;

const EASING = "cubic-bezier(0.2, 0.7, 0.3, 1)";
const DEAL_MS = 450;
const CELEBRATING_CARDS = 26;

export const isMotionWanted = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {{x: number, y: number}} from @param {{x: number, y: number}} to */
export const shift = (from, to) => `${to.x - from.x}px ${to.y - from.y}px`;

/**
 * A picture of a card over the page, which takes no input.
 * @param {Element} layer @param {string} card @param {{x: number, y: number, width: number}} box
 */
export function ghost(layer, card, { x, y, width }) {
  const picture = withVariables(div({ class: "card ghost" }, cardFace(card)), { x, y, px: width });
  layer.append(picture);
  return picture;
}

/** @param {HTMLElement} picture @param {Keyframe[]} frames @param {KeyframeAnimationOptions} timing */
function lastFlight(picture, frames, timing) {
  const flight = picture.animate(frames, { fill: "both", ...timing });
  flight.onfinish = flight.oncancel = () => picture.remove();
}

/**
 * The card that a place now shows comes there from elsewhere.
 * @param {Element} place @param {DOMRect} from
 */
export function arrive(place, from, { delay = 0, turns = false } = {}) {
  const start = { translate: shift(place.getBoundingClientRect(), from), offset: 0 };
  place.firstElementChild?.animate([turns ? { ...start, scale: "0.1 1" } : start], {
    duration: 220,
    delay,
    easing: EASING,
    fill: "backwards",
  });
}

/** @param {Element[]} board @param {DOMRect} stock */
export function dealOut(board, stock) {
  board.forEach((place, index) =>
    arrive(place, stock, { delay: (DEAL_MS * index) / board.length }),
  );
}

/**
 * The cards meet, and rise out of sight together.
 * @param {Element} layer @param {{card: string, box: DOMRect}[]} leaving
 */
export function leave(layer, leaving) {
  const [first, last] = [leaving[0].box, leaving[leaving.length - 1].box];
  const middle = { x: (first.x + last.x) / 2, y: (first.y + last.y) / 2 };
  leaving.forEach(({ card, box }, index) => {
    const side = (index - (leaving.length - 1) / 2) * (first.x > last.x ? -1 : 1);
    const met = { x: middle.x + side * box.width * 0.6, y: middle.y };
    const frames = [
      { easing: EASING },
      {
        translate: shift(box, met),
        rotate: `${side * 14}deg`,
        scale: 1.1,
        opacity: 1,
        offset: 0.5,
      },
      { translate: shift(box, { ...met, y: met.y - box.height }), scale: 0.5, opacity: 0 },
    ];
    lastFlight(ghost(layer, card, box), frames, { duration: 420 });
  });
}

/** A removed card comes back the way it left. @param {Element} place */
export function comeBack(place) {
  const start = { translate: "0 -100%", scale: 0.5, opacity: 0, offset: 0 };
  place.firstElementChild?.animate([start], { duration: 220, easing: EASING });
}

/** A fountain of cards, over the result's dialog too. @param {string[]} cards */
export function celebrate(cards) {
  const layer = div({ class: "celebration", popover: "manual", "aria-hidden": "true" });
  document.body.append(layer);
  layer.showPopover();
  const width = Math.min(innerWidth / 9, 64);
  const box = { x: (innerWidth - width) / 2, y: innerHeight + width, width };
  for (let index = 0; index < CELEBRATING_CARDS; index++) {
    const [across, up] = [innerWidth * (Math.random() - 0.5), box.y * (0.6 + 0.4 * Math.random())];
    const frames = [
      { translate: "0 0", easing: "cubic-bezier(0.3, 0.7, 0.6, 1)" },
      { translate: `${across * 0.8}px ${-up}px`, easing: "cubic-bezier(0.4, 0, 0.7, 0.4)" },
      { translate: `${across * 1.3}px 0`, rotate: `${(across / innerWidth) * 3}turn` },
    ];
    const picture = ghost(layer, cards[index % cards.length], box);
    lastFlight(picture, frames, { duration: 1300, delay: index * 25 });
  }
  const flights = layer.getAnimations({ subtree: true });
  Promise.allSettled(flights.map(({ finished }) => finished)).then(() => layer.remove());
}
