import { refreshProfile, startSharingLogin } from "./data/account.js";
import { doWithout } from "./data/api.js";
import { holdDealsOfEveryGame } from "./data/free-deals.js";
import { renewPush } from "./data/push.js";
import { currentPlayer } from "./data/session.js";
import { startSyncing } from "./data/sync.js";
import { VARIANTS } from "./engine.js";
import { lazy } from "./loading.js";
import { contestsPage } from "./pages/contest-list.js";
import { freePlayPage } from "./pages/free-play.js";
import { startOfferingMerges } from "./pages/merge.js";
import { dailyGamePage, freeGamePage, savedGamePage } from "./pages/play.js";
import { dayPage } from "./pages/today.js";
import { startRouter } from "./router.js";
import "./theme.js";
import { startChrome } from "./ui/chrome.js";
import { startKeepingSafe } from "./ui/keep-safe.js";
import { startWorker } from "./updates.js";

const VARIANT = `(?<variant>${Object.keys(VARIANTS).join("|")})`;
const DATE = String.raw`(?<date>\d{4}-\d\d-\d\d)`;
const ID = String.raw`(?<id>[\w-]+)`;
const ROUND = String.raw`/contests/${ID}/rounds/(?<number>\d+)`;

startChrome();
startKeepingSafe();
startSharingLogin();
startSyncing();
startRouter([
  { pattern: "/", tab: "today", page: dayPage },
  { pattern: `/day/${DATE}`, tab: "today", page: dayPage },
  { pattern: `/daily/${VARIANT}/${DATE}`, tab: "today", page: dailyGamePage },
  { pattern: "/free", tab: "free", page: freePlayPage },
  { pattern: `/free/${VARIANT}/(?<seed>[A-Za-z0-9-]{1,64})`, tab: "free", page: freeGamePage },
  { pattern: `/saved/${ID}`, tab: "free", page: savedGamePage },
  { pattern: "/boards", tab: "boards", page: lazy("boards.js", "boardsPage") },
  { pattern: "/ratings", tab: "boards", page: lazy("ratings.js", "ratingsPage") },
  { pattern: `/division(/${ID})?`, tab: "compete", page: lazy("division.js", "divisionPage") },
  { pattern: `/replay/${VARIANT}/${DATE}`, tab: "today", page: lazy("replay.js", "replayPage") },
  {
    pattern: `/replay/${VARIANT}/${DATE}/${ID}`,
    tab: "boards",
    page: lazy("replay.js", "replayPage"),
  },
  { pattern: "/compete", tab: "compete", page: lazy("compete.js", "competePage") },
  { pattern: "/friends", tab: "compete", page: lazy("friends.js", "friendsPage") },
  { pattern: `/players/${ID}`, tab: "compete", page: lazy("friends.js", "playerPage") },
  { pattern: `/leagues/${ID}`, tab: "compete", page: lazy("league.js", "leaguePage") },
  { pattern: `/join/${ID}`, tab: "compete", page: lazy("invite.js", "invitePage") },
  { pattern: ROUND, tab: "compete", page: lazy("round.js", "roundPage") },
  {
    pattern: `${ROUND}/replay(/(?<player>\\d+))?`,
    tab: "compete",
    page: lazy("replay.js", "roundReplayPage"),
  },
  { pattern: "/contests", tab: "compete", page: contestsPage },
  { pattern: "/contests/new", tab: "compete", page: lazy("new-contest.js", "newContestPage") },
  { pattern: `/contests/${ID}`, tab: "compete", page: lazy("contest.js", "contestPage") },
  { pattern: "/race", tab: "compete", page: lazy("races.js", "racesPage") },
  { pattern: "/race/computer", tab: "compete", page: lazy("computer-race.js", "computerRacePage") },
  { pattern: "/stats", tab: "stats", page: lazy("stats.js", "statsPage") },
  { pattern: "/learn", tab: "rules", page: lazy("lesson.js", "lessonPage") },
  { pattern: "/rules", tab: "rules", page: lazy("rules.js", "rulesIndexPage") },
  { pattern: `/rules/${VARIANT}`, tab: "rules", page: lazy("rules.js", "rulesPage") },
  { pattern: "/account", tab: "account", page: lazy("account.js", "accountPage") },
  {
    pattern: "/notifications",
    tab: "account",
    page: lazy("notifications.js", "notificationsPage"),
  },
]);
if (currentPlayer()) refreshProfile().catch(doWithout);
startOfferingMerges();
startWorker().then(async (isKeptOffline) => {
  if (isKeptOffline) await Promise.all([holdDealsOfEveryGame(), renewPush().catch(doWithout)]);
});
