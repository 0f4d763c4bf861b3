"""Typed text as a formula: its prefix, labels and comment are set aside, and the rest goes to the grammar."""

import re

from vtt.dice.formula import BadFormula, Formula, TermGroup

MOST_CHARACTERS = 10_000
MOST_BRACKETS = 20
MOST_TIMES = 100

# One character for one, so that places in the text stay the same.
_PLAIN = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, "−–—‐‑‒"), ord("-")),
    **dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\0"), ord(" ")),
    **{ord("×"): ord("*"), ord("÷"): ord("/")},
}
_PREFIX = re.compile(r"\s*[/!.]r(oll)?(?![a-ce-vx-z])", re.IGNORECASE)
_DIE = r"[dwtдк] *(\d|%|f(?![a-ce-jl-z]))"
"""How a die begins in English, German, Swedish and Russian."""
_TIMES = re.compile(rf" *([0-9]+) *#(?=[-+*/\d ({{\[]*{_DIE})", re.IGNORECASE)
_ALONE = re.compile(r"(^|[-+*/x(\[{,]) *\d* *$", re.IGNORECASE)
_MARKED_COMMENT = re.compile(r"#|(?<=\s)//(?!\s*\d+\s*$)")
_LABEL = re.compile(r"\[([^\W\d][^][]*)\]|(?<=\s)\(([^\W\d][^()]*)\)")
_WORD = re.compile(r"(?:[,;:]\s*|\s)([^\W\d_]+|[^\x00-\x7f\w\s≥≤]|[\"'])")
_NOTATION_WORD = re.compile(r"(df)?(k[hl]?|d[hl]|r[or]?|x)?|x?df?", re.IGNORECASE)
# Words that would have changed the roll must not pass for a comment.
_LIKE_NOTATION = re.compile(
    r"(?<![^\W\d])(d(\d|%|f\b)|(x|k[hl]?|d[hl]|ro|plus|minus|times|keep|drop|reroll)\s*\d)"
    r"|[-+*/<>=≥≤]\s*\(?\d|^(keep|drop|reroll|explod\w+|plus|minus)\b",
    re.IGNORECASE,
)
_ADVANTAGE = re.compile(r"(with )?(adv|dis|disadv|(dis)?advantage)\b", re.IGNORECASE)


def parse(text: str) -> Formula:
    """Read a formula, or raise BadFormula."""
    if len(text) > MOST_CHARACTERS:
        raise BadFormula(f"a formula has at most {MOST_CHARACTERS:,} characters", MOST_CHARACTERS)
    bare = re.sub(r"\s", " ", text.translate(_PLAIN))
    if prefix := _PREFIX.match(bare):
        bare = _blanked(bare, prefix)
    times = 1
    if repeated := _TIMES.match(bare):
        bare, times = _blanked(bare, repeated), int(repeated[1][:9])
        if not 0 < times <= MOST_TIMES:
            raise BadFormula(f"a formula is rolled from 1 to {MOST_TIMES} times", repeated.start(1))
    bare, comment = _set_aside(text, bare)
    _check_brackets(bare)
    if not bare.strip():
        raise BadFormula("type a formula, such as 2d6+1", 0)
    from vtt.dice.grammar import read_term

    term, typed = read_term(bare, times), " ".join(bare.split())
    if times == 1:
        return Formula(term, typed, comment)
    return Formula(TermGroup((term,) * times), f"{times}#{typed}", comment, times)


def _blanked(bare: str, start: re.Match[str]) -> str:
    return " " * start.end() + bare[start.end() :]


def _is_notation(word: re.Match[str]) -> bool:
    """Whether a word belongs to the roll. The W of `+ W6` and the L of `- L` do, but not those of a comment."""
    before, rest = word.string[: word.start(1)].strip(), word.string[word.start(1) :]
    counted = before[-1:].isdigit()
    # In `d20+5 T2` the die was a d, so the T begins a comment.
    if (
        re.match(_DIE, rest, re.I)
        and _ALONE.search(before, len(before) - 30)
        and not (counted and "d" in before.lower())
    ):
        return True
    return bool(_NOTATION_WORD.fullmatch(word[1])) or (word[1] in ("l", "L", "h", "H") and before.endswith("-"))


def _set_aside(text: str, bare: str) -> tuple[str, str]:
    """The notation alone, with blanks where the rest was, and the comment."""
    labels, trailing = [], []
    if marked := _MARKED_COMMENT.search(bare):
        trailing.append(text[marked.end() :])
        bare = bare[: marked.start()]
    for label in _LABEL.finditer(bare):
        if not _LIKE_NOTATION.search(label[0][1:-1]):
            labels.append(label)
            bare = bare[: label.start()] + " " * len(label[0]) + bare[label.end() :]
    word = next((found for found in _WORD.finditer(bare) if not _is_notation(found)), None)
    if word and bare[: word.start()].strip():
        start = word.start(1)
        if _ADVANTAGE.match(bare, start):
            raise BadFormula("write 2d20kh for advantage and 2d20kl for disadvantage, or # before a comment", start)
        if stray := _LIKE_NOTATION.search(bare[start:]):
            cause = "this looks like part of the roll, but follows a word; put # before a comment"
            raise BadFormula(cause, start + stray.start())
        trailing.insert(0, text[start : len(bare)])
        bare = bare[: word.start()]
    remarks = [text[label.start() + 1 : label.end() - 1] for label in labels if label.start() < len(bare)]
    return bare.rstrip(), " ".join(" ".join([*remarks, *trailing]).split())


def _check_brackets(bare: str) -> None:
    opened: list[int] = []
    for place, char in enumerate(bare):
        if char in "([{":
            opened.append(place)
            if len(opened) > MOST_BRACKETS:
                raise BadFormula(f"more than {MOST_BRACKETS} nested brackets", place)
        elif char in ")]}" and (not opened or bare[opened.pop()] + char not in ("()", "[]", "{}")):
            raise BadFormula(f"this {char} closes nothing", place)
    if opened:
        raise BadFormula(f"this {bare[opened[-1]]} is never closed", opened[-1])
