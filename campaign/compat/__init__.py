"""Keeps programs that were written against a release working, by the rows of `table.py`.

Each app's `__init__.py` imports this package. Spellwright's own code uses only the present names.
"""

import sys
from collections.abc import Sequence
from functools import partial, wraps
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from operator import attrgetter
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from campaign.compat.table import ATTRIBUTES, MODULES, NAMES


class ReleasedNames(MetaPathFinder):
    """Sends the import of a module in the table to one of the two loaders below."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MODULES:
            return ModuleSpec(name, MovedModule())
        if name not in NAMES and name not in ATTRIBUTES:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin:
            spec.loader = WithOldNames(name, spec.origin)
        return spec


class MovedModule(Loader):
    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MODULES[module.__name__])


class WithOldNames(SourceFileLoader):
    """Loads a module as usual, and then lets it and its classes answer to their old names too."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_old_name, module.__name__)
        for class_name, old, new in ATTRIBUTES.get(module.__name__, ()):
            _keep_attribute(getattr(module, class_name), old, new)


def _old_name(module: str, name: str) -> Any:
    if name not in NAMES.get(module, ()):
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    return resolve_name(NAMES[module][name])


def _keep_attribute(cls: Any, old: str, new: str) -> None:
    """Lets the old name be read, assigned, passed as a keyword, and overridden in a subclass."""
    alias = property(attrgetter(new), lambda self, value: setattr(self, new, value))
    construct = cls.__init__

    @wraps(construct)
    def init(self: Any, *args: Any, **kwargs: Any) -> None:
        if old in kwargs:
            kwargs[new] = kwargs.pop(old)
        construct(self, *args, **kwargs)
        if getattr(type(self), old) is not alias:
            setattr(self, new, getattr(self, old))

    cls.__init__ = init
    setattr(cls, old, alias)


sys.meta_path.insert(0, ReleasedNames())
