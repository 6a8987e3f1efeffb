"""Writing entries and their bucket counts, in one statement.

The caller holds the locks of the players, and posts once, last in its transaction: buckets
are locked in key order within a statement, so a second posting could deadlock.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

from core import sql


class Posting(NamedTuple):
    board_id: int
    player_id: int
    score: int | None  # None takes the entry off the board.
    achieved_at: datetime | None


def post(postings: Sequence[Posting]) -> None:
    """Set entries to these results, whatever they were."""
    if postings:
        boards, players, scores, times = map(list, zip(*postings, strict=True))
        post_selected(
            """
            SELECT * FROM unnest(%(boards)s::int[], %(players)s::bigint[],
                                 %(scores)s::bigint[], %(times)s::timestamptz[])
            """,
            boards=boards,
            players=players,
            scores=scores,
            times=times,
        )


def post_if_better(*, player_id: int, entries: Mapping[int, tuple[int, datetime]]) -> None:
    """Give the player a score and its time on some boards, unless what stands there is as good."""
    post_selected(
        """
        SELECT new.board_id, %(player)s::bigint, new.score, new.at
        FROM unnest(%(boards)s::int[], %(scores)s::bigint[], %(times)s::timestamptz[])
             new (board_id, score, at)
        WHERE coalesce((
            SELECT (new.score, new.at) < (score, achieved_at) FROM leaderboards_entry
            WHERE player_id = %(player)s AND board_id = new.board_id
        ), true)
        """,
        player=player_id,
        boards=list(entries),
        scores=[score for score, _ in entries.values()],
        times=[achieved_at for _, achieved_at in entries.values()],
    )


def leave_all_boards(*, player_id: int) -> None:
    """Whoever owns them, as when the player is erased."""
    post_selected(
        """
        SELECT board_id, player_id, NULL::bigint, NULL::timestamptz
        FROM leaderboards_entry WHERE player_id = %(player)s
        """,
        player=player_id,
    )


def post_selected(select: str, **params: Any) -> None:
    """Post the rows of a query whose columns are those of Posting."""
    sql.write(_posting_statement(select), **params)


@cache
def _posting_statement(select: str) -> str:
    return f"""
        WITH wanted (board_id, player_id, score, achieved_at) AS ({select}),
        changed AS MATERIALIZED (
            SELECT wanted.*, (
                SELECT score FROM leaderboards_entry
                WHERE player_id = wanted.player_id AND board_id = wanted.board_id
            ) AS old_score
            FROM wanted
        ),
        removed AS (
            DELETE FROM leaderboards_entry entry USING changed
            WHERE changed.score IS NULL
              AND entry.player_id = changed.player_id AND entry.board_id = changed.board_id
        ),
        written AS (
            INSERT INTO leaderboards_entry (board_id, player_id, score, achieved_at)
            SELECT board_id, player_id, score, achieved_at FROM changed WHERE score IS NOT NULL
            ON CONFLICT (player_id, board_id)
            DO UPDATE SET score = excluded.score, achieved_at = excluded.achieved_at
        )
        INSERT INTO leaderboards_bucket AS bucket (board_id, shift, prefix, entries)
        SELECT board_id, shift, step.score >> shift, sum(step.entries)
        FROM changed,
             LATERAL (VALUES (changed.score, 1), (old_score, -1)) step (score, entries),
             unnest((SELECT shifts FROM leaderboards_board WHERE id = board_id)) shift
        WHERE step.score IS NOT NULL
        GROUP BY 1, 2, 3 HAVING sum(step.entries) <> 0 ORDER BY 1, 2, 3
        ON CONFLICT (board_id, shift, prefix)
        DO UPDATE SET entries = bucket.entries + excluded.entries
    """


def recount(*, board_id: int, repair: bool) -> int:
    """How many of a board's buckets disagree with its entries.

    Errors are found in one snapshot and repaired by addition, so posting may go on meanwhile.
    """
    counted = sql.rows(
        """
        WITH errors AS (
            SELECT shift, prefix, sum(entries) AS missing FROM (
                SELECT shift, score >> shift AS prefix, 1 AS entries
                FROM leaderboards_entry,
                     unnest((SELECT shifts FROM leaderboards_board WHERE id = %(board)s)) shift
                WHERE board_id = %(board)s
                UNION ALL
                SELECT shift, prefix, -entries FROM leaderboards_bucket WHERE board_id = %(board)s
            ) counts
            GROUP BY 1, 2 HAVING sum(entries) <> 0
        ),
        repaired AS (
            INSERT INTO leaderboards_bucket AS bucket (board_id, shift, prefix, entries)
            SELECT %(board)s, shift, prefix, missing FROM errors WHERE %(repair)s ORDER BY 2, 3
            ON CONFLICT (board_id, shift, prefix)
            DO UPDATE SET entries = bucket.entries + excluded.entries
        )
        SELECT count(*) FROM errors
        """,
        board=board_id,
        repair=repair,
    )
    return int(counted[0][0])
