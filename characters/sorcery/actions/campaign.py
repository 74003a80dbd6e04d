"""What the GM does to several sheets at once."""

from dataclasses import replace

from campaign.web.answers import Answer
from characters.engine import secrecy
from characters.engine.action import Outcome, action
from characters.engine.play import Play
from characters.engine.shared_stores import CLOCK
from characters.models import Character
from characters.sheets.effects import running, settling, waiting
from characters.sorcery import schemas
from characters.sorcery.actions.playing import REST_LEAD
from characters.sorcery.forms.choices import EndSceneForm, HitsForm, SeveralForm
from characters.sorcery.store import SHEETS
from rulebook.refusal import Refusal
from rulebook.sorcery import ledger, vitals


class SceneEnded(Answer):
    scene: int


def next_scene(play: Play) -> None:
    running.end(play, lambda each: each.system == SHEETS.kind, how="")
    clock = play.state(CLOCK, CLOCK.kind)
    play.put(CLOCK, CLOCK.kind, replace(clock, scene=clock.scene + 1))


@action(
    "end-scene",
    "End the scene",
    group="time",
    result=SceneEnded,
    lead="Every running spell ends.",
    form=EndSceneForm,
    template="characters/sorcery/_end_scene.html",
    gm_only=True,
)
def end_scene(play: Play, body: schemas.EndScene) -> Outcome:
    hits = [each for each in waiting.everyones(play) if each.is_hit]
    settling.sweep(play, hits, apply=body.hits == "apply")
    next_scene(play)
    scene = play.state(CLOCK, CLOCK.kind).scene
    return Outcome(f"{play.member.user.name} ends the scene.", dict(SceneEnded(scene=scene)))


@action("award-gp", "Award GP", group="growth", button="Award", form=SeveralForm, gm_only=True)
def award_gp(play: Play, body: schemas.AwardGP) -> Outcome:
    chosen = _chosen(play, body)
    for each in chosen:
        sheet = ledger.award(play.table, play.sheet(SHEETS, each.key), body.amount, body.reason or "Awarded")
        play.put(SHEETS, each.key, sheet)
    names, for_gm = secrecy.named_openly(play, chosen)
    return Outcome(f"{play.member.user.name} awards {body.amount} GP to {names}.", for_gm=for_gm)


@action(
    "refill", "Call a rest", group="health", button="Rest", lead=REST_LEAD, form=SeveralForm, gm_only=True
)
def refill(play: Play, body: schemas.ForSeveral) -> Outcome:
    chosen = _chosen(play, body)
    play.put_all(SHEETS, {each.key: vitals.rest(play.sheet(SHEETS, each.key)) for each in chosen})
    running.rested(play, (each.key for each in chosen))
    names, for_gm = secrecy.named_openly(play, chosen)
    return Outcome(f"{play.member.user.name} calls a rest for {names}.", for_gm=for_gm)


@action("apply-hits", "Apply a spell’s roll", group="health", button="Apply", form=HitsForm, gm_only=True)
def apply_hits(play: Play, body: schemas.ApplyHits) -> Outcome:
    chosen = settling.find(
        play, body.hits, Refusal("no-such-hit", "That roll was already applied or dropped.")
    )
    return settling.settle_by_hand(play, chosen, body.amount)


def _chosen(play: Play, body: schemas.ForSeveral) -> list[Character]:
    chosen = play.player_characters("sorcery") if body.characters is None else play.targets(body.characters)
    if not chosen:
        raise Refusal("nobody", "No player has a Sorcery character yet.")
    play.states(SHEETS, (each.key for each in chosen))
    return chosen
