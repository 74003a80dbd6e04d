"""How a command fails when the host can put it right."""


class CommandError(Exception):
    """A sentence that names the cause and the way out. It is shown without a traceback."""
