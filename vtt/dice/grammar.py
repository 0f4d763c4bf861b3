"""The grammar of dice notation. Imported on first use, because lark is slow to load."""

import re
from dataclasses import replace

from lark import Lark, Token, Tree, UnexpectedInput

from vtt.dice.formula import BadFormula, Chain, Dice, FaceTest, KeepRule, Tally, Term, TermGroup

MOST_DICE = 1_000
LARGEST_NUMBER = 1_000_000
LARGEST_TOTAL = 10**15

_PARSER = Lark(
    r"""
    sum: product (SIGN product)*
    product: signed (TIMES signed)*
    signed: SIGN? (NUMBER | pool)
    pool: (DICE | group | brackets) (REROLL | EXPLODE | KEEP | COUNT)*
    group: "{" sum ("," sum)* "}"
    brackets: "(" sum ")" | "[" sum "]"

    DICE.2: /([0-9]+ *)?[dwtдк] *([0-9]+|%|f)/i
    REROLL: /r[or]? *([<>]=?|[=≥≤])? *-?[0-9]+/i
    EXPLODE: "!"
    KEEP.3: /(k[hl]?|[dp][hl])( *[0-9]+)?|(?<=[0-9%f!])d[0-9]+|- *([0-9]+[hl]|[hl][0-9]*)/i
    COUNT: /([<>]=?|[=≥≤]) *-?[0-9]+/
    NUMBER: /[0-9]+/
    SIGN: "+" | "-"
    TIMES: /[*x\/]/i
    %ignore " "
    """,
    start="sum",
    parser="lalr",
    lexer="basic",
)
_ORDER = ("REROLL", "EXPLODE", "KEEP", "COUNT")

Node = Tree[Token] | Token


def read_term(text: str, times: int = 1) -> Term:
    """One roll of a formula that is to be rolled so many times."""
    try:
        tree = _PARSER.parse(text)
    except UnexpectedInput as error:
        token = getattr(error, "token", None)
        if token is not None and token.type == "$END":
            raise BadFormula("a number or dice should follow here", len(text)) from None
        place = error.pos_in_stream or 0
        raise BadFormula(_why_unexpected(text[place:], token), place) from None
    term = _Builder(times).chain(tree)
    if _largest(term) > LARGEST_TOTAL:
        raise BadFormula("the total could be too large", 0)
    return term


def _why_unexpected(rest: str, token: Token | None) -> str:
    if token is None and rest[0] in "dD":
        return "a die needs its sides, as in d6, d% or dF"
    if token is None and rest[0] in ".":
        return "only whole numbers can be used"
    if token is None and rest[0] in "<>=≥≤":
        return "a whole number should follow, as in >=4"
    if token is None:
        return f"can't read {rest.split()[0][:12]!r}"
    if token.type in ("NUMBER", "DICE", "LPAR", "LBRACE", "LSQB"):
        return f"+, - or * is missing before {token[:12]!r}"
    if token.type == "KEEP" and re.fullmatch(r"k *\d+", token, re.IGNORECASE):
        return f"{token[:12]!r} must follow dice, as in 4d6k3; a die is written d6"
    if token.type in _ORDER:
        return f"{token[:12]!r} must follow dice or brackets"
    return f"{token[:12]!r} doesn't belong here"


def _fault(cause: str, token: Token) -> BadFormula:
    return BadFormula(cause, token.start_pos or 0)


def _number(digits: str, token: Token) -> int:
    if len(digits) > 12 or abs(int(digits)) > LARGEST_NUMBER:
        raise _fault(f"numbers go up to {LARGEST_NUMBER:,}", token)
    return int(digits)


def _condition(token: Token) -> FaceTest:
    text = token.replace("≥", ">=").replace("≤", "<=").replace(" ", "").lower().lstrip("ro")
    digits = text.lstrip("<>=")
    return FaceTest(text.removesuffix(digits) or "=", _number(digits, token))


def _last_token(node: Node) -> Token | None:
    """The token that ends a node, unless a bracket does."""
    if isinstance(node, Token):
        return node
    return None if node.data in ("group", "brackets") else _last_token(node.children[-1])


def _counts(node: Node) -> bool:
    last = _last_token(node)
    return last is not None and last.type == "COUNT"


def _largest(term: Term) -> int:
    """A bound on the size of a term's value, explosions aside."""
    if isinstance(term, int):
        return abs(term)
    if isinstance(term, Dice):
        return term.count * term.sides
    if isinstance(term, TermGroup):
        return sum(map(_largest, term.members))
    size = _largest(term.first)
    for sign, part in term.rest:
        size = min(size * max(1, _largest(part)) if sign == "*" else size + _largest(part), LARGEST_TOTAL + 1)
    return size


