"""What spans every kind of challenge: moderation, merging, erasing and rebuilding."""
