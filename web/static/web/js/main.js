import { refreshProfile, startSharingLogin } from "./data/account.js";
import { doWithout } from "./data/api.js";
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
  { pattern: `/division(/${ID})?`, tab: "boards", page: lazy("division.js", "divisionPage") },
  { pattern: `/replay/${VARIANT}/${DATE}`, tab: "today", page: lazy("replay.js", "replayPage") },
  {
    pattern: `/replay/${VARIANT}/${DATE}/${ID}`,
    tab: "boards",
    page: lazy("replay.js", "replayPage"),
  },
  { pattern: "/friends", tab: "friends", page: lazy("friends.js", "friendsPage") },
  { pattern: `/players/${ID}`, tab: "friends", page: lazy("friends.js", "playerPage") },
  { pattern: `/leagues/${ID}`, tab: "friends", page: lazy("league.js", "leaguePage") },
  { pattern: `/join/${ID}`, tab: "friends", page: lazy("invite.js", "invitePage") },
  { pattern: ROUND, tab: "friends", page: lazy("round.js", "roundPage") },
  {
    pattern: `${ROUND}/replay(/(?<player>\\d+))?`,
    tab: "friends",
    page: lazy("replay.js", "roundReplayPage"),
  },
  { pattern: "/contests", tab: "friends", page: contestsPage },
  { pattern: "/contests/new", tab: "friends", page: lazy("new-contest.js", "newContestPage") },
  { pattern: `/contests/${ID}`, tab: "friends", page: lazy("contest.js", "contestPage") },
  { pattern: "/race", tab: "today", page: lazy("races.js", "racesPage") },
  { pattern: "/race/computer", tab: "today", page: lazy("computer-race.js", "computerRacePage") },
  { pattern: "/stats", tab: "stats", page: lazy("stats.js", "statsPage") },
  { pattern: "/rules", tab: "rules", page: lazy("rules.js", "rulesIndexPage") },
  { pattern: `/rules/${VARIANT}`, tab: "rules", page: lazy("rules.js", "rulesPage") },
  { pattern: "/account", tab: "account", page: lazy("account.js", "accountPage") },
]);
if (currentPlayer()) refreshProfile().catch(doWithout);
startOfferingMerges();
startWorker();
