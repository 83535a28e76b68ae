"""Ways to sound unsure, one pattern a line."""

from .style_patterns import CANNOT, I_AM, LY, MAY, SURELY, THAT_IS, any_of, lowercase_phrases, phrases

_ASTRAY = any_of("""
    wrong|in the wrong|off(?:[ -]base| the mark| track| target| beam)?|wide of the mark|in error|biased|naive|confused
    missing (?:something|the point|the mark|a lot)|overlooking something|barking up the wrong tree|out of my depth
    talking (?:nonsense|rubbish)|reading (?:this|it|things) wrong(?:ly)?|getting (?:this|it|things) wrong|reaching
    on the wrong track|out of line|imagining (?:it|things)|kidding myself|fooling myself|alone (?:in|on) this
""")
_EXPERT = r"(?:experts?|authority|specialist|professional|scholar|lawyer|doctor|philosopher|\w+(?:[gmt]ist|ician))"

HEDGES = phrases(rf"""
    almost {SURELY}
    apparently
    arguably
    as i see it
    (?:as|so) far as (?:i (?:can (?:tell|see|judge)|know)|{I_AM} (?:aware|concerned))
    ^chances are(?: that|(?= \w+ \w+ )(?! \w+ (?:in|for|at|here|and|so) ))
    conceivably
    evidently
    for all i know
    for what it'?s worth
    from my (?:point of view|perspective|standpoint)
    i dare ?say
    if {I_AM} not mistaken
    if you ask me(?! (?:to|for))
    imh?o
    in all (?:likelihood|probability)
    ^in a (?:way|sense)(?! (?:that|of))
    in my (?:(?:own|very|humble|honest|personal|limited|considered) ){{0,2}}(?:opinion|view|estimation
        |judge?ment)(?! of)
    kinda
    more likely than not
    (?:(?:most|quite|very|just) )?(?:probably|possibly|maybe|perhaps)
    ^(?:most |very )?likely
    or something(?: like that)?$
    plausibly
    potentially
    presumably
    seemingly
    somewhat
    sorta
    supposedly
    the way i see it
    ^to my mind
    to (?:some|a certain) (?:extent|degree)
    to (?:the best of )?my knowledge
    unless {I_AM} mistaken
    (?:(?<=will )|(?<=would ))(?:most |very )?likely
    (?:(?<=is )|(?<=are )|(?<='s ))more or less(?! than| \w+ than)
    idk$|^idk(?! (?:what|how|where|when|who|why|if))
    dunno$
    prolly|probs|or smth$
    (?:(?<=is )|(?<=are )|(?<='s ))(?:(?:most |very )?likely(?= (?!to |that |and |or |in |if |because )\w)
        |in (?:some|many) (?:ways|respects)|in a sense|to a degree|to an extent)
""")
"""These go wherever they stand."""

