"""What Ardor adds to the window."""

from vtt.ui.shell.records import Dock, Manifest, MenuEntry

_DIALOGS = "ardor.opening:ArdorDialogs"

MANIFEST = Manifest(
    menus={
        "Help": [MenuEntry("Show the hints again", "guide.start:show_hints")],
        "Scene": [
            MenuEntry("Scene aspects…", f"{_DIALOGS}.scene_aspects"),
            MenuEntry("Generate a place…", "build.mode:BuildMode.generate", "Ctrl+G"),
        ],
        "Table": [
            MenuEntry("New hero…", f"{_DIALOGS}.new", "Ctrl+Shift+H", {"side": "heroes"}),
            MenuEntry("Add a foe…", "shell.docks:Docks.show", "Ctrl+L", {"name": "cast"}),
            MenuEntry("Skill list…", "ardor.skills:SkillListEditor"),
        ],
    },
    docks=[Dock("cast", "Cast", f"{_DIALOGS}.cast")],
    start=["ardor.start:add_scene_panel"],
    creature_menu=[f"{_DIALOGS}.add_to_menu"],
    sheet="ardor.start:sheet_panel",
    form=f"{_DIALOGS}.form",
)
