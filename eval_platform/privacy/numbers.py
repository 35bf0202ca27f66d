"""Documents, phones, cards, accounts and birth dates. All patterns read flattened text."""

import re
from collections.abc import Callable, Iterator

from stdnum import iban, luhn
from stdnum.br import cnpj, cpf

from eval_platform.privacy.findings import Finding, finding
from eval_platform.privacy.text import blank, digits_of, preceded_by

_START = r"(?<!\d)(?<!\d[.-])"
_END = r"(?!\d)(?![.-]\d)"
# What may stand between a label and its value: "cpf do meu marido é o", "card number is".
_FILLER = r"(?![a-z])[^\d\x00$]{0,32}\Z"
_AREA_CODE = r"(?:1[1-9]|2[12478]|3[1-578]|4[1-9]|5[1345]|6[1-9]|7[134579]|8[1-9]|9[1-9])"
_MONTH = r"(?:jan|fev|feb|mar|abr|apr|mai|may|jun|jul|ago|aug|set|sep|out|oct|nov|dez|dec)[a-z]{0,6}\.?"

_LABELS = {
    "CPF": r"c\.?p\.?f|cfp|cadastro de pessoa fisica",
    "CNPJ": "cnpj|cpnj",
    "RG": r"r\.?g|identidade|registro geral",
    "DOCUMENT": "cnh|habilitacao|pis|pasep|nit|nis|nif|ctps|cns|sus|titulo de eleitor|renavam|passaporte|passport"
    "|documento|doc|driver'?s licen[cs]e|tax id|ein",
    "SSN": "ssn|social security|social",
    "CEP": "cep|codigo postal",
    "ZIP": "zip|zipcode|postal code|postcode",
    "CARD": "cartao|card|visa|mastercard|amex",
    "ACCOUNT": r"conta|c/c|cc|poupanca|account|acct|routing|sort code",
    "PHONE": "tel|telefone|fone|cel|celular|telemovel|zap|whats|whatsapp|wpp|fixo|contato|lig(?:a|ar|ue)"
    "|chama|(?:meu|novo|outro) (?:numero|num)|numero (?:del[ae]|novo)|phone|mobile|cell|call|text|my number",
    "PIX": "pix|chave",
    "REFERENCE": "protocolo|pedido|contrato|fatura|processo|chamado|ticket|nota|nf|rastreio|rastreamento|autos"
    "|matricula|order|invoice|tracking|reference|ref|case|confirmation|timestamp|valor|total|lei|decreto",
}
_LABEL = re.compile(
    "(?<![a-z])(?:" + "|".join(f"(?P<{kind}>{words})" for kind, words in _LABELS.items()) + ")(?![a-z])"
)
_LABELLED_LENGTHS = {
    "CPF": range(8, 15),
    "CNPJ": range(11, 17),
    "RG": range(5, 15),
    "DOCUMENT": range(7, 17),
    "SSN": range(9, 10),
    "CEP": range(7, 10),
    "ZIP": (5, 9),
    "CARD": range(13, 20),
    "ACCOUNT": range(6, 18),
    "PHONE": range(7, 15),
    "PIX": range(9, 15),
}

_KEPT = re.compile(
    r"(?<![\d.,/-])(?:[0-3]?\d([/.-])[0-3]?\d\1(?:19|20)\d\d|(?:19|20)\d\d([/-])[01]\d\2[0-3]\d(?:t[\d:.]+z?)?"
    r"|[0-3]?\d/[0-3]?\d(?:/\d\d)?|[01]?\d/20\d\d|\d{1,3}(?:\.\d{3})*,\d\d|\d{1,7},\d\d|\d{1,3}(?:,\d{3})+(?:\.\d\d)?"
    r"|0\.\d+|0[3589]00[ -]?\d{3}[ -]?\d{4}|(?:19|20)\d\d ?[-/] ?(?:19|20)\d\d|\d{7}-\d\d\.\d{4}\.\d\.\d\d\.\d{4}"
    r"|\d\d?(?::\d\d){1,2}|\d{1,6}(?= ?(?:x|%|h|reais|real|mil|dias|meses|vezes|parcelas|dollars)(?![a-z])))"
    r"(?!\d)(?![./-]\d)|(?<=entre )\d{3,5}-\d{3,5}|(?<=[$€£]) ?\d[\d.,]*"
)
"""Dates, times and amounts, which the judge needs and which must not be read as part of a number."""

