"""Names that cannot be taken: those that pass for staff, and slurs and obscenities.

Words are compared whole, so Cassandra and Scunthorpe pass. Only a name that is new is checked.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

from django.conf import settings

from accounts.lookalikes import look_key
from accounts.names import clean_name
from core.errors import Refusal

_RESERVED = (
    *("admin", "administrator", "moderator", "mod", "operator", "staff", "support", "official"),
    *("system", "computer", "Pyramid Daily"),
)
# They make a reserved name no less official.
_FILLERS = ("the", "real", "site", "sys", "head", "team")
_FOR_LETTERS = str.maketrans("013457@$!|", "oieastasii")
# Digits that hide no word: they stand alone, or one of them looks like no letter.
_NUMBER = re.compile(r"\b\d+\b|\d*[2689]\d*")

# The list is for chat, and bans these too. In a name they are people, places or harmless.
_HARMLESS = {
    *("butt", "coon", "cumming", "dick", "guro", "hoe", "hooker", "lolita", "negro", "poon"),
    *("quim", "santorum", "semen", "shota", "bareback", "big black", "domination", "escort"),
    *("girl on", "hard core", "hardcore", "jelly donut", "playboy", "scat", "shrimping", "skeet"),
    *("snatch", "snowballing", "spunk", "suck", "sucks", "swinger", "tainted love", "taste my"),
    *("tied up", "twinkie", "bs", "mf", "xx", "xxx", "niggard", "niggardly", "snigger"),
}
_UNLISTED = ("chink", "dickhead", "fag", "gook", "hitler", "nazi", "wanker", "whore")
# No harmless word has these in it, or begins so.
_INSIDE_A_WORD = re.compile(r"fuck|nigger|faggot|asshole|bitch|^(cunt|nigga|shit(?![aeiotu]))")


class _Words(NamedTuple):
    refused: set[str]
    allowed: set[str]
    # Those in scripts that have no spaces, and emoji.
    unspaced: list[str]


def check_not_reserved(name: str) -> None:
    reserved, fillers = (
        "|".join(re.escape(outline) for each in words if (outline := _outline(each)))
        for words in ((*_RESERVED, settings.SITE_NAME), _FILLERS)
    )
    official = re.compile(f"({fillers})*({reserved})({reserved}|{fillers}|s)*")
    plain = _plain(name)
    # With and without a number at its end, and with digits and signs read as letters or left out.
    readings = (plain, re.sub(r"[\W\d_]+$", "", plain), re.sub(r"[\W\d_]", "", plain))
    if any(official.fullmatch(_outline(reading)) for reading in readings):
        raise Refusal("name_taken", f"The name “{name}” is kept for the site and its staff.")


def check_civil(name: str) -> None:
    words = _words(tuple(settings.REFUSED_WORDS))
    candidates = {
        each for each in _candidates(name) if not words.allowed & {each, each.removesuffix("s")}
    }
    if any(each in _plain(name) for each in words.unspaced) or any(
        each in words.refused
        or each.removesuffix("s") in words.refused
        or _INSIDE_A_WORD.search(each)
        for each in candidates
    ):
        raise Refusal("bad_name", "This name holds a word that may offend. Choose another.")


def _plain(text: str) -> str:
    """In lower case, without accents, and with the Latin letters that others are drawn like."""
    letters = unicodedata.normalize("NFD", look_key(text))
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", letters))


def _outline(text: str) -> str:
    """The same for names that read the same at a glance."""
    letters = re.sub(r"[\W_]", "", _plain(text).translate(_FOR_LETTERS))
    return letters.replace("l", "i").replace("rn", "m")


def _candidates(name: str) -> Iterator[str]:
    """The words that a reader might see in a name."""
    for spelling in {_plain(name), _plain(re.sub("(?<=[a-z])(?=[A-Z])", " ", name))}:
        yield from spelling.split()
        unmasked = _NUMBER.sub(" ", spelling).translate(_FOR_LETTERS)
        for reading in (spelling, unmasked):
            for kept in (r"\1", r"\1\1"):
                yield from _runs(re.findall(r"[^\W\d_]+", re.sub(r"(.)\1\1+", kept, reading)))


def _runs(words: list[str]) -> Iterator[str]:
    """Each word, and neighbours as a phrase. Those that are spelt out are joined."""
    for start, end in combinations(range(len(words) + 1), 2):
        run = words[start:end]
        joined = "".join(run)
        if len(run) == 1 or len(joined) == len(run):
            yield joined
        else:
            # A space between words keeps what is inside them apart.
            yield " ".join(run)


@cache
def _words(operators_lines: tuple[str, ...]) -> _Words:
    # Its package takes a while to load, which a process that names nobody is spared.
    from glin_profanity.data.dictionary import dictionary

    lines = [plain for line in operators_lines if (plain := _plain(line.partition("#")[0]))]
    added = {line for line in lines if not line.startswith("-")}
    allowed = (_HARMLESS - added) | {line[1:].strip() for line in lines if line.startswith("-")}
    refused = ({*map(_plain, dictionary.get_words("english")), *_UNLISTED} | added) - allowed
    refused |= {each.replace(" ", "") for each in refused} - allowed
    unspaced = [each for each in refused if unicodedata.east_asian_width(each[0]) == "W"]
    return _Words(refused, allowed, unspaced)


def clean_public_name(typed: str, *, stored: str | None = None) -> str:
    """A league's or a contest's name, which may stay as it is stored whatever it holds."""
    name = clean_name(typed)
    if name != stored:
        check_civil(name)
    return name
