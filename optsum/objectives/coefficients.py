"""The default concept model. `experiments/fit_concepts.py --write` refits the numbers."""

COEFFICIENTS = {
    # The mean over the sentences that hold the concept.
    "opening": 0.2,  # Within about the first 100 words of its document.
    "opening_of_short_text": 0.2,  # The same, fading as the input passes 1,000 words.
    "early": 1.08,  # Within about the first 400.
    "conclusion": 0.87,  # At the end of a long document.
    "set_aside": -0.34,  # A heading, a caption, boilerplate or a fragment.
    "aim": 1.38,  # "In this paper we present".
    "result": 0.78,  # "The results show".
    "summing_up": 0.5,  # Under a heading such as "Abstract" or "Conclusions". Not fitted.
    "recurring": -1.0,  # The log of its copies, if most documents have one. Not fitted.
    "brackets": -0.25,  # Holds an aside or a citation.
    "topical": 0.24,  # Its content words are frequent in the text.
    "stock_phrases": -0.55,  # Full of common pairs of stop words.
    "query_nearby": 0.43,  # The query's terms are dense within 30 words.
    "query_passage": 0.59,  # The same within 400.
    "asked_speaker": 0.71,  # The query names who says it.
    # The sum over its two words.
    "personal": -1.67,  # "I", "we", "you".
    "reporting": -0.37,  # "Said", "told", "Tuesday".
    "pointing": -0.43,  # "This", "there", "but".
    "linking": 0.29,  # "Of", "to", "is".
    "article": 0.41,  # "The", "a".
    "common_stop_word": 0.09,  # A stop word, by how often it occurs.
    "introduced_early": 0.21,  # First used in a document's opening.
    "in_title": 0.3,  # In a title or an opening heading. Not fitted.
    "long_word": 0.36,  # Its log length, in talk and reviews only.
    "common_in_talk": 0.06,  # A content word that fills a transcript.
    "asked": 0.98,  # In the query.
    "common_despite_query": -0.25,  # Its log frequency, when there is a query.
    "query_company": 0.98,  # Used mostly where the query's terms are densest.
    # The pair itself.
    "repetition": 0.65,  # The log of the number of sentences that hold it.
    "once": -0.31,  # Only one does.
    "span": 0.59,  # The share of the text between its first use and its last.
    "stock_repetition": -0.27,  # Repetition, for two stop words.
    "both_content": 0.3,  # Neither is a stop word.
    "rarer_word": 0.33,  # The log frequency of the rarer word.
    "stutter": -1.02,  # One word twice.
    "broken": -0.74,  # Punctuation parts the words.
    "name": 0.59,  # Both have capitals.
    "agreement": 1.0,  # Many documents hold it early. Not fitted.
}
