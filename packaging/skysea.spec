# PyInstaller's description of the bundle, for all three systems. build.py runs it.
# ruff: noqa: F821
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

sys.path.insert(0, SPECPATH)
import contents
import licences

icon = contents.draw_icon(Path(workpath))
found = Analysis(
    [str(Path(SPECPATH, "entry.py"))],
    hiddenimports=contents.modules(),
    datas=[*collect_data_files("vtt"), *copy_metadata("skysea-vtt")],
    excludes=contents.UNUSED_MODULES,
)
found.binaries, found.datas = contents.needed(found.binaries, found.datas)
texts = Path(workpath, "licences")
licences.gather(texts, [*found.scripts, *found.pure, *found.binaries, *found.datas])

modules = PYZ(found.pure)
programs = [
    EXE(modules, found.scripts, name=name, console=console, icon=icon, exclude_binaries=True, upx=False)
    for name, console in (("skysea", False), ("vtt", True))
]
folder = COLLECT(*programs, found.binaries, found.datas, Tree(str(texts), "licences"), name="Skysea", upx=False)

if sys.platform == "darwin":
    kind = "org.skysea.campaign"
    BUNDLE(
        folder,
        name="Skysea.app",
        icon=icon,
        bundle_identifier="org.skysea.Skysea",
        version=version("skysea-vtt"),
        info_plist={
            "CFBundleExecutable": "skysea",
            "LSMinimumSystemVersion": "13.0",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "NSLocalNetworkUsageDescription": "The players' phones join the table over this network.",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Skysea campaign",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [kind],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": kind,
                    "UTTypeDescription": "Skysea campaign",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["skysea"]},
                }
            ],
        },
    )
