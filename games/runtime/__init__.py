"""What a process offers every feature: news, events, shared reads and metrics."""
