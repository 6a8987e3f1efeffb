"""What a race adds to a contest: its start, the queue, and ratings."""
