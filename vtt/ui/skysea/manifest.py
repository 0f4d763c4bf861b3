"""What Skysea adds to the window: its sheet, hero builder and library."""

from vtt.ui.shell.records import Dock, Manifest, MenuEntry

MANIFEST = Manifest(
    menus={
        "File": [MenuEntry("Import foes…", "skysea.opening:import_foes")],
        "Table": [
            MenuEntry("After the fight…", "skysea.opening:after_fight", "Ctrl+E"),
            MenuEntry("New hero…", "skysea.opening:build_hero", "Ctrl+Shift+H"),
            MenuEntry("Gear and abilities…", "skysea.opening:edit_gear", gm_only=False),
            MenuEntry("Learn an ability with XP…", "skysea.opening:learn", gm_only=False),
            MenuEntry("Add a foe…", "skysea.opening:search_library", "Ctrl+L"),
            MenuEntry("Content packs…", "skysea.opening:show_packs"),
        ],
    },
    docks=[Dock("library", "Library", "skysea.library.panel:LibraryPanel")],
    start=["skysea.gone:GoneHeroes", "skysea.start:add_newcomer_buttons", "skysea.start:watch_packs"],
    creature_menu=["skysea.gone:GoneHeroes.add_entries", "skysea.opening:add_creature_entries"],
    foe_file="skysea.opening:import_foes",
    form="skysea.opening:show_form",
    sheet="skysea.sheet:SkyseaSheetPanel",
)
