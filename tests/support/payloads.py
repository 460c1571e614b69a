"""The fields that discord.py needs. User 1 has Manage Server; a channel's id is its server's."""

from typing import NamedTuple

APPLICATION = 999_999
MANAGE_SERVER = 1 << 5
BOT_PERMISSIONS = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 15


class User(NamedTuple):
    id: int


class File(NamedTuple):
    id: int
    url: str
    size: int


def user(number):
    return {"id": str(number), "username": f"p{number}", "discriminator": "0", "avatar": None}


def member(number):
    permissions = str(MANAGE_SERVER * (number == 1))
    return {"user": user(number), "roles": [], "flags": 0, "permissions": permissions}


def application():
    flags = {"bot_public": False, "bot_require_code_grant": False, "verify_key": ""}
    return flags | {
        "id": str(APPLICATION),
        "name": "elobot",
        "description": "",
        "icon": None,
        "owner": user(1),
    }


def gateway(url):
    limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    return {"url": url, "shards": 1, "session_start_limit": limit}


def ready(servers, url, shard):
    guilds = [{"id": str(server), "unavailable": True} for server in servers]
    session = {"session_id": "session", "resume_gateway_url": url, "shard": shard}
    return session | {"user": user(APPLICATION), "guilds": guilds}


def guild(server):
    everyone = {"id": str(server), "name": "@everyone", "permissions": str(BOT_PERMISSIONS)}
    channel = {"id": str(server), "type": 0, "name": "games", "position": 0}
    return {
        "id": str(server),
        "name": f"Server {server}",
        "unavailable": False,
        "owner_id": "1",
        "roles": [everyone],
        "channels": [channel],
        "members": [member(APPLICATION)],
    }


def message(number, channel):
    return {
        "id": str(number),
        "channel_id": str(channel),
        "type": 0,
        "content": "",
        "components": [],
    }


def interaction(number, kind, server, author, data):
    return {
        "id": str(number),
        "application_id": str(APPLICATION),
        "type": kind,
        "token": f"token{number}",
        "version": 1,
        "attachment_size_limit": 10 * 2**20,
        "guild_id": str(server),
        "channel": {"id": str(server)},
        "member": member(author),
        "app_permissions": str(BOT_PERMISSIONS),
        "data": data,
    }


def press(number, server, author, custom_id):
    data = {"custom_id": custom_id, "component_type": 2}
    return interaction(number, 3, server, author, data) | {"message": message(7, server)}


def command(number, server, author, name, values):
    options, resolved = [], {"users": {}, "attachments": {}}
    for option, value in values.items():
        kind = {str: 3, int: 4, bool: 5, User: 6, float: 10, File: 11}[type(value)]
        if isinstance(value, User):
            resolved["users"][str(value.id)] = user(value.id)
        if isinstance(value, File):
            upload = {"filename": "results.csv", "url": value.url, "proxy_url": value.url}
            resolved["attachments"][str(value.id)] = upload | {
                "id": str(value.id),
                "size": value.size,
            }
        options.append(
            {"name": option, "type": kind, "value": str(value.id) if kind in (6, 11) else value}
        )
    root, *rest = name.split()
    if rest:
        options = [{"name": rest[0], "type": 1, "options": options}]
    data = {"id": "1", "name": root, "type": 1, "options": options, "resolved": resolved}
    return interaction(number, 2, server, author, data)
