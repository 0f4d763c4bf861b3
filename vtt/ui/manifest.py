"""What the window holds in every game. Each game adds a manifest of its own, in `ui/<game>/manifest.py`."""

from functools import partial

from vtt.seats import Seat
from vtt.ui.bindings import PLAY_TURN, PLAYERS_SCREEN, PRESENT, RULES, TABLE_SAFE
from vtt.ui.shell.records import Dock, Manifest, MenuEntry, MenuItem, Submenu

_anyone = partial(MenuEntry, gm_only=False)


def _has_realm(seat: Seat) -> bool:
    return seat.play.ruleset.in_the_sky


def _has_tactics(seat: Seat) -> bool:
    return seat.play.ruleset.tactics is not None


def _has_backdrop(seat: Seat) -> bool:
    return seat.play.scene.backdrop is not None


def _in_the_past(seat: Seat) -> bool:
    return seat.past is not None


_FILE: list[MenuItem] = [
    MenuEntry("New campaign…", "files.opening:new", "New"),
    MenuEntry("Open…", "files.opening:choose", "Open"),
    Submenu("Open recent", fill="files.opening:list_recent", empty="No other campaigns yet"),
    MenuEntry("Show in folder", "files.opening:show_in_folder"),
    MenuEntry("Backups…", "files.opening:browse_backups"),
    MenuEntry("Restore from JSON…", "files.opening:restore_json"),
    "separator",
    MenuEntry("Save a copy…", "files.copies:save_a_copy", "Ctrl+Shift+S"),
    MenuEntry("Save a copy for players…", "files.copies:save_for_players"),
    MenuEntry("Export the campaign as JSON…", "files.copies:export_json"),
    "separator",
    MenuEntry("Rename the campaign…", "files.dialogs:Rename"),
    MenuEntry("Compact…", "files.copies:compact"),
    "separator",
    Submenu(
        "Export the log as Markdown",
        [
            MenuEntry(f"{what}{whose}…", "files.copies:export_log", args={"last_evening": last, "players": bool(whose)})
            for what, last in (("This evening", True), ("The whole campaign", False))
            for whose in ("", ", for players")
        ],
    ),
    _anyone("Print or save as PDF…", "printing.dialog:PrintDialog", "Print", {"only": None}),
    Submenu(
        "Notes as Markdown",
        [
            MenuEntry("Import a note…", "journal.panel:Journal.import_notes"),
            MenuEntry("Import a folder of notes…", "journal.panel:Journal.import_folder"),
            MenuEntry("Export all notes…", "journal.panel:Journal.export_notes"),
            MenuEntry(
                "Export the shared notes, for players…", "journal.panel:Journal.export_notes", args={"players": True}
            ),
        ],
    ),
    MenuEntry("Import a hero…", "files.heroes:import_hero"),
    Submenu("Export a hero", fill="files.heroes:list_heroes", empty="No heroes yet"),
    "game",
    "separator",
    _anyone("Quit", "shell.window:MainWindow.quit", "Ctrl+Q", name="quit"),
]

_EDIT: list[MenuItem] = [
    _anyone("Undo", "shell.undo:UndoRedo.ask", "Undo", {"way": "undo"}, name="undo"),
    _anyone("Redo", "shell.undo:UndoRedo.ask", "Ctrl+Shift+Z Ctrl+Y", {"way": "redo"}, name="redo"),
    "separator",
    _anyone("Search the campaign", "journal.panel:Journal.begin_search", "Find"),
]

