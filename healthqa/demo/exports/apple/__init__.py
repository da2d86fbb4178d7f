"""Apple Health's export.zip."""
