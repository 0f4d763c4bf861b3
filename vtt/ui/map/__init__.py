"""The map: plan, tilted and side views of a scene, drawn from a seat's play alone."""
