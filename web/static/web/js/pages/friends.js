// Leagues, follows, other players' profiles, and the page behind an invite.

import { ApiError, request, wholeList } from "../data/api.js";
import { asPlayer, currentPlayer } from "../data/session.js";
import { emit } from "../events.js";
import { tags } from "../ui/dom.js";
import { counted, shortDate } from "../ui/format.js";
import { actionButton, actionForm, field, inlineForm } from "../ui/forms.js";
import { keepFailure, missing } from "../ui/missing.js";
import { figures, itemList, linkButton, note, pageHead, panel, playerLink } from "../ui/parts.js";

const { a, bdi, div, p } = tags;

/** @param {Player} player @param {boolean} follows */
async function setFollowing({ id }, follows) {
  await asPlayer(follows ? "PUT" : "DELETE", `/me/following/${id}`);
  emit("stale");
}

/**
 * A whole name is followed at once. The start of one lists the players to choose from.
 * @param {string} name @param {HTMLElement} matches
 */
async function followByName(name, matches) {
  matches.replaceChildren();
  const [named] = (await request("GET", `/players?${new URLSearchParams({ name })}`)).results;
  if (named) return setFollowing(named, true);
  /** @type {{results: Player[], next: string | null}} */
  const found = await request("GET", `/players?${new URLSearchParams({ starts_with: name })}`);
  const rows = found.results
    .filter(({ id }) => id !== currentPlayer()?.id)
    .map((player) => ({
      text: playerLink(player),
      controls: actionButton("Follow", () => setFollowing(player, true)),
    }));
  if (!rows.length) {
    throw new ApiError({ code: "not_found", detail: "No player has this name." }, 404);
  }
  matches.append(itemList(rows), found.next ? note("Type more of the name to find others.") : "");
}

/** @param {string} path @param {Record<string, string | undefined>} body */
async function enterLeague(path, body) {
  const league = await asPlayer("POST", path, body);
  location.hash = `/leagues/${league.id}`;
}

/** @param {string} invite A code, or a link that ends in one. */
const join = (invite) =>
  enterLeague("/leagues/join", { invite_code: invite.trim().split("/").at(-1) });

export async function friendsPage() {
  /** @type {[League[], Player[]]} */
  const [leagues, followed] = currentPlayer()
    ? await Promise.all([wholeList(asPlayer, "/leagues"), wholeList(asPlayer, "/me/following")])
    : [[], []];
  const leagueRows = leagues.map(({ id, name, members }) => ({
    text: a({ href: `#/leagues/${id}` }, bdi(name)),
    detail: counted(members, "member"),
    controls: linkButton("Board", `#/boards?among=league:${id}`),
  }));
  const followRows = followed.map((player) => ({
    text: playerLink(player),
    controls: actionButton("Unfollow", () => setFollowing(player, false), { class: "quiet" }),
  }));
  const matches = div({ "aria-live": "polite" });
  const [founding, joining, following] = [
    inlineForm(
      "Create",
      (body) => enterLeague("/leagues", body),
      field("New league’s name", { name: "name", maxlength: 40 }),
    ),
    inlineForm(
      "Join",
      ({ invite }) => join(invite),
      field("Invite link or code", { name: "invite" }),
    ),
    inlineForm(
      "Follow",
      ({ name }) => followByName(name, matches),
      field("Player’s name, or its start", { name: "name" }),
    ),
  ];
  return div(
    pageHead("Friends", "Rank yourself among the people you know."),
    div(
      { class: "columns" },
      panel(
        "Leagues",
        leagues.length
          ? itemList(leagueRows)
          : note("A league is a private board. Start one and send its link."),
        founding,
        joining,
      ),
      panel(
        "Following",
        followed.length
          ? [itemList(followRows), p(linkButton("Their board", "#/boards?among=following"))]
          : note("Follow players by name, or from any board."),
        following,
        matches,
      ),
    ),
  );
}

/** @param {Player} player @param {Player[] | ApiError} followed */
function followButton(player, followed) {
  if (followed instanceof ApiError) return missing("Whom you follow", followed);
  const isFollowed = followed.some(({ id }) => id === player.id);
  return actionButton(isFollowed ? "Unfollow" : "Follow", () => setFollowing(player, !isFollowed), {
    id: "follow",
    class: isFollowed && "secondary",
  });
}

/** @param {Visit} visit */
export async function playerPage({ params }) {
  const [player, followed] = await Promise.all([
    request("GET", `/players/${params.id}`),
    currentPlayer() ? wholeList(asPlayer, "/me/following").catch(keepFailure) : [],
  ]);
  const { played, won, current_streak, best_streak } = player.daily;
  return div(
    { class: "narrow" },
    pageHead(
      bdi(player.name),
      `Playing since ${shortDate(player.created_at)}`,
      player.id !== currentPlayer()?.id && followButton(player, followed),
    ),
    panel(
      "Daily challenges",
      figures({ Played: played, Won: won, Streak: current_streak, "Best streak": best_streak }),
    ),
  );
}

/**
 * Opening a link changes nothing until the player agrees.
 * @param {Visit} visit
 */
export function invitePage({ params }) {
  const player = currentPlayer();
  return div(
    { class: "dead-end" },
    pageHead(
      "You are invited to a league",
      "Its members see each other’s daily results on a board of their own.",
    ),
    actionForm("Join the league", () => join(params.id)),
    player && !player.guest
      ? note("You will join as ", bdi(player.name), ".")
      : note(
          "You will join as a guest. If you have an account, ",
          a({ href: `#/account?then=/join/${params.id}` }, "log in first"),
          ".",
        ),
  );
}
