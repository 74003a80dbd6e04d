"""Saves the whole installation in one file. Safe while the server runs."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from django.conf import settings

from spellwright import startup
from spellwright.backups import files
from spellwright.errors import CommandError
from spellwright.installation import data


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)


def run(args: Namespace) -> None:
    startup.prepare()
    path = args.file.resolve()
    if path.parent == settings.DATA and path.name.startswith((data.DATABASE, data.KEY)):
        raise CommandError(f"{args.file} is part of the installation itself. Give the backup another name.")
    if not path.parent.is_dir():
        raise CommandError(f"There is no folder {path.parent} to save the backup in.")
    if path.exists() and not (path.is_file() and (path.stat().st_size == 0 or files.is_sqlite(path))):
        raise CommandError(f"{args.file} exists and is not an earlier backup. Give the backup another name.")
    files.write(path)
    print(f"Saved everything in {args.file}. Keep it private: it holds every account and secret.")
