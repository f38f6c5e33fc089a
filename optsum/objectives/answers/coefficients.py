"""The answer model. `experiments/fit_answers.py --write` refits the numbers.

A sentence's chance is proportional to exp(the sum of coefficient times signal). Each signal has two
coefficients: for a first estimate, and for the last, which knows the first one's leads.
"""

COEFFICIENTS = {
    # How much of the query is there, with rare and long words counting most.
    "bm25": (0.24, 0.27),  # The sentence's BM25, as a share of the best.
    "with_heading": (1.19, 1.14),  # In the sentence or its headings.
    "with_previous": (1.82, 1.58),  # In those or the sentence before.
    "with_next": (0.3, 0.1),  # In those or the sentence after.
    "first_term": (0.37, 0.37),  # It holds the query's first content word.
    "last_term": (0.4, 0.37),  # Or its last.
    "passage": (1.06, 1.0),  # The BM25 of the 80 words around it.
    "best_paragraph": (0.87, 0.92),  # Its paragraph's BM25 is the best, or nearly.
    "phrases": (0.34, 0.57),  # It holds the query's pairs of words.
    "phrases_nearby": (2.47, 1.87),  # The 240 words around it do.
    "stop_words": (0.58, 0.63),  # It holds the query's stop words.
    # Its place and form.
    "heading_asked": (0.91, 1.14),  # The share of its heading that the query holds.
    "opens_asked_section": (0.7, 0.72),  # The same, for the first sentence below the heading.
    "is_heading": (-1.57, -1.54),
    "depth": (-0.46, -0.45),  # The log of its number in its section, up to 9.
    "length_in_long_text": (0.47, 0.48),  # Its log length, in a document of over 20 sentences.
    "short": (-0.56, -0.5),  # How far its log length is below that of ten words.
    # It holds what the question asks for, and does not itself supply.
    "name_asked": (1.02, 0.98),
    "year_asked": (1.52, 1.52),
    "number_asked": (1.3, 1.38),
    # The second hop. The leads are the six likeliest sentences of the first estimate.
    "completes_best": (0.0, 1.41),  # It holds the part of the query that the best lead lacks.
    "near_best": (0.0, 0.78),  # It is within 120 words of that lead.
    "heading_named_by_lead": (0.0, 2.1),  # A lead in another document names its heading.
    "names_heading_of_lead": (0.0, 1.3),  # It names the heading of such a lead.
    "shares_names": (0.0, 0.83),  # It shares rare names with such a lead.
    "shares_names_nearby": (0.0, 0.51),  # Its passage does.
}

# The log odds that the text is about the query at all: a constant, and a multiple of the most of
# the query that one sentence holds.
PRESENCE = {
    "on_topic": (-5.21, 15.59),
}

# A second opinion. The first number is for embeddings; the second for a reranker, and for the
# caller's own scores.
OPINIONS = {
    "chance": (0.43, 0.25),  # The log chance so far.
    "chance_on_topic": (0.29, 0.26),  # The same, times the chance that the query's words are there.
    "score": (-0.1, 0.18),  # In standard deviations.
    "rank": (0.49, 0.48),  # Minus the log of the score's rank.
    "previous_score": (0.23, 0.36),  # That of the sentence before, if it is higher.
    "section_score": (0.51, 0.15),  # The best under the same heading.
    "second_hop": (0.52, 0.6),  # The second hop again, from the leads that the scores favour.
    "unscored": (0.0, 0.06),  # It was not on the shortlist.
}
