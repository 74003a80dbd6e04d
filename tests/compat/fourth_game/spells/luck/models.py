from django.db import models

from spells.models import Revision


class Charm(models.Model):
    revision = models.OneToOneField(Revision, models.CASCADE, primary_key=True, related_name="+")
    rank = models.IntegerField()
