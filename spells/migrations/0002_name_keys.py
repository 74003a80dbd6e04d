from collections import defaultdict

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models.functions import Coalesce

from campaign import name_keys
from rulebook import names
from spells.writing import search_text


def key_spells(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    spells = apps.get_model("spells", "Spell").objects.using(schema_editor.connection.alias)
    in_force = spells.annotate(
        name=Coalesce("current__name", "latest__name"),
        description=Coalesce("current__description", "latest__description"),
    )
    catalogues = defaultdict(list)
    for spell in in_force.values_list("pk", "campaign_id", "system", "name", "description", named=True):
        catalogues[spell.campaign_id, spell.system].append(spell)
    for catalogue in catalogues.values():
        keys = name_keys.keys_for([spell.name for spell in catalogue])
        rows = [
            (key, names.sort_key(spell.name), search_text(spell.name, spell.description), spell.pk)
            for spell, key in zip(catalogue, keys, strict=True)
        ]
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany(
                "UPDATE spells_spell SET name_key = %s, sort_key = %s, search = %s WHERE id = %s", rows
            )


class Migration(migrations.Migration):
    dependencies = [("spells", "0001_initial")]

    operations = [
        migrations.AddField("spell", "sort_key", models.BinaryField(default=b"")),
        migrations.RunPython(key_spells),
    ]
