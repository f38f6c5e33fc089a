"""English words by what a change of them does to a statement."""

# A word of the left and one of the right contradict each other. Every form has the listed stem.
OPPOSITES = (
    (
        "approve accept adopt pass allow permit grant back support endorse ratify uphold upheld",
        "reject refuse deny block veto ban forbid oppose overturn fail defeat decline",
    ),
    (
        "open reopen resume start begin began launch proceed continue restore lift",
        "close shut suspend halt stop end cancel abandon postpone scrap impose",
    ),
    (
        "rise rose risen raise increase grow grew gain higher up above more over",
        "fall fell fallen cut lower decrease drop reduce shrink shrank down below less fewer under",
    ),
    ("win won succeed profit", "lose lost fail loss"),
    ("convict guilty arrest", "acquit innocent release"),
    ("add enable include hire join", "remove disable exclude dismiss leave"),
    ("alive safe found", "dead unsafe missing"),
    ("before", "after"),
    ("confirm admit", "deny retract withdraw withdrew"),
)

NEUTRAL = """a an the that which also and of s said says say told tells added stated reported
    announced according"""
"""These can come and go, or replace each other, and the fact stays the same."""
