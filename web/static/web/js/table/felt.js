// The board, the stock and the waste. The buttons stay while cards come and go, and so does focus.

import { available, cardAt, layout, recyclesLeft, split, VARIANTS } from "../engine.js";
import { fill, icon, refill, setAttributes, tags, withVariables } from "../ui/dom.js";
import { counted } from "../ui/format.js";
import { cardFace, cardName, isStockFaceUp } from "./cards.js";

const { button, div, span } = tags;

/** @typedef {{selected?: string | null, hint?: string | null, isOver?: boolean, isWaiting?: boolean}} Marks */

/**
 * @param {{variant: string, deck: string}} deal
 * @param {(place: string) => void} [onPick] Gets a place, or "d" to draw or recycle. Without it
 *   the felt is only for looking at.
 */
export function createFelt({ variant: name, deck }, onPick) {
  const variant = VARIANTS[name];
  const cards = split(deck);
  const spots = layout(variant);
  /** @type {(place: string, className?: string) => HTMLButtonElement} */
  const control = (place, className = "card") =>
    button({ class: className, "data-place": place, onclick: () => onPick?.(place) });

  const board = spots.map(({ row, column, width }, index) => {
    const card = control(String(index));
    fill(card, cardFace(cards[index]));
    return withVariables(card, { row, across: column + (variant.rows - width) / 2 });
  });
  const [stock, under, waste, draw] = [
    ...["s", "u", "w"].map((at) => control(at)),
    control("d", "draw"),
  ];
  const third = div({ class: "card" });
  const [stockCaption, wasteCaption] = [span(), span()];
  const rows = withVariables(div({ class: "board" }, board), { rows: variant.rows });
  const element = div(
    { class: "felt" },
    div({ class: "board-area", role: "group", "aria-label": "Board" }, rows),
    div(
      { class: "piles", role: "group", "aria-label": "Stock and waste" },
      div({ class: "pile" }, stock, stockCaption),
      onPick && draw,
      div({ class: "pile" }, div({ class: "fan" }, third, under, waste), wasteCaption),
    ),
  );

  /** @param {Position} position @param {Marks} marks */
  function show(position, { selected, hint, isOver, isWaiting } = {}) {
    element.classList.toggle("waiting", Boolean(isWaiting));
    const free = available(position);
    const hinted = hint?.replace("r", "d").split("+") ?? [];
    if (variant.waste_pair && position.waste.length > 1) free.push("u");

    /** @type {(card: HTMLElement, label: string, isActive: boolean) => void} */
    const mark = (card, label, isActive) => {
      const place = card.dataset.place ?? "";
      const isFree = free.includes(place);
      card.classList.toggle("hinted", hinted.includes(place));
      setAttributes(card, {
        "aria-label": label,
        "aria-pressed": Boolean(onPick) && isFree && String(place === selected),
        disabled: !onPick || !isActive || isOver,
      });
    };

    board.forEach((card, index) => {
      const { row, column } = spots[index];
      const isFree = free.includes(String(index));
      const where = `row ${row + 1}, card ${column + 1}${isFree ? "" : ", covered"}`;
      card.classList.toggle("gone", !position.board[index]);
      card.classList.toggle("covered", Boolean(position.board[index]) && !isFree);
      mark(card, `${cardName(cards[index])}, ${where}`, isFree);
    });

    const [onStock, onWaste, underWaste] = ["s", "w", "u"].map((at) => cardAt(position, at));
    const mustRecycle = !onStock && position.waste.length > 0 && recyclesLeft(position) > 0;
    const inStock = counted(position.stock.length, "card");
    if (onStock && isStockFaceUp(position)) {
      refill(stock, cardFace(onStock));
      mark(stock, `${cardName(onStock)}, top of the stock`, true);
    } else {
      refill(
        stock,
        onStock ? span({ class: "back" }, icon("pyramid")) : mustRecycle && icon("restart"),
      );
      const empty = `Empty stock${mustRecycle ? ": turn the waste over" : ""}`;
      mark(stock, onStock ? `Stock of ${inStock}: draw` : empty, Boolean(onStock) || mustRecycle);
    }
    refill(draw, icon(mustRecycle ? "restart" : "forward"), mustRecycle ? "Recycle" : "Draw");
    mark(draw, mustRecycle ? "Recycle" : "Draw", Boolean(onStock) || mustRecycle);

    refill(waste, onWaste && cardFace(onWaste));
    mark(
      waste,
      onWaste ? `${cardName(onWaste)}, top of the waste` : "Empty waste",
      Boolean(onWaste),
    );
    refill(under, underWaste && cardFace(underWaste));
    mark(
      under,
      `${underWaste ? cardName(underWaste) : "Nothing"}, second in the waste`,
      free.includes("u"),
    );
    under.classList.toggle("covered", !free.includes("u"));
    const deeper = position.waste.at(-3);
    refill(third, deeper && cardFace(deeper));
    third.classList.add("covered");

    stockCaption.textContent = `Stock · ${position.stock.length}`;
    wasteCaption.textContent = `Waste · ${position.waste.length}`;
  }

  return { element, show };
}
