from django.db import models

from characters.models import Character


class Purse(models.Model):
    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")
    luck = models.IntegerField()


class Token(models.Model):
    purse = models.ForeignKey(Purse, models.CASCADE, related_name="+")
    name = models.CharField(max_length=120)
