import subprocess
import sys

import pytest

RACE = """
import sys, threading
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QStyle
from vtt.ui.pictures.decoding import decode, png

app = QApplication(["race", "-platform", "offscreen", "-style", "Fusion"])
sys.setswitchinterval(1e-5)
image = QImage(2, 2, QImage.Format.Format_RGB32)
image.fill(0)
data, report = png(image), (lambda done, total: None) if sys.argv[1] == "reporting" else None
worker = threading.Thread(target=lambda: [decode(data, None, report) for _ in range(60)])
worker.start()
while worker.is_alive():
    app.style().standardIcon(QStyle.StandardPixmap.SP_TitleBarCloseButton)
print("ended")
"""


@pytest.mark.slow
@pytest.mark.parametrize("how", ["plain", "reporting"])
def test_decoding_on_a_thread_does_not_deadlock_with_the_window_loading_an_icon(how):
    ended = subprocess.run([sys.executable, "-c", RACE, how], capture_output=True, text=True, timeout=60, check=False)
    assert ended.stdout.strip() == "ended", ended.stderr
