import pytest

from vtt.errors import BadInput
from vtt.storage.formats.big_json import parse_object
from vtt.storage.text import assumption, decode, encoding_of, parse_toml

NAMES = ("Zoë", "José", "Große Kröte", "Bjørn", "Åsa", "João", "Núñez", "Bête noire", "“Red” Jack – £5", "½ Ogre")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_a_list_of_one_foe_is_enough(encoding):
    for name in NAMES:
        assert decode(f"Name,Agility\r\n{name},2\r\n".encode(encoding)) == f"Name,Agility\n{name},2\n"


@pytest.mark.parametrize(("encoding", "name"), [("cp1250", "Erdős"), ("mac_roman", "Zoë")])
def test_another_code_page_is_assumed_to_be_western_until_it_is_named(encoding, name):
    text = f"Name,Agility\n{name},2\n"
    assert encoding_of(text.encode(encoding)) == "cp1252"
    assert decode(text.encode(encoding), encoding) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_into_a_file_counts(encoding):
    assert decode(("Thug,1\n" * 40_000 + "Zoë,2").encode(encoding)).endswith("Zoë,2")


@pytest.mark.parametrize("padding", [b"", b"\x1a", b"\0" * 500])
def test_padding_is_dropped(padding):
    assert decode(b"a = 1" + padding) == "a = 1"


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1251", "Разбойник"), ("cp932", "ゴブリンの戦士、ソード"), ("cp1250", "Šťastný lovec")]
)
def test_a_code_page_that_is_plainly_another_is_guessed_and_told(encoding, name):
    data = f"Name,Agility\n{name},2\n".encode(encoding)
    assert f"{encoding} (" in assumption(data, encoding_of(data)) and name in assumption(data, encoding)


def test_a_comment_names_the_code_page_until_the_file_is_unicode():
    text = '# encoding: cp1250\nname = "Łowca żab"'
    for data in (text.encode("cp1250"), text.encode()):
        assert (decode(data), assumption(data, encoding_of(data))) == (text, "")


def test_other_bytes_are_not_text():
    with pytest.raises(BadInput, match="not a text file"):
        decode(bytes(range(256)) * 4)


@pytest.mark.parametrize("data", [b'{"a": [1, ', b'{"a": "b\\"c', b'{"a": "b\\'])
def test_json_that_stops_early_is_cut_short(data):
    with pytest.raises(BadInput, match="cut short"):
        parse_object(data)


def test_toml_text_without_quotes_gets_a_hint():
    with pytest.raises(BadInput, match="text goes in quotes"):
        parse_toml("flies = true\nname = Kulu\n")
