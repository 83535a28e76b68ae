"""Frames that introduce a claim, and the contexts in which a stance word is part of the reason."""

import re

from .style_patterns import I_AM, IT_IS, LY, MAY, THERE_IS, lowercase_phrases, phrases
from .style_words import ADVERBS

_WOULD = r"(?:'d| would| do| should| must| have to| will|'ll| can| might| can only)?"
_INCLINED = rf"(?:{I_AM} {LY}(?:inclined|tempted|going|willing) to|i{_WOULD} {LY}(?:(?:tend|have|venture|like) to )?)"
_SURE = r"(?:sure|certain|convinced|positive|confident)"
_NO_DOUBT = (
    rf"{LY}(?:no|zero|little|not the slightest) (?:doubt|question|denying)(?: whatsoever| at all)?(?: in my mind)?"
)

FRAMES = phrases(rf"""
    ^(?:believe|trust) me when i (?:say|tell you)
    {_INCLINED} ?{LY}(?:do )?(?:think|guess|suppose|reckon|presume|believe|dare say)
    {I_AM} {LY}(?:guessing|assuming)
    i (?:can )?(?:assure|guarantee) you
    ^i can't help (?:but )?(?:think|feel)(?:ing)?
    i (?:don'?t|do not) doubt
    i(?:'d| would| must| have to| might| can) {LY}(?:have to )?(?:say|argue|suggest|contend|wager|bet)
    (?:{I_AM}|i feel) {LY}{_SURE}
    (?:i {LY}feel|it {LY}(?:seems|appears|looks|feels)) (?:as if|as though|like(?! an? | \w+ing (?:a|an|the|to
        |it|my|some|out|in|at|for) )(?=(?: \S+){{4}}))
    i (?:have|get) (?:a|the) (?:\w+ )?(?:feeling|hunch|sense|impression|suspicion)
    (?:{THERE_IS}|i have|i've) {_NO_DOUBT}
    i {LY}know for (?:a fact|sure|certain)
    {I_AM} {LY}(?:inclined|tempted) to say
    ^i {LY}lean towards? (?:thinking|saying|believing)
    ^i say(?=(?: \S+){{4}})
    i {LY}(?:suspect|imagine)(?! an? )
    ^it goes without saying
    it {LY}(?:seems|appears|would seem|looks|feels) to me(?: like| as if| as though)?
    it strikes me
    it (?:would (?:seem|appear)|seems|appears)(?! like| as| an? | \w+ly )(?=(?: \S+){{6}})(?! \w+ (?:to|that|for) )
    ^i wonder (?:if|whether)
    ^i (?:wouldn't|would not) be surprised if
    my (?:best |own |rough |honest )?(?:guess|hunch|sense|feeling|impression|suspicion|view|opinion|bet) (?:is|would be)
    my gut (?:says|tells me)
    ^(?:one|you) {MAY} (?:say|argue)
    ^part of me (?:thinks|suspects|believes|wonders (?:if|whether))
    ^seems to me
    ^some (?:might|may|would) say
    something tells me
    ^{I_AM} telling you
    ^the (?:fact|truth)(?: of the matter)? is
    ^(?:could|might) it (?:\w+ )?be(?= that)
    ^{IT_IS} not (?:impossible|inconceivable|unlikely|unreasonable to (?:think|say|suppose))(?= that)
    ^i (?:can'?t|cannot|wouldn't) (?:rule out|exclude)(?: the possibility)?(?= that)
    ^the (?:\w+ )?(?:fact|truth|reality) is
    ^{IT_IS} {LY}(?:a given|a safe bet|a no[ -]brainer|no secret)(?= that)
    ^it {MAY} {LY}be the case
    ^i (?:sometimes|often|somehow|still|hereby) (?:think|suspect|believe|declare|assert)
    my (?:\w+ )?(?:instinct|intuition|gut feeling|gut instinct|heart of hearts) (?:says|tells me|suggests)
    ^(?:one|you|i) {MAY} make (?:a|the) (?:case|argument)
    ^it (?:must|should|has to|needs to) be {LY}(?:said|stated|stressed|admitted|emphasi[sz]ed)(?: \w+ly)?(?= that)
    ^it (?:bears|is worth) (?:repeating|stressing|saying)
    ^{IT_IS} (?:universally|widely|generally|well) (?:acknowledged|known|accepted|established|agreed)(?= that)
""")
"""These introduce a claim, with or without "that"."""

