"""The backup file, what it holds of each kind of database, and the daily one."""
