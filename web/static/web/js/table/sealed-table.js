// The table at which a sealed try is played: no undo, hint, solver or restart.

import { doWithout } from "../data/api.js";
import { LOGGED_OUT } from "../data/problems.js";
import { knownContest } from "../data/rounds.js";
import { accountSession } from "../data/session.js";
import { findTry, lineOf } from "../data/tries.js";
import { cardsLeft } from "../engine.js";
import { emit, on, onTick } from "../events.js";
import { endingOf } from "../hints.js";
import { confirmed } from "../ui/dialogs.js";
import { capitalised, counted } from "../ui/format.js";
import { moveText } from "./cards.js";
import { tool } from "./frame.js";
import { firstSteps } from "./notices.js";
import { pick } from "./picking.js";
import { createPlayArea, offering } from "./play-area.js";
import { NO_SEAT, whyUnplayable } from "./round-text.js";
import { lastMoves, TRY_ENDED } from "./sealed-result.js";

// A shorter wait goes unmentioned, or a screen reader would speak of it at every draw.
const LONG_WAIT_MS = 1000;

const asSentence = (/** @type {string} */ title) => (title.endsWith("!") ? title : `${title}.`);

/** @param {number} lost */
const overruledText = (lost) =>
  lost
    ? `This try went on elsewhere, so your ${lastMoves(lost)} here did not count.`
    : "This try went on elsewhere, and the table has caught up.";

/**
 * What differs between a round and a race.
 * @typedef {object} Occasion
 * @property {"round" | "race"} noun
 * @property {Record<"won" | "lost" | "stuck", string>} endings
 * @property {string} back
 * @property {() => Child} subtitle
 * @property {() => Child} news For when the table has nothing of its own to say.
 * @property {Child} [tools]
 * @property {Child} [banner]
 * @property {() => number} [leftMs]
 * @property {() => void} [onShow]
 * @property {() => void} [onEnd]
 * @property {() => unknown} [openResult]
 */

/**
 * @param {import("./active-try.js").ActiveTry} activeTry
 * @param {AbortSignal} signal @param {Occasion} occasion
 */
export function sealedTable(activeTry, signal, occasion) {
  const opened = activeTry.own;
  const area = createPlayArea({ variant: opened.variant, deck: opened.view.cards }, onPick);
  const resignTool = tool("flag", "Resign", askToResign);

  // These three belong to the line in `shownLog`, and go when it changes.
  /** @type {string | null} */
  let selected = null;
  let [remark, unspokenMove] = ["", ""];
  let shownLog = lineOf(opened).join(" ");
  let [hadEnded, isResigning, playedAt] = [opened.view.ended, false, performance.now()];

  /** @type {import("./felt.js").OnPick} */
  function onPick(place, from) {
    const { position, isWaiting, isOver, own } = activeTry;
    const isOnPiles = !/\d/.test(place);
    if (isOver || isResigning || (isWaiting && isOnPiles)) return;
    const { move, select, why } = pick(position, from ?? selected, place);
    if (!move) return say(why ?? "", select);
    if (isWaiting) return;
    [selected, remark, playedAt] = [null, "", performance.now()];
    unspokenMove = capitalised(moveText(position, move));
    shownLog = [...lineOf(own), move].join(" ");
    activeTry.play(move);
  }

  /** @param {string} text @param {string} [select] */
  function say(text, select) {
    [remark, selected] = [text, select ?? null];
    show();
  }

  async function askToResign() {
    if (activeTry.isOver || isResigning) return;
    const { own, position } = activeTry;
    const score = lineOf(own).length
      ? `It is scored with ${counted(cardsLeft(position), "card")} left.`
      : "With no move made, it scores nothing.";
    const question = `${score} You cannot play this ${occasion.noun} again.`;
    if (!(await confirmed(`Resign this ${occasion.noun}?`, question, "Resign"))) return;
    isResigning = true;
    show();
    const hasResigned = await activeTry.resign().catch(doWithout);
    isResigning = false;
    say(hasResigned ? "" : "You have not resigned yet.");
  }

  /** @returns {Child} */
  function notice() {
    const { own, position, moves, isOver, isTimeUp, isWaiting } = activeTry;
    const [ending, contest] = [endingOf(position), knownContest(own)];
    if (own.hasNoSeat) return offering(NO_SEAT, "Leave", () => (location.hash = "/"));
    if (own.view.ended) {
      const text =
        (contest && whyUnplayable(contest)) || (ending ? occasion.endings[ending] : TRY_ENDED);
      return occasion.openResult ? offering(text, "Result", occasion.openResult) : text;
    }
    if (accountSession()?.token === null) return LOGGED_OUT;
    const end = isTimeUp ? "Time is up." : ending && asSentence(occasion.endings[ending]);
    if (own.trouble) {
      const kept = own.unsent.length > 0 && !isTimeUp && "Your moves are kept.";
      return [end || remark, own.trouble, kept, "Trying again…"].filter(Boolean).join(" ");
    }
    if (isOver || isResigning) return `${end ?? ""} Waiting for the result…`;
    if (isWaiting && performance.now() - playedAt > LONG_WAIT_MS) return "Waiting for the server…";
    if (remark) return remark;
    if (own.overruled) return overruledText(own.overruled.lost);
    return occasion.news() || firstSteps(own.variant, moves.length);
  }

  function show() {
    const { own, position, moves, isOver, isWaiting } = activeTry;
    const log = lineOf(own).join(" ");
    if (log !== shownLog) {
      [selected, remark, unspokenMove, shownLog] = [null, "", `Now at move ${moves.length}`, log];
    }
    area.show({
      subtitle: occasion.subtitle(),
      position,
      deck: own.view.cards,
      marks: { selected, isOver, isWaiting },
      moveCount: moves.length,
      par: own.par,
      notice: notice(),
    });
    occasion.onShow?.();
    resignTool.ariaDisabled = String(isOver || isResigning);
    if (unspokenMove && !isWaiting) {
      area.narrate(unspokenMove, position);
      unspokenMove = "";
    }
  }

  function onStored() {
    if (!findTry(activeTry.store, opened)) return emit("stale");
    show();
    if (hadEnded || !activeTry.own.view.ended) return;
    hadEnded = true;
    for (const question of document.querySelectorAll("dialog")) question.close();
    occasion.onEnd?.();
  }

  // A key that is held down would draw the whole stock, for good.
  const draw = (/** @type {KeyboardEvent} */ { repeat }) => repeat || onPick("d");
  area.listenForKeys({ d: draw, escape: () => say("") }, signal);
  on("stored", onStored, signal);
  const showTime = () => area.showTime(activeTry.shownMs, occasion.leftMs?.());
  let lastState = "";
  onTick(() => {
    const { isWaiting, isTimeUp, own } = activeTry;
    if (!own.hasNoSeat) showTime();
    // A long wait and the deadline change what there is to say.
    const state = `${isTimeUp} ${occasion.news()}`;
    if (isWaiting || state !== lastState) show();
    lastState = state;
  }, signal);
  show();
  showTime();

  const element = area.frame(occasion.back, [occasion.tools, resignTool], {}, occasion.banner);
  return { element, show, regainFocus: area.regainFocus };
}
