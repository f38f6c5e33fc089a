"""Words whose period need not end a sentence. Single letters count too, in any language."""

from functools import cache
from typing import NamedTuple

# Always followed by more of the sentence.
_TITLES = {
    "": "dr prof mr mrs mt vs cf",
    "en": """ms messrs ft rev gen col lt sgt capt cpl pvt maj adm cmdr brig det insp supt gov sen
        spc pfc sens rep reps pres hon fr viz approx incl esp""",
    "de": """bzw ca vgl ggf evtl inkl sog hr fr nr bspw geb gest engl lat griech frz hl dt ehem zzgl
        med dipl kath ev gem lt""",
    "fr": "mme mlle mgr pr ste env",
    "es": "sr sra srta dra lic ing gral av avda aprox ej",
    "pt": "sr sra dra eng av",
    "it": "sig dott avv ing arch geom es",
    "nl": "dhr mevr drs ir bijv ca",
    "ru": "ул им проф акад св см напр тов англ лат ок пос пгт",
    "uk": "вул ім проф див напр",
    "pl": "np ul tzw ok im inż mgr św",
    "cs": "např tzv ing mgr sv",
    "sk": "napr tzv resp ing mgr mudr judr phdr doc sv ul nám",
    "sl": "npr oz tj sv ul ga",
    "hr": "npr tzv tj sv ul gđa",
    "sr": "npr tzv tj sv ul нпр тзв тј св ул проф",
    "bg": "ул бул пл гр проф доц акад инж ген св напр вж вкл",
    "kk": "проф акад мыс",
    "da": "skt sct hr fr frk ca eks ifm iflg jf pga vedr inkl ekskl hhv",
    "no": "ca eks jf pga hhv inkl ekskl ifm iflg",
    "sv": "ex ca jfr resp inkl exkl pga dvs",
    "fi": "esim ks mm ns vrt ml",
    "hu": "pl ún kb ill ld id ifj özv",
    "ro": "dl dna ing str bd sf ex",
    "tr": "doç av sn örn bkz yrd",
    "el": "κα δρ καθ αγ βλ δηλ οδ",
    "id": "jl ir drs hj bpk sdr yth",
    "hi": "डॉ प्रो",
    "ar": "د أ",
}
# May also be the last word of one.
_OTHERS = {
    "": "etc al inc ltd co corp jr st ph",
    "en": """sr bros dept univ assn ave blvd rd jan feb apr aug sep sept oct nov dec calif fla ariz
        colo conn ga ky md mich minn nev okla tenn va vt wis seq lb lbs oz hrs yrs esq ed eds sq""",
    "de": "usw mio mrd jh jhd chr str abs bd hrsg",
    "fr": "av apr janv févr sept oct nov déc",
    "es": "ud uds ee uu",
    "it": "ecc",
    "ru": "гг вв др пр тыс млн млрд руб коп стр обл",
    "uk": "тис млн млрд грн",
    "pl": "itd itp tys mln",
    "cs": "atd apod tis mil mld",
    "sk": "atď tis mil mld spol",
    "bg": "др пр хил млн млрд лв стр обл",
    "da": "osv mv mio mia kr",
    "no": "osv mv mill mrd kr",
    "sv": "osv mfl kr",
    "el": "κλπ κτλ εκατ δισ",
}
# Abbreviations only before a number.
_COUNTERS = """no nos nr fig figs eq eqs ref refs vol vols pp ch chap sec secs art para pt op tab
    tel kl ext est ca mar jun jul stat rs pág págs núm párr ene abr ago dic abb рис табл кв"""
# Languages that write "3." for "third".
ORDINAL_PERIOD = "bs cs da de et fi hr hu is lv no pl sk sl sr tr"
ROMAN_NUMERALS = "ii iii iv vi vii viii ix xi xii xiii xiv xv xvi xvii xviii xix xx xxi"


class Abbreviations(NamedTuple):
    titles: list[str]
    others: list[str]
    counters: list[str]


@cache
def abbreviations(language: str) -> Abbreviations:
    """The language's own, with those that all languages share."""
    titles, others = (f"{table['']} {table.get(language, '')}" for table in (_TITLES, _OTHERS))
    return Abbreviations(titles.split(), others.split(), _COUNTERS.split())
