"""Web push: the devices that asked for it, and the messages that they are sent."""