HEDGE_IDIOMS = lowercase_phrases(rf"""
    afaik
    (?:all else|other things) being equal
    all things considered
    anyone's guess
    (?:as )?an? (?:layman|layperson|amateur|non-expert)
    as it were
    (?:a|some|good|fair|decent|every) (?:chance|case to be made)
    (?:as|so) far as {I_AM} (?:aware|concerned)
    (?:at|on) (?:first|a) (?:glance|blush|sight|push|pinch|guess|stretch)
    at the risk of (?:being|sounding) \w+
    back and forth
    back (?:that|this|it) up
    bear with me
    (?:best|right|last) person to (?:ask|judge|say)
    but still$
    by and large
    can't (?:quite )?put my finger on (?:it|why)
    chances are
    close call
    coin (?:flip|toss)$
    (?:could|can|might) go either way
    (?:could|can|might|may) (?:\w+ )?be (?:persuaded|convinced|swayed|talked out of)
    (?:could|might|may) be$
    (?:don't|do not) feel (?:\w+ )?strongly
    (?:don't|do not) know (?:much|enough|a lot)
    (?:don't|do not) (?:\w+ly )?know(?: exactly)? why
    (?:don't|not|never) (?:take|taking) (?:me|this|it) too \w+ly
    feel free to (?:disagree|ignore \w+)
    (?:forced|had|made|pressed) to (?:choose|pick|decide|answer|commit)
    for the most part
    for what(?:ever)? (?:it|that)(?:'?s| is| may be) worth
    from what i(?:'ve| have| can)? (?:gather(?:ed)?|hear|heard|seen?|read|know|tell|understand)
    fwiw
    give or take
    (?:going|gone) to guess
    (?:happy|glad|open|willing|ready|prepared) to (?:be|being) (?:corrected|(?:proved|proven|shown|told) wrong
        |persuaded|convinced)
    hard call
    (?:hard|difficult|tough|tricky|impossible|not easy) to (?:say|tell|know|judge|be (?:sure|certain))
    {CANNOT} have all the (?:facts|answers|information|details)
    (?:hold|held) (?:this|it|that)(?: \w+)? (?:loosely|lightly)
    how (?:i see|it looks|it strikes me)
    (?:i )?{LY}{MAY} {LY}(?:be|have been) {LY}(?:way |a bit |a little )?{_ASTRAY}
    i {MAY} (?:\w+ )?change my mind
    idk
    if anything
    if memory serves(?: me)?(?: right| correctly| well)?
    (?:if|unless|assuming|hope|whether) i(?:'ve|'m| have)? (?:have|got|get|getting) (?:this|it|that
        |things) (?:\w+ )?(?:right|wrong|straight|backwards?)
    (?:if|when) (?:pressed|pushed)
    (?:if|whether) {I_AM} right
    (?:if|whether) (?:that|this) makes (?:any )?sense
    (?:if|whether) (?:this|that) (?:is|sounds|seems) (?:\w+ )?(?:{_ASTRAY}|silly|obvious|odd)
    (?:i|i'd|i'll) (?:\w+ )?turn out to be wrong
    iirc
    i mean
    imh?o
    in a (?:way|sense|manner of speaking)
    in my (?:\w+ )?experience$
    (?:in|on) (?:some|many) (?:ways?|level|sense|respects)
    i {MAY} (?:not be|be) right
    in (?:theory|principle|my experience)$
    i (?:recall|remember|understand)(?: it| this| things)?(?: correctly| rightly| right)
    ^(?:isn't it|don't you think|wouldn't you say|eh)$
    i {CANNOT} (?:swear|bet|put money|stake much)(?: (?:my|the) \w+)?
    it {MAY} {LY}be(?= that|$)
    i(?:'ve| have) been (?:known to be )?wrong(?: before)?
    i(?:'ve| have)? (?:{MAY} {LY})?(?:have |got |have got |get |be getting )(?:this|it|that|things) (?:all )?
        (?:wrong|backwards?)
    just me
    ^(?:kind|sort) of$
    made up my mind yet
    make of (?:it|that|this) what you will
    (?:maybe|perhaps|possibly|probably) (?:wrongly|naively)$
    may or may not
    (?:might|may|could) (?:\w+ )?(?:regret saying|eat my words|have (?:missed|overlooked) something
        |be (?:a bit |a little )?off)
    (?:missing|overlooking|ignoring|forgetting) (?:something|part|some|a piece)
    more or less
    (?:my|an?) (?:\w+ )?(?:layman's|layperson's|amateur|outsider's)
    (?:my|our) (?:two|2) (?:cents|pence)(?:' worth)?
    my (?:own |personal |honest |rough |hot )?take
    (?:no|not an?|not (?:really|exactly|much of) an?|hardly an?|far from an?|not the|to be an?) {_EXPERT}
    no (?:promises|guarantees)
    (?:{I_AM} )?not (?:\w+ly )?(?:100%|(?:a|one) hundred per ?cent)(?= on| about|$)
    not my (?:area|field)(?: of expertise)?
    (?:not|never|haven't) (?:\w+ )?(?:looked into|researched|studied|checked) (?:it|this|that)(?: \w+ly| in depth)?
    (?:not|\w+n't|cannot) (?:\w+ ){{1,3}}(?:{I_AM}|that'?s|(?:that|this) is) (?:\w+ly |quite )?(?:right|correct
        |accurate|the case)
    (?:not|\w+n't) (?:\w+ly )?(?:sure|know|say|explain|tell you) (?:exactly |quite )?(?:why|how to (?:put|say
        |phrase) (?:it|this)|what to think)
    not set in stone
    not (?:sure|certain) (?:if |whether |that )?(?:this|that)(?:'s| is| makes) (?:right|correct|sense)
    not that {I_AM} (?:an?|any) {_EXPERT}
    odds are
    off the top of my head
    on balance
    on the face of it
    (?:on the fence|(?:in|of) two minds|out on a limb|(?:shot|stab) in the dark|thinking (?:out loud|aloud))
    on the whole
    (?:open|subject) to (?:correction|debate|question|persuasion|other views)
    (?:open to|risk of|chance of|fear of) being wrong
    or not$
    or something(?: like that)?(?! to)
    (?:as (?:far|best|near) as|as best|for all) i can (?:tell|see|figure|judge)
    (?:speaking|speak) (?:only |just )?for myself
    without (?:wanting|wishing|meaning) to (?:overstate|exaggerate|insist|presume)
    or (?:so|whatever|thereabouts|maybe not)
    (?:others|some|some people|you|people) {MAY} (?:well )?(?:disagree|see (?:it|this|things) differently)
    part of me
    (?:(?:please|feel free to|someone) )?(?:correct|forgive|stop|pardon|excuse) me
    (?:please )?{CANNOT} (?:quote|hold) me
    {I_AM} {LY}(?:probably |possibly |likely |often |not )?(?:being )?(?:way |a bit |a little )?{_ASTRAY}
    (?:prove|proves|show) me wrong
    (?:put|place) (?:too )?much (?:weight|stock|faith)
    (?:reading|read) too much into
    (?:reading|understanding|judging|remembering) (?:\w+ ){{1,2}}(?:right|correctly|wrong)
    {CANNOT} read too much
    (?:rightly|right) or wrong(?:ly)?
    (?:rough|first|half-formed) idea
    (?:something )?along those lines
    something tells me
    (?:something|things|a lot|more|much) (?:here |to (?:it|this) )?(?:that |than )?{I_AM} (?:not seeing|missing
        |overlooking|unaware of)
    (?:something|words) to that effect
    so to speak
    stand (?:to be )?corrected
    (?:still )?(?:making up my mind|working (?:it|this) out|figuring (?:it|this) out|weighing it up)
    strong (?:feelings?|views?|opinions?)
    take it or leave it
    {CANNOT} take my word
    (?:the )?(?:full|whole) (?:picture|story)(?= here|$)
    (?:the )?jury(?:'s| is) (?:still )?out
    the right (?:way to put it|word)
    the way i (?:see|read|understand) (?:it|things)
    (?:{THAT_IS} |this |it |that )?{MAY} (?:sound|seem) (?:a bit |a little )?(?:silly|odd|strange|naive|stupid
        |crazy|daft|wrong)
    (?:this|that) {MAY} {LY}(?:be|turn out(?: to be)?) {LY}(?:wrong|naive|silly)
    (?:this|that|it|which) {MAY} {LY}(?:be|turn out(?: to be)?) {LY}(?:mistaken|off(?:[ -]base)?|a stretch
        |nonsense|incorrect)
    (?:thought|think) (?:it|this|that) (?:all the way |fully )?through
    (?:throwing|putting|floating) (?:this|it|that|an idea) out there
    time will tell
    to (?:some|an?|a certain) (?:extent|degree)
    toss-?up
    (?:tough|difficult|judge?ment) (?:call|one)
    up to a point
    (?:wedded|married|attached) to (?:this|that|it|the)(?: idea)?
    what do i know
    where i (?:stand|sit)
    who (?:really )?knows
    who(?:'s| is| can| am i) (?:to )?(?:really )?(?:say|tell|judge)
    (?:with )?a (?:\w+ )?(?:grain|pinch|dose) of salt
    with (?:all due |some )?caution
    wrong end of the stick
    {I_AM} (?:\w+ )?(?:wrong|right) about (?:this|that|it)
    you know
    your mileage may vary
    (?:be )?lying if i (?:said|claimed|told you)
    (?:a|my|one) (?:\w+ )?take(?: on (?:it|this|things))?
    {MAY} (?:just |only )?be (?:just |only )?me
    (?:told|shown|proved|proven) (?:that )?{I_AM} wrong
    no (?:oracle|prophet|psychic|fortune[ -]teller|mind[ -]reader|genius|guru|sage)
    (?:no|a) crystal ball
    (?:happy|prepared|willing|ready|liable|likely|bound) to be wrong
    not (?:{LY})(?:sure|certain|positive|convinced)(?= though| yet| about (?:it|this|that)|$)
    (?:can't|cannot) put it (?:any )?better
    (?:educated|wild|rough|best) guess
    (?:don't|do not) (?:shoot|sue|blame|trust|rely on|listen to|mind) me
    (?:ask|check with) someone (?:else|who knows)(?: better)?
    (?:above|beyond) my pay grade
    (?:take|treat) (?:this|it|that) (?:\w+ )?(?:lightly|loosely|as you will|with care)
    (?:more|less) (?:qualified|informed|knowledgeable)(?: than (?:me|i am))?
    (?:others|someone|you) (?:\w+ ){{0,2}}knows? better
    (?:could|might|may) (?:well )?(?:feel|think|say) (?:differently|otherwise)(?: tomorrow| later)?
    (?:easily|often|frequently|sometimes) (?:be )?(?:wrong|mistaken)
    (?:wouldn't|would not|won't) (?:go to the wall|die on (?:this|that) hill|go that far|push (?:it|the point)
        |press the point)
    (?:up in the air|gr[ae]y area|open question|work in progress)
    (?:keep |been )?(?:going|gone|go|went) back and forth
    (?:the |my )?(?:evidence|data|grasp|knowledge) (?:here )?is (?:\w+ )?(?:thin|mixed|patchy|shaky|sketchy|limited)
    with (?:little|low|no great|not much|limited) (?:confidence|conviction|certainty)
    without (?:being|feeling) (?:\w+ )?(?:sure|certain)
    call me (?:crazy|mad|naive|silly|daft|stupid|old-fashioned)
    (?:don't|do not) ask me why
    (?:on|skating on) (?:thin ice|\w+ ground) here
    (?:flying blind|winging it|(?:groping|fumbling|stumbling|shooting) in the dark|(?:clutching|grasping) at straws)
    (?:playing (?:it by ear|devil's advocate)|sticking my neck out|feeling my way|making (?:it|this) up as i go)
    (?:finger in the (?:air|wind)|ballpark|back of (?:the|an) envelope|gun to my head|off the cuff|seat of my pants)
    my crystal ball
    ^(?:it's|it is|i'm|i am) (?:\w+ )?(?:fifty[ -]fifty|50[/ -]50)$
    mixed (?:feelings|views)$
    (?:lost|at sea|out of my (?:league|lane|element)) (?:here|on this)
    shoot the messenger
    i lack (?:the )?(?:expertise|knowledge|facts|certainty)
    (?:not|haven't|never) (?:\w+ly )?(?:done (?:the|my|much|any) (?:research|homework|reading)|read up on)
    not (?:\w+ )?(?:informed|well[ -]read|up to speed|clued up)
    eat (?:my words|humble pie|crow)
    (?:people|minds|opinions|views|others) (?:{MAY} |will )?(?:well )?(?:differ|vary)$
    ^(?:or )?am i (?:just )?{_ASTRAY}
    ^(?:does|did) (?:that|this) (?:make (?:any )?sense|sound right)
    ask me (?:again )?(?:tomorrow|later|next \w+|another day)
    ^(?:i have |i've )?no (?:idea|clue)(?: really| tbh| honestly)?$
    ^(?:beats|search) me
    (?:god|heaven|goodness|lord) (?:only )?knows$
    (?:pending|barring|absent|subject to) (?:\w+ )?(?:information|evidence|correction|review|reflection)
    on a (?:tentative|provisional|preliminary) basis
    (?:famous last words|touch wood|knock on wood|fingers crossed|food for thought|shrugs?)$
    (?:just|only|merely) an? (?:feeling|idea|sense)$
    if you (?:will|like|(?:pushed|pressed|forced|made) me)$
    (?:sure|certain) i(?:'ve| have) (?:got )?(?:this|it|that) right
    hedging my bets
    miles off
    tbf
""")
"""These count only in a clause whose other words are all stance words."""
