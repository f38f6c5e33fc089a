"""Words whose period need not end a sentence. Single letters count too, in any language."""

from functools import cache
from typing import NamedTuple

# Always followed by more of the sentence.
_TITLES = {
    "": "dr prof mr mrs vs cf",
    "en": """ms messrs mt ft rev gen col lt sgt capt cpl pvt maj adm cmdr brig det insp supt gov sen
        spc pfc sens rep reps pres hon fr viz approx incl esp""",
    "de": "bzw ca vgl ggf evtl inkl sog hr fr nr bspw geb gest engl lat griech frz hl dt ehem zzgl",
    "fr": "mme mlle mgr pr ste env",
    "es": "sr sra srta dra lic ing gral av avda aprox ej",
    "pt": "sr sra dra eng av",
    "it": "sig dott avv ing",
    "nl": "dhr mevr drs ir bijv ca",
    "ru": "ул им проф акад св см напр тов англ лат ок",
    "uk": "вул ім проф див напр",
    "pl": "np ul tzw ok im inż mgr św",
    "cs": "např tzv ing mgr sv",
    "hi": "डॉ प्रो",
    "ar": "د أ",
}
# May also be the last word of one.
_OTHERS = {
    "": "etc al inc ltd co corp jr st ph",
    "en": """sr bros dept univ assn ave blvd rd jan feb apr aug sep sept oct nov dec calif fla ariz
        colo conn ga ky md mich minn nev okla tenn va vt wis seq lb lbs oz hrs yrs esq ed eds sq""",
    "de": "usw mio mrd jh jhd chr str abs bd hrsg ii iii iv vi vii viii ix xi xii xiii xiv xv xvi",
    "fr": "av apr janv févr sept oct nov déc",
    "es": "ud uds ee uu",
    "it": "ecc",
    "ru": "гг вв др пр тыс млн млрд руб коп стр обл",
    "uk": "тис млн млрд грн",
    "pl": "itd itp tys mln",
}
# Abbreviations only before a number.
_COUNTERS = """no nos nr fig figs eq eqs ref refs vol vols pp ch chap sec secs art para pt op tab
    tel ext est ca mar jun jul stat pág núm abb рис табл"""
# Languages that write "3." for "third".
ORDINAL_PERIOD = "bs cs da de et fi hr hu is lv no pl sk sl sr tr"


class Abbreviations(NamedTuple):
    titles: list[str]
    others: list[str]
    counters: list[str]


@cache
def abbreviations(language: str) -> Abbreviations:
    """The language's own, with those that all languages share."""
    titles, others = (f"{table['']} {table.get(language, '')}" for table in (_TITLES, _OTHERS))
    return Abbreviations(titles.split(), others.split(), _COUNTERS.split())
