"""The outbox, and what drains it. No request waits for anything outside the service."""
