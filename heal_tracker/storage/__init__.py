"""Party files, backups, the log's archive and settings."""
