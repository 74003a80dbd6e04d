from django.db import connection

from campaign import log
from campaign.models import Member


def test_the_role_is_read_after_the_lock_is_won(group):
    """On PostgreSQL, a query that waits for the lock reads every other row as it was before the wait."""
    member = Member.objects.get(user=group.gm.user)

    def demote_while_it_waits(execute, sql, *rest):
        result = execute(sql, *rest)
        if sql.startswith("SELECT") and "campaign_campaign" in sql:
            Member.objects.filter(pk=member.pk).update(role="player")
        return result

    with connection.execute_wrapper(demote_while_it_waits), log.locked(member):
        assert not member.is_gm