_CODE = re.compile(r"(?<![a-z0-9])(?=[a-z0-9]{12})[a-z]*\d+[a-z]+\d+[a-z]+\d[a-z0-9]*")
_RUN = re.compile(r"[+(]{0,2}\d(?:(?:[ .,/_()-]{1,3}|\n)?\d)*(?:-?x(?![a-z]))?")
_GROUP = re.compile(r"[+(]{0,2}\d+(?:-?x)?")
_LONG_NUMBER = re.compile(r"\d(?:[ .,/_()\n-]{0,3}\d){4}")

_CPF_FORM = re.compile(
    r"\d{3}\.\d{3}\.\d{3} ?[-./ ] ?\d\d|\d{3},\d{3},\d{3}-\d\d|\d{9}[-/]\d\d|\d{3} \d{3} \d{3}[ -]\d\d"
)
_CNPJ_FORM = re.compile(r"\d\d\.?\d{3}\.?\d{3}/\d{4}-?\d\d")
_CARD_FORM = re.compile(r"\d{4}([ .-])\d{4}\1\d{4}\1\d{4}|3\d{3}[ -]\d{6}[ -]\d{4,5}")
_MOBILE = r"9[ .-]?\d{4} ?[ .-]? ?\d{4}|9\d\d[ .-]\d{3}[ .-]\d{3}|9\d{4}[ -]\d\d[ -]\d\d"
_BRAZILIAN_PHONE = re.compile(
    rf"(?:\(?(?:\+|00)?55\)?[ .-]{{0,2}})?\(?0?{_AREA_CODE}\)?[ .-]{{0,3}}(?:{_MOBILE}|[2-9]\d{{3}} ?[ .-]? ?\d{{4}})"
)
_AMERICAN_PHONE = re.compile(r"(?:\+?1[ .-]?)?(?:\(\d{3}\)[ -]?|\d{3}[ .-])\d{3}[ .-]\d{4}")
_OTHER_FORMS = (
    ("SSN", re.compile(r"\d{3}-\d\d-\d{4}")),
    ("CEP", re.compile(r"\d\d\.?\d{3} ?- ?\d{3}")),
    ("RG", re.compile(r"\d\d?\.\d{3}\.\d{3}-[\dx]")),
    ("PHONE", re.compile(r"9[ .]?\d{4}[ .-]?\d{4}|9\d\d \d{3} \d{3}|[2-9]\d{3}-(?!\d00\b|\d{2}00)\d{4}")),
    (
        "IP",
        re.compile(
            r"(?!127\.|0\.)(?!.*\.0\d)(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(?:25[0-5]|2[0-4]\d|1?\d?\d)"
        ),
    ),
)
_TIMESTAMP = re.compile(r"20[0-4]\d[01]\d[0-3]\d[0-2]\d[0-5]\d[0-5]\d|1[5-9]\d{11}")

_DATE = re.compile(
    r"(?<![\d/.-])(?:[0-3]?\d ?[/.-] ?[0-3]?\d ?[/.-] ?(?:\d{4}|\d\d)|\d{4}[/-][01]?\d[/-][0-3]?\d"
    rf"|[0-3]?\d(?:o|st|nd|rd|th)?[ /-](?:de |of )?{_MONTH}(?:,?[ /-](?:de )?(?:\d{{4}}|\d\d(?![:/h])))?"
    rf"|(?<![a-z]){_MONTH} [0-3]?\d(?:st|nd|rd|th)?(?:,? \d{{4}})?|[0-3]\d[ ]?[01]\d[ ]?(?:19|20)\d\d"
    r"|[0-3]?\d/[01]?\d|(?<=em )19\d\d|(?<=in )19\d\d)(?!\d)"
)
_BIRTH_WORDS = r"(?<![a-z])(?:nasc[a-z]*|dn|d\.n|niver|aniversario|born|birth[a-z]*|d\.?o\.?b|bday)"
_BIRTH_LABEL = re.compile(_BIRTH_WORDS + _FILLER)
_MENTIONS_BIRTH = re.compile(_BIRTH_WORDS + r"|19[2-9]\d|200\d")
_OLD_YEAR = re.compile(r"(?<!\d)(?:19[2-9]\d|200\d)(?!\d)")
_DUE = re.compile(r"venc|pag|due|pay|flight|voo")
_DATED_EVENT = re.compile(
    r"(?<![a-z])(?:desde|de|em|ate|dia|dj|dje|dou|data|since|from|on|until|dated)[ :]{1,3}\Z"
)

