// The table at which a game is played.

import { bestOf, receiptOf } from "../data/best.js";
import { today } from "../data/clock.js";
import { logOf } from "../data/games.js";
import { exchangeSaves } from "../data/sync.js";
import { MAX_MOVES } from "../engine.js";
import { on, onTick } from "../events.js";
import { endingOf, simpleHint } from "../hints.js";
import { ignoreStrayTaps } from "../ui/dialogs.js";
import { refill, tags } from "../ui/dom.js";
import { capitalised, duration, shortDate } from "../ui/format.js";
import { explain } from "../ui/forms.js";
import { linkButton } from "../ui/parts.js";
import { ActiveGame } from "./active-game.js";
import { moveText, pilesText } from "./cards.js";
import { createFelt } from "./felt.js";
import { tableFrame, tool } from "./frame.js";
import { arrowKeys, focusFirstIn, keepingFocus, listenForKeys } from "./keys.js";
import { meters, remainingRanks } from "./meters.js";
import { ENDINGS, standingNotice } from "./notices.js";
import { pick } from "./picking.js";
import { askToDealAgain, askToHandIn, askWhichLine } from "./prompts.js";
import { showResult } from "./result.js";
import { createAdviser } from "./solver.js";

const { button, div, kbd, p, span } = tags;

/** @param {Game} opened @param {AbortSignal} signal */
export function gameTable(opened, signal) {
  const { variant, date, seed } = opened;
  const activeGame = new ActiveGame(opened, signal);
  const advise = createAdviser(signal);
  const felt = createFelt(opened, onPick);
  const [figures, notice, ranks, time] = [div(), div(), div(), span({ role: "timer" })];
  const narration = p({ class: "unseen", "aria-live": "polite" });
  const home = !date ? "#/free" : date === today() ? "#/" : `#/day/${date}`;

  // These two belong to the line in `shownLog`, and go when it changes, here or in another tab.
  /** @type {string | null} */
  let selected = null;
  /** @type {import("./solver.js").Advice | null} */
  let advice = null;
  let shownLog = logOf(opened);

  const tools = {
    undo: tool("undo", "Undo", undo, "U"),
    redo: tool("redo", "Redo", redo, "R"),
    hint: tool("hint", "Hint", hint, "H"),
    solver: tool("solver", "Solver", askSolver, "S"),
    restart: tool("restart", "Restart", () => activeGame.restart()),
    leave: date
      ? tool("flag", "Hand in", handIn)
      : tool("cards", "New deal", () => askToDealAgain(activeGame)),
  };
  const maySolve = () => !date || activeGame.isFinal;

  /** @param {string} place */
  function onPick(place) {
    const { move, select, why } = pick(activeGame.position, selected, place);
    if (move) return play(move);
    selected = select ?? null;
    if (why || !advice?.hint) advice = why ? { text: why } : null;
    show();
  }

  /** @param {string} move */
  function play(move) {
    if (endingOf(activeGame.position)) return;
    if (activeGame.game.moves.length >= MAX_MOVES) {
      return say({ text: `A game may have ${MAX_MOVES} moves. Undo or restart.` });
    }
    const done = capitalised(moveText(activeGame.position, move));
    activeGame.play(move);
    narration.textContent = `${done}. ${pilesText(activeGame.position)}`;
    if (endingOf(activeGame.position)) ignoreStrayTaps(openResult());
  }

  function undo() {
    const { moves } = activeGame.game;
    if (!moves.length) return;
    activeGame.rewind(moves.length - 1);
    narration.textContent = `Took back move ${moves.length}. ${pilesText(activeGame.position)}`;
  }

  function redo() {
    const [move] = activeGame.game.redo;
    if (move) play(move);
  }

  function hint() {
    const { position } = activeGame;
    const move = !endingOf(position) && simpleHint(position);
    if (move) say({ text: `You could ${moveText(position, move)}.`, hint: move });
  }

  async function askSolver() {
    const { game, position } = activeGame;
    if (!maySolve() || endingOf(position) === "won") return;
    say({ text: "The solver is thinking…" });
    const tell = (/** @type {typeof advice} */ news) => logOf(game) === shownLog && say(news);
    tell(await advise(game, tell).catch((error) => ({ text: explain(error) })));
  }

  async function handIn() {
    if (!activeGame.game.moves.length) return;
    const isNew = !receiptOf(activeGame.game);
    if (isNew && !(await askToHandIn(activeGame))) return;
    activeGame.handIn();
    openResult();
  }

  /** @type {(text: string, onclick: () => unknown) => Child} */
  const action = (text, onclick) => button({ class: "secondary", onclick }, text);
  const seeTheBoard = () =>
    date && linkButton("See the board", `#/boards?variant=${variant}&date=${date}`, "primary");

  function openResult() {
    const ending = endingOf(activeGame.position);
    const isLoss = ending === "lost" || ending === "stuck";
    return openResultOf(logOf(activeGame.game), [
      seeTheBoard() || button({ onclick: () => askToDealAgain(activeGame) }, "New deal"),
      isLoss && action("Undo", undo),
      ending !== "won" && maySolve() && action("Where did I lose?", askSolver),
      action(ending === "won" && date ? "Play again" : "Restart", () => activeGame.restart()),
      date && linkButton("More deals", home),
    ]);
  }

  function openBest() {
    const best = bestOf(activeGame.game);
    if (best) openResultOf(best.moves, [seeTheBoard(), action("Play on", () => {})]);
  }

  /** @param {string} log @param {Child} actions */
  function openResultOf(log, actions) {
    const box = showResult(activeGame, log, actions);
    box.addEventListener("close", regainFocus);
    return box;
  }

  /** The control that had the focus may have gone, or be disabled. */
  function regainFocus() {
    const focused = document.activeElement;
    if (focused !== document.body && !focused?.matches(":disabled")) return;
    focusFirstIn(felt.element, ".felt");
    if (!felt.element.contains(document.activeElement)) notice.querySelector("button")?.focus();
  }

  /** @param {import("./solver.js").Advice | null} news */
  function say(news) {
    [advice, selected] = [news, null];
    show();
  }

  /** @param {Game} game @param {ReturnType<typeof endingOf>} ending @returns {Child} */
  function noticeFor(game, ending) {
    /** @type {(text: string, label: string, onclick: () => unknown) => Child} */
    const offering = (text, label, onclick) => [span(text), button({ onclick }, label)];
    const rewindTo = advice?.rewindTo;
    if (advice && rewindTo !== undefined) {
      return offering(advice.text, "Go back", () => activeGame.rewind(rewindTo));
    }
    if (advice) return advice.text;
    if (game.conflictingSave) {
      const isEnded = "id" in game.conflictingSave;
      const text = isEnded
        ? "This game was ended on another device."
        : "Another device has other moves.";
      return offering(text, "Choose", () => askWhichLine(activeGame));
    }
    if (ending) return offering(ENDINGS[ending], "Result", openResult);
    const standing = standingNotice(game);
    if (receiptOf(game)) return offering(standing, "Result", openResult);
    return bestOf(game) ? offering(standing, "Result", openBest) : standing;
  }

  function show() {
    const { game, position } = activeGame;
    const ending = endingOf(position);
    if (logOf(game) !== shownLog) [selected, advice, shownLog] = [null, null, logOf(game)];
    const marks = { selected, hint: advice?.hint, isOver: ending !== null };
    keepingFocus(felt.element, () => felt.show(position, marks));
    time.textContent = duration(activeGame.shownMs);
    figures.replaceChildren(meters(position, game.moves.length, game.par, time));
    refill(ranks, remainingRanks(position));
    const hadFocus = notice.contains(document.activeElement);
    refill(notice, noticeFor(game, ending));
    if (hadFocus) regainFocus();
    tools.undo.ariaDisabled = tools.restart.ariaDisabled = String(!game.moves.length);
    tools.redo.ariaDisabled = String(!game.redo.length || ending !== null);
    if (date) tools.leave.ariaDisabled = String(!game.moves.length);
    tools.hint.ariaDisabled = String(ending !== null);
    tools.solver.ariaDisabled = String(ending === "won");
    tools.solver.hidden = !maySolve();
  }

  const history = { u: undo, "ctrl+z": undo, r: redo, "ctrl+y": redo, "ctrl+shift+z": redo };
  const others = { d: () => onPick("d"), h: hint, s: askSolver, escape: () => say(null) };
  listenForKeys({ ...arrowKeys(felt.element), ...history, ...others }, signal);
  on("stored", show, signal);
  let lastNotice = "";
  onTick(() => {
    time.textContent = duration(activeGame.shownMs);
    // Midnight and the board's closing change what there is to say.
    const standing = standingNotice(activeGame.game);
    if (standing !== lastNotice) show();
    lastNotice = standing;
  }, signal);
  exchangeSaves();
  show();

  const keys = { "← →": "move", Enter: "pick", D: "draw", U: "undo", R: "redo", H: "hint" };
  const legend = Object.entries(keys).map(([key, does]) => span(kbd(key), ` ${does}`));
  const subtitle = date ? `Daily · ${shortDate(date)}` : `Free play${seed ? ` · ${seed}` : ""}`;
  return tableFrame(
    { variant, subtitle, back: home },
    {
      meters: figures,
      felt: felt.element,
      notice,
      tools: Object.values(tools),
      extra: [ranks, p({ class: "keys" }, legend), narration],
    },
  );
}
