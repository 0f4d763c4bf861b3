"""Where both programs of a bundle begin. In a bundle, `sys.executable` is one of them, and stands in for Python."""

import multiprocessing
import os
import runpy
import sys
from pathlib import Path


def _spare_other_programs() -> None:
    """A file manager that Skysea starts on Linux must not be given the bundle's libraries."""
    os.environ.pop("QT_PLUGIN_PATH", None)
    os.environ.pop("LD_LIBRARY_PATH", None)
    if "LD_LIBRARY_PATH_ORIG" in os.environ:
        os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG")
    # Our own workers then find them afresh.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def main() -> None:
    if sys.platform == "linux":
        _spare_other_programs()
    multiprocessing.freeze_support()
    match sys.argv[1:]:
        case ["-m", module, *words] | ["-P", "-m", module, *words] if module.partition(".")[0] == "vtt":
            sys.argv[1:] = words
        case _:
            module = "vtt" if Path(sys.executable).stem.lower() == "vtt" else "vtt.cli.launcher"
    runpy.run_module(module, run_name="__main__")


if __name__ == "__main__":
    main()
