from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0012_earlier_returns")]

    operations = [
        migrations.AddField(
            model_name="character",
            name="present",
            field=models.BooleanField(default=True, help_text="In the scene. Only an NPC can be absent."),
        ),
        migrations.AddField(
            model_name="character",
            name="tags",
            field=models.JSONField(default=list, help_text="The GM’s words for finding it in the bestiary."),
        ),
        migrations.AddField(
            model_name="character",
            name="busy",
            field=models.BooleanField(
                default=False, help_text="Its kit has something running, or damage that waits."
            ),
        ),
    ]
