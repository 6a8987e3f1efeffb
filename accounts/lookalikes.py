"""Names that differ only in letters that are drawn alike, such as a Latin and a Cyrillic a."""

import unicodedata

from accounts.names import name_key


def look_key(name: str) -> str:
    """The key of the name that this one could pass for. A plain Latin name passes for itself.

    Letters are compared before their case is folded: only the capitals of M and Cyrillic em match.
    """
    return name_key("".join(map(_plainest_twin, unicodedata.normalize("NFKD", name))))


def _plainest_twin(character: str) -> str:
    if character.isascii() or not character.isalnum():
        return character
    # Unicode's table links each character to one model, and the model to all of them.
    family = {character, *_drawn_like(character)}
    family = family.union(*map(_drawn_like, family))
    kind = unicodedata.category(character)
    return min(
        family, key=lambda each: (not each.isascii(), unicodedata.category(each) != kind, each)
    )


def _drawn_like(character: str) -> list[str]:
    # Its table takes 10 MB, which a process that names nobody outside ASCII is spared.
    from confusable_homoglyphs.confusables import is_confusable

    twins = (twin["c"] for found in is_confusable(character) or () for twin in found["homoglyphs"])
    return [twin for twin in twins if len(twin) == 1 and twin.isalnum()]
