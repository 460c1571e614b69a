"""Quicker stand-ins for the painting of charts, and for slow parts of simcord and discord.py."""

import asyncio
import pickle
from types import SimpleNamespace

import simcord._dpy_internals
import simcord._runtime
import simcord.components
import simcord.env
import simcord.gateway
import simcord.http.router
import simcord.results
from discord.app_commands import AppCommand, CommandTree
from matplotlib.figure import Figure

import bot.ui.kit.studio

POLL = 0.01  # seconds between looks at a busy bot

declared, synced = [], {}


def copy_of(payload):
    return pickle.loads(pickle.dumps(payload))


def monotonic():
    env = simcord._runtime._selected_env(driver=False)
    return env._virtual_time if env else simcord._dpy_internals._REAL_MONOTONIC()


async def wait_unless_asleep(tasks, timeout, **options):
    """Wait for the bot's tasks, but not until the next poll if all are about to fall asleep."""
    await asyncio.sleep(0)
    envs = simcord._dpy_internals._clock_owners
    if options and any(set(tasks) <= env._work.external_waits.keys() for env in envs):
        return None
    return await asyncio.wait(tasks, timeout=max(timeout, POLL), **options)


async def sync(tree):
    """Register the commands as discord.py does, but write them out and read them back only once."""
    if not declared:
        declared.extend(command.to_dict(tree) for command in tree._get_all_commands())
    application = tree.client.application_id
    answer = await tree._http.bulk_upsert_global_commands(application, payload=copy_of(declared))
    ids = tuple(command["id"] for command in answer)
    if ids not in synced:
        synced[ids] = [AppCommand(data=command, state=None) for command in answer]
    return synced[ids]


def unpainted(drawing, height):
    """Run a chart's drawing, without the costly layout and pixels. See `painted_charts`."""
    drawing(Figure().add_subplot())
    return b"unpainted"


def install():
    bot.ui.kit.studio.render = unpainted
    simcord.env.asyncio = SimpleNamespace(**vars(asyncio) | {"wait": wait_unless_asleep})
    # The simulator deep-copies every payload. They are plain data, which pickle copies far sooner.
    simcord.components.deepcopy = simcord.results.deepcopy = copy_of
    simcord.gateway.copy = simcord.http.router.copy = SimpleNamespace(deepcopy=copy_of)
    # The simulator's clock runs an import statement at each reading.
    simcord._dpy_internals._clock_monotonic = monotonic
    # The simulator searches waiting tasks for `Client.wait_for`, which the bot never calls.
    simcord._dpy_internals.is_wait_for_listener = lambda client, task: False
    CommandTree.sync = sync
