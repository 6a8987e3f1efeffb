// The sealed table in a round that each plays in their own time.

import { knownContest } from "../data/rounds.js";
import { ignoreStrayTaps } from "../ui/dialogs.js";
import { ActiveTry } from "./active-try.js";
import { tool } from "./frame.js";
import { ENDINGS } from "./notices.js";
import { closingNotice, contestHref, roundHeading } from "./round-text.js";
import { showSealedResult } from "./sealed-result.js";
import { sealedTable } from "./sealed-table.js";

/** @param {SealedTry} opened @param {AbortSignal} signal */
export function sealedRoundTable(opened, signal) {
  const activeTry = new ActiveTry(opened, signal);
  const back = contestHref(opened.contest);
  activeTry.refreshContest();

  function openResult() {
    const box = showSealedResult(activeTry);
    box.addEventListener("close", table.regainFocus);
    return box;
  }

  const table = sealedTable(activeTry, signal, {
    noun: "round",
    endings: ENDINGS,
    back,
    subtitle: () => roundHeading(opened.round, knownContest(opened)),
    news: () => closingNotice(activeTry.own.view.closes_at),
    tools: tool("podium", "Standings", () => (location.hash = back)),
    openResult,
    onEnd() {
      activeTry.refreshContest();
      ignoreStrayTaps(openResult());
    },
  });
  return table.element;
}
