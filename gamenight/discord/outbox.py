"""What waits to be sent, and the next message. Both are read as any player would read the log now."""

from dataclasses import dataclass

from campaign import log
from campaign.errors import NotFound
from campaign.models import AnyPlayer, Event
from campaign.web.pagination import Json
from characters.engine import secrecy
from characters.engine.history.visible import VisibleEvent, seen_by
from characters.engine.systems import action_of
from gamenight.discord.markup import length, literal, written
from gamenight.discord.models import Topic, Webhook
from gamenight.downtime import actions as downtime
from gamenight.nights.models import Night

GREETING = "discord-test"
CONTENT, TITLE, DESCRIPTION = 2_000, 256, 4_096
SUMMARY, DETAILS = 700, 1_200
LOOK_AHEAD = 500
EVENTS_A_MESSAGE = 20


@dataclass(frozen=True)
class Message:
    body: Json
    """Empty when there is nothing to say."""
    last_seq: int
    """The log is dealt with up to here once this has been sent."""
    events: int = 0


def waiting(webhook: Webhook) -> int:
    return len(_wanted(webhook, webhook.campaign.seq)) if webhook.token else 0


def next_message(webhook: Webhook) -> Message:
    """Returns the oldest events that wait, as many as fit in one message."""
    campaign = webhook.campaign
    last_seq = min(campaign.seq, webhook.sent_seq + LOOK_AHEAD)
    if webhook.sent_seq < webhook.unanswered_until:
        last_seq = webhook.unanswered_until  # Newer events don't join a message's last try.
    one_at_a_time = webhook.sent_seq < webhook.singly_until
    batch_size = 1 if one_at_a_time else EVENTS_A_MESSAGE
    seqs = _wanted(webhook, last_seq)[:batch_size]
    if not seqs:
        return Message({}, last_seq)
    viewer, last_seq = AnyPlayer(campaign), seqs[-1]
    events = secrecy.visible_events(viewer).filter(seq__in=seqs).defer("snapshots").order_by("seq")
    texts: list[str] = []
    for seen in seen_by(viewer, events):
        if seen.result.get("published") and "night" in seen.result:
            if texts:
                break
            return Message(_recap(seen), seen.event.seq, 1)
        text = _text(seen)
        if length("\n".join([*texts, text])) > CONTENT:
            break
        texts.append(text)
        last_seq = seen.event.seq
    return Message({"content": "\n".join(texts)} if texts else {}, last_seq, len(texts))


def _wanted(webhook: Webhook, last_seq: int) -> list[int]:
    """Returns the seqs of the events to send, up to this one. An undo is sent if what it undid would be."""
    events = (
        secrecy.visible_events(AnyPlayer(webhook.campaign))
        .filter(seq__range=(webhook.sent_seq, last_seq))
        .only("seq", "system", "kind", "subject", "status")
        .order_by("seq")
    )
    requests = events.filter(result__has_key="request").values_list("seq", flat=True)
    # A recap that was published twice while it waited is sent once.
    recaps = dict(
        events.filter(result__has_key="night", result__published=True).values_list("result__night", "seq")
    )
    topics = dict.fromkeys(requests, Topic.REQUESTS) | dict.fromkeys(recaps.values(), Topic.RECAPS)
    undone = log.links(events.filter(kind=secrecy.UNDO))
    on_topic, wanted = set(), []
    for event in events:
        if event.kind == secrecy.UNDO:
            chosen = undone.get(event.seq) in on_topic
        else:
            topic = topics.get(event.seq) or _topic(event)
            chosen = topic in webhook.sends or event.kind == GREETING
        if chosen:
            on_topic.add(event.seq)
            if event.status == Event.Status.DONE and event.seq > webhook.sent_seq:
                wanted.append(event.seq)
    return wanted


def _topic(event: Event) -> Topic | None:
    try:
        return Topic.ROLLS if action_of(event).rolls else None
    except NotFound:
        return None


def _recap(seen: VisibleEvent) -> Json:
    """Returns the recap as it reads now, or nothing if it is no longer published."""
    nights = Night.objects.filter(campaign_id=seen.event.campaign_id, published=True)
    night = nights.filter(key=seen.result["night"]).first()
    text = written(night.recap, DESCRIPTION) if night else ""
    if not (night and text):
        return {}
    return {"embeds": [{"title": literal(night.heading, TITLE), "description": text}]}


def _text(seen: VisibleEvent) -> str:
    """Returns an event's summary, with its working and any note quoted below."""
    details = [step["text"] for step in seen.steps] if "request" not in seen.result else []
    # A downtime's working would be cut off within the first character's tries.
    if seen.event.kind == downtime.resolve.name:
        details = [step["summary"] for step in seen.result.get("steps", ())]
    details.append(seen.result.get("note") or "")
    text = literal(" ".join(seen.event.summary.split()), SUMMARY)
    if quoted := " ".join(" ".join(details).split()):
        text += f"\n> {literal(quoted, DETAILS)}"
    return text
