from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import campaign.models.campaigns


def give_keys(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for school in apps.get_model("cosmos_spells", "School").objects.using(schema_editor.connection.alias):
        school.key = campaign.models.campaigns.new_key()
        school.save(update_fields=["key"])


class Migration(migrations.Migration):
    dependencies = [("cosmos_spells", "0003_form_expression")]

    operations = [
        migrations.AddField(
            model_name="school",
            name="key",
            field=models.CharField(default=campaign.models.campaigns.new_key, max_length=32),
        ),
        migrations.AddField(
            model_name="school", name="description", field=models.TextField(blank=True, default="")
        ),
        migrations.AddField(
            model_name="school",
            name="teachers",
            field=models.JSONField(default=list, help_text="Characters’ keys."),
        ),
        migrations.AddField(
            model_name="school",
            name="former_names",
            field=models.JSONField(default=list, help_text="Its spells may still give one of these."),
        ),
        migrations.AddField(model_name="school", name="version", field=models.IntegerField(default=0)),
        migrations.RunPython(give_keys, migrations.RunPython.noop),
    ]