_SCENE_SHOWN = "map.keys:shows_scene"
_VIEW: list[MenuItem] = [
    MenuEntry("Build or play", "seat:QtSeat.toggle_building", "Ctrl+B"),
    MenuEntry("The realm", "seat:QtSeat.toggle_realm", "Ctrl+R", gm_only=False, offered=_has_realm),
    "separator",
    _anyone("Fit all", "map.keys:fit", "0"),
    _anyone("Zoom in", "map.keys:zoom", "Ctrl++ Ctrl+=", {"steps": 1}),
    _anyone("Zoom out", "map.keys:zoom", "Ctrl+-", {"steps": -1}),
    _anyone("Plan or tilted view", "map:MapView.toggle_tilt", "Ctrl+T", enabled=_SCENE_SHOWN),
    _anyone("Turn left", "map:MapView.turn", ",", {"quarters": -1}, enabled=_SCENE_SHOWN),
    _anyone("Turn right", "map:MapView.turn", ".", enabled=_SCENE_SHOWN),
    _anyone("Floor above", "map.keys:step_floor", args={"up": 1}, enabled="map.keys:has_floors"),
    _anyone("Floor below", "map.keys:step_floor", args={"up": -1}, enabled="map.keys:has_floors"),
    _anyone(
        "All labels (or hold L)", "map.keys:toggle_all_labels", ticked="map.keys:keeps_all_labels", enabled=_SCENE_SHOWN
    ),
    _anyone(
        "Side view",
        "map.side.fold:SideFold.toggle",
        "Ctrl+Shift+V",
        ticked="map.side.fold:SideFold.is_open",
        enabled=_SCENE_SHOWN,
    ),
    "separator",
    _anyone("Full sheet…", "full_sheet.start:show_sheet", "Ctrl+Shift+I"),
    "docks",
    "separator",
    Submenu("Theme", fill="shell.look:list_themes", gm_only=False),
    Submenu("UI scale", fill="shell.look:list_scales", gm_only=False),
    _anyone("Animations", "shell.look:toggle_animations", ticked="theme:animations"),
    _anyone("Full screen", "shell.look:toggle_full_screen", "FullScreen F11", name="full-screen"),
    _anyone("Put the panels back", "shell.docks:Docks.reset"),
]

_STORY = "story.start:StoryControls"
_SCENE: list[MenuItem] = [
    _anyone("Show the story and goal", f"{_STORY}.open", enabled=f"{_STORY}.has_story"),
    MenuEntry("Write the story and goal…", "story.editor:StoryEditor"),
    "separator",
    _anyone("Export the map as a picture…", "map.export:ExportDialog"),
    MenuEntry("Generate an island…", "build.mode:BuildMode.generate", "Ctrl+G", offered=_has_realm),
    MenuEntry("New scene", "atlas.panel:Atlas.add_scene"),
    MenuEntry("Import a picture, map or scene…", "atlas.actions:import_file"),
    MenuEntry("Make a terrain piece from a picture…", "own_scenery.dialogs:ask_for_piece"),
    MenuEntry("Rename scene", "atlas.panel:Atlas.rename_scene"),
    MenuEntry("Duplicate scene", "atlas.actions:duplicate"),
    MenuEntry("Export scene…", "atlas.actions:export"),
    MenuEntry("Delete scene", "atlas.actions:delete"),
    "separator",
    MenuEntry("Travel…", "atlas.journey:ask_to_travel"),
    "separator",
    MenuEntry("New clock…", "clocks.dialogs:ClockDialog"),
    MenuEntry("New trigger…", "clocks.dialogs:TriggerDialog"),
    MenuEntry("New note", "journal.panel:Journal.add_note"),
    MenuEntry("New handout…", "journal.panel:Journal.add_handout"),
    "separator",
    Submenu(
        "Backdrop",
        [
            MenuEntry("Choose a picture…", "pictures.actions:lay_backdrop"),
            MenuEntry("Paste a picture", "pictures.receiver:Receiver.paste"),
            MenuEntry("Scale and position…", "pictures.actions:ask_for_scale", enabled=_has_backdrop),
            MenuEntry("Remove the backdrop", "pictures.actions:remove_backdrop", enabled=_has_backdrop),
        ],
    ),
    Submenu("Explored spans", fill="shell.table_menu:list_explored", empty="No spans yet: draw some in Build mode"),
    "game",
]

_ON_THE_MAP: list[MenuItem] = [
    _anyone("Select the next creature", "map.keys:step", "N", {"by": 1}),
    _anyone("Select the previous creature", "map.keys:step", "Shift+N", {"by": -1}),
    _anyone("Select the party", "group.party_button:PartyButton.choose", "Shift+P"),
    _anyone("Target the next creature", "map.keys:step", "T", {"by": 1, "aiming": True}),
    _anyone("Target the previous creature", "map.keys:step", "Shift+T", {"by": -1, "aiming": True}),
    _anyone("Move the selected creature by keyboard", "map:MapView.move_by_keyboard", "W"),
    _anyone("Open the selected creature's menu", "map.keys:show_menu", "Shift+M", enabled=_SCENE_SHOWN),
    _anyone("Draw with the pen", "own_scenery.pen:PenBar.toggle", "Ctrl+Shift+P"),
    _anyone("Ping the selected creature", "map:MapView.ping_selection", "B"),
]

