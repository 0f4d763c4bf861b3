"""Choosing what to print, with a preview, and printing it or saving it as a PDF."""

from PySide6.QtCore import QLocale, QMarginsF
from PySide6.QtGui import QPagedPaintDevice
from PySide6.QtWidgets import QWidget

from vtt.errors import UserError
from vtt.storage import formats
from vtt.ui import theme
from vtt.ui.files.save_as import save_as
from vtt.ui.forms.choices import ChoiceInput
from vtt.ui.forms.inputs import FlagInput
from vtt.ui.printing.export import paint_pages, pdf
from vtt.ui.printing.paper import Paper
from vtt.ui.printing.preview import PagePreview
from vtt.ui.printing.printout import PrintOptions, printout
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import button, column, frame, heading, label, row, tell
from vtt.ui.widgets.dialog import Dialog
from vtt.words import counted


def choose_printer(parent: QWidget, paper: Paper) -> tuple[QPagedPaintDevice, list[int]] | None:
    """The system's own dialog: a printer, and the pages for it in order. None when the user cancels."""
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter

    printer = QPrinter()
    printer.setResolution(300)
    printer.setDocName(paper.title)
    printer.setPageSize(paper.page_size)
    printer.setPageMargins(QMarginsF())
    printer.setFullPage(True)
    dialog = QPrintDialog(printer, parent)
    dialog.setMinMax(1, len(paper.pages))
    accepted = dialog.exec()
    dialog.deleteLater()
    pages = list(range(len(paper.pages)))
    if printer.printRange() == QPrinter.PrintRange.PageRange:
        pages = [index for index in pages if printer.pageRanges().contains(index + 1)]
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        pages.reverse()
    return (printer, pages * (1 if printer.supportsMultipleCopies() else printer.copyCount())) if accepted else None


def _usual_paper() -> str:
    letter = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    letter = letter or QLocale().territory() in (QLocale.Country.Canada, QLocale.Country.Mexico)
    return str(theme.settings().value("printing/paper", "letter" if letter else "a4"))


class PrintDialog(Dialog):
    def __init__(self, seat: QtSeat, only: str | None, parent: QWidget) -> None:
        super().__init__(parent, "Print or save as PDF")
        self.seat, self._only = seat, only
        self.sheets = FlagInput("This sheet" if only else "The party's sheets").set_value(True)
        self.foes = FlagInput("This scene's foes").set_value(only is None)
        self.map = FlagInput("This scene's map").set_value(only is None)
        self.view = ChoiceInput({"plan": "Plan", "tilt": "Tilted", "side": "Side view"}, 0).describe("The map's view")
        audiences = {False: "The GM", True: "Players: no secrets"}
        self.audience = ChoiceInput(audiences, 0).describe("For").set_value(seat.for_players)
        self.audience.setEnabled(not seat.for_players)
        self.paper_size = (
            ChoiceInput(letters=0).offer({"a4": "A4", "letter": "Letter"}, _usual_paper()).describe("Paper")
        )
        self.preview, self.status = PagePreview(), label(role="muted", wrap=True)
        self.save = button("Save as PDF…", self._save, "primary")
        self.to_printer = button("Print…", self._print)
        options = frame(
            column(
                *(heading("What"), self.sheets, self.foes, self.map, self.view, label()),
                *(heading("For"), self.audience, label()),
                *(heading("Paper"), self.paper_size, None),
                *(self.status, self.save, self.to_printer, button("Close", self.reject)),
                margin=16,
                spacing=8,
            )
        )
        options.setFixedWidth(theme.px(230))
        self.setLayout(row(options, self.preview, spacing=0))
        self.resize(self.sizeHint().boundedTo(self.screen().availableSize() * 0.9))
        for each in (self.sheets, self.foes, self.map, self.view, self.audience, self.paper_size):
            each.changed.connect(self._lay_out)
        self._lay_out()

    def _lay_out(self) -> None:
        order = PrintOptions(
            sheets=self.sheets.value(),
            foes=self.foes.value(),
            view=self.view.value() if self.map.value() else None,
            players=self.audience.value(),
            paper=self.paper_size.value(),
            only=self._only,
        )
        theme.settings().setValue("printing/paper", order.paper)
        self.view.setEnabled(self.map.value())
        try:
            paper = printout(self.seat.export(order.players).play, self.seat.picture, order)
            tell(self.status, counted(len(paper.pages), "page"), "muted")
        except UserError as error:
            paper = None
            tell(self.status, str(error), "error")
        self.preview.show_paper(paper)
        for action in (self.save, self.to_printer):
            action.setEnabled(paper is not None and bool(paper.pages))

    def _save(self) -> None:
        paper = self.preview.paper
        name = self.seat.play.name(self._only) if self._only else self.seat.play.campaign.name
        if paper and save_as(self, self.seat, "Save as PDF", name, formats.PDF, lambda: pdf(paper)):
            self.accept()

    def _print(self) -> None:
        if (paper := self.preview.paper) and (chosen := choose_printer(self, paper)):
            try:
                paint_pages(paper, *chosen)
            except UserError as error:
                tell(self.status, str(error), "error")
            else:
                self.accept()
