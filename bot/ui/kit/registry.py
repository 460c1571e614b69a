"""Functions that are found by a name, which is stored in a message or in the database."""

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Registry(dict[str, T], Generic[T]):
    def __init__(self, what: str) -> None:
        self._what = what

    def __call__(self, name: str) -> Callable[[T], T]:
        """Return a decorator that registers a function under a name."""

        def register(function: T) -> T:
            if name in self:
                raise ValueError(f"Two {self._what} are called {name}")
            self[name] = function
            return function

        return register