_TIMELINE: list[MenuItem] = [
    MenuEntry("Step back", "timeline.bar:TimeBar.step_back", "Alt+Left"),
    MenuEntry("Step forward", "timeline.bar:TimeBar.step_forward", "Alt+Right", enabled=_in_the_past),
    MenuEntry("Play or pause", "timeline.bar:TimeBar.toggle_playing", enabled=_in_the_past),
    MenuEntry("Return to the present", "timeline.bar:TimeBar.leave", PRESENT, enabled=_in_the_past),
    MenuEntry("Rewind to here", "timeline.bar:TimeBar.rewind_here", enabled=_in_the_past),
    "separator",
    Submenu("Bring back", fill="timeline.rewinding:list_futures", empty="Nothing has been rewound in this scene"),
]

_CONTROLS = "players.screen_controls:ScreenControls"


def _camera(text: str, mode: str) -> MenuEntry:
    entry = partial(MenuEntry, text, f"{_CONTROLS}.set_camera", enabled=f"{_CONTROLS}.screen")
    return entry(args={"mode": mode}, ticked=lambda seat: seat.screen.camera == mode)


_SCREEN: list[MenuItem] = [
    Submenu("Show it on", fill=f"{_CONTROLS}.list_displays"),
    "separator",
    _camera("Follow my camera", "gm"),
    _camera("Follow the action", "action"),
    _camera("Lock the camera", "locked"),
    "separator",
    MenuEntry("With the side view", f"{_CONTROLS}.toggle_side_view", ticked=lambda seat: seat.screen.side_view),
    MenuEntry("With the log", f"{_CONTROLS}.toggle_log", ticked=lambda seat: seat.screen.log),
    "separator",
    _anyone(
        "Blank it", f"{_CONTROLS}.toggle_blank", "F6 Ctrl+Shift+B", ticked=lambda seat: seat.screen.blank, name="blank"
    ),
    MenuEntry(
        "Keep it on this scene while I prepare another",
        f"{_CONTROLS}.toggle_hold",
        ticked=lambda seat: seat.screen.scene,
    ),
]

_PILOT = "odds.autopilot_controls:AutopilotControls"
_EVENINGS = "evenings.start:EveningControls"
_EVENING: list[MenuItem] = [
    MenuEntry("Start the evening", f"{_EVENINGS}.start", enabled=f"{_EVENINGS}.can_start"),
    MenuEntry("End the evening…", f"{_EVENINGS}.end"),
    _anyone("Recap…", "evenings.recap:show_recap"),
]
_AUTOPILOT: list[MenuItem] = [
    MenuEntry("Forecast the fight", "odds.start:forecast", "F9 Ctrl+Shift+O"),
    _anyone("Suggest a turn", f"{_PILOT}.suggest", "F7 Ctrl+Shift+G"),
    _anyone("Play this turn", f"{_PILOT}.play_turn", PLAY_TURN),
    MenuEntry("Play the foes' round", f"{_PILOT}.play_round", "Shift+F8 Ctrl+Shift+Return"),
    MenuEntry("Foes play themselves", f"{_PILOT}.toggle_solo", ticked=f"{_PILOT}.solo"),
]

_TABLE: list[MenuItem] = [
    Submenu("Evening", _EVENING, gm_only=False),
    _anyone("Goals and possessions", "shell.docks:Docks.show", args={"name": "campaign"}),
    Submenu(
        "Party", fill="shell.table_menu:list_party_actions", empty="Nothing for the whole party now", gm_only=False
    ),
    Submenu("House rules", fill="shell.table_menu:list_house_rules", offered=lambda seat: seat.play.ruleset.switches),
    "separator",
    Submenu("On the map", _ON_THE_MAP, gm_only=False),
    "separator",
    MenuEntry("Improvise…", "improvise.card:ImproviseCard.begin"),
    Submenu("Challenges in the library", fill="improvise.card:ImproviseCard.list_library"),
    MenuEntry("Add people…", "people.dialogs:add_people"),
    MenuEntry(
        "The town…",
        "town.page:open_town",
        gm_only=False,
        enabled=lambda seat: seat.play.campaign.town or not seat.for_players,
        offered=_has_realm,
    ),
    "separator",
    Submenu("Timeline", _TIMELINE),
    Submenu("Autopilot", _AUTOPILOT, gm_only=False, offered=_has_tactics),
    "separator",
    Submenu("Roster", fill="mending.roster_menu:list_roster", empty="All the heroes are here, and none was deleted"),
    MenuEntry("Players…", "players.roster:PlayersDialog"),
    MenuEntry("Phones…", "phones.controls:PhoneControls.show"),
    MenuEntry("Whisper to a player…", "phones.controls:PhoneControls.whisper"),
    MenuEntry(
        "Foes' numbers are open", "shell.table_menu:switch_numbers", ticked=lambda seat: seat.play.campaign.open_numbers
    ),
    _anyone(
        "Table-safe view",
        "players.safe_view:SafeView.switch",
        TABLE_SAFE,
        ticked=lambda seat: seat.for_players or seat.screen.table_safe,
        tip="Hide the GM's secrets on this screen ({keys}). Without a PIN, hold {peek} to peek.",
        name="table-safe",
    ),
    MenuEntry("PIN for the table-safe view…", "players.pin_dialogs:ChoosePin"),
    _anyone(
        "Show the players' screen",
        f"{_CONTROLS}.toggle",
        PLAYERS_SCREEN,
        ticked=f"{_CONTROLS}.screen",
        tip="A second window with no secrets, full screen on another display if there is one ({keys})",
        name="screen",
    ),
    Submenu("Players' screen", _SCREEN, name="screen"),
    "separator",
    "game",
]

