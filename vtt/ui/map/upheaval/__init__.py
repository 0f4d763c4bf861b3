"""The animations of ground that collapses, breaks off, rises, sinks or is revealed."""
