// A contest's round in words and links.

import { now, timeOf } from "../data/clock.js";
import { hasEnded, nextRound } from "../data/rounds.js";
import { tags } from "../ui/dom.js";
import { localTime } from "../ui/format.js";
import { linkButton } from "../ui/parts.js";

const CLOSING_SOON_MS = 30 * 60_000;

export const NO_SEAT = "You no longer have a seat in this contest.";

export const contestHref = (/** @type {string} */ id) => `#/contests/${id}`;

/** @param {number | undefined} number @param {Contest | null} contest */
export const roundName = (number, contest) => `Round ${number} of ${contest?.name ?? "a contest"}`;

/** @param {number | undefined} number @param {Contest | null} contest @returns {Child} */
export function roundHeading(number, contest) {
  if (!contest) return `Round ${number}`;
  const round = contest.kind !== "race" && `Round ${number} of ${contest.rounds.length} · `;
  return [round, tags.bdi(contest.name)];
}

/**
 * Why nothing that the player does now can count, or "" if it can.
 * @param {Contest} contest
 */
export function whyUnplayable(contest) {
  const { kind, state, own } = contest;
  if (state === "cancelled") return `This ${kind} was cancelled.`;
  if (own.seat === "removed") return NO_SEAT;
  if (hasEnded(contest)) return `This ${kind} is over.`;
  return own.seat === "seated" ? "" : `You have no seat in this ${kind}.`;
}

/** @param {string | null} closesAt */
export const closingNotice = (closesAt) =>
  closesAt && timeOf(closesAt) - now() < CLOSING_SOON_MS
    ? `The contest closes at ${localTime(closesAt)}.`
    : "";

/**
 * Where a round's result leads.
 * @param {string} id @param {number | undefined} number @param {Contest | null} contest
 */
export function onwardLinks(id, number, contest) {
  const next = contest && number && nextRound(contest, number);
  return [
    next ? linkButton("Next round", `${contestHref(id)}/rounds/${next.number}`, "primary") : null,
    linkButton("See the standings", contestHref(id), next ? "secondary" : "primary"),
  ];
}