_NUMBER_SIGN = r"(?:[ .:=#*\"'-]|eh?\b|is\b|n[ou]?\b|numero|number){0,8}"
_LABELLED_CODES = (
    ("ACCOUNT", rf"(?:ag|agencia|agc){_NUMBER_SIGN}(\d{{3,5}}(?:-[\dx])?)(?![\d,]\d)"),
    (
        "ACCOUNT",
        rf"(?:conta(?: corrente| poupanca| bancaria)?|c/c|c\.c|cc|c/p|poupanca){_NUMBER_SIGN}"
        r"(\d[\d.]{2,14} ?- ?[\dx](?![\da-z])|\d{5,14}(?![\d.,-]?\d))",
    ),
    (
        "CARD",
        r"(?:(?:cartao|card|visa|master[a-z]*|amex)[^\d\x00\n]{0,24}?(?:final|terminado em|terminando em"
        rf"|end(?:ing|s) (?:in|with)|digit[o]?s(?: are| sao)?|[*x•]{{3}})|cvv|cvc|codigo de seguranca){_NUMBER_SIGN}"
        r"(\d{3,4})(?!\d)",
    ),
    ("DOCUMENT", rf"(?:passaporte|passport|rne|rnm|licen[cs]e){_NUMBER_SIGN}([a-z]{{1,2}}\d{{6,8}}[a-z]?)"),
    ("RG", rf"(?:rg|identidade){_NUMBER_SIGN}([a-z]{{2}}[ -]?\d[\d.]{{5,10}}\d)"),
    ("PLATE", rf"(?:placa|plate)(?: do carro| da moto)?{_NUMBER_SIGN}([a-z]{{3}}[ -]?\d[a-z\d]\d\d)"),
    (
        "SECRET",
        r"(?:senha|password|passcode|pin)(?: (?:eh?|is)|:| ?=)? ((?=[^\s\x00]{0,24}\d)[^\s\x00,]{4,40}(?<![.!?]))",
    ),
    ("CPF", r"cpf[^\d\x00\n]{0,16}?((?=[\d.*x-]{0,12}\d{3})[\d*x]{3}\.[\d*x]{3}\.[\d*x]{3}-[\d*x]{2})"),
)
_LABELLED_CODE = re.compile("(?<![a-z])(?:" + "|".join(pattern for _, pattern in _LABELLED_CODES) + ")")
_LETTERED_CNPJ = re.compile(
    r"(?<![a-z\d])[a-z\d]{2}[. ]?[a-z\d]{3}[. ]?[a-z\d]{3}[/ ]?[a-z\d]{4}[- ]?\d\d(?![a-z\d])"
)
_LETTER_BY_DIGIT = re.compile(r"\d[./]?[a-z]|[a-z][./]?\d")
_IBAN = re.compile(r"(?<![a-z\d])[a-z]{2}\d\d(?: ?[a-z\d]{4}){3,7}(?: ?[a-z\d]{1,3})?(?![a-z\d])")
_DIGIT_WORDS = "zero|um|uma|dois|duas|tres|quatro|cinco|seis|meia|sete|oito|nove|one|two|three|four|five|six|seven|eight|nine"
_DICTATED = re.compile(rf"\b(?:{_DIGIT_WORDS})(?:[ ,.-]{{1,3}}(?:{_DIGIT_WORDS})\b){{7,}}")


def find_numbers(view: str) -> list[Finding]:
    found = list(_birth_dates(view)) if _MENTIONS_BIRTH.search(view) else []
    if _LETTER_BY_DIGIT.search(view):
        found += _lettered(view)
    if _LONG_NUMBER.search(view):
        spans = [(f.start, f.end) for f in found]
        spans += (match.span() for pattern in (_KEPT, _CODE) for match in pattern.finditer(view))
        rest = blank(view, spans)
        for run in _RUN.finditer(rest):
            if run.end() - run.start() >= 5:
                found += _split_run(view, run)
    for match in _LABELLED_CODE.finditer(view):
        group = match.lastindex or 0
        found.append(finding(view, *match.span(group), _LABELLED_CODES[group - 1][0]))
    return found


