"""Ways to sound certain, one pattern a line."""

from .style_patterns import CANNOT, I_AM, LY, SURELY, THAT_IS, lowercase_phrases, phrases

_DOUBT = r"(?:(?:a|any|all|the) )?(?:(?:shadow|shred|trace|hint) of (?:a )?|slightest |least |reasonable |possible )?"

BOOSTERS = phrases(rf"""
    as a matter of fact
    ^(?:believe|trust) me(?! (?:to|when|on|with))
    beyond {_DOUBT}(?:question|dispute)(?! of)
    for sure$
    in (?:actual )?fact
    indeed
    (?:^|(?<=is )|(?<=are )|(?<='s ))without (?:any )?question
    (?:^|(?<=is )|(?<=are )|(?<=will )|(?<=would ))(?<!there is )(?<!there are )no doubt(?! (?:that|about|in|at
        |whatsoever))
    ^make no mistake
    ^mark my words
    (?<!matter )of course
    (?:(?:most|quite|very) )?{SURELY}
    ^needless to say
    (?<!not )(?<!n't )(?:totally|utterly)
    ^rest assured(?: that)?
    (?:without|beyond) {_DOUBT}doubt(?: whatsoever| at all| in my mind)?
    (?:(?<=is )|(?<=are )|(?<='s )|(?<=will )|(?<=should )|(?<=would )|(?<=\bi ))100%(?= (?!of |and |or |in |for )\w)
    ^100%(?= (?:i|we|it|it's|they|you|he|she|the|this|that|my)\b)
    (?:fr )?fr$|deadass|obvs|obvi|ofc|defo|^def
    (?<!is )(?<!'s )(?<!has )(?<!have )(?<!with )(?<!was )(?<!leaves )(?<!had )(?:no cap|no doubt|for real)$
    (?<!his )(?<!her )(?<!my )(?<!your )(?<!their )(?<!our )(?<!the )hands down
    (?:(?<=is )|(?<=are )|(?<='s ))(?:for sure|flat[ -]out|downright|positively(?! \w+ed\b)|simply(?= not ))
""")
"""These go wherever they stand."""

