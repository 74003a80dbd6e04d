from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from campaign import name_keys


def key_schools(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    schools = apps.get_model("cosmos_spells", "School").objects.using(schema_editor.connection.alias)
    for campaign_id in set(schools.values_list("campaign_id", flat=True)):
        listed = list(schools.filter(campaign_id=campaign_id))
        for school, key in zip(listed, name_keys.keys_for([school.name for school in listed]), strict=True):
            schools.filter(pk=school.pk).update(name_key=key)


class Migration(migrations.Migration):
    dependencies = [("cosmos_spells", "0001_initial")]

    operations = [migrations.RunPython(key_schools)]
