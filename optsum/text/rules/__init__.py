"""Rules that keep a summary readable, as sentences to set aside and pairs to constrain."""

from optsum.text.rules.eligibility import set_aside, slight
from optsum.text.rules.openings import antecedents, sequels
from optsum.text.rules.repeats import near_duplicates

__all__ = ["antecedents", "near_duplicates", "sequels", "set_aside", "slight"]
