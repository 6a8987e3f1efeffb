// Lists of contests: the player's own, those on Today, and a league's.

import { ApiError, pathOf } from "../data/api.js";
import { now, timeOf } from "../data/clock.js";
import {
  canJoin,
  hasOpened,
  isOver,
  nextRound,
  roundsLeft,
  unfinishedContests,
} from "../data/contests.js";
import { keepFresh } from "../data/polling.js";
import { asPlayer, currentPlayer } from "../data/session.js";
import { emit } from "../events.js";
import { fill, redraw, tags } from "../ui/dom.js";
import { counted, localMoment, timeSpan } from "../ui/format.js";
import { actionButton } from "../ui/forms.js";
import { keepFailure, missing } from "../ui/missing.js";
import { itemList, linkButton, note, pageHead, panel } from "../ui/parts.js";
import {
  accept,
  gamesText,
  giveUpSeat,
  roundAddress,
  titleOf,
  winnersText,
} from "./contest-parts.js";

const { a, b, bdi, div, p } = tags;

const TODAY_PAUSE_MS = 60_000;
const FEW = 3;

const isInvitation = (/** @type {Contest} */ contest) =>
  contest.own.seat === "invited" && canJoin(contest);
const isWaiting = (/** @type {Contest} */ contest) =>
  isInvitation(contest) || Boolean(nextRound(contest));

/** @param {Contest} contest @returns {Child} */
function stateText(contest) {
  const { kind, state, owner, players, own } = contest;
  if (state === "final") return winnersText(contest);
  if (state === "cancelled") return "Cancelled";
  if (isInvitation(contest)) return owner ? [bdi(owner.name), " invited you"] : "You are invited";
  if (kind === "race") return nextRound(contest) ? "Under way" : counted(players, "racer");
  const left = own.seat === "seated" ? roundsLeft(contest, own.rounds).length : 0;
  if (left) return `${counted(left, "round")} to play`;
  if (kind === "duel" && !contest.full) return "Waiting for an opponent";
  if (contest.opponent && contest.rounds.every(hasOpened) && contest.play === "sealed") {
    return "Their turn";
  }
  return counted(players, "player");
}

/** @param {Contest} contest */
function timeText(contest) {
  if (!contest.opens_at) return isOver(contest) ? "never started" : "not started yet";
  if (isOver(contest)) return `opened ${localMoment(contest.opens_at)}`;
  if (contest.state === "upcoming") return `opens ${localMoment(contest.opens_at)}`;
  const closing = timeOf(contest.closes_at);
  const left = closing - now();
  // This text does not tick.
  return left < 3600_000 ? `closes ${localMoment(closing)}` : `${timeSpan(left)} left`;
}

/**
 * @param {Contest[]} contests
 * @param {() => unknown} [refresh] Without it, an invitation is answered on the contest's page.
 */
function contestList(contests, refresh) {
  const rows = contests.map((contest) => {
    const { id, rounds, own } = contest;
    const round = nextRound(contest);
    const verb = round && own.rounds[round.number - 1].progress === "playing" ? "Continue" : "Play";
    /** @type {(name: string, kind: string) => Record<string, string>} */
    const control = (name, kind) => ({
      id: `${name}-${id}`,
      class: kind,
      "aria-describedby": `title-${id}`,
    });
    const games = gamesText(rounds.map(({ variant }) => variant));
    return {
      text: a({ id: `title-${id}`, href: `#/contests/${id}` }, b(titleOf(contest))),
      detail: [stateText(contest), ` · ${games} · ${timeText(contest)}`],
      controls: [
        round &&
          (contest.kind === "race"
            ? a({ ...control("play", "button"), href: `#/contests/${id}` }, "Continue the race")
            : a(
                { ...control("play", "button"), href: roundAddress(contest, round) },
                `${verb} round ${round.number}`,
              )),
        refresh &&
          isInvitation(contest) && [
            actionButton("Accept", () => accept(contest).finally(refresh), control("accept", "")),
            actionButton(
              "Decline",
              () => giveUpSeat(contest).finally(refresh),
              control("decline", "quiet"),
            ),
          ],
      ],
    };
  });
  return div({ class: "contest-list" }, itemList(rows));
}

const newLinks = () => [
  linkButton("Challenge a friend", "#/contests/new", "primary"),
  linkButton("Organise a tournament", "#/contests/new?kind=tournament"),
];

