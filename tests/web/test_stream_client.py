"""The game's reader of the stream of events, and its idea of the server's time."""

from tests.web.player import STREAM
from tests.web.rounds import as_guest

IMPORT = """(path) =>
  import(new URL(path, document.querySelector("script[type=module]").src))"""


def test_the_stream_resumes_after_an_end_a_refusal_and_a_silence(player):
    as_guest(player)
    page = player.page
    page.clock.install()
    canned = [
        {
            "content_type": "text/event-stream",
            "body": ': hello\n\nid: 7\ndata: {"type": "stored"}\n\ndata: {"type": "passing"}\n\n'
            'id: 8\ndata: {"type": "cut off',
        },
        {"status": 429, "headers": {"Retry-After": "600"}, "json": {"code": "rate_limited"}},
    ]
    resumed_from = []

    def answer(route):
        resumed_from.append(route.request.headers.get("last-event-id"))
        route.fulfill(**canned.pop(0)) if canned else route.continue_()

    def pass_time(ms):
        page.wait_for_timeout(300)
        page.clock.fast_forward(ms)

    player.context.route(STREAM, answer)
    with page.expect_response(lambda response: response.status == 429):
        page.evaluate(
            f"""async () => {{
              const {{ EventStream }} = await ({IMPORT})("data/stream.js");
              window.heard = [];
              const onEvent = ({{ type }}) => heard.push(type);
              window.stream = new EventStream({{ onEvent }}, new AbortController().signal);
            }}"""
        )
    pass_time(500_000)
    page.wait_for_timeout(200)
    assert page.evaluate("[heard, stream.isLive]") == [["stored", "passing"], False]
    assert resumed_from == [None, "7"]

    # From here it is the real stream, whose keep-alive is not due while the page's clock jumps.
    with page.expect_response(lambda response: response.status == 200):
        pass_time(101_000)
    page.wait_for_timeout(300)
    assert page.evaluate("stream.isLive")
    with page.expect_request(STREAM):
        pass_time(36_000)
        assert not page.evaluate("stream.isLive")
        pass_time(30_000)


def test_a_clock_that_is_a_little_wrong_closes_in_on_the_servers(player):
    """The Date header of each answer here is cut to the second, as a server's is."""
    errors = player.visit("/rules").page.evaluate(
        f"""async () => {{
          const {{ now, setClockBy }} = await ({IMPORT})("data/clock.js");
          return [1400, -1400, 3_600_000].map((aheadMs) => {{
            const realNow = Date.now;
            for (let server = 1.8e12; server < 1.8e12 + 10_000; server += 1130) {{
              Date.now = () => server + aheadMs;
              const headers = {{ Date: new Date(server).toUTCString() }};
              setClockBy(new Response(null, {{ headers }}), 20);
            }}
            const error = now() - (Date.now() - aheadMs);
            Date.now = realNow;
            return error;
          }});
        }}"""
    )
    assert all(abs(error) <= 150 for error in errors), errors
