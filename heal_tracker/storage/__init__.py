"""Party files, backups, settings, imports and exports."""
