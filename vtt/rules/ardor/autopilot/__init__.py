"""How characters play themselves."""
