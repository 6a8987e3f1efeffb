// The forms that make a duel and a tournament.

import { ApiError, request, wholeList } from "../data/api.js";
import { DAY_MS, now } from "../data/clock.js";
import { requestContest } from "../data/contests.js";
import { asPlayer, connect, currentPlayer } from "../data/session.js";
import { VARIANTS } from "../engine.js";
import { fill, tags } from "../ui/dom.js";
import { capitalised } from "../ui/format.js";
import { actionForm, choice, field, variantChoice } from "../ui/forms.js";
import { keepFailure, missing } from "../ui/missing.js";
import { note, pageHead, switcher } from "../ui/parts.js";
import { contestId, isSelf, WAYS_OF_PLAY } from "./contest-parts.js";
import { inviteePicker } from "./invitees.js";

const { b, bdi, div, fieldset, input, label, legend, section, small } = tags;

// Among the likeliest to be won without seeing the stock.
const USUAL_VARIANT = "relaxed-pyramid";
const MOST_DAYS = 31;
// This device's idea of the server's time may be a little ahead, and a past start means now.
const CLOCK_MARGIN_MS = 5000;

/** @param {string} variant @param {number} count @param {number} most */
function roundFields(variant, count, most) {
  const games = div({ class: "field-grid" });
  /** @param {number} wanted */
  function resize(wanted) {
    const held = [...games.querySelectorAll("select")].map(({ value }) => value);
    const choices = Array.from({ length: wanted }, (_, index) =>
      variantChoice(held[index] ?? held.at(-1) ?? variant, undefined, `Round ${index + 1}`),
    );
    fill(games, choices);
  }
  resize(count);
  const counts = Array.from({ length: most }, (_, index) => [`${index + 1}`, `${index + 1}`]);
  const levels = ["easy", "medium", "hard"].map((level) => [level, capitalised(level)]);
  return [
    div(
      { class: "field-grid pair" },
      choice("Rounds", counts, `${count}`, (value) => resize(Number(value))),
      choice("Difficulty", [["", "Any"], ...levels], ""),
    ),
    games,
  ];
}

/** @param {Record<string, string>} fields */
const roundsOf = (fields) =>
  Array.from({ length: Number(fields.rounds) }, (_, index) => ({
    variant: fields[`round-${index + 1}`],
    difficulty: fields.difficulty || undefined,
  }));

/** @param {string} variant @param {League[]} leagues @param {string} leagueId */
function tournamentFields(variant, leagues, leagueId) {
  const ways = Object.entries(WAYS_OF_PLAY).map(([value, text]) =>
    label(
      input({ type: "radio", name: "play", value, checked: value === "open" }),
      b(capitalised(value)),
      small(text),
    ),
  );
  const groups = [["", "None"], ...leagues.map(({ id, name }) => [id, name])];
  return [
    field("Name", { name: "name", maxlength: 40, autocomplete: "off" }),
    div(
      { class: "field-grid pair" },
      field("Seats", { name: "seats", type: "number", min: 2, max: 500, value: 500 }),
      leagues.length > 0 && choice("League", groups, leagueId),
    ),
    fieldset({ class: "explained" }, legend("Way of play"), ways),
    roundFields(variant, 3, 30),
    div(
      { class: "field-grid" },
      field(
        "Start",
        { name: "start", type: "datetime-local", required: false },
        "In your own time zone. Leave it empty to start now.",
      ),
      field("Length in days", { name: "days", type: "number", min: 1, max: MOST_DAYS, value: 3 }),
    ),
    fieldset(
      { class: "explained" },
      legend("Opening"),
      label(
        input({ type: "checkbox", name: "daily" }),
        b("Open one round each day"),
        small("Every round then stays open until the tournament closes."),
      ),
    ),
  ];
}

/**
 * Rounds that open day by day need a day each.
 * @param {HTMLFormElement} form
 */
function makeRoomForRounds({ elements }) {
  const [days, daily, rounds] = ["days", "daily", "rounds"].map(
    (name) => /** @type {HTMLInputElement} */ (elements.namedItem(name)),
  );
  const least = daily.checked ? rounds.value : "1";
  if (days.min !== least && Number(days.value) < Number(least)) days.value = least;
  days.min = least;
}

/** @param {Record<string, string>} fields */
function tournamentTerms(fields) {
  // The input's value has no zone, and so is read as the player's.
  const start = Math.max(Date.parse(fields.start) || 0, now() - CLOCK_MARGIN_MS);
  const after = (/** @type {number} */ days) => new Date(start + days * DAY_MS).toISOString();
  return {
    name: fields.name,
    seats: Number(fields.seats),
    play: fields.play,
    league: fields.league || undefined,
    opens_at: after(0),
    closes_at: after(Number(fields.days)),
    rounds: roundsOf(fields).map((round, index) =>
      fields.daily && index > 0 ? { ...round, opens_at: after(index) } : round,
    ),
  };
}

/** @param {Visit} visit */
export async function newContestPage({ query }) {
  const id = contestId();
  const kind = query.get("kind") === "tournament" ? "tournament" : "duel";
  const variant =
    Object.keys(VARIANTS).find((name) => name === query.get("variant")) ?? USUAL_VARIANT;
  const [playerId, leagueId] = ["player", "league"].map((name) => query.get(name) ?? "");
  /** @type {[Player | null, League[] | ApiError]} */
  const [player, found] = await Promise.all([
    playerId ? request("GET", `/players/${encodeURIComponent(playerId)}`) : null,
    currentPlayer() ? wholeList(asPlayer, "/leagues").catch(keepFailure) : [],
  ]);
  // The contest would otherwise be made outside the league that was asked for.
  if (leagueId && found instanceof ApiError) throw found;
  const leagues = found instanceof ApiError ? [] : found;
  const league = leagues.find((each) => each.id === leagueId);
  // A league's members all see its tournament, but a duel is for those who are asked.
  const offered = (kind === "duel" && league?.id) || "";
  const invitees = inviteePicker(leagues, offered, isSelf(player) ? null : player);

  /** @param {Record<string, string>} fields */
  async function make(fields) {
    // A visitor's first answer also sets the clock.
    await connect();
    const terms = kind === "duel" ? { rounds: roundsOf(fields) } : tournamentTerms(fields);
    await requestContest("POST", "/contests", { id, kind, ...terms, invite: invitees.ids() });
    // Going back must not lead to a form whose id is spent.
    if (history.state?.contest === id) location.replace(`#/contests/${id}`);
  }

  const form = actionForm(
    `Make the ${kind}`,
    make,
    kind === "duel" ? roundFields(variant, 1, 5) : tournamentFields(variant, leagues, leagueId),
    invitees.element,
  );
  if (kind === "tournament") form.addEventListener("change", () => makeRoomForRounds(form));
  const addressOf = (/** @type {string} */ other) =>
    `#/contests/new?${new URLSearchParams({ ...Object.fromEntries(query), kind: other })}`;
  return div(
    { class: "narrow new-contest" },
    kind === "duel"
      ? pageHead(
          player && !isSelf(player) ? ["Challenge ", bdi(player.name)] : "Challenge a friend",
          "You both get the same secret deals and one try at each, with no undo. You have three days.",
        )
      : pageHead(
          "Organise a tournament",
          "Everyone gets the same secret deals. You can take a seat yourself, or only watch.",
        ),
    switcher(
      "kind",
      "Kind of contest",
      { duel: "Duel", tournament: "Tournament" },
      kind,
      addressOf,
    ),
    found instanceof ApiError && missing("Your leagues", found),
    leagueId && !league && note("You are not in that league."),
    section({ class: "panel" }, form),
  );
}
