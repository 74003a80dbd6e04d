from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("cosmos_spells", "0004_teachers")]

    operations = [
        migrations.AddConstraint(
            model_name="school",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="one_school_a_key"),
        ),
    ]
