"""The released Python interface, as text. Run it to print what `format-1/interface.txt` lists."""

import inspect
from importlib import import_module

MODULES = [
    *(f"games.engine.{name}" for name in ("cards", "errors", "notation", "position", "replay")),
    *("games.engine.rules", "games.solver.budget", "games.solver.solve"),
]


def describe():
    for name in MODULES:
        for label, value in _public(import_module(name), name):
            if callable(value) and getattr(value, "__module__", None) == name:
                yield from _describe(label, value)


def _public(holder, prefix):
    names = (name for name in sorted(vars(holder)) if not name.startswith("_"))
    return [(f"{prefix}.{name}", getattr(holder, name)) for name in names]


def _describe(label, value):
    """A line for the thing, and one for each parameter, so that an addition changes no line."""
    if not callable(value):
        yield label
        return
    if inspect.isclass(value):
        yield from (f"{label} is a {base.__name__}" for base in value.__mro__[1:-1])
        for member in _public(value, label):
            yield from _describe(*member)
        if issubclass(value, Exception):
            return
    parameters = inspect.signature(value).parameters.values()
    yield f"{label} needs ({', '.join(p.name for p in parameters if p.default is p.empty)})"
    for place, parameter in enumerate(parameters):
        by_keyword = parameter.kind == parameter.KEYWORD_ONLY
        yield f"{label} takes {parameter.name}" + ("" if by_keyword else f" at {place}")


if __name__ == "__main__":
    print(*describe(), sep="\n")
