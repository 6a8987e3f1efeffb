// The dialog after a game. It fills in as the server's answers come.

import { doWithout, request } from "../data/api.js";
import { receiptOf } from "../data/results.js";
import { asPlayer } from "../data/session.js";
import { cardsLeft } from "../engine.js";
import { on } from "../events.js";
import { endingOf } from "../hints.js";
import { openDialog } from "../ui/dialogs.js";
import { icon, refill, tags } from "../ui/dom.js";
import { againstPar, capitalised, duration, outcomeText } from "../ui/format.js";
import { copyable } from "../ui/forms.js";
import { figures, note } from "../ui/parts.js";
import { histogram } from "./histogram.js";
import { ENDINGS, verdict } from "./notices.js";
import { shareText } from "./share.js";

const { div, p, small } = tags;

/**
 * The player's place among everybody on a challenge.
 * @param {Game} game
 */
async function loadField({ variant, date }) {
  const board = `/leaderboards/${variant}/${date}/moves`;
  const [own, spread] = await Promise.all([
    asPlayer("GET", `${board}/me?around=0`),
    request("GET", `${board}/spread`),
  ]);
  /** @type {{place: Place, entry: Outcome, bins: Bin[]}} */
  const field = { place: own, entry: own.results[0], bins: spread.bins };
  return own.rank ? field : null;
}

/** @param {import("./active-game.js").ActiveGame} activeGame @param {Child} actions */
export function showResult(activeGame, actions) {
  const { game: ended, position, shownMs } = activeGame;
  const ending = endingOf(position);
  const outcome = { cards_left: cardsLeft(position), move_count: ended.moves.length };
  const [numbers, status, standings, share] = [div(), p({ role: "status" }), div(), div()];
  const box = openDialog(
    ending ? ENDINGS[ending] : "Handed in",
    ending === "won" && div({ class: "sunrise" }, icon("pyramid")),
    ending === "won" && ended.par
      ? p({ class: "par" }, capitalised(againstPar(outcome.move_count, ended.par)))
      : null,
    ending === "stuck" && note("No card can leave, however often the stock goes round."),
    [numbers, status, standings, share],
    div({ class: "actions" }, actions),
  );
  box.classList.add("result");
  const closing = new AbortController();
  box.addEventListener("close", () => closing.abort());
  box.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest(".actions > *")) box.close();
  });

  /** @type {Awaited<ReturnType<typeof loadField>>} */
  let field = null;
  let hasAsked = false;
  function show() {
    // Another tab or device may move the game on, but this dialog is about the line that ended.
    const game = { ...activeGame.game, moves: ended.moves };
    const stored = receiptOf(game)?.game;
    if (stored && game.date && !hasAsked) {
      hasAsked = true;
      loadField(game)
        .then((loaded) => (field = loaded))
        .then(show)
        .catch(doWithout);
    }
    const isTimed = stored?.standing === "ranked" || stored?.standing === "held";
    const ms = (isTimed ? stored.elapsed_ms : stored?.played_ms) ?? shownMs;
    const isBest = field?.entry.elapsed_ms === stored?.elapsed_ms;

    refill(
      numbers,
      figures({
        Moves: outcome.move_count,
        Time: duration(ms),
        "Cards left": outcome.cards_left || null,
        Rank: field && [field.place.rank, small(` of ${field.place.total}`)],
        Percentile: field && Math.floor(field.place.percentile ?? 0),
      }),
    );
    refill(status, verdict(game));
    refill(
      standings,
      field && [
        !isBest && note(`Your best game stands: ${outcomeText(field.entry).toLowerCase()}.`),
        histogram(field.bins, field.entry, game.par),
      ],
    );
    const text = shareText(game, outcome, ms, isBest && field ? field.place : null);
    if (share.querySelector("textarea")?.value !== text) {
      refill(share, copyable("Text to share", text));
    }
  }
  on("stored", show, closing.signal);
  show();
  return box;
}
