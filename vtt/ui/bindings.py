"""The shortcuts that are named in more than one place, in Qt's spelling. `widgets/keys.py` gives their names."""

TABLE_SAFE = "F4 Ctrl+Shift+T"
PEEK = "F3 Ctrl+Shift+K"
PLAYERS_SCREEN = "F5 Ctrl+Shift+D"
RULES = "F1 Ctrl+Shift+R"
PLAY_TURN = "F8 Ctrl+Return"
PRESENT = "Alt+End Alt+Shift+Right"
UP, DOWN = "PgUp Ctrl+Up", "PgDown Ctrl+Down"
