"""Just enough of Discord's gateway and REST API, on loopback, to serve a real bot process."""

import asyncio
import json
import logging
import re
import time
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count

from aiohttp import WSMsgType, web
from discord.utils import time_snowflake, utcnow

from tests.support import payloads
from tests.support.payloads import APPLICATION

PATIENCE = 120  # seconds


def is_no_hang_up(record):
    """A bot's process may exit in the middle of a request, which is no fault of the gateway."""
    return not (record.exc_info and isinstance(record.exc_info[1], ConnectionResetError))


log = logging.getLogger(__name__)
log.addFilter(is_no_hang_up)


@dataclass(eq=False)
class Exchange:
    """One interaction, and what the bot did about it."""

    payload: dict
    sent: float = field(default_factory=time.perf_counter)
    acknowledged: float = None
    answered: float = None
    deferred: bool = False
    callbacks: int = 0
    message: int = None
    messages: list = field(default_factory=list)
    done: asyncio.Event = field(default_factory=asyncio.Event)

    def __await__(self):
        yield from asyncio.wait_for(self.done.wait(), PATIENCE).__await__()
        return self

    @property
    def text(self):
        return json.dumps([it.get("embeds") for it in self.messages], ensure_ascii=False)

    @property
    def was_refused(self):
        return any(it.get("color") == 0xDA373C for it in self.messages[0].get("embeds", []))

    def button(self, label):
        rows = [row for message in self.messages for row in message.get("components", [])]
        return next(
            it["custom_id"] for row in rows for it in row["components"] if it.get("label") == label
        )


