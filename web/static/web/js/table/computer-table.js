// The table in a race against the computer: a sealed table's rules, with no server to wait for.

import { playAgainstComputer, resignToComputer, stateOf } from "../data/computer-race.js";
import { on, onTick } from "../events.js";
import { endingOf } from "../hints.js";
import { confirmed } from "../ui/dialogs.js";
import { capitalised, counted } from "../ui/format.js";
import { moveText } from "./cards.js";
import { tool } from "./frame.js";
import { firstSteps } from "./notices.js";
import { pick } from "./picking.js";
import { createPlayArea } from "./play-area.js";
import { createTrack, RACE_ENDINGS, raceNotice } from "./race-track.js";

/**
 * @param {() => import("../data/computer-race.js").ComputerRace} current
 * @param {string} subtitle @param {AbortSignal} signal
 */
export function computerTable(current, subtitle, signal) {
  const area = createPlayArea(current(), onPick);
  const track = createTrack(stateOf(current()).total);
  /** @type {string | null} */
  let selected = null;
  let remark = "";

  /** @type {import("./felt.js").OnPick} */
  function onPick(place, from) {
    const { position, isOver } = stateOf(current());
    if (isOver) return;
    const { move, select, why } = pick(position, from ?? selected, place);
    if (!move) return say(why ?? "", select);
    playAgainstComputer(current(), move);
    area.narrate(capitalised(moveText(position, move)), stateOf(current()).position);
  }

  /** @param {string} text @param {string} [select] */
  function say(text, select) {
    [remark, selected] = [text, select ?? null];
    show();
  }

  async function askToResign() {
    const question = `It is scored with ${counted(stateOf(current()).player.cards_left, "card")} left.`;
    if (await confirmed("Resign this race?", question, "Resign")) resignToComputer(current());
  }

  function show() {
    const { deck, moves, variant } = current();
    const { position, isOver, player, computer } = stateOf(current());
    const lanes = [
      { ...player, id: "own", name: "You", isOwn: true },
      { ...computer, id: "computer", name: "Computer", isOwn: false },
    ];
    const ending = endingOf(position);
    track.show(lanes);
    area.show({
      subtitle,
      position,
      deck,
      marks: { selected, isOver },
      moveCount: moves.length,
      par: null,
      notice: isOver
        ? (ending && RACE_ENDINGS[ending]) || "The race is over."
        : remark || raceNotice(lanes) || firstSteps(variant, moves.length),
    });
  }

  let shownState = "";
  function tick() {
    const { elapsedMs, leftMs, isOver, computer } = stateOf(current());
    if (!isOver) area.showTime(elapsedMs, leftMs);
    const state = `${isOver} ${computer.cards_left} ${computer.ended}`;
    if (state !== shownState) show();
    shownState = state;
  }

  let moveCount = current().moves.length;
  function onStored() {
    if (moveCount !== current().moves.length) say("");
    moveCount = current().moves.length;
  }

  const draw = (/** @type {KeyboardEvent} */ { repeat }) => repeat || onPick("d");
  area.listenForKeys({ d: draw, escape: () => say("") }, signal);
  on("stored", onStored, signal);
  onTick(tick, signal);
  tick();
  return area.frame("#/race", tool("flag", "Resign", askToResign), {}, track.element);
}
