"""The answer model. `experiments/fit_answers.py --write` refits the numbers.

A sentence's chance is proportional to exp(the sum of coefficient times signal). Each signal has two
coefficients: for a first estimate, and for the last, which knows the first one's leads.
"""

COEFFICIENTS = {
    # How much of the query is there, with rare and long words counting most.
    "bm25": (0.22, 0.24),  # The sentence's BM25, as a share of the best.
    "with_heading": (0.91, 0.79),  # In the sentence or its headings.
    "whole_query": (0.99, 1.13),  # Those hold all of it that the text has, or nearly.
    "with_previous": (1.77, 1.48),  # In those or the sentence before.
    "with_next": (0.21, -0.01),  # In those or the sentence after.
    "first_term": (0.29, 0.29),  # It holds the query's first content word.
    "last_term": (0.35, 0.31),  # Or its last.
    "passage": (1.09, 1.04),  # The BM25 of the 80 words around it.
    "best_paragraph": (0.88, 0.96),  # Its paragraph's BM25 is the best, or nearly.
    "phrases": (0.07, 0.31),  # It holds the query's pairs of words.
    "phrases_nearby": (2.46, 1.81),  # The 240 words around it do.
    "stop_words": (0.56, 0.63),  # It holds the query's stop words.
    # Its place and form.
    "heading_asked": (0.88, 1.15),  # The share of its heading that the query holds.
    "opens_asked_section": (0.75, 0.79),  # The same, for the first sentence below the heading.
    "is_heading": (-1.55, -1.49),
    "depth": (-0.47, -0.45),  # The log of its number in its section, up to 9.
    "length_in_long_text": (0.48, 0.49),  # Its log length, in a document of over 20 sentences.
    "short": (-0.6, -0.52),  # How far its log length is below that of ten words.
    # It holds what the question asks for, and does not itself supply.
    "name_asked": (1.02, 0.97),
    "year_asked": (1.51, 1.52),
    "number_asked": (1.3, 1.38),
    # The second hop. The leads are the six likeliest sentences of the first estimate.
    # All but `near_best` count less for a short query.
    "completes_best": (0.0, 1.36),  # It holds the part of the query that the best lead lacks.
    "near_best": (0.0, 0.8),  # It is within 120 words of that lead.
    "heading_named_by_lead": (0.0, 1.64),  # A lead in another document names its heading.
    "names_heading_of_lead": (0.0, 1.24),  # It names the heading of such a lead.
    "shares_names": (0.0, 0.64),  # It shares rare names with such a lead.
    "shares_names_nearby": (0.0, 0.42),  # Its passage does.
}

# The log odds that the text is about the query at all: a constant, and a multiple of the most of
# the query that one sentence holds.
PRESENCE = {
    "on_topic": (-5.21, 15.59),
}

# A second opinion. The first number is for embeddings; the second for a reranker, and for the
# caller's own scores.
OPINIONS = {
    "chance": (0.41, 0.24),  # The log chance so far.
    "chance_on_topic": (0.3, 0.27),  # The same, times the chance that the query's words are there.
    "score": (-0.12, 0.16),  # In standard deviations.
    "rank": (0.51, 0.49),  # Minus the log of the score's rank.
    "previous_score": (0.24, 0.36),  # That of the sentence before, if it is higher.
    "section_score": (0.52, 0.15),  # The best under the same heading.
    "second_hop": (0.52, 0.58),  # The second hop again, from the leads that the scores favour.
    "unscored": (0.0, -0.03),  # It was not on the shortlist.
}
