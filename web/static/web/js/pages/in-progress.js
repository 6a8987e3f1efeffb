// The games that wait to be finished, from this device and others.

import { bestOf } from "../data/best.js";
import { allGames, findGame, isInProgress } from "../data/games.js";
import { giveUp } from "../data/results.js";
import { knownContest } from "../data/rounds.js";
import { hasUnsavedMoves } from "../data/saves.js";
import { currentStore } from "../data/session.js";
import { VARIANTS } from "../engine.js";
import { roundName } from "../table/round-text.js";
import { confirmed } from "../ui/dialogs.js";
import { tags } from "../ui/dom.js";
import { counted, shortDate } from "../ui/format.js";
import { actionButton } from "../ui/forms.js";
import { itemList, linkButton, panel } from "../ui/parts.js";

/** @param {string} slot */
async function askToGiveUp(slot) {
  const asked = findGame(currentStore(), slot);
  const question =
    asked && bestOf(asked)
      ? "Your best result on it stands."
      : "It is handed in as it stands, and counts as played but not won.";
  const game =
    (await confirmed("Give up this game?", question, "Give up")) && findGame(currentStore(), slot);
  if (game) giveUp(currentStore(), game);
}

/** @param {Deal} deal */
function dealName(deal) {
  if (deal.contest) return roundName(deal.round, knownContest(deal));
  return deal.date ? `Daily of ${shortDate(deal.date)}` : `Deal ${deal.seed ?? "of your own"}`;
}

/** @param {(game: Game) => boolean} [isWanted] */
export function gamesInProgress(isWanted = () => true) {
  const games = allGames(currentStore()).filter(isInProgress).filter(isWanted);
  const rows = games.map((game) => ({
    text: tags.b(VARIANTS[game.variant].title),
    detail: [
      dealName(game),
      counted(game.moves.length, "move"),
      ...(hasUnsavedMoves(game) ? ["on this device only"] : []),
    ].join(" · "),
    controls: [
      linkButton("Continue", `#/saved/${game.slot}`),
      actionButton("Give up", () => askToGiveUp(game.slot), { class: "quiet", name: game.slot }),
    ],
  }));
  return rows.length > 0 && panel("In progress", itemList(rows));
}
