"""A Bridge Hack sheet, and a row for each of its 52 cards."""

from django.db import models
from django.db.models import Q

from characters.models import Character
from rulebook.bridge.cards import DECK
from rulebook.bridge.temple import TEMPLES

ATTRIBUTE_COLUMNS = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")


class BridgeSheet(models.Model):
    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")
    strength = models.CharField(max_length=3)
    dexterity = models.CharField(max_length=3)
    constitution = models.CharField(max_length=3)
    intelligence = models.CharField(max_length=3)
    wisdom = models.CharField(max_length=3)
    charisma = models.CharField(max_length=3)
    temple = models.CharField(max_length=10)
    patron = models.CharField(max_length=3, blank=True)
    real_deck = models.BooleanField(help_text="Its cards are stand-ins that only count the piles.")

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(*((f"{column}__in", DECK) for column in ATTRIBUTE_COLUMNS)),
                name="bridge_attributes_are_cards",
            ),
            models.CheckConstraint(condition=Q(temple__in=tuple(TEMPLES)), name="bridge_temple_is_known"),
            models.CheckConstraint(condition=Q(patron__in=("", *DECK)), name="bridge_patron_is_a_card"),
        ]


class Card(models.Model):
    sheet = models.ForeignKey(BridgeSheet, models.CASCADE, related_name="cards", db_index=False)
    code = models.CharField(max_length=3)
    place = models.IntegerField(null=True, help_text="From the top of the draw pile; none for a discard.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sheet", "code"], name="one_of_each_card"),
            models.UniqueConstraint(fields=["sheet", "place"], name="one_card_a_place"),
            models.CheckConstraint(condition=Q(code__in=DECK), name="card_is_in_the_deck"),
        ]
