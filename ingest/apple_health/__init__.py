"""The Health app's own export, and the HealthKit rules that Health Auto Export shares."""
