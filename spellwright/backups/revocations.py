"""Stops a restore from letting anyone back in: what was revoked or changed after the backup stays so.

The backup may also be the later of the two, as when an installation moves back to a database that it had left.
Ids, times and each campaign's `seq` tell which of them knows better.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from django.db import DatabaseError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model

from campaign.membership import members
from campaign.models import Campaign, Departure, Installation, Invite, Member, OneTimeLink, Token, User
from characters.sheets.actions import ownership
from gamenight.discord.models import Webhook
from gamenight.table_view.models import TableView
from rulebook import words
from rulebook.refusal import Refusal
from spellwright.backups import rows
from spellwright.installation import migrating

Row = dict[str, Any]
TABLES: tuple[type[Model], ...] = (
    *(User, Token, OneTimeLink, Installation),
    *(Campaign, Member, Departure, Invite, Webhook, TableView),
)
NEVER = datetime.min.replace(tzinfo=UTC)


@dataclass
class Access:
    """Who and what a database lets in. A table that couldn't be read is left out."""

    rows: dict[type[Model], list[Row]] = field(default_factory=dict)
    last_ids: dict[type[Model], int] = field(default_factory=dict)
    damaged: set[type[Model]] = field(default_factory=set)


def read(database: BaseDatabaseWrapper) -> Access:
    """Reads a database that may be damaged, or may not have been upgraded yet."""
    access = Access()
    try:
        apps = migrating.models_of(database)
    except DatabaseError:
        access.damaged.update(TABLES)
    else:
        for model in TABLES:
            try:
                stored = apps.get_model(model._meta.label)
                access.last_ids[model] = rows.last_id(stored, database) or 0
                access.rows[model] = list(stored._base_manager.using(database.alias).values())
            except LookupError:  # An earlier release had no such table.
                continue
            except DatabaseError:
                access.damaged.add(model)
    return access


@transaction.atomic
def keep(present: Access, *, has_our_key: bool) -> list[str]:
    """Changes the default database, a backup's copy, to agree with `present`. Returns a sentence for each change."""
    users = _in_both(present, User, "name")
    campaigns = _in_both(present, Campaign, "created")
    same_passwords = User.objects.filter(password__in=[row["password"] for row in users.values()])
    if not (has_our_key or campaigns or same_passwords.exists()):
        return []  # It is another installation's.
    later = {
        each.pk for each in Campaign.objects.filter(pk__in=campaigns) if campaigns[each.pk]["seq"] > each.seq
    }
    _carry_new_tokens(present, users)
    notes = [
        *_passwords(users),
        *_revoked(present, Token, "digest", "API token", user__in=users),
        *_revoked(present, OneTimeLink, "digest", "one-time link", user__in=users),
        *_revoked(present, Invite, "token", "invite", campaign__in=campaigns),
        *_revoked(present, TableView, "token", "TV link", campaign__in=campaigns),
        *_webhooks(present, later),
        *_roles(present, later, users),
        *_departures(present, campaigns, users),
    ]
    if unread := [model._meta.verbose_name_plural for model in TABLES if model in present.damaged]:
        notes.append(
            f"The present {words.listed(map(str, unread))} couldn’t be read. "
            "Check those in the backup: any that were revoked or changed since are back as they were."
        )
    is_closed = any(not row["open_sign_up"] for row in present.rows.get(Installation, ()))
    if is_closed and Installation.objects.filter(open_sign_up=True).update(open_sign_up=False):
        notes.append("Signing up still needs an invite.")
    return notes


def _in_both(present: Access, model: type[Model], mark: str) -> dict[int, Row]:
    """Returns the present rows, by id, that the backup has too, with the same value in the column `mark`."""
    marks = dict(model._default_manager.values_list("pk", mark))
    return {row["id"]: row for row in present.rows.get(model, ()) if marks.get(row["id"]) == row[mark]}


