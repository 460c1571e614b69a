"""Quicker stand-ins for slow parts of the simulator."""

import pickle
from types import SimpleNamespace

import simcord.components
import simcord.gateway
import simcord.http.router
import simcord.results


def copy_of(payload):
    return pickle.loads(pickle.dumps(payload))


def install():
    # The simulator deep-copies every payload. They are plain data, which pickle copies far sooner.
    simcord.components.deepcopy = simcord.results.deepcopy = copy_of
    simcord.gateway.copy = simcord.http.router.copy = SimpleNamespace(deepcopy=copy_of)
