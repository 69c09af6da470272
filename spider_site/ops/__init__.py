"""What keeps a site running: backups, health, metrics, logs, locks and the cache."""
