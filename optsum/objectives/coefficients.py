"""The default concept model. `experiments/fit_concepts.py --write` refits the numbers."""

COEFFICIENTS = {
    # The mean over the sentences that hold the concept.
    "opening": 0.23,  # Within about the first 100 words of its document.
    "opening_of_short_text": 0.55,  # The same, fading as the input passes 1,000 words.
    "early": 0.76,  # Within about the first 400.
    "conclusion": 0.81,  # At the end of a long document.
    "set_aside": -0.47,  # A heading, a caption, boilerplate or a fragment.
    "aim": 0.7,  # "In this paper we present".
    "result": 0.5,  # "The results show".
    "summing_up": 0.5,  # Under a heading such as "Abstract" or "Conclusions". Not fitted.
    "recurring": -1.0,  # The log of its copies, if most documents have one. Not fitted.
    "brackets": -0.19,  # Holds an aside or a citation.
    "topical": 0.27,  # Its content words are frequent in the text.
    "stock_phrases": -0.47,  # Full of common pairs of stop words.
    "query_nearby": 0.45,  # The query's terms are dense within 30 words.
    "query_passage": 0.62,  # The same within 400.
    # The sum over its two words.
    "personal": -1.55,  # "I", "we", "you".
    "reporting": -0.44,  # "Said", "told", "Tuesday".
    "pointing": -0.41,  # "This", "there", "but".
    "linking": 0.27,  # "Of", "to", "is".
    "article": 0.31,  # "The", "a".
    "common_stop_word": 0.09,  # A stop word, by how often it occurs.
    "introduced_early": 0.19,  # First used in a document's opening.
    "in_title": 0.2,  # In a title or an opening heading.
    "long_word": 0.36,  # Its log length, in talk and reviews only.
    "common_in_talk": -0.36,  # A content word that fills a transcript.
    "asked": 0.77,  # In the query.
    "common_despite_query": -0.14,  # Its log frequency, when there is a query.
    "query_company": 0.75,  # Used mostly where the query's terms are densest.
    # The pair itself.
    "repetition": 0.74,  # The log of the number of sentences that hold it.
    "once": -0.29,  # Only one does.
    "span": 0.43,  # The share of the text between its first use and its last.
    "stock_repetition": -0.25,  # Repetition, for two stop words.
    "both_content": 0.27,  # Neither is a stop word.
    "rarer_word": 0.32,  # The log frequency of the rarer word.
    "stutter": -0.91,  # One word twice.
    "broken": -0.72,  # Punctuation parts the words.
    "name": 0.49,  # Both have capitals.
    "agreement": 1.0,  # Many documents hold it early. Not fitted.
}
