"""The words of a question that need no grounding."""

_GRAMMAR = """
a about again all also am an and any are arent as at be because been being between both but by can cannot cant could
couldnt did didnt do does doesnt dont each either for from had has have he her here him his how hows i if im in into is
isnt it its ive just me might more must my no nor not of on one ones or our shall she should so some than that thats
the their them then there these they this those to too up us very was wasnt we were what whats when where wheres
whether which who whos why whys will with within without wont would you your youre
"""
_LIGHT = """
actually always anyway anything basically become best better briefly called concept exactly exist exists generally get
go good happen happens important kind know make matter matters mean means meant much people please properly really
related say simple simply someone something sort take term terms thing things truly type use usually way well word
words work works
"""

GRAMMAR_WORDS = frozenset(_GRAMMAR.split())
"""Never taken for a term inside a longer phrase."""
LIGHT_WORDS = frozenset(_LIGHT.split())
"""Taken for a term where a pack has one, and otherwise passed over."""
PREPOSITIONS = frozenset(
    ("about", "according", "and", "as", "at", "between", "by", "for", "from", "in", "of", "on", "or", "to", "with")
)
"""The head of a phrase stands before the first of these."""
