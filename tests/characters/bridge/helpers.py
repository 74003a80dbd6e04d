from characters.bridge.models import Card
from tests.factories import id_of
from tests.rolls import HAND

ATTRIBUTES = {"str": "5H", "dex": "KD", "con": "2S", "int": "9C", "wis": "AH", "cha": "10D"}
WREN = {"attributes": ATTRIBUTES, "temple": "gods", "patron": "7C"}
SENSE = {"verb": "sense", "noun": "magic", "far": True}
WORKED = {**SENSE, "needed": 2, "rolls": {"draw": HAND}}


def piles(answer):
    sheet = answer.get("character", answer)["bridge"]
    return sheet["draw_count"], sheet["discard_count"]


def draw_order(character):
    rows = Card.objects.filter(sheet_id=id_of(character), place__isnull=False)
    return list(rows.order_by("place").values_list("code", flat=True))
