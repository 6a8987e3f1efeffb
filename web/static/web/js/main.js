import { refreshProfile, startSharingLogin } from "./data/account.js";
import { doWithout } from "./data/api.js";
import { currentPlayer } from "./data/session.js";
import { startSyncing } from "./data/sync.js";
import { VARIANTS } from "./engine.js";
import { accountPage } from "./pages/account.js";
import { boardsPage } from "./pages/boards.js";
import { contestPage } from "./pages/contest.js";
import { contestsPage } from "./pages/contest-list.js";
import { freePlayPage } from "./pages/free-play.js";
import { friendsPage, playerPage } from "./pages/friends.js";
import { invitePage } from "./pages/invite.js";
import { leaguePage } from "./pages/league.js";
import { startOfferingMerges } from "./pages/merge.js";
import { newContestPage } from "./pages/new-contest.js";
import { dailyGamePage, freeGamePage, savedGamePage } from "./pages/play.js";
import { replayPage, roundReplayPage } from "./pages/replay.js";
import { roundPage } from "./pages/round.js";
import { rulesIndexPage, rulesPage } from "./pages/rules.js";
import { statsPage } from "./pages/stats.js";
import { dayPage } from "./pages/today.js";
import { startRouter } from "./router.js";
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
  { pattern: "/boards", tab: "boards", page: boardsPage },
  { pattern: `/replay/${VARIANT}/${DATE}`, tab: "today", page: replayPage },
  { pattern: `/replay/${VARIANT}/${DATE}/${ID}`, tab: "boards", page: replayPage },
  { pattern: "/friends", tab: "friends", page: friendsPage },
  { pattern: `/players/${ID}`, tab: "friends", page: playerPage },
  { pattern: `/leagues/${ID}`, tab: "friends", page: leaguePage },
  { pattern: `/join/${ID}`, tab: "friends", page: invitePage },
  { pattern: ROUND, tab: "friends", page: roundPage },
  { pattern: `${ROUND}/replay(/(?<player>\\d+))?`, tab: "friends", page: roundReplayPage },
  { pattern: "/contests", tab: "friends", page: contestsPage },
  { pattern: "/contests/new", tab: "friends", page: newContestPage },
  { pattern: `/contests/${ID}`, tab: "friends", page: contestPage },
  { pattern: "/stats", tab: "stats", page: statsPage },
  { pattern: "/rules", tab: "rules", page: rulesIndexPage },
  { pattern: `/rules/${VARIANT}`, tab: "rules", page: rulesPage },
  { pattern: "/account", tab: "account", page: accountPage },
]);
if (currentPlayer()) refreshProfile().catch(doWithout);
startOfferingMerges();
startWorker();
