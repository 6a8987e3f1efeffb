"""The `live` role, which serves the stream of events and nothing else."""
