"""What the commands about accounts share."""

import sys
from argparse import ArgumentParser, Namespace
from getpass import getpass
from typing import TYPE_CHECKING

from spellwright.errors import CommandError

if TYPE_CHECKING:
    from campaign.models import User


def account(name: str) -> "User":
    from campaign.models import User

    try:
        return User.objects.get_by_natural_key(typed(name))
    except User.DoesNotExist:
        raise CommandError(
            f"There is no account named “{name}”. Make one with: spellwright adduser NAME"
        ) from None


def name_and_password(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME")
    parser.add_argument("--password-stdin", action="store_true", help="read the password from standard input")


def password(args: Namespace) -> str:
    if args.password_stdin:
        return typed(sys.stdin.buffer.readline().decode("utf-8-sig", "surrogateescape").rstrip("\r\n"))
    if not sys.stdin.isatty():
        raise CommandError(
            "There is no terminal to ask for the password at. Pipe it in with --password-stdin."
        )
    try:
        first, second = getpass("Password: "), getpass("The same again: ")
    except EOFError:
        raise CommandError("No password was given, so nothing changed.") from None
    if first != second:
        raise CommandError("The two passwords differ, so nothing changed.")
    return first


def typed(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise CommandError("Names and passwords must be sent as UTF-8.") from None
    return text
