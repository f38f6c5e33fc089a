"""English words by what a change of them does to a statement."""

OPPOSITES = (
    (
        "approve accept adopt pass allow permit grant back support endorse ratify uphold upheld",
        "reject refuse deny block veto ban forbid oppose overturn fail defeat decline against",
    ),
    (
        "open reopen resume start begin began launch proceed continue restore lift ahead",
        "close shut suspend halt stop end cancel abandon postpone scrap impose",
    ),
    (
        "rise rose risen raise increase grow grew gain higher up above",
        "fall fell fallen cut lower decrease drop reduce shrink shrank down below",
    ),
    ("win won succeed profit", "lose lost fail loss"),
    ("convict guilty arrest", "acquit innocent release"),
    ("enable hire", "disable dismiss"),
    ("alive safe", "dead unsafe missing"),
    ("confirm admit", "deny retract withdraw withdrew"),
)
"""A word of the left and one of the right contradict each other, in any of their forms."""

MODALS = """may might could can will would should must if unless whether deny denied allege rumour
    rumor propose expect consider"""
"""These say how certain the rest is."""

NEUTRAL = """a an the that which also and so but of s he she it they said says say told tells added
    stated reported announced according"""
"""These can come and go, or replace each other, and the fact stays the same."""
