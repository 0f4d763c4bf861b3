import base64
import socket

import pytest

from tests.support import art
from tests.support.art import QUARTERS, SVG_FLAG, flag, quarters, saved, svg
from tests.support.mutation import clean, effort, text_mutants
from vtt.errors import BadInput
from vtt.ui.pictures import decode, intake
from vtt.ui.pictures.svg_worker import draw

pytestmark = pytest.mark.usefixtures("qapp")
CLEAR = ("clear",) * 4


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