class _Builder:
    """Turns the parse tree into terms, counting the dice as it goes."""

    def __init__(self, times: int) -> None:
        self._dice, self._times = 0, times

    def chain(self, node: Node) -> Term:
        assert isinstance(node, Tree)
        if node.data == "signed":
            *sign, atom = node.children
            term = _number(atom, atom) if isinstance(atom, Token) else self._pool(atom)
            if sign != ["-"]:
                return term
            return -term if isinstance(term, int) else Chain(0, (("-", term),))
        head, *tail = node.children
        first, rest = self.chain(head), []
        for operator, operand in zip(tail[::2], tail[1::2], strict=True):
            assert isinstance(operator, Token)
            term = self.chain(operand)
            if operator == "/" and (not isinstance(term, int) or term == 0):
                raise _fault("divide by a plain number other than 0", operator)
            if _counts(operand) and not _counts(head) and (last := _last_token(operand)):
                raise _fault("put brackets round what is compared, as in (d20+d4)>=15 or 2+(3d6>=4)", last)
            rest.append((operator.lower().replace("x", "*"), term))
        return Chain(first, tuple(rest)) if rest else first

    def _pool(self, node: Tree[Token]) -> Term:
        head, *others = node.children
        modifiers = [token for token in others if isinstance(token, Token)]
        for before, token in zip(modifiers, modifiers[1:], strict=False):  # noqa: RUF007
            if (before.type, token.type) == ("EXPLODE", "COUNT"):
                raise _fault("dice explode on their highest face; to count successes, write {3d6!}>=5", token)
            if _ORDER.index(token.type) < _ORDER.index(before.type) + (token.type != "KEEP"):
                raise _fault("the order is: one reroll, one !, keep or drop, then one comparison", token)
        pool: Dice | TermGroup
        if isinstance(head, Token):
            pool = self._plain_dice(head)
        else:
            members = tuple(map(self.chain, head.children))
            if not modifiers and len(members) == 1:
                return members[0]
            # Braces round one set of dice open it up: {4d6}kh3 keeps three dice.
            alone = members[0] if len(members) == 1 and head.data == "group" else None
            pool = alone if isinstance(alone, Dice) and not alone.tally.success else TermGroup(members)
        for token in modifiers:
            if token.type in ("KEEP", "COUNT"):
                pool = _tallied(pool, token)
            elif isinstance(pool, Dice) and isinstance(head, Token):
                pool = _thrown_again(pool, token)
            else:
                raise _fault(f"{token[:12]!r} goes straight after dice, not after a bracket", token)
        return pool

    def _plain_dice(self, token: Token) -> Dice:
        many, _, kind = re.split("([dwtдк])", token.lower().replace(" ", ""))
        count = int(many[:12] or 1)
        self._dice += count * self._times
        if self._dice > MOST_DICE or len(many) > 12:
            raise _fault(f"more than {MOST_DICE:,} dice", token)
        sides = 100 if kind == "%" else 3 if kind == "f" else _number(kind, token)
        if sides == 0:
            raise _fault("a die needs at least one side", token)
        return Dice(count, sides, fudge=kind == "f")


def _thrown_again(dice: Dice, token: Token) -> Dice:
    if token.type == "EXPLODE":
        dice = replace(dice, explodes=True)
    elif token[:2].lower() in ("ro", "rr"):
        dice = replace(dice, reroll=_condition(token), rerolls_once=token[1] in "oO")
    else:
        raise _fault("write ro to reroll once, or rr to reroll every time", token)
    # Conditions are runs of faces, so the faces at either end decide whether any is left to stop on.
    last = dice.values[:-1] if dice.explodes else dice.values
    endless = dice.reroll if not dice.rerolls_once else None
    if not last or (endless and endless.met(last[0]) and endless.met(last[-1])):
        raise _fault("these dice would never stop rolling", token)
    return dice


def _tallied(pool: Dice | TermGroup, token: Token) -> Dice | TermGroup:
    if token.type == "COUNT":
        return replace(pool, tally=Tally(pool.tally.keeps, _condition(token)))
    letters, digits = re.sub(r"[ 0-9]", "", token.lower()), re.sub(r"\D", "", token)
    keeps = letters[0] == "k"
    # A bare k keeps the highest, and a bare d drops the lowest.
    keep = KeepRule(keeps, letters.endswith("h") or letters == "k", _number(digits or "1", token))
    there = len(pool.tally.ranks(pool.count if isinstance(pool, Dice) else len(pool.members)))
    if isinstance(pool, TermGroup) and len(pool.members) == 1:
        raise _fault("to choose among several, list them with commas, as in {d8,d6}kh1", token)
    if keep.count < 1 or keep.count > there - (not keep.keeps):
        raise _fault(f"can't {'keep' if keep.keeps else 'drop'} {keep.count} of {there}", token)
    return replace(pool, tally=Tally((*pool.tally.keeps, keep)))
