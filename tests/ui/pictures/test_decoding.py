import pytest
from PySide6.QtGui import QColor, QImage

from tests.support import art
from tests.support.art import QUARTERS, flag, quarters, saved
from tests.support.mutation import byte_mutants, clean, effort
from vtt.errors import BadInput, Cancelled
from vtt.ui.pictures import decode, inspect
from vtt.ui.pictures.intake import checked

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.mark.parametrize("kind", ["png", "jpeg", "webp"])
def test_a_picture_is_known_by_its_content(kind):
    picture = checked(saved(flag(), kind))
    assert picture.facts == (kind, 60, 40, ())
    assert quarters(picture.preview) == QUARTERS


@pytest.mark.parametrize(
    ("orientation", "upright"),
    [
        (1, "red blue lime white"),
        (2, "blue red white lime"),
        (3, "white lime blue red"),
        (4, "lime white red blue"),
        (5, "red lime blue white"),
        (6, "lime red white blue"),
        (7, "white blue lime red"),
        (8, "blue white red lime"),
    ],
)
def test_exif_turns_a_picture_upright(orientation, upright):
    plain = saved(flag())
    png = plain[:33] + art.chunk(b"eXIf", art.exif(orientation)) + plain[33:]
    size = (40, 60) if orientation >= 5 else (60, 40)
    for data in (art.turned_jpeg(orientation), art.turned_jpeg(orientation, "<"), png):
        assert inspect(data)[1:3] == decode(data).size().toTuple() == size
        assert quarters(decode(data, 30)) == tuple(upright.split())


def test_cmyk_and_sixteen_bits_keep_their_colours():
    cmyk = saved(flag().convertToFormat(QImage.Format.Format_CMYK8888), "jpeg")
    deep = saved(flag().convertToFormat(QImage.Format.Format_RGBX64))
    assert QImage.fromData(cmyk).format() == QImage.Format.Format_CMYK8888
    assert deep[24] == 16
    assert quarters(decode(cmyk)) == quarters(decode(deep)) == QUARTERS


@pytest.mark.parametrize("kind", ["png", "webp"])
def test_transparency_is_kept(kind):
    image = flag().convertToFormat(QImage.Format.Format_ARGB32)
    image.setPixelColor(15, 10, QColor(0, 0, 0, 0))
    assert quarters(decode(saved(image, kind))) == ("clear", *QUARTERS[1:])


def test_an_animation_says_that_its_first_frame_is_used():
    moving, still = checked(art.gif(1, 0)), checked(art.gif(0))
    assert "first frame" in moving.facts.notices[0]
    assert moving.preview.pixelColor(0, 0) == QColor("blue")
    assert still.facts.notices == ()


def test_past_300_megapixels_the_header_is_enough_to_refuse():
    assert inspect(art.png_claiming(20_000, 15_000)).width == 20_000
    with pytest.raises(BadInput, match=r"20,000 × 15,001 pixels.*300 megapixels"):
        checked(art.png_claiming(20_000, 15_001))


@pytest.mark.parametrize("kind", ["png", "jpeg", "webp"])
def test_a_picture_that_is_cut_short_is_refused(kind):
    with pytest.raises(BadInput, match="cut short"):
        checked(saved(flag(), kind)[:-20])


def test_a_thumbnail_does_not_hide_that_a_jpeg_is_cut_short_and_a_trailer_does_no_harm():
    plain, thumbnail = saved(flag(), "jpeg"), saved(flag(6, 4), "jpeg")
    whole = plain[:2] + b"\xff\xe2" + (len(thumbnail) + 2).to_bytes(2) + thumbnail + plain[2:]
    assert quarters(decode(whole + b"a phone's video \xff\xda")) == QUARTERS
    with pytest.raises(BadInput, match="cut short"):
        decode(whole[:-20])


def test_an_animated_png_says_so():
    plain = saved(flag())
    assert "first frame" in inspect(plain[:33] + art.chunk(b"acTL", bytes([0, 0, 0, 2, 0, 0, 0, 0])) + plain[33:])[3][0]


def test_reading_can_be_cancelled():
    def cancel(done, total):
        raise Cancelled

    with pytest.raises(Cancelled):
        decode(saved(flag(600, 400)), report=cancel)


@pytest.mark.parametrize("kind", ["png", "jpeg", "webp", "gif"])
def test_damaged_pictures_are_read_or_refused(kind):
    good = {"gif": art.gif(0, 1), "jpeg": art.turned_jpeg(6)}.get(kind) or saved(flag(), kind)
    for mutant in byte_mutants(good, effort(60, 3000)):
        with clean(mutant):
            assert not checked(mutant.data, 32).preview.isNull()
