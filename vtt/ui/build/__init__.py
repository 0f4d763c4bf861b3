"""Build mode: the tools that sketch a scene, their palette and the inspector. It knows no ruleset."""
