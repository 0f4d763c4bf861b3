"""The tools of Build mode. One at a time has the pointer and the keys of both views."""
