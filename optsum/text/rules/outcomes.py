"""Where a text states its own point: a paper's aim and result, a meeting's decision."""

import re
from typing import NamedTuple

import numpy as np

from optsum.text.analysis import Text, once_a_text
from optsum.text.rules.cues import by_key, matching

_WORK = r"(?:paper|study|article|work|report|review|trial|analysis|essay)"
_BODY = r"(?:committee|board|council|members|trustees|directors|commission|court|panel|meeting|mpc)"
# Keys and their pattern, as in cues.py.
_AIMS = {
    "paper study article work review trial essay": rf"\b(?:this|the present|our) {_WORK}"
    r" ?,? (?:we |is (?:to|about)|was (?:carried out |conducted |designed |undertaken )?to"
    r"|(?:\w+ )?(?:present|propos|describ|introduc|aim|examin"
    r"|investigat|explor|evaluat|report|address|focus|assess|show|argu))",
    "present propose introduce describe report": r"^(?:\S+ ){0,5}?we (?:\w+ )?"
    r"(?:present|propose|introduce|describe|report) (?:here )?(?:an?|two|three|the first)\b",
    "aimed investigated examined evaluated assessed": r"^(?:\S+ ){0,4}?we (?:aimed|investigated"
    r"|examined|evaluated|assessed) (?:to|whether|the (?:effects?|role|association|relation))",
    "arbeit studie beitrag": r"\b(?:diese[rm]?|vorliegenden?) (?:arbeit|studie|beitrag)\b",
    "présentons proposons presentamos proponemos": r"",
}
_RESULTS = {
    "results experiments findings data": r"\b(?:results|experiments|findings|our data)\b"
    r"(?: \S+){0,6}? (?:show(?!n)|suggest|indicat|demonstrat|confirm|reveal)",
    "show shown showed found conclude demonstrate demonstrated presented": r"\b(?:we|(?:this|our) "
    r"study) (?:have |has )?(?:show(?:n|ed)? that|found|conclude|demonstrated? that|presented)",
    "conclusion summary": r"^in (?:conclusion|summary)\b",
    "ergebnisse résultats resultados": r"\b(?:ergebnisse zeigen|résultats montrent"
    r"|resultados muestran)",
}
_DECISIONS = {
    "decided voted agreed resolved ruled approved adopted rejected": rf"\b{_BODY}\b"
    r"(?: \S+){0,3}? "
    r"(?:(?:decided|voted|agreed)(?: (?!that|against)\S+){0,7}? to |resolved|ruled|approved|adopted"
    r"|rejected)|\bit was (?:\w+ )?(?:decided|resolved|agreed to)|^resolved\b",
    "carried passed": r"\bmotion (?:\S+ ){0,20}?(?:carried|passed)",
    "beschloss beschlossen beschließt décidé décide decidió acordó": r"\b(?:\w*rat|ausschuss"
    r"|vorstand|conseil|comité|consejo|junta)\b",
}
_DISSENT = re.compile(
    r"\b(?:against|dissent|prefer|minutes|agenda|adjourn|next meeting|would|could)"
)
_AIM, _RESULT, _DECISION = range(3)
_RULES = by_key({_AIM: _AIMS, _RESULT: _RESULTS, _DECISION: _DECISIONS})


class Outcomes(NamedTuple):
    """Masks over the sentences."""

    aim: np.ndarray
    result: np.ndarray
    decision: np.ndarray


@once_a_text
def outcomes(text: Text) -> Outcomes:
    masks = np.zeros((3, len(text)), dtype=bool)
    for index, kind in matching(text, _RULES):
        masks[kind, index] = kind != _DECISION or not _DISSENT.search(text.unwrapped(index).lower())
    return Outcomes(*masks)
