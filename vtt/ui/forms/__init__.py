"""Forms: the inputs that all editors share, and the form of an action."""
