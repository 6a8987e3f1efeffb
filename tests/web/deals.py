"""Free deals whose ends are known."""

from games.engine.cards import shuffle
from games.engine.notation import format_log
from games.engine.position import Position
from games.engine.rules import VARIANTS
from tests.known_deals import WINNABLE

SEED, WIN = WINNABLE["pyramid"]
FREE_GAME = f"/free/pyramid/{SEED}"


def dealt(variant, seed):
    rules = VARIANTS[variant]
    return Position.deal(rules, shuffle(seed, rules.decks))


def greedy_log(variant, seed, limit):
    """Always the first legal move, until there is none or `limit` are made."""
    position, moves = dealt(variant, seed), []
    while len(moves) < limit and (legal := position.legal_moves()):
        moves.append(legal[0])
        position = position.play(legal[0])
    return format_log(moves)


def losing_log():
    """Wasting every pass loses a deal that could be won."""
    position, moves = dealt("pyramid", SEED), []
    for move in ["d"] * 23 + ["r"] + ["d"] * 24 + ["r"] + ["d"] * 24:
        moves.append((move,))
        position = position.play(moves[-1])
    while legal := position.legal_moves():
        moves.append(legal[0])
        position = position.play(legal[0])
    return format_log(moves)


def leave_at(player, route, log):
    """Puts moves into storage as an earlier visit would have, to spare clicking through them."""
    player.visit(route)
    player.page.evaluate(
        """(moves) => {
          for (const key of Object.keys(localStorage).filter((each) => each.includes(":game:"))) {
            const game = JSON.parse(localStorage[key]);
            const deal = `/${game.variant}/${game.date ?? game.seed}`;
            const round = `/${game.contest}/rounds/${game.round}`;
            if (location.hash.endsWith(game.contest ? round : deal)) {
              localStorage[key] = JSON.stringify({ ...game, moves });
            }
          }
          dispatchEvent(new StorageEvent("storage"));
        }""",
        log.split(),
    )
    player.has_made(len(log.split()))


def finish(player, route=FREE_GAME, log=WIN):
    """Plays the last move of a log by hand."""
    start, _, last = log.rpartition(" ")
    leave_at(player, route, start)
    player.play(last)


def stored_games(service, token):
    games = service.call("GET", "/me/games", token).json()["results"]
    return [(game["status"], game["move_count"]) for game in games]


def saved_logs(service, token):
    return [save["moves"] for save in service.call("GET", "/me/saves", token).json()["results"]]
