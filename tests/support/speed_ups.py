"""Quicker stand-ins for the painting of charts, and for slow parts of simcord and discord.py."""

import asyncio
import pickle
from types import SimpleNamespace

import discord.app_commands.models
import simcord._dpy_internals
import simcord._runtime
import simcord.components
import simcord.env
import simcord.gateway
import simcord.http.router
import simcord.results
from matplotlib.figure import Figure

import bot.ui.kit.studio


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
    return await asyncio.wait(tasks, timeout=timeout, **options)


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
    # Of the commands that Discord sends back at a start, the bot reads the names and no options.
    discord.app_commands.models.Argument._from_data = lambda argument, data: None
