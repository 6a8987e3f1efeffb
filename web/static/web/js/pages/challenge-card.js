// One challenge, with the player's own result and the button that starts it.

import { bestOf, compare, outcomeOf } from "../data/best.js";
import { dailySlot, findGame, openDailyGame } from "../data/games.js";
import { asPlayer, currentStore } from "../data/session.js";
import { VARIANTS } from "../engine.js";
import { emit } from "../events.js";
import { icon, tags } from "../ui/dom.js";
import { againstPar, capitalised, counted, outcomeText, summaryOf } from "../ui/format.js";
import { actionButton } from "../ui/forms.js";
import { emblem, linkButton, note } from "../ui/parts.js";

const { a, article, div, h2, p, span } = tags;

/** @typedef {{best?: Outcome, place?: Place, isFresh?: boolean}} OnServer */

const STANDING_NOTES = { ranked: "", unranked: "unranked", held: "awaiting review", void: "void" };

/** @param {Challenge["state"]} state */
export function clockNote(state) {
  if (state === "upcoming") return note("This challenge has not opened yet.");
  return note(
    state === "open"
      ? "The clock starts when you press Play and never pauses. Fewest moves wins and time breaks ties; undo is free, and your best game stands."
      : "This day is over, so a game started now is not ranked. A win still fills your calendar.",
  );
}

/** @param {Challenge} challenge */
async function start(challenge) {
  const [store, path] = [currentStore(), `${challenge.variant}/${challenge.date}`];
  openDailyGame(store, challenge, await asPlayer("POST", `/challenges/${path}/attempt`));
  if (location.hash === `#/daily/${path}`) emit("stale");
  else location.hash = `/daily/${path}`;
}

/**
 * @param {Challenge} challenge
 * @param {Game | null} game
 * @param {OnServer} onServer
 */
function ownResult({ par }, game, { best, place, isFresh }) {
  const local = game && bestOf(game);
  const here = game && local && { ...outcomeOf(game, local.moves), standing: local.game?.standing };
  // Of the results that it has, the server knows the standing. Its answer may be an old one.
  const isNewer = here && (!isFresh || !here.standing) && (!best || compare(here, best) < 0);
  const outcome = isNewer ? here : best;
  if (!outcome) {
    return game && p({ class: "own" }, `In progress · ${counted(game.moves.length, "move")}`);
  }
  const isWon = !outcome.cards_left;
  const parts = [
    outcomeText(outcome),
    isWon && par && againstPar(outcome.move_count, par),
    outcome.standing ? STANDING_NOTES[outcome.standing] : "waiting to be sent",
    !isNewer &&
      outcome.standing === "ranked" &&
      place?.rank &&
      `rank ${place.rank} of ${place.total}`,
  ];
  return p(
    { class: isWon ? "own won" : "own" },
    isWon && icon("check"),
    parts.filter(Boolean).join(" · "),
  );
}

/** @param {Challenge} challenge @param {OnServer} onServer */
export function challengeCard(challenge, onServer = {}) {
  const { variant, date, state, par, par_proven, difficulty, players } = challenge;
  const { best } = onServer;
  const rules = VARIANTS[variant];
  const game = findGame(currentStore(), dailySlot(variant, date));
  const isDone = game?.closed || (!game?.moves.length && Boolean(best || (game && bestOf(game))));
  const table = `#/daily/${variant}/${date}`;
  const parTitle = par_proven ? "No win is shorter" : "The solver’s best; you may beat it";
  return article(
    { class: "challenge", "aria-label": rules.title },
    emblem(rules),
    div(
      { class: "about" },
      h2(a({ href: `#/rules/${variant}` }, rules.title)),
      note(summaryOf(rules)),
      difficulty &&
        p(
          { class: "chips" },
          span({ class: difficulty }, capitalised(difficulty)),
          span({ title: parTitle }, `Par ${par}`),
          span(counted(players, "player")),
        ),
      ownResult(challenge, game, onServer),
    ),
    state !== "upcoming" &&
      div(
        { class: "actions" },
        game || best
          ? linkButton(isDone ? "Open" : "Continue", table, isDone ? "secondary" : "primary")
          : actionButton("Play", () => start(challenge), {}),
        linkButton("Board", `#/boards?variant=${variant}&date=${date}`, "quiet"),
        state === "final" && linkButton("Solution", `#/replay/${variant}/${date}`, "quiet"),
      ),
  );
}
