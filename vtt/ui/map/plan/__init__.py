"""The plan and tilted views."""
