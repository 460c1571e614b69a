"""`python -m tests.support.launch PORT MODULE ARGS...` runs a bot against a loopback port."""

import sys
from importlib import import_module

import discord
import yarl


def main(port, module, *arguments):
    sys.argv[1:] = arguments
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    import_module(module).main()


if __name__ == "__main__":
    main(*sys.argv[1:])
