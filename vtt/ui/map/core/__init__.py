"""What the plan, tilted and side views share."""
