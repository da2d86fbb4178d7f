from django.db import migrations


class Migration(migrations.Migration):
    """A stream's versions now say from which day it changed. They only serve caches."""

    dependencies = [("store", "0003_statements")]
    operations = [migrations.RunSQL("UPDATE state SET stream_versions = '{}'")]
