"""The `spellwright` command.

Each command is a module named in COMMANDS. Its docstring is its help, `arguments(parser)` declares what it
takes, and `run(args)` does it. `run` calls `startup.prepare()` before it imports any model, and fails by
raising CommandError or a Refusal.
"""

import io
import os
import sqlite3
import sys
from argparse import SUPPRESS, ArgumentParser
from importlib import import_module

from django.db import Error as DatabaseError

from rulebook.refusal import Refusal
from spellwright.errors import CommandError
from spellwright.installation import data

COMMANDS = {
    "serve": "serve",
    "adduser": "adduser",
    "passwd": "passwd",
    "token": "token",
    "export": "export",
    "import": "importing",
    "backup": "backup",
    "restore": "restore",
}
DATA_HELP = "the data folder (default: SPELLWRIGHT_DATA, else your user data folder)"


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    args = _parser().parse_args(_with_command(sys.argv[1:]))
    if "data" in args:
        os.environ["SPELLWRIGHT_DATA"] = args.data
    try:
        args.run(args)
    except (CommandError, Refusal) as error:
        sys.exit(str(error))
    except (DatabaseError, sqlite3.Error) as error:
        sys.exit(_about_database(error))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")
    except KeyboardInterrupt:
        sys.exit(130)


def _parser() -> ArgumentParser:
    anywhere = ArgumentParser(add_help=False)
    anywhere.add_argument("--data", metavar="DIR", default=SUPPRESS, help=DATA_HELP)
    parser = ArgumentParser(
        "spellwright", description="A character manager for game night.", parents=[anywhere]
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, module in COMMANDS.items():
        command = import_module(f"{__name__}.{module}")
        own = commands.add_parser(name, help=command.__doc__, description=command.__doc__, parents=[anywhere])
        command.arguments(own)
        own.set_defaults(run=command.run)
    return parser


def _with_command(words: list[str]) -> list[str]:
    """Puts `serve` first if no command is given, so that `run.py` and `run.py --lan` are enough."""
    rest = [word for word in words if not word.startswith("--data=")]
    if words[:1] == ["--data"]:
        rest = words[2:]
    serving = not rest or (rest[0].startswith("-") and rest[0] not in ("-h", "--help"))
    return ["serve", *words] if serving else words


def _about_database(error: Exception) -> str:
    message = f"The database can’t be used: {str(error).strip()}"
    if any(words in message for words in ("malformed", "not a database")):
        return f"{message}. Restore a backup: the data folder keeps recent ones in backups/."
    from_sqlite = isinstance(error.__cause__ or error, sqlite3.Error)
    if from_sqlite and data.location().is_dir() and (cause := data.obstacle(data.location())):
        return f"Spellwright can’t write in its data folder, {data.location()}: {cause}."
    return message
