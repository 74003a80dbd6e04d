from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("cosmos_spells", "0002_name_keys")]

    operations = [
        migrations.AddField("form", "expression", models.CharField(blank=True, default="", max_length=120))
    ]
