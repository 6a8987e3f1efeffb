"""Webhooks: a message in each format, and what a receiver's answer means."""
