// Cards and moves, as pictures and in words.

import { cardAt, rankOf, UNSEEN } from "../engine.js";
import { icon, tags } from "../ui/dom.js";

const { b, small, span } = tags;

const RANK_NAMES = "ace 2 3 4 5 6 7 8 9 10 jack queen king".split(" ");
/** @type {Record<string, string>} */
const SUIT_NAMES = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };
/** @type {Record<string, string>} */
const COURT_PICTURES = { J: "jack", Q: "queen", K: "king" };

export const rankLabel = (/** @type {string} */ card) => (card[0] === "T" ? "10" : card[0]);

export const rankName = (/** @type {string} */ card) => RANK_NAMES[rankOf(card) - 1];

export const cardName = (/** @type {string} */ card) =>
  `${rankName(card)} of ${SUIT_NAMES[card[1]]}`;

/**
 * The rank and suit share the top edge, which no other card ever covers.
 * @param {string} card
 */
export function cardFace(card) {
  const [suit, court] = [SUIT_NAMES[card[1]], COURT_PICTURES[card[0]]];
  return span(
    { class: `face ${suit}`, "aria-hidden": "true" },
    b({ "data-mark": rankLabel(card) }),
    icon(suit, "pip"),
    icon(court ?? suit, "picture"),
    court && small({ "data-mark": rankOf(card) }),
  );
}

/**
 * "remove the 5 of hearts and the 8 of clubs".
 * @param {Position} position
 * @param {string} move
 */
export function moveText(position, move) {
  if (move === "d") return "draw from the stock";
  if (move === "r") return "turn the waste over";
  const names = move.split("+").map((place) => cardName(cardAt(position, place) ?? ""));
  return `remove the ${names.join(" and the ")}`;
}

/**
 * In sealed play, even an open stock's next card is face down until the server has named it.
 * @param {Position} position
 */
export const isStockFaceUp = ({ variant, stock }) =>
  variant.stock === "open" && stock.length > 0 && stock[0] !== UNSEEN;

/**
 * What a screen reader says of the piles.
 * @param {Position} position
 */
export function pilesText(position) {
  const { stock, waste } = position;
  const topOfWaste = waste.at(-1);
  const topOfStock = isStockFaceUp(position) ? cardName(stock[0]) : "face down";
  return (
    `Stock: ${stock.length ? topOfStock : "empty"}. ` +
    `Waste: ${topOfWaste ? cardName(topOfWaste) : "empty"}.`
  );
}