AMBIGUOUS_FRAMES = phrases(rf"""
    ^{IT_IS} {LY}(?:clear|obvious|possible|likely|evident|certain)(?: to me)?
    ^(?:everyone|everybody) knows
    i{_WOULD} {LY}(?:know|feel(?: like(?! \w+ing ))?|suspect|imagine|expect|assume|figure|bet|swear(?: to god)?
        |guarantee|promise you|gather|insist|maintain)
    it {LY}(?:seems|appears|looks(?= like)|feels(?= like))(?: like)?
    ^part of me feels(?: like)?
    ^pretty sure
    ^(?:kinda |sorta )?feels? like
    ^(?:seems|looks) like
    ^{IT_IS} {LY}the case
    ^{I_AM} thinking
    ^we all know
    ^(?:chances|odds) are
    ^{LY}{_SURE}(?= that)
    ^(?:any(?:one|body)|any \w+|even a \w+) (?:can|could) (?:see|tell(?: you)?)
""")
"""These may be the reason itself, as in "I know the owner". They count only before a whole clause."""

NOT_STANCE = lowercase_phrases(r"""
    ^(?:(?:and|but) )?(?:can|could|do|does|will|would|is|are|should|had) (?:you|i|we)(?! just)
    ^(?!and that )(?:(?:and|but) )?(?:it|that|this)(?:'s| is| was) (?:\w+ly )?(?:certain|guaranteed|likely)$
    ^(?:where|what|how) (?:should|do|can) i
    (?:a|the) (?:sure|safe|certain|big|small) (?:thing|bet|one|chance(?! that))
    (?:be|is|it's|was|feel|feels|am|i'm|not) (?:\w+ly |very |so )?(?:safe|fair|happy|comfortable|serious|important
        |necessary|needed|missing|tough|changing(?! my))(?! (?:that|to|say\w*|in))
    (?<!confidence )(?<!certainty )(?:is|are|was) (?:\w+ )?(?:low|high)
    (?:don't|do not|not) (?:think|believe|remember|seeing) \w+
    (?:not (?:\w+ly )?(?:sure|certain|convinced)|doubt)(?<!no doubt) (?:that )?(?:i|we|it|you) (?:can|will
        |should|would|do)
    (?:know|sure|idea|clue|tell me|understand|see|remember) (?:what|how|where|when|who|why|people|others|anyone|someone)
    (?:make|makes|making|made) (?:\w+ )?(?:sure|certain|confident)
    (?<!anything in )(?:my|your|their|our) (?:life|word|people|faith)
    (?:someone|somebody) has
    (?:was|got|been) denied
    (?:\w+n't|not|nothing|cannot) (?:seems?|appears?|see|read|look|speak)
    (?<!n't )(?<!not )(?<!without )(?:want|need|try|trying|able|like) to (?!say|stress|emphasi|think that|be clear)\w+
    (?<!complete )(?<!total )(?<!full )(?<!every )(?<!absolute )faith
    have to (?:know|see|think|understand|be (?:\w+ )?(?:sure|certain))
    i (?:\w+ )?(?:like|want|need)(?! to)(?<!feel like)
    i (?:\w+ly )?(?:disagree|missed|keep|leave|promised|gave|made a|bet on|decided)
    no (?:evidence|information)
    (?<!speak )(?<!speaking )(?<!only )(?:for|in|on|to) myself
    prove (?:myself|(?:that )?i|to)
    believe in
    (?<!or )(?:\w+ly|maybe|perhaps) (?:not|never)$
    (?:don't|do not|wouldn't) mind
    ^and (?:honestly|frankly|clearly|seriously|truthfully)$
    (?<!to )(?:tell|told|speak) the truth
    (?:i'm|i am|always) honest$(?<!if i'm honest)(?<!if i am honest)
    (?:my|a) promise
    the (?:view|evidence|information) is (?!that)\w+
    say what i
    (?:said|says) (?:no|yes)
    (?:with|on|by) my (?:gut|instincts?|intuition)
    rely on (?!me|that|this)\w+
    my own (?:mind|judge?ment|way|call)
    (?:feel|felt|more) (?:\w+ )?confident$(?<!n't feel confident)(?<!not feel confident)
    ^(?:(?:and|but) )?i (?:hesitated|wavered|doubted|guessed|questioned|argued|told|said(?! it| so))
""")
"""Made of the same words as a stance, yet part of a reason: wanting to be sure, or not knowing how."""

EMPHASIS = phrases(r"""
    really|truly|actually|basically|tbh
    ^(?:quite )?(?:honestly|frankly|personally|admittedly)(?= )
    (?:(?<=\bi )|(?<=is )|(?<='s ))(?:honestly|frankly)
    to be (?:perfectly |quite )?(?:honest|frank)(?= i\b| it\b)
    lol|lmao|haha|ngl|literally|^not gonna lie|^(?:hm+|um+|uh+|eh+|erm)|\*\w+s\*
    (?:low|high)-?key(?= (?:think|feel))
""")
"""Removed like the others, though they make a text neither hedged nor decisive."""

KIND_OF = phrases("(?:kind|sort) of(?! (?:you|him|her|them|heart) )")
NOUN_BEFORE = phrases(
    r"(?:(?:a|an|the|any|some|every|no|one|my|our|your|his|her|their)(?: (?!is |are |was )\w+)?"
    r"|this|that|what|which|whatever|another|each)(?= $)"
)
"""Before "kind of", these make it a noun: "the right kind of work"."""

