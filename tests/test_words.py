from vtt.words import capitalised, counted, folded, has_words, listed, name_order, numbered, one_line, unnumbered


def test_counts_take_their_plural():
    assert [counted(n, "span") for n in (0, 1, 1200)] == ["0 spans", "1 span", "1,200 spans"]
    assert [counted(n, "hero", "heroes") for n in (1, 2)] == ["1 hero", "2 heroes"]


def test_names_sort_by_the_value_of_their_numbers():
    names = ["2. Woods", "10. School", "Élan", "kulu", "Kulu 2", "Kulu 10"]
    assert sorted(names[1:] + names[:1], key=name_order) == names


def test_lists_end_in_a_word():
    assert [listed("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert listed(["Club", "Sling"], "or") == "Club or Sling"


def test_copies_are_numbered_from_the_stem():
    taken = {"Kulu", "Kulu 2", "7"}
    assert [numbered(name, taken) for name in ("Wandu", "Kulu", "Kulu 2", "7")] == ["Wandu", "Kulu 3", "Kulu 3", "7 2"]
    assert [unnumbered(name) for name in ("Kulu 12", "R2", "7")] == ["Kulu", "R2", "7"]


def test_text_is_cut_to_one_line_and_searched_by_words():
    assert one_line(" Old\n\tharbor road", 12) == "Old harbor"
    assert has_words("Old Harbor", "harb OLD") and has_words("Old", "") and not has_words("Old", "old harbor")


def test_case_and_accents():
    assert (capitalised("the GM"), capitalised("")) == ("The GM", "")
    assert (folded("Café STRAßE"), folded("Old")) == ("cafe strasse", "old")
