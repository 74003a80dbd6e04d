from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0011_event_format_3"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="timelines",
            field=models.JSONField(default=dict, help_text="Its time lines, and who has travelled on them."),
        ),
    ]