def _passwords(users: dict[int, Row]) -> Iterator[str]:
    for user in User.objects.filter(pk__in=users):
        now = users[user.pk]
        changed = now.get("password_changed")
        # The first two formats kept no time of change, and there the last sign-in has to tell.
        present_age = (changed or NEVER, now["last_login"] or NEVER)
        backup_age = (user.password_changed or NEVER, user.last_login or NEVER)
        if now["password"] != user.password and present_age >= backup_age:
            User.objects.filter(pk=user.pk).update(password=now["password"], password_changed=changed)
            yield f"{user.name} keeps the password that they have now."


def _carry_new_tokens(present: Access, users: dict[int, Row]) -> None:
    """Keeps the tokens that were made after the backup, which may have replaced revoked ones."""
    last = rows.last_id(Token, connections["default"]) or 0
    for row in present.rows.get(Token, ()):
        if row["id"] > last and row["user_id"] in users:
            Token.objects.create(**row)
            Token.objects.filter(pk=row["id"]).update(created=row["created"])


def _revoked(present: Access, model: type[Model], secret: str, called: str, **shared: Any) -> Iterator[str]:
    """Deletes the rows whose ids the present database has handed out, and whose secrets it no longer has."""
    if model not in present.rows:
        return
    last, working = present.last_ids[model], {row[secret] for row in present.rows[model]}
    issued = model._default_manager.filter(pk__lte=last, **shared).values_list("pk", secret)
    count, _ = model._default_manager.filter(
        pk__in=[pk for pk, each in issued if each not in working]
    ).delete()
    if count:
        yield f"{words.count(count, called)} that had been revoked or used will not work again."
    # So that a later backup, restored after this one, doesn't bring them back either.
    if last > (rows.last_id(model, connections["default"]) or 0):
        rows.continue_after(last, model, connections["default"])


def _webhooks(present: Access, later: set[int]) -> Iterator[str]:
    if Webhook not in present.rows:
        return
    sent = {
        (row["campaign_id"], row["token"], row["thread"]): row["sent_seq"] for row in present.rows[Webhook]
    }
    for webhook in Webhook.objects.filter(campaign__in=later).select_related("campaign"):
        sent_seq = sent.get((webhook.campaign_id, webhook.token, webhook.thread))
        if sent_seq is not None:
            # What waited when the backup was made has been sent since, and mustn't go again.
            webhook.sent_seq = max(webhook.sent_seq, min(sent_seq, webhook.campaign.seq))
            webhook.save(update_fields=["sent_seq"])
        else:
            webhook.delete()
            yield f"{webhook.campaign.name} is disconnected from the Discord channel that it had left."


def _roles(present: Access, later: set[int], users: dict[int, Row]) -> Iterator[str]:
    # GMs come first, so that a campaign has one when another steps down.
    for row in sorted(present.rows.get(Member, ()), key=lambda row: row["role"] != Member.Role.GM):
        seat = _seat(row) if row["campaign_id"] in later and row["user_id"] in users else None
        if seat and seat.role != row["role"]:
            with suppress(Refusal):  # The backup has no other GM.
                gm = seat if seat.is_gm else members.of(seat)[0]
                role = members.set_role(gm, seat.user_id, row["role"]).get_role_display()
                yield f"{seat.user.name} keeps their present role in {seat.campaign.name}: {role}."


def _departures(present: Access, campaigns: dict[int, Row], users: dict[int, Row]) -> Iterator[str]:
    if Member not in present.rows:
        return
    seated = {(row["campaign_id"], row["user_id"]) for row in present.rows[Member]}
    for row in present.rows.get(Departure, ()):
        campaign_id, user_id = row["campaign_id"], row["user_id"]
        if campaign_id not in campaigns or user_id not in users or (campaign_id, user_id) in seated:
            continue
        came_back = Departure.objects.filter(campaign_id=campaign_id, user_id=user_id, seq__gte=row["seq"])
        if (seat := _seat(row)) and not came_back.exists():
            with suppress(Refusal):  # The backup has no other GM.
                ownership.remove(seat, user_id)
                yield f"{seat.user.name} had left {seat.campaign.name}, and stays out."


def _seat(row: Row) -> Member | None:
    return Member.objects.filter(campaign_id=row["campaign_id"], user_id=row["user_id"]).first()
