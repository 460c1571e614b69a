"""Work that the tests in this process can do without. A bot in a process of its own does it all."""

import pickle
from functools import partialmethod
from types import SimpleNamespace

import simcord.components
import simcord.gateway
import simcord.http.router
import simcord.results

from bot.store.database import Database


def copy_of(payload):
    return pickle.loads(pickle.dumps(payload))


def install():
    # The simulator deep-copies every payload. They are plain data, which pickle copies far sooner.
    simcord.components.deepcopy = simcord.results.deepcopy = copy_of
    simcord.gateway.copy = simcord.http.router.copy = SimpleNamespace(deepcopy=copy_of)
    # No test cuts the power, so a commit needn't wait for the disk.
    Database.write = partialmethod(Database.write, is_durable=False)
