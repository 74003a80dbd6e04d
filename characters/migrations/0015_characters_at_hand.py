from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0014_kept_foes_are_absent"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="character",
            name="active_characters",
        ),
        migrations.RemoveField(
            model_name="character",
            name="offstage",
        ),
        migrations.AddIndex(
            model_name="character",
            index=models.Index(
                condition=models.Q(
                    ("archived", False), models.Q(("present", True), ("busy", True), _connector="OR")
                ),
                fields=["campaign"],
                name="characters_at_hand",
            ),
        ),
    ]