def find_dictated_numbers(view: str) -> list[Finding]:
    """Digits that a transcribed voice message spells out."""
    matches = _DICTATED.finditer(view)
    return [finding(view, *m.span(), _label(view, m.start()) or "DOCUMENT") for m in matches]


def _label(view: str, position: int) -> str | None:
    """What the text calls the number at `position`: the nearest label with no other value between."""
    kind = None
    for match in _LABEL.finditer(view, max(0, position - 48), position):
        if not re.search(r"[\d\x00$]", view[match.end() : position]):
            # "cpf do contrato" is still a CPF.
            kind = (
                kind if kind in ("CPF", "CNPJ", "RG") and match.lastgroup == "REFERENCE" else match.lastgroup
            )
    return kind


def _split_run(view: str, run: re.Match[str]) -> Iterator[Finding]:
    """Reads a run of digit groups, which may be one value with any spacing or several side by side."""
    label = _label(view, run.start())
    count = len(digits_of(run[0]))
    if 30 <= count <= 50 and _is_boleto(run[0], count):
        yield finding(view, *run.span(), "BOLETO", count in (44, 47, 48))
        return
    if count <= 19 and (whole := _whole(run[0], label)):
        yield finding(view, *run.span(), *whole)
        return
    groups = [(*match.span(), len(digits_of(match[0]))) for match in _GROUP.finditer(view, *run.span())]
    first = 0
    while first < len(groups):
        start, count, best = groups[first][0], 0, None
        for last in range(first, min(first + 12, len(groups))):
            end, count = groups[last][1], count + groups[last][2]
            if count > 48:
                break
            if count < 8 or _splits_value(view, start, end):
                continue
            piece = view[start:end]
            kind = ("BOLETO", False) if count >= 44 and _is_boleto(piece, count) else _part(piece, count)
            if kind and (not best or kind[1] >= best[1].certain):
                best = (last, finding(view, start, end, *kind))
        if not best and first == 0 and len(groups) > 1 and label:
            best = _labelled_start(view, run, label, groups)
        if best:
            yield best[1]
        first = (best[0] if best else first) + 1


def _labelled_start(
    view: str, run: re.Match[str], label: str, groups: list[tuple[int, int, int]]
) -> tuple[int, Finding] | None:
    """A labelled value with more numbers after it, as in "cep 30140071 450"."""
    piece = re.split(r",? |,|\n", run[0], maxsplit=1)[0]
    if len(digits_of(piece)) not in _LABELLED_LENGTHS.get(label, ()):
        return None
    end = run.start() + len(piece)
    return sum(group[1] <= end for group in groups) - 1, finding(view, run.start(), end, label)


def _splits_value(view: str, start: int, end: int) -> bool:
    """Whether the piece is cut out of a longer dotted number, such as a law's or a lawsuit's."""
    before, after = view[max(0, start - 2) : start], view[end : end + 2]
    glued = re.fullmatch(r"\d[.-]", before) or re.fullmatch(r"[.-]\d", after)
    return bool(glued) and not (view[start:end].isdigit() and end - start >= 11)


def _is_boleto(written: str, count: int) -> bool:
    return count / len(re.findall(r"\d+", written)) >= 5 and "," not in written


def _whole(written: str, label: str | None) -> tuple[str, bool] | None:
    digits = digits_of(written)
    by_form = _by_form(written, digits)
    if label == "REFERENCE":
        return by_form if by_form and by_form[1] else None
    if (
        label
        and len(digits) in _LABELLED_LENGTHS[label]
        and not re.search(r",|\d{3} \d{1,4} \d{3}\d+ ", written)
    ):
        exact = label in ("CPF", "CNPJ", "RG", "DOCUMENT", "PHONE", "ACCOUNT") and not (
            by_form and by_form[1]
        )
        if by_form and not exact:
            return by_form
        # "cpf 11144477735 300" is a CPF and an amount.
        if by_form or not _part(head := written.rpartition(" ")[0], len(digits_of(head))):
            return label, False
    if by_form:
        return by_form
    if written.isdigit() and len(digits) == 11:
        return "CPF", False
    return None


