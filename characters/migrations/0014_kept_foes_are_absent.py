from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q


def mark(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Sends away the NPCs whom a fight held back, and marks every character whose kit is busy."""
    characters = apps.get_model("characters", "Character").objects.using(schema_editor.connection.alias)
    held_back = Q(offstage="copy") | Q(offstage="foe", visibility="hidden")
    characters.filter(held_back, owner=None, played_by="").update(present=False)
    for pk, kit in list(characters.values_list("pk", "combat")):
        if kit.get("running") or kit.get("blows"):
            characters.filter(pk=pk).update(busy=True)


class Migration(migrations.Migration):
    dependencies = [("characters", "0013_bestiary")]

    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
