import base64
import socket
import subprocess
import sys

import pytest

from tests.support import art
from tests.support.art import QUARTERS, SVG_FLAG, flag, quarters, saved, svg
from tests.support.mutation import clean, effort, text_mutants
from vtt.errors import BadInput, UserError
from vtt.ui.pictures import decode, intake, svg_worker

pytestmark = pytest.mark.usefixtures("qapp")
CLEAR = ("clear",) * 4


def draw(data, longest):
    facts, picture = svg_worker.draw(data, longest)
    return facts, decode(picture)


def embedded(data, kind="png"):
    return f'<image width="60" height="40" href="data:image/{kind};base64,{base64.b64encode(data).decode()}"/>'


def test_an_svg_comes_in_as_a_png_and_runs_nothing_that_lies_beside_it(tmp_path, monkeypatch):
    (tmp_path / "json.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(intake, "DRAWINGS", ((300, 60.0),))
    picture = intake.checked(svg(SVG_FLAG))
    assert picture.facts == ("svg", 60, 40, ())
    assert decode(picture.data).size().toTuple() == (300, 200)
    assert quarters(picture.preview) == QUARTERS


def test_an_svg_that_takes_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(intake, "DRAWINGS", ((4096, 0.2), (2048, 0.2)))
    with pytest.raises(BadInput, match=r"limits of 0\.2 seconds"):
        intake.checked(svg('<circle r="90" fill-opacity=".1"/>' * 5000))


@pytest.mark.parametrize(
    ("program", "cause"),
    [("raise SystemExit('no fonts')", r"did not start \(no fonts"), ("print('ready'); 1 / 0", r"failed \(ZeroDiv")],
)
def test_a_failure_of_the_drawing_process_is_not_blamed_on_the_picture(monkeypatch, program, cause):
    start = subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda _, **rest: start([sys.executable, "-c", program], **rest))
    with pytest.raises(UserError, match=cause) as raised:
        intake.checked(svg(SVG_FLAG))
    assert not isinstance(raised.value, BadInput)


def test_a_slow_start_is_not_counted_against_the_picture(monkeypatch):
    start, program = subprocess.Popen, """import time; time.sleep(1.2); print('ready\\n{"refused": "seen"}')"""
    monkeypatch.setattr(subprocess, "Popen", lambda _, **rest: start([sys.executable, "-c", program], **rest))
    monkeypatch.setattr(intake, "DRAWINGS", ((300, 1.0),))
    with pytest.raises(BadInput, match="seen"):
        intake.checked(svg(SVG_FLAG))


@pytest.mark.parametrize(
    "body",
    [
        f'<g clip-path="url(#c)">{SVG_FLAG}<clipPath id="c"><rect width="60" height="40" fill="red"/></clipPath></g>',
        f'<svg width="60" height="40" viewBox="0 0 6 4"><g transform="scale(.1)">{SVG_FLAG}</g></svg>',
        SVG_FLAG + '<rect width="60" height="40" fill="rgba(0,0,0,0)"/>',
        embedded(svg(SVG_FLAG), "svg+xml"),
        embedded(saved(flag(), "bmp"), "bmp"),
    ],
    ids=["clip path", "nested", "rgba", "embedded SVG", "embedded BMP"],
)
def test_what_map_makers_write_is_drawn_as_a_browser_draws_it(body):
    assert quarters(draw(svg(body), 60)[1]) == QUARTERS


@pytest.mark.parametrize(
    "text",
    [
        '<text font-family="No Such Font"><tspan x="2" y="38">MMMMM</tspan></text>',
        '<path id="p" d="M2 38H60"/><text font-family="fantasy"><textPath href="#p">MMMMM</textPath></text>',
        '<text x="2" y="38" font-family="sans-serif"><a href="x">MMMMM</a></text>',
    ],
)
def test_text_is_drawn_in_its_place_whatever_its_font(text):
    image = draw(svg(text), 60)[1]
    inked = {y for x in range(60) for y in range(40) if image.pixelColor(x, y).alpha()}
    assert inked and min(inked) > 20