def reply(body, status=200, **headers):
    headers["Content-Type"] = "application/json"  # discord.py wants exactly this
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class Gateway:
    def __init__(self, servers=(1,), token="a.good.token"):
        self.servers, self.token, self.unavailable = list(servers), token, set()
        self.exchanges, self.posted, self.requests, self.files = {}, [], [], {}
        self.members = range(1, 10)  # whom a search can find. None: it is never answered
        self.handshakes = defaultdict(int)
        self.connected = asyncio.Event()
        self._faults, self._ids, self._events, self._socket = (
            [],
            count(time_snowflake(utcnow())),
            [],
            None,
        )
        self._sequence = count(1)

    async def __aenter__(self):
        app = web.Application(client_max_size=2**25)
        app.router.add_get("/gateway{tail:/?}", self._serve_socket)
        app.router.add_route("*", "/{path:.*}", self._serve_request)
        self._runner = web.AppRunner(app, logger=log, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    # What a test does

    async def command(self, name, /, *, server=1, user=1, **options):
        for option, value in options.items():
            if isinstance(value, bytes):
                number = next(self._ids)
                self.files[str(number)] = value
                url = f"http://127.0.0.1:{self.port}/files/{number}"
                options[option] = payloads.File(number, url, len(value))
        return await self._interact(payloads.command(next(self._ids), server, user, name, options))

    async def press(self, custom_id, *, server=1, user=1):
        return await self._interact(payloads.press(next(self._ids), server, user, custom_id))

    async def ask(self, name, /, **options):
        return await (await self.command(name, **options))

    async def apply(self, preview, **where):
        return await (await self.press(preview.button("Apply"), **where))

    async def dispatch(self, event, data):
        frame = json.dumps({"op": 0, "t": event, "s": next(self._sequence), "d": data})
        if self._socket is None:
            self._events.append(frame)  # for when the session resumes
        else:
            await self._socket.send_str(frame)

    async def drop_connection(self, code=4000):
        socket, self._socket = self._socket, None
        self.connected.clear()
        await socket.close(code=code)

    def fail(self, method, path, status, code=0, times=1):
        self._faults += [(method, path, status, code)] * times

    # Discord's side

    async def _interact(self, payload):
        exchange = self.exchanges[payload["token"]] = Exchange(payload)
        await self.dispatch("INTERACTION_CREATE", payload)
        return exchange

    async def _serve_socket(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            message = json.loads(frame.data) if frame.type is WSMsgType.TEXT else {"op": None}
            if message["op"] == 1:
                await socket.send_json({"op": 11})
            elif message["op"] == 8 and self.members is not None:
                await self._search_members(message["d"])
            elif message["op"] in (2, 6):
                self._socket = socket
                await (self._identify(message["d"]) if message["op"] == 2 else self._resume())
                self.connected.set()
        if self._socket is socket:
            self._socket = None
            self.connected.clear()
        return socket

    async def _identify(self, data):
        self.handshakes["identify"] += 1
        self.identity, self._events = data, []
        url = f"ws://127.0.0.1:{self.port}/gateway"
        await self.dispatch("READY", payloads.ready(self.servers, url, data.get("shard", [0, 1])))
        for server in set(self.servers) - self.unavailable:
            await self.dispatch("GUILD_CREATE", payloads.guild(server))

    async def _search_members(self, request):
        everyone, start = map(payloads.member, self.members), request["query"].lower()
        found = [it for it in everyone if it["user"]["username"].startswith(start)]
        chunk = {"members": found, "chunk_index": 0, "chunk_count": 1, "nonce": request["nonce"]}
        await self.dispatch("GUILD_MEMBERS_CHUNK", chunk | {"guild_id": str(request["guild_id"])})

    async def _resume(self):
        self.handshakes["resume"] += 1
        while self._events:
            await self._socket.send_str(self._events.pop(0))
        await self.dispatch("RESUMED", {})

    async def _serve_request(self, request):
        path, body = request.path.removeprefix("/api"), await self._body(request)
        self.requests.append((request.method, path))
        for fault in self._faults:
            method, pattern, status, code = fault
            if method == request.method and re.search(pattern, path):
                self._faults.remove(fault)
                error = {"message": "injected", "code": code, "retry_after": 0.1, "global": False}
                return reply(error, status, Via="loopback")
        match request.method, path.strip("/").split("/"):
            case "POST", ["interactions", _, token, "callback"]:
                return self._callback(self.exchanges[token], body)
            case "POST" | "PATCH", ["webhooks", _, token, *_]:
                if body.get("embeds"):
                    self._answer(self.exchanges[token], body)
                return reply(payloads.message(next(self._ids), 1))
            case "POST" | "PATCH", ["channels", channel, "messages", *_]:
                self.posted.append(body)
                return reply(payloads.message(next(self._ids), channel))
            case "DELETE", _:
                return web.Response(status=204)
            case "GET", ["files", number]:
                return web.Response(body=self.files.pop(number))
            case _ if request.headers.get("Authorization") != f"Bot {self.token}":
                return reply({"message": "401: Unauthorized", "code": 0}, 401)
            case "GET", ["users", "@me"]:
                return reply(payloads.user(APPLICATION))
            case "GET", ["oauth2", "applications", "@me"]:
                return reply(payloads.application())
            case "GET", ["gateway", "bot"]:
                return reply(payloads.gateway(f"ws://127.0.0.1:{self.port}/gateway"))
            case "PUT", ["applications", _, "commands"]:
                self.commands = body
                return reply(
                    [it | {"id": "1", "application_id": "1", "description": ""} for it in body]
                )
        return reply({"message": "404: Not Found", "code": 0}, 404)

    def _callback(self, exchange, body):
        exchange.callbacks += 1
        if exchange.acknowledged:
            return reply({"message": "Already acknowledged", "code": 40060}, 400)
        exchange.acknowledged, exchange.deferred = time.perf_counter(), body["type"] in (5, 6)
        if not exchange.deferred:
            self._answer(exchange, body["data"])
        exchange.message = next(self._ids)
        answered = {"id": exchange.payload["id"], "response_message_id": str(exchange.message)}
        return reply({"interaction": answered})

    @staticmethod
    def _answer(exchange, message):
        exchange.messages.append(message)
        exchange.answered = exchange.answered or time.perf_counter()
        exchange.done.set()

    @staticmethod
    async def _body(request):
        if request.content_type == "multipart/form-data":
            return json.loads((await request.post())["payload_json"])
        return await request.json() if request.can_read_body else None