BOOSTER_IDIOMS = lowercase_phrases(rf"""
    (?:a |any )?second thoughts?
    {THAT_IS} (?:a given|guaranteed|a no[ -]brainer)(?= that)
    all there is to (?:it|say)
    all the way$
    ^ands?$
    ands? or buts
    ^(?:and )?that settles (?:it|the matter)
    (?:and )?that(?:'s| is) (?:that|final|all there is|flat)
    ^(?:a )?no[ -]brainer$
    (?:any(?:one|body)|every(?:one|body)|any fool|we all|you)(?: with (?:any sense|sense|eyes|a brain
        |half a brain))? (?:can (?:\w+ly )?see|knows?|must agree|agrees?)(?= that|$)
    any(?:one|body) (?:who \w+ (?:at |about )?(?:it|this) |in their right mind )?(?:can|could|will
        |would) (?:see|agree|tell you)
    (?:any|whichever) way you (?:look at|slice|cut) it
    ^(?:100%|(?:a|one) hundred per ?cent)$
    as (?:god|heaven) is my witness
    bar none
    {CANNOT} be (?:any )?(?:more (?:sure|certain|convinced|confident|obvious)|surer|clearer)
    be assured
    (?:believe|trust) (?:you )?me
    (?:bet|stake|wager) (?:everything|anything|money)
    (?:bet|stake|wager|put) (?:my|your|the|good|any) (?:life|house|name|reputation|money|farm|savings|word
        |(?:last|bottom) \w+)
    beyond all
    black and white
    by (?:a mile|far)$
    case closed
    {CANNOT} (?:change my mind|budge|back down|be (?:swayed|moved|(?:convinced|persuaded|told) otherwise)
        |hear otherwise)
    (?:clear|plain|sure|certain) as (?:day(?:light)?|crystal|can be|anything|hell|night follows day
        |the \w+ rises|i(?:'m| am) \w+ here)
    come what may
    common (?:sense|knowledge)(?= that)
    cross my heart
    cut and dried
    deep down
    (?:defend|stand by|stand behind|stick to|stick by) (?:this|that|it)(?: (?:view|position|claim|statement))?
        (?: to the (?:end|death|hilt))?(?= \w*ly| 100|$| no matter)
    (?:die on this hill|hill i(?:'ll| will| would|'d) die on)
    (?:doesn't|does not|don't) (?:take|need to be|have to be) an? \w+ to (?:see|know|realise|realize|tell)
    (?:don't|do not|never) (?:say|state|claim) (?:this|that|it) lightly
    (?:eat|bet) my hat
    end of(?: (?:the )?(?:story|discussion|debate|argument))?$
    enough said
    every (?:single )?time$
    fear of contradiction
    for (?:sure|certain|real|a fact)
    for the record
    full stop
    (?:get|got) (?:this|one thing|something) straight
    (?:get|put) it in writing
    goes without saying
    (?:go|going) to my grave
    ^guaranteed$
    hand on (?:my )?heart
    hands down
    hear me(?: out)?
    i kid you not
    i know {I_AM} right
    i know what {I_AM} (?:talking about|saying)
    i mean (?:it|that|every word)
    in (?:all )?honesty
    in my bones
    in no uncertain terms
    in (?:their|his|her) right mind
    i promise(?: you)?$
    i rest my case
    (?:isn't|is not|'s not|not) rocket science
    i stand by (?:it|this|that|every word|what i \w+)
    (?:just )?(?:how|the way) it is$
    (?:kid|fool|delude) (?:ourselves|yourself)
    (?:let me|i(?:'ll| will| want to)|to|i'm going to) (?:be|make (?:this|it|myself|one thing)) {LY}(?:clear
        |plain|blunt|direct)
    let(?:'s| us) (?:face it|be (?:\w+ )?(?:clear|honest|real|frank))
    (?:like it|believe it) or not
    made up my mind
    (?:make )?no mistake
    mark my words?
    (?:my )?(?:final|last) (?:word|answer)
    my mind(?:'s| is) (?:\w+ )?made up
    needless to say
    (?:never|not) (?:\w+ )?(?:been|be|felt) (?:more |so |any more )(?:sure|certain|convinced|confident|clear|obvious)
    (?:never|not) (?:been|be) (?:surer|clearer)
    (?:never|not) been (?:so|more) (?:sure|certain) (?:of|about) anything(?: else)?(?: in my (?:whole |entire )?life)?
    nothing (?:could be|is) (?:clearer|surer|plainer|more (?:certain|obvious))
    {I_AM} not (?:just )?(?:guessing|speculating|wrong)
    not (?:just )?(?:an|my) opinion
    (?:nobody|no one|won't|can't) (?:\w+ ){{1,3}}(?:otherwise|different(?:ly)?)
    {CANNOT} be (?:any )?more positive
    ^beyond all
    no bones
    no buts
    no contest
    no ifs(?: ands)?(?: (?:or|no|and) (?:buts|maybes))?
    no matter what$
    no other way to (?:see|look at|put|read) it
    no questions asked
    nothing (?:more|else|further|left) to (?:say|add|discuss|debate|argue)
    (?:nothing|no one|nobody|you) (?:\w+ ){{0,3}}(?:change my mind|(?:convince|persuade|tell) me otherwise)
    (?:not|never|\w+n't) (?:\w+ ){{0,3}}(?:think twice|change my mind|back down)
    (?:not|won't|never) (?:\w+ ){{0,2}}(?:budg(?:e|ing)|backing down|changing my mind|mince (?:my )?words
        |sugar-?coat it|beat around the bush)
    no two ways
    no (?:way|getting) (?:a?round|away from)
    once and for all
    (?:one thing|that much|this much|the answer)(?:'s| is) (?:\w+ )?(?:certain|sure|clear|obvious)
    on my (?:life|honou?r)
    open and shut
    ^(?:or |no )?(?:buts|maybes)$
    ^period$
    (?:plain|clear|obvious) as (?:\w+ ){{0,5}}\w+$
    (?:plain|clear|obvious|easy) (?:for \w+ )?to see
    ^(?:plain|pure|and simple)$
    point blank
    put (?:it )?(?:simply|bluntly|plainly)
    read my lips
    rest assured
    rock[ -]solid
    (?:say|argue) what you (?:will|like|want)
    (?:say|repeat) it (?:again|once more|a \w+ times)
    (?:see|seen) (?:it|this) (?:\w+ )?clearly
    (?:set|carved|written) in stone
    (?:shout|say) it from the rooftops
    simple as(?: that)?
    (?:simply|bluntly|plainly) put
    so help me
    (?:stand|standing) (?:firm(?:ly)?|my ground|behind (?:it|this|that))
    stands to reason
    {CANNOT} (?:stress|emphasi[sz]e|say) (?:this |it )?(?:\w+ly )?enough
    (?:sure|certain) as (?:\w+ ){{1,5}}\w+$
    (?:sure|surer|certain|convinced) (?:of|about) anything(?: else)?(?: in (?:my (?:\w+ )?life|the world))?
    swear to god
    take (?:it from me|my word)
    take (?:that|this|it) to the bank
    (?:talk(?:ed)?(?: me)?|argued?(?: me)?) out of (?:it|this|that)
    that simple
    (?:the )?bottom line
    (?:the )?end of (?:it|that|the matter)$
    (?:the )?(?:evidence|proof|case|facts?|verdict|matter|logic) (?:is|are) (?:\w+ly )?(?:overwhelming|clear
        |conclusive|undeniable|plain|in|settled|closed)
    (?:the )?(?:facts?|evidence) speaks? for (?:itself|themselves)
    the reality is
    to my core
    truth be told
    (?:whatever|no matter what|regardless of what|don't care what) (?:anyone|anybody|others|people|you)
        (?: else)? (?:says?|thinks?)
    (?:who|anyone who) (?:says|thinks|claims) otherwise is (?:\w+ )?(?:wrong|mistaken|\w+ing themselves)
    (?:with all|from the bottom of|in) my heart(?: of hearts)?
    (?:with )?every fib(?:re|er) of my being
    without fail
    (?:without|no) exceptions?$
    write (?:it|this|that) down
    you can quote me
    (?:you can|you may) (?:count|bank|depend|rely|bet) on (?:it|that|this)
    you(?:'d| had)? better believe
    (?:won't|will not) hear (?:a word|anything) (?:said )?against it
    (?:sticking|stick|holding) (?:to|with|by) (?:it|that|this|my guns)$
    not even (?:close|a contest)
    {THAT_IS} the (?:\w+ )?truth
    (?:not|never) (?:\w+ ){{0,2}}(?:apologi[sz]e for|take back|walk back|retract|backing off) (?:saying )?(?:it
        |this|that|so)
    (?:go|going) on (?:the )?record
    (?:loud and clear|flat out|straight up|for good|no kidding|no joke|no lie|dead serious|take that as read)$
    (?:staring|stares) (?:us|you|me) in the face
    (?:the )?(?:only|one) (?:possible|reasonable|sensible|logical) (?:answer|conclusion|view)
    (?:try|go ahead) (?:and|to) (?:prove me wrong|change my mind)
    (?:argue|debate|fight) (?:with )?(?:anyone|me)(?: on (?:it|this|that))?(?: who \w+(?: otherwise)?)?
    (?:a|the) (?:fool|idiot) (?:would|could) (?:deny|doubt|disagree|think otherwise|say otherwise)
    {I_AM} {LY}right(?: about (?:it|this|that))?$
    ^(?:duh|periodt|facts|(?:hell|heck|oh) (?:yes|yeah)|damn (?:right|straight))$
    let there be no (?:confusion|mistake|misunderstanding)
    {THAT_IS} (?:a )?no[ -]brainer$
    (?:don't|do not) (?:even )?(?:try to|bother|bother to) (?:argue|arguing|deny it|convince me)
    ^once and for all$
    (?:go to the (?:wall|mat|barricades)|plant(?:ing)? my flag|nail(?:ing)? my colou?rs to the mast) ?(?:on|for)?
    (?:put|putting) my foot down$
    ^(?:{THAT_IS} )?(?:a |an )?(?:slam[ -]dunk|done deal|dead cert|cast[ -]iron certainty|lock)$
    you heard (?:it here first|me)
    {I_AM} not (?:joking|kidding|messing (?:about|around)|making (?:this|it) up)
    (?:anyone|anybody|whoever|those)(?: who)? (?:disagrees?|doubts? it) (?:is|are) (?:\w+ )?(?:wrong|mistaken|deluded)
    ^(?:mic drop|game over|qed|deal with it|nuff said|on god|amen|finito|done and dusted|discussion over)$
    ^(?:it's not|it is not|it isn't) (?:that )?complicated$
    ^(?:this|that) (?:one(?:'s| is)|is an) easy(?: one)?$
""")
"""These count only in a clause whose other words are all stance words."""