@pytest.mark.parametrize("size", ['viewBox="0 0 1.5 0.5"', 'width="90mm" height="30mm"', ""])
def test_a_drawing_keeps_its_proportions_however_it_states_its_size(size):
    facts = draw(svg('<rect width="30" height="10"/>', size), 300)[0]
    assert facts.width / facts.height == pytest.approx(3, abs=0.05)


def test_what_only_a_browser_draws_is_told():
    for body in ("<foreignObject/>", '<rect width="9" height="9" fill="var(--ink)"/>'):
        assert "only a browser" in draw(svg(body), 60)[0].notices[0]
    assert draw(svg("<switch><foreignObject/><text>a</text></switch>"), 60)[0].notices == ()


def test_a_refusal_comes_back_with_its_place():
    with pytest.raises(BadInput, match="line 1, column"):
        intake.checked(svg(SVG_FLAG)[:-9])


@pytest.mark.parametrize(
    "written",
    [
        b"\xef\xbb\xbf\r\n" + svg(SVG_FLAG),
        b'<?xml version="1.0"?><!-- drawn by hand -->' + svg(SVG_FLAG),
        svg(SVG_FLAG).decode().encode("utf-16"),
        svg(SVG_FLAG, 'viewBox="0 0 60 40"'),
        f'<svg width="60" height="40">{SVG_FLAG}</svg>'.encode(),
        svg(f'<defs><g id="f">{SVG_FLAG}</g></defs><a href="x"><use href="#f"/></a><script>1</script>'),
    ],
)
def test_ordinary_drawings_are_drawn(written):
    assert quarters(draw(written, 60)[1]) == QUARTERS


def test_an_embedded_picture_is_drawn():
    assert quarters(draw(svg(embedded(saved(flag()))), 60)[1]) == QUARTERS


def test_an_svg_reads_no_file_and_no_address(tmp_path):
    secret, other = art.written(tmp_path, "a.png", saved(flag())), art.written(tmp_path, "b.svg", svg(SVG_FLAG))
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        for place in (secret, secret.as_uri(), other, f"http://127.0.0.1:{server.getsockname()[1]}/a.png"):
            image = f'<image width="60" height="40" xlink:href="{place}"/>'
            for body in (image, image.replace("xlink:", ""), f'<use href="{place}#a"/>', embedded(svg(image))):
                facts, drawn = draw(svg(body), 60)
                assert quarters(drawn) == CLEAR
                assert "links to other files" in facts.notices[0]
        with pytest.raises(BlockingIOError):
            server.accept()


def test_an_entity_or_a_stylesheet_reads_no_file(tmp_path):
    shapes = art.written(tmp_path, "shapes.xml", SVG_FLAG.encode())
    style = art.written(tmp_path, "style.css", b"rect { fill: red }")
    with pytest.raises(BadInput, match="undefined entity"):
        draw(f'<!DOCTYPE svg [<!ENTITY x SYSTEM "{shapes}">]>'.encode() + svg("&x;"), 60)
    body = f'<style>@import url({style});</style><g fill="blue"><rect width="60" height="40"/></g>'
    assert quarters(draw(f'<?xml-stylesheet type="text/css" href="{style}"?>'.encode() + svg(body), 60)[1])[0] == "blue"


def multiplying(levels):
    return '<rect id="n0"/>' + "".join(
        f'<g id="n{n + 1}">' + f'<use href="#n{n}"/>' * 10 + "</g>" for n in range(levels)
    )


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (svg(multiplying(9)), "200,000 shapes"),
        (svg('<g id="a"><use href="#a"/></g>'), "refers to itself"),
        (svg("<g>" * 500 + "</g>" * 500), "nested deeper"),
        (svg("", 'width="90000" height="90000"'), "300 megapixels"),
        (svg(embedded(art.png_claiming(17_000, 17_000)) * 2), "300 megapixels"),
        (b"<html><svg/></html>", "web page"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_limits(written, cause):
    with pytest.raises(BadInput, match=cause):
        draw(written, 60)


def test_damaged_drawings_are_drawn_or_refused():
    good = svg(
        f'<defs><g id="f">{SVG_FLAG}</g></defs><use href="#f"/><path d="M0 0L9 9Z"/>{embedded(art.gif(0), "gif")}'
    )
    for mutant in text_mutants(good, effort(90, 3000)):
        with clean(mutant):
            assert not draw(mutant.data, 32)[1].isNull()