CLEARLY = phrases(r"(?:quite |very )?(?:clearly|plainly)(?! (?:marked|labell?ed|written|stated|visible|defined)|$)")
MANNER_BEFORE = phrases(
    r"(?:see|seen|saw|speak\w*|spoke|think\w*|writ\w+|explain\w*|communicat\w+|hear\w*|express\w*|more|less|as)"
    r"(?: \w+){0,2}(?= $)"
)
"""Before "clearly", these make it say how a thing is done: "explain it clearly"."""

VERDICT_BEFORE = phrases(r"(?:convicted|guilty|guilt|prove[dn]?|proof)(?= $)")
"""Before "beyond doubt", these make it a standard of proof."""

NOT_A_CLAIM = phrases(
    r"(?:about|of|in(?! (?:the (?:long|end)|some|many|most|this|general|order|a))|to(?! (?:be|have|ban|make))|on|with"
    r"|so$|not|no$|yes|him|them|me|you$|her$|it$|that$|this$|enough|for myself|too much|twice|hard|ahead|back|what$"
    r"|(?:my|his|her|their|your|our|the) \w+$)"
)
"""After a frame, these show that it is a plain verb: "I believe in God"."""

EMBEDDING_BEFORE = phrases(
    r"(?:what|whatever|how|way|than|if|when|whenever|whether|until|unless|once|before|not|do|everything|all)(?= $)"
)
"""Before a frame, these make it part of the reason: "I say what I think"."""

PREAMBLE = phrases(r"""
    (?:and |but )?(?:(?:so )?like|so|ok seriously|real talk|listen (?:up|\w+ly)|yeah|yep|yup|ah|meh|ugh|dude|bro
        |mate|man|folks|come on|hey|alright|see|you see)$
    (?:i'm )?(?:sorry|apologies) if (?:this|that) (?:sounds|seems|is) \w+$
    (?:h+m+|u+m+|u+h+|e+h+|e+r+m*|a+h+|news ?flash|naturally|by all means)$
    (?:here(?:'s| is) the (?:thing|deal)|the thing is|next question|good question|let me think|long story short)$
""")
"""Alone in a clause, these only hold the floor."""

MODIFIER = phrases(r"""
    (?:(?<=\ba )|(?<=\ban )|(?<=\bmy )|(?<=\bany )|(?<=\bno )|(?<=\bthe ))(?!(?:no|not|little|slightest) )[\w-]+
        (?= (?:guess|hunch|doubts?|suspicion|impression|fact|truth|certainty|hesitation|speculation|inkling
        |assumption|sense is|feeling is|feeling that|take|theory|thought|hypothesis|estimate|verdict))
    (?<=\bmy )(?:\w+ly )?(?!not )[\w-]+(?= (?:view|opinion|understanding|reading|assessment|judge?ment|knowledge)\b)
    (?:(?<=\bany )|(?<=\bno )|(?<=\bevery ))[\w-]+(?= (?:person|people|observer|reader|mind) )
    (?:(?<=\bi'm )|(?<=\bam )|(?<=\bnot )|(?<=\bbe ))(?!not )\w+(?= to (?:say|admit|claim|state|assert|declare|insist))
    (?:(?<=swear to it )|(?<=swear to that )|(?<=tell you this )|(?<=tell you that )|(?<=say it )|(?<=say so )
        |(?<=say that )|(?<=say this ))(?:in|for|under|before|to|with) (?:\w+ )?\w+$
    (?!hardly|scarcely|barely|family)\w{3,}ly(?= (?:sure|certain|convinced|confident|clear|obvious|true|believe|doubt))
""")
"""Any word in these places only colours the stance word after it: "a nagging suspicion"."""

CONNECTIVE = phrases(
    r"(?:but |and )?(?:then again|that said|having said that|mind you|even so|all the same|at any rate|in any case)$"
)

_LY_ADVERB = "|".join(sorted(adverb for adverb in ADVERBS if adverb.endswith("ly")))
QUESTION_TAG = re.compile(r", (?:right|no|yes)\?", re.IGNORECASE)
STACKED_ADVERB = re.compile(rf"\b({_LY_ADVERB}|100%)(?:,| and) (?=(?:{_LY_ADVERB}|100%)(?:[ ,.!]|$))", re.IGNORECASE)
TRAILING_CONDITION = re.compile(
    r" (?=(?:if|unless|as far as|as best|from what|or so|for all|at least) )", re.IGNORECASE
)
CLAIM_TAKER = phrases("""
    say|saying|argue|think|thinking|guess|suspect|reckon|believe|suppose|admit|imagine|assume|suggest|bet|tell you
    sure|certain|convinced|confident|clear|obvious|doubt|question|denying|deny|feeling|impression|hunch|chance|is|be
""")
"""Where an opening may end when it has no "that"."""