def _part(written: str, count: int) -> tuple[str, bool] | None:
    # In a list of numbers, some stretch passes a check digit by chance: only the usual spacings count.
    if (
        count > 19
        or "," in written
        or "\n" in written
        or (written.count(" ") > 1 and not _spaced_as_usual(written))
    ):
        return None
    return _by_form(written, digits_of(written))


def _spaced_as_usual(written: str) -> bool:
    forms = (_CPF_FORM, _CARD_FORM, _BRAZILIAN_PHONE, _AMERICAN_PHONE)
    return any(form.fullmatch(written) for form in forms)


def _by_form(written: str, digits: str) -> tuple[str, bool] | None:
    """The kind of a number, and whether its form proves it."""
    count, bare = len(digits), written.lstrip("(")
    if count < 7 or _TIMESTAMP.fullmatch(written):
        return None
    if written.lstrip("(").startswith("+") and 9 <= count <= 15:
        return "PHONE", count >= 11
    phone = _BRAZILIAN_PHONE.fullmatch(written) or _BRAZILIAN_PHONE.fullmatch(bare)
    if (
        count == 11
        and not (phone and not bare.isdigit())
        and ("," not in written or _CPF_FORM.fullmatch(bare))
    ):
        valid = len(set(digits)) > 1 and cpf.is_valid(digits)
        if valid or _CPF_FORM.fullmatch(bare):
            return "CPF", valid
    if count == 14 and ((valid := _passes(cnpj.is_valid, written, digits)) or _CNPJ_FORM.fullmatch(bare)):
        return "CNPJ", valid
    if phone:
        return "PHONE", count > 11 or (count == 11 and digits[2] == "9") or ")" in written
    if _AMERICAN_PHONE.fullmatch(written) or _AMERICAN_PHONE.fullmatch(bare):
        return "PHONE", " " not in written or "(" in written
    if 13 <= count <= 19:
        valid = digits[0] in "23456" and _passes(luhn.is_valid, written, digits)
        if (valid and (bare.isdigit() or count > 13)) or _CARD_FORM.fullmatch(bare):
            return "CARD", valid and count in (15, 16)
    return next(((kind, kind == "SSN") for kind, form in _OTHER_FORMS if form.fullmatch(bare)), None)


def _passes(check: Callable[[str], bool], written: str, digits: str) -> bool:
    return "," not in written and len(set(digits)) > 1 and check(digits)


def _lettered(view: str) -> Iterator[Finding]:
    position = 0
    while match := _LETTERED_CNPJ.search(view, position):
        compact = re.sub(r"[ ./-]", "", match[0])
        position = match.start() + 1
        if compact.isdigit() or view[match.start() - 1 : match.start()] in ("-", "_"):
            continue
        valid, punctuated = (
            cnpj.is_valid(compact.upper()),
            bool(re.fullmatch(r"..\....\..../....-..", match[0])),
        )
        labelled = _label(view, match.start()) == "CNPJ"
        if " " in match[0]:
            accepted = (
                valid
                and bool(re.fullmatch(r"..[. ]...[. ]...[/ ]....[- ]..", match[0]))
                and (labelled or compact[:2].isdigit())
            )
        else:
            accepted = valid or punctuated or (labelled and not compact.startswith("cnpj"))
        if accepted:
            position = match.end()
            yield finding(view, *match.span(), "CNPJ", valid and punctuated)
    for match in _IBAN.finditer(view):
        # The pattern may have taken in a short word after the number.
        for candidate in (match[0], match[0].rpartition(" ")[0], match[0].rsplit(" ", 2)[0]):
            if iban.is_valid(candidate, check_country=False):
                yield finding(view, match.start(), match.start() + len(candidate), "ACCOUNT", True)
                break


def _birth_dates(view: str) -> Iterator[Finding]:
    for match in _DATE.finditer(view):
        label = preceded_by(_BIRTH_LABEL, view, match.start(), 56)
        old = len(match[0]) >= 8 and _OLD_YEAR.search(match[0])
        if (label and (old or not _DUE.search(label[0]))) or (
            old and not match[0].isdigit() and not preceded_by(_DATED_EVENT, view, match.start())
        ):
            yield finding(view, *match.span(), "BIRTH")