_HELP: list[MenuItem] = [
    MenuEntry("Welcome…", "guide.welcome:Welcome.open"),
    MenuEntry("Learn with an easy fight", "guide.welcome:begin_lesson"),
    "separator",
    _anyone("Command palette…", "shell.palette:show_palette", "Ctrl+K"),
    _anyone("Rules reference…", "shell.help:show_reference", RULES),
    _anyone("Shortcuts…", "shell.help:show_shortcuts", "Ctrl+/"),
    "separator",
    MenuEntry("Error log…", "files.error_banner:show_log"),
    "game",
    _anyone("About Skysea", "shell.help:show_about", name="about"),
]

MANIFEST = Manifest(
    menus={"File": _FILE, "Edit": _EDIT, "View": _VIEW, "Scene": _SCENE, "Table": _TABLE, "Help": _HELP},
    docks=[
        Dock("table", "Table", "shell.window:MainWindow.table_panel", "right", "play", gm_only=False),
        Dock("toolbox", "Tools", "build.mode:BuildMode.toolbox", "left", "build"),
        Dock("inspector", "Inspector", "build.mode:BuildMode.inspector", "right", "build"),
        Dock("island", "Island", "realm.panel:RealmPanel", "right", "realm", gm_only=False, offered=_has_realm),
        Dock("atlas", "Atlas", "atlas.panel:Atlas", keys="Ctrl+Shift+A"),
        Dock("journal", "Journal", "journal.panel:Journal", gm_only=False, keys="Ctrl+J"),
        Dock("campaign", "Campaign", "evenings.panel:CampaignPanel", gm_only=False),
        Dock("people", "People", "people.panel:PeoplePanel", gm_only=False),
        Dock("clocks", "Clocks and triggers", "clocks.panel:ClockPanel"),
        Dock("forecast", "Forecast", "odds.panel:ForecastPanel", offered=_has_tactics),
    ],
    with_map=["map.side.fold:SideFold", "first_picture:FirstPicture"],
    start=[
        "map.side.fold:SideFold.offer_controls",
        "own_scenery.start:add_pen_button",
        "files.saving:SavingWatch",
        "files.error_banner:watch",
        "pictures.receiver:Receiver",
        "mending.entry_menu:add_to_log",
        "group.bar:GroupBar",
        "group.party_button:PartyButton",
        "journal.pins:NotePins",
        "clocks.start:ClockControls",
        "realm.start:RealmControls",
        "people.start:PeopleControls",
        "odds.start:start",
        "improvise.card:ImproviseCard",
        "players.safe_view:SafeView",
        _CONTROLS,
        "phones.start:offer_again",
        "full_sheet.start:connect",
        _STORY,
        _EVENINGS,
        "guide.start:start",
        "tracker.next_up:NextUp",
        "screen_reader.start:ReaderWatch",
    ],
    ground_menu=[
        "panels.ground_menu:fill_ground_menu",
        "journal.pins:NotePins.add_for_ground",
        "clocks.start:ClockControls.add_for_ground",
        "people.start:PeopleControls.add_for_ground",
    ],
    creature_menu=[
        "improvise.condition_menu:add_for_creature",
        "pictures.actions:add_portrait_entries",
        "journal.pins:NotePins.add_entries",
        "clocks.start:ClockControls.add_for_creature",
        "people.start:PeopleControls.add_for_creature",
        "printing.start:add_sheet_entry",
        "odds.start:add_autopilot_entries",
        "files.heroes:add_export_entry",
    ],
)
