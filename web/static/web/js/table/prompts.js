// The questions that the table asks.

import { bestOf } from "../data/best.js";
import { chosenDifficulty, takeDeal } from "../data/free-deals.js";
import { amendGame, openFreeGame, randomSeed } from "../data/games.js";
import { giveUp } from "../data/results.js";
import { adopting, overruling } from "../data/saves.js";
import { currentStore } from "../data/session.js";
import { cardsLeft, replay, split } from "../engine.js";
import { emit } from "../events.js";
import { endingOf } from "../hints.js";
import { choose, confirmed, toast } from "../ui/dialogs.js";
import { counted } from "../ui/format.js";

/** @typedef {import("./active-game.js").ActiveGame} ActiveGame */

let isDealing = false;

/** Opens a new free game, at the difficulty that the player has chosen. @param {string} variant */
export async function dealAfresh(variant) {
  if (isDealing) return;
  const [wanted, page] = [chosenDifficulty(), location.hash];
  isDealing = true;
  const deal = wanted !== "any" && (await takeDeal(variant, wanted));
  isDealing = false;
  if (location.hash !== page) return;
  if (deal) {
    const { slot } = openFreeGame(currentStore(), variant, deal.seed);
    amendGame(currentStore(), slot, { par: deal.par, difficulty: deal.difficulty });
    if (deal.difficulty !== wanted) {
      toast(`No ${wanted} deal is at hand, so this one is ${deal.difficulty}.`);
    }
  } else if (wanted !== "any") toast("No proven deal is at hand, so this one may not be winnable.");
  location.hash = `/free/${variant}/${deal ? deal.seed : randomSeed()}`;
}

/** @param {ActiveGame} activeGame */
export async function askToDealAgain({ store, game, position }) {
  if (game.moves.length && !game.closed && !endingOf(position)) {
    const cost = bestOf(game) ? "Your best result stands." : "Giving up counts as a loss.";
    const question = `${cost} A game that you keep waits under Free play.`;
    const answer = await choose("Leave this game?", question, ["Give up", "Keep for later"]);
    if (!answer) return;
    if (answer === "Give up") giveUp(store, game);
  }
  dealAfresh(game.variant);
}

/** @param {ActiveGame} activeGame */
export function askToHandIn({ position }) {
  const left = counted(cardsLeft(position), "card");
  const question = `It is scored with ${left} left. You may still play on, and your best game stands.`;
  return confirmed("Hand in this game?", question, "Hand in");
}

/** @param {ActiveGame} activeGame */
export async function askWhichLine({ store, game }) {
  const { conflictingSave } = game;
  if (!conflictingSave) return;
  const described = (/** @type {string[]} */ moves) =>
    `${counted(moves.length, "move")} with ${counted(cardsLeft(replay(game, moves)), "card")} left`;
  const question = `Here you have made ${described(game.moves)}; on the other device, ${described(split(conflictingSave.moves))}.`;
  const [here, there] = ["Keep this one", "Take the other"];
  const answer = await choose("This game was also played elsewhere", question, [here, there]);
  if (!answer) return;
  amendGame(
    store,
    game.slot,
    answer === here ? overruling(conflictingSave) : adopting(game, conflictingSave),
  );
  emit("played");
}
