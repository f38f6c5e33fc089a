"""Words that mark a cause or an effect, as a pattern over lower-case text for each language."""

_SPACED = {
    "en": "because|therefore|thus|hence|consequently|accordingly|as a result|due to|owing to"
    "|so that|^so|caus(?:e[sd]|ing)|(?:led|leads?|leading) to|result(?:s|ed|ing) (?:in|from)"
    "|for this reason|th(?:at|is) is why",
    "de": "weil|deshalb|daher|deswegen|darum|folglich|somit|dadurch|wegen|aufgrund|infolge|sodass"
    "|verursacht\\w*|führte? zu",
    "fr": "parce qu\\w?|car|donc|puisqu\\w?|par conséquent|en raison d\\w*|à cause d\\w*"
    "|c['’]est pourquoi|provoqu\\w+|entraîn\\w+",
    "es": "porque|por (?:eso|ello|tanto|lo tanto)|debido a|a causa de|ya que|en consecuencia"
    "|provoc\\w+|causó",
    "pt": "porque|portanto|por isso|devido a|por causa d\\w+|consequentemente|provoc\\w+|causou",
    "it": "perché|poiché|quindi|perciò|pertanto|dunque|a causa d\\w+|di conseguenza|causato",
    "nl": "omdat|doordat|daarom|daardoor|dus|want|vanwege|als gevolg|veroorzaakt\\w*",
    "ru": "потому|поэтому|поскольку|так как|из-за|следовательно|в результате|вследствие",
}

CAUSAL = {language: rf"\b(?:{words})\b" for language, words in _SPACED.items()} | {
    "zh": "因为|因為|所以|因此|由于|由於|导致|導致|因而|从而|造成",
    "ja": "そのため|したがって|なぜなら|だから|ので|その結果|原因",
}