const contestLinks = () => [
  note("Play a friend on secret deals, with one try each, or run a cup for your club."),
  div(
    { class: "actions stretched" },
    linkButton("Challenge a friend", "#/contests/new"),
    linkButton("Your contests", "#/contests", "quiet"),
  ),
];

/**
 * Two parts of Today and of Compete: what waits for the player, and the rest.
 * @param {AbortSignal} signal
 */
export function contestsOfToday(signal) {
  const [waiting, others] = [div({ class: "waiting-contests" }), div()];

  /** @param {Contest[] | ApiError} found */
  function show(found) {
    // A division has a card of its own.
    const contests = found instanceof ApiError ? [] : found.filter(({ division }) => !division);
    const due = contests.filter(isWaiting);
    const rest = contests.filter((each) => !isWaiting(each)).slice(0, FEW);
    redraw(waiting, due.length > 0 && panel("Waiting for you", contestList(due, refresh)));
    redraw(
      others,
      panel(
        "Duels and tournaments",
        // Offline, the banner says as much.
        found instanceof ApiError && navigator.onLine && missing("Your contests", found),
        rest.length > 0 && contestList(rest),
        contestLinks(),
      ),
    );
  }
  async function load() {
    const found = currentPlayer() ? await unfinishedContests().catch(keepFailure) : [];
    show(found);
    return found;
  }

  const refresh = keepFresh(load, () => TODAY_PAUSE_MS, signal);
  show([]);
  refresh();
  return { waiting, others };
}

/** @param {League} league */
export async function leagueContests({ id }) {
  /** @type {[Contest[], ListPage<Contest>] | ApiError} */
  const found = await Promise.all([
    unfinishedContests(id),
    asPlayer("GET", `/contests?league=${id}&state=final&limit=${FEW}`),
  ]).catch(keepFailure);
  const listed = (/** @type {Contest[]} */ contests) =>
    contests.length
      ? contestList(contests)
      : note("No tournament is on. Any member can start one.");
  return panel(
    "Tournaments",
    found instanceof ApiError
      ? missing("The league’s tournaments", found)
      : listed([...found[0], ...found[1].results]),
    div(
      { class: "actions stretched" },
      linkButton("Organise a tournament", `#/contests/new?kind=tournament&league=${id}`),
      linkButton("Challenge a member", `#/contests/new?league=${id}`),
      linkButton("All its contests", `#/contests?league=${id}`, "quiet"),
    ),
  );
}

/**
 * The server lists every state together, so this reads on until it has some that are over.
 * @param {string} path
 * @returns {Promise<{contests: Contest[], next: string | null}>}
 */
async function pastContests(path) {
  /** @type {ListPage<Contest>} */
  const { results, next } = await asPlayer("GET", path);
  const contests = results.filter(isOver);
  return contests.length || !next ? { contests, next } : pastContests(pathOf(next));
}

/** @param {Visit} visit */
export async function contestsPage({ query, signal }) {
  const leagueId = query.get("league")?.match(/^\d+$/)?.[0];
  const [unfinished, past, league] = currentPlayer()
    ? await Promise.all([
        unfinishedContests(leagueId),
        pastContests(`/contests${leagueId ? `?league=${leagueId}` : ""}`),
        leagueId && asPlayer("GET", `/leagues/${leagueId}`),
      ])
    : [[], { contests: [], next: null }];
  const listing = div();

  /** @param {Contest[]} contests @param {string | null} next */
  function listPast(contests, next) {
    async function more() {
      const page = await pastContests(pathOf(next ?? ""));
      listPast([...contests, ...page.contests], page.next);
      const links = listing.querySelectorAll("a");
      (links[contests.length] ?? links[links.length - 1]).focus();
    }
    const list = contests.length ? contestList(contests) : note("None has ended yet.");
    fill(listing, list, next && p(actionButton("Show more", more)));
  }

  listPast(past.contests, past.next);
  const refresh = () => signal.aborted || emit("stale");
  return div(
    { class: "narrow" },
    pageHead(
      league ? ["Contests of ", bdi(league.name)] : "Your contests",
      null,
      div(
        { class: "actions stretched" },
        league ? linkButton("The league", `#/leagues/${leagueId}`) : newLinks(),
      ),
    ),
    panel(
      "In play",
      unfinished.length ? contestList(unfinished, refresh) : note("None is on now."),
    ),
    panel("Past", listing),
  );
}
