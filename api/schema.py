"""Declaring an operation once: its access rule, and its entry in the OpenAPI schema."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from threading import Lock
from typing import Any, TypeVar

from django.conf import settings
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import (
    OpenApiExample,
    OpenApiParameter,
    OpenApiResponse,
    extend_schema,
    extend_schema_serializer,
)
from rest_framework import serializers

from accounts.tokens import ACCOUNT
from api.access import Access
from api.fields import Shape
from api.problems import CODES, MEDIA_TYPE, problem
from core.errors import Refusal
from games.engine.rules import VARIANTS

Handler = TypeVar("Handler", bound=Callable[..., Any])

LOG_ERRORS = ("too_many_moves", "bad_notation", "illegal_move")
ROUND_ERRORS = ("no_seat", "wrong_play")
DEAL_ERRORS = ("bad_seed", "bad_deck")


class Problem(Shape):
    """RFC 9457 problem details. New codes may be added."""

    type = serializers.CharField()
    title = serializers.CharField()
    status = serializers.IntegerField()
    code = serializers.CharField()
    detail = serializers.CharField()
    move_index = serializers.IntegerField(required=False, help_text="The move at fault, from 0.")


def parameter(
    name: str, where: Any, description: str = "", example: object = None, **schema: Any
) -> OpenApiParameter:
    return OpenApiParameter(
        name,
        {"type": "string", **schema},
        where,
        description=description,
        examples=None if example is None else [OpenApiExample("Example", example)],
    )


VARIANT = parameter("variant", "path", example="double-pyramid", enum=list(VARIANTS))
LIMIT = parameter("limit", "query", "At most 100.", type="integer", minimum=1, default=20)
PAGING = (LIMIT, parameter("cursor", "query", "Opaque: follow `next` and `previous`."))
ETAG = OpenApiParameter("ETag", str, "header", response=[200, 201])


def example(value: object) -> Callable[[type[Shape]], type[Shape]]:
    return extend_schema_serializer(examples=[OpenApiExample("Example", value)])


@cache
def page_shape(item: type[Shape]) -> type[Shape]:
    fields = {
        "results": item(many=True),
        "next": serializers.CharField(allow_null=True),
        "previous": serializers.CharField(allow_null=True),
    }
    return type(f"{item.__name__}Page", (Shape,), fields)


def operation(
    name: str,
    access: Access,
    *,
    answers: dict[Any, Any],
    body: type[Shape] | None = None,
    errors: Sequence[str | tuple[str, int]] = (),
    parameters: Sequence[OpenApiParameter] = (),
) -> Callable[[Handler], Handler]:
    """The handler's docstring is the summary, then the description."""

    def declare(handler: Handler) -> Handler:
        handler.access = access  # type: ignore[attr-defined]
        summary, _, description = (handler.__doc__ or "").partition("\n")
        codes = [*errors, *_common_errors(access, handler.__name__, body, parameters)]
        return extend_schema(
            operation_id=name,
            summary=summary.removesuffix("."),
            description=" ".join([*description.split(), _needs(access)]),
            tags=[handler.__module__.rpartition(".")[2]],
            auth=_security(access),
            parameters=[
                *parameters,
                OpenApiParameter("Retry-After", int, "header", response=[429, 503]),
            ],
            request=body,
            responses={**answers, **_problem_responses(codes)},
        )(handler)

    return declare


def _common_errors(
    access: Access, method: str, body: object, parameters: Sequence[OpenApiParameter]
) -> list[str]:
    names = {each.name for each in parameters}
    applies = {
        "invalid": True,
        "bad_json": body,
        "bad_cursor": "cursor" in names,
        "bad_date": names & {"date", "period", "month"},
        "not_authenticated": access.scopes,
        "invalid_token": not access.ignores_ended_token,
        "insufficient_scope": access.scopes,
        "banned": access.scopes and method != "get" and not access.even_if_banned,
        "not_found": any(each.location == "path" for each in parameters),
        "too_large": body,
        "unsupported_media_type": body,
        "rate_limited": True,
        "unavailable": True,
    }
    return [code for code, can_happen in applies.items() if can_happen]


