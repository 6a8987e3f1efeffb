"""Private PostgreSQL, Redis and Caddy servers, and the processes around them, on one machine."""
