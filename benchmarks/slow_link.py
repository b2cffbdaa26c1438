"""A relay on loopback that makes a local server feel far away."""

import asyncio
import contextlib
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass

from tools.browser import free_port

BITS_PER_SECOND = 10e6


@dataclass
class Link:
    """Connect to `port`. While `round_trip` is not 0, data is delayed and its rate is capped."""

    port: int
    round_trip: float = 0


@contextlib.contextmanager
def slow_link(server_port: int) -> Iterator[Link]:
    link = Link(free_port())

    async def carry(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        sent_at = 0.0
        with contextlib.suppress(ConnectionError):
            while chunk := await source.read(1 << 16):
                sending = 8 * len(chunk) / BITS_PER_SECOND if link.round_trip else 0
                sent_at = max(sent_at, time.monotonic()) + sending
                loop.call_at(sent_at + link.round_trip / 2, sink.write, chunk)
        loop.call_at(sent_at + link.round_trip + 0.1, sink.close)

    async def connect(browser_in: asyncio.StreamReader, browser_out: asyncio.StreamWriter) -> None:
        server_in, server_out = await asyncio.open_connection("127.0.0.1", server_port)
        await asyncio.gather(carry(browser_in, server_out), carry(server_in, browser_out))

    loop = asyncio.new_event_loop()
    relay = loop.run_until_complete(asyncio.start_server(connect, "127.0.0.1", link.port))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    try:
        yield link
    finally:
        loop.call_soon_threadsafe(relay.close)
