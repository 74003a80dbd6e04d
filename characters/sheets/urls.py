from dataclasses import replace

from django.urls import path

from characters.approvals import requests
from characters.sheets.actions import roller
from characters.sheets.combat import blows, conditions, rolls
from characters.sheets.effects import actions as effects
from characters.sheets.views import acting, combat, creating, editing, events, party, queue, screen, undoing

ASK = replace(requests.ask, body=requests.ask_body())

urlpatterns = [
    path("campaigns/<id:campaign_id>", party.party, name="party"),
    path("campaigns/<id:campaign_id>/archived", party.archived, name="archived"),
    path("campaigns/<id:campaign_id>/screen", screen.screen, name="screen"),
    path("campaigns/<id:campaign_id>/mine", party.mine, name="mine"),
    path("campaigns/<id:campaign_id>/queue", queue.queue, name="queue"),
    path("campaigns/<id:campaign_id>/log", events.log, name="log"),
    path("campaigns/<id:campaign_id>/pulse", events.pulse, name="pulse"),
    path("campaigns/<id:campaign_id>/roll", acting.shared_on_campaign, {"action": roller.roll}, name="roll"),
    path("campaigns/<id:campaign_id>/characters/new", creating.new, name="new-character"),
    path("campaigns/<id:campaign_id>/characters/from-paper", creating.from_paper, name="from-paper"),
    path(
        "campaigns/<id:campaign_id>/do/<slug:system>/<slug:name>",
        acting.act_on_campaign,
        name="act-on-campaign",
    ),
    path("characters/<id:character_id>", party.sheet, name="sheet"),
    path("characters/<id:character_id>/tab/<slug:tab>", party.sheet, name="tab"),
    path("characters/<id:character_id>/do/<slug:system>/<slug:name>", acting.act, name="act"),
    path("characters/<id:character_id>/ask", acting.shared, {"action": ASK}, name="ask"),
    path("characters/<id:character_id>/edit", editing.PersonEditor.as_view(), name="edit-person"),
    path("characters/<id:character_id>/numbers", editing.NumbersEditor.as_view(), name="edit-numbers"),
    path("characters/<id:character_id>/edit/<slug:system>", editing.SheetEditor.as_view(), name="edit-sheet"),
    path("characters/<id:character_id>/archive", editing.archive, name="archive"),
    path("characters/<id:character_id>/hand-over", editing.hand_over, name="hand-over"),
    path("characters/<id:character_id>/duplicate", creating.duplicate, name="duplicate"),
    path("characters/<id:character_id>/combat", combat.KitEditor.as_view(), name="edit-combat"),
    *(
        path(
            f"characters/<id:character_id>/{action.name}", acting.shared, {"action": action}, name=action.name
        )
        for action in (rolls.use, conditions.add, conditions.remove, effects.end, effects.put)
    ),
    path("characters/<id:character_id>/health", screen.health, name="health"),
    path("characters/<id:character_id>/cast-again", combat.cast_again, name="cast-again"),
    path(
        "campaigns/<id:campaign_id>/apply-blows",
        acting.shared_on_campaign,
        {"action": blows.apply},
        name="apply-blows",
    ),
    path("events/<id:event_id>", events.event, name="event"),
    path("events/<id:event_id>/answer", events.answer, name="answer"),
    path("events/<id:event_id>/cancel", events.cancel, name="cancel"),
    path("events/<id:event_id>/undo", undoing.undo, name="undo"),
    path("events/<id:event_id>/undo-back", undoing.undo_back, name="undo-back"),
    path("requests/<id:request_id>", queue.review, name="review"),
    path("requests/<id:request_id>/withdraw", queue.withdraw, name="withdraw"),
    path("requests/<id:request_id>/read", queue.mark_read, name="mark-read"),
]