def _problem_responses(codes: Sequence[str | tuple[str, int]]) -> dict[Any, OpenApiResponse]:
    by_status = defaultdict(list)
    for each in dict.fromkeys(codes):
        code, status = (each, CODES[each][0]) if isinstance(each, str) else each
        by_status[status].append(code)
    return {
        (status, MEDIA_TYPE): OpenApiResponse(Problem, ", ".join(f"`{code}`" for code in listed))
        for status, listed in sorted(by_status.items())
    }


def _needs(access: Access) -> str:
    either = " or ".join(f"`{scope}`" for scope in access.scopes or access.more_with)
    if not access.scopes:
        return f"Public. The scope {either} shows more." if either else "Public."
    if ACCOUNT in access.scopes:
        return "Needs a guest or login token."
    return f"Needs the scope {either}."


def _security(access: Access) -> list[Any]:
    oauth = [{"oauth": [scope]} for scope in access.scopes or access.more_with if scope != ACCOUNT]
    return [{"token": []}, *oauth] if access.scopes else [{}, {"token": []}, *oauth]


_DESCRIPTION = """\
One winnable Pyramid solitaire deal a day, replayed by the server and ranked.

Start with `POST /api/v1/auth/guest`, and send its token as `Authorization: Bearer TOKEN`.

A **deck** is cards such as `Ah` or `Td` joined by spaces: the board row by row from the top
(positions 0, 1, 2…), then the stock, top card first. A **log** is moves joined by spaces: `d`
draws, `r` recycles, and a removal names one place (a king) or two joined by `+`. A place is a
board position, `s` (stock top), `w` (waste top) or, only in `w+u`, the card under the waste top.
Example: `27 22+25 24+s d s+w r`.

Fields, routes, variants and error codes may be added; ids and cursors are opaque.

| Error code | Status | Meaning |
|---|---|---|
"""
_OAUTH = "For an app that you [register](/o/applications/). PKCE with `S256` is required."


class OnceGenerator(SchemaGenerator):
    """Making the schema takes half a second, and two threads cannot do it at once."""

    _lock = Lock()
    _schema: dict[str, Any] | None = None

    def get_schema(self, request: Any = None, public: bool = False) -> dict[str, Any]:
        with self._lock:
            if OnceGenerator._schema is None:
                OnceGenerator._schema = super().get_schema(None, public=True)  # type: ignore[no-untyped-call]
            return OnceGenerator._schema


def name_parameter_enums(result: dict[str, Any], **_: object) -> dict[str, Any]:
    """A generated client gets a type for each inlined enum. The library names only the fields'."""
    for methods in result["paths"].values():
        for each in (each for one in methods.values() for each in one.get("parameters", ())):
            if "enum" in each["schema"]:
                name = f"{each['name'].title()}Enum"
                named = result["components"]["schemas"].setdefault(name, each["schema"])
                if named["enum"] == each["schema"]["enum"]:
                    each["schema"] = {"$ref": f"#/components/schemas/{name}"}
    return result


def describe_service(result: dict[str, Any], **_: object) -> dict[str, Any]:
    """Add to the generated schema what belongs to no one operation."""
    rows = (f"| `{code}` | {status} | {meaning} |\n" for code, (status, meaning) in CODES.items())
    result["info"]["description"] = _DESCRIPTION + "".join(rows)
    flow = {
        "authorizationUrl": "/o/authorize/",
        "tokenUrl": "/o/token/",
        "refreshUrl": "/o/token/",
        "scopes": settings.OAUTH2_PROVIDER["SCOPES"],
    }
    result["components"]["securitySchemes"] = {
        "token": {"type": "http", "scheme": "bearer", "description": "Guest, login or personal."},
        "oauth": {"type": "oauth2", "flows": {"authorizationCode": flow}, "description": _OAUTH},
    }
    illegal = problem(Refusal("illegal_move", "position 12 is covered by 17"))
    result["components"]["schemas"]["Problem"]["example"] = {**illegal, "move_index": 3}
    return result
