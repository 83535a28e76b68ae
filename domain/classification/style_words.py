"""The classes of English words from which hedges and boosters are built."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SPEAKER = _words("i i'm im i'd i've i'll me my mine myself")

CERTAINTY = _words("""
    absolutes accurate adamant affirm airtight apparent assert assurance assure assured attest bet betting categorical
    certain certainties certainty certitude clear clear-cut clearer commit committed conclusive conclusively
    confidence confident conviction convince convinced convincing decided declare definite definitive definitively
    demonstrable demonstrably doubtless emphatic established evident fact facts faith final firm foregone gospel
    guarantee guaranteed guarantees immovable incontestable incontrovertible indisputable indubitable inescapable
    infallible insist insisting ironclad irrefutable irrevocable know knowing knowledge known knows maintain manifest
    non-negotiable obvious persuade persuaded plain positive promise promises proof provable prove proved proven rely
    resolute self-evident settled sold solid stake steadfast sure sureness surer surety swear swearing testify true
    truth unambiguous unambiguously unarguable unassailable unconditional unconditionally uncontroversial undeniable
    undisputed undoubted unequivocal unflinching unmistakable unquestionable unquestioned unshakable unshakeable
    unshaken unwavering verifiable vouch vouching vow wager watertight
""")

DOUBT = _words("""
    alter ambiguity ambivalent apology arguing argument arguments blinking budge caveat caveats changing cloudy
    conflicted contest contested contradiction controversial controversy debatable debate debated debating denial
    denied deny denying disagree disagreeing disagreement discussion dispute disputed disputes disputing dissuade
    dithering doubt doubted doubters doubtful doubting doubts dubious equivocation exaggerate exaggerating
    exaggeration fallible fence flinching foggy fuzzy generalising generalizing hazy hedge hedging hesitancy hesitant
    hesitantly hesitate hesitated hesitating hesitation hesitations iffy ignorance ignorant inaccurate inconclusive
    incorrect misapprehension misconception misgivings misguided misinformed misinterpreted misinterpreting misjudge
    misjudged misjudgement misjudging misjudgment misread misreading misremembering mistaken mistaking misunderstand
    misunderstanding misunderstandings misunderstood muddled murky negotiable objection objections overclaim
    overclaiming overconfident overgeneralizing overpromise overreach overreaching oversimplification oversimplifying
    overstate overstating overstep overthinking presumptuous qualification qualms question questionable questioned
    questioning questions quibble reconsider refute refuted reluctance reluctant reservation reservations retract
    sceptical second-guessing shake shaken shaky shocked skeptical sketchy surprise surprised sway swayed torn
    uncertain uncertainties uncertainty unclear unconfirmed unconvinced undecided undecidedly undetermined uninformed
    unknowns unproven unqualified unreliable unsettled unsure untested unverified vacillating vague waver wavered
    wavering wobbly woolly
""")

OPINION = _words("""
    apparently appear appears arguable arguably assume assumed assuming assumption belief believe believing cautiously
    chances conceivable conceivably conjecture conjecturing dunno estimate estimating estimation figured guess guessed
    guesses guessing guesstimate guesswork half-baked half-formed hazard hunch hunches hypothesis hypothesising
    hypothesizing imagine imagining impression impressions inclination inclinations inclined inkling instinct
    instincts interpretation interpretations intuition lean leaning leanings leans likelihood likely maybe mulling
    musing musings notion opinion opinions perhaps perspective persuasion plausible pondering possibility possible
    possibly preliminary presumably presume presuming presumption probable probably provisional provisionally readings
    reckon reckoning reckons reflection seem seemed seems speculate speculating speculation speculations speculative
    spitballing standpoint suggest suggesting suggestion suggests suppose supposedly supposing supposition surmise
    surmising suspect suspected suspects suspicion suspicions take-away tentative tentatively theorising theorizing
    theory think thinking thinks thought thoughts understanding vantage venture venturing view viewpoint views wonder
    wondering
""")

ASSERTION = _words("""
    admit admitting answer argue argued assertion assessment bias biases blunt bluntly candid claim claimed claiming
    claims clue concede conclude conclusion conclusions confess contend convinces declaring emphasise emphasize expert
    expertise experts feeling figure figuring firmly frank gather grant grasp grounded gut honest honesty humility
    idea insight judge judgement judgment logic look looks mean meant memory mind observation point-blank position
    pretend pretending promise pronounce put putting read reading reasoning recall recollection reiterate remark
    remember repeat repeating said say saying says see seeing sense sounds speak speaking stance state stating stress
    stressing strikes submit talking tell telling thinker told truthful understand understood verdict
""")
"""These mark a stance only beside the speaker: "I must say", but not "that is a promise"."""

IMPERSONAL = _words("""
    appears arguable arguably argue argued arguing argument arguments assertion assumption categorical caveat caveats
    certainties certainty certitude clear-cut clearer conclusion conclusive conjecture contradiction conviction
    debatable debate definitive deny denying disclaimer discussion dispute disputed disputing doubt doubted doubting
    doubts dunno equivocation exaggeration fact gospel guarantees guess guessed guessing guesswork hazard hedging
    hesitancy hesitant hesitantly hesitation honesty humility hunch hypothesis impression inclined inconclusive
    incontrovertible indisputable inkling interpretation interpretations irrefutable likelihood maybe misunderstanding
    non-negotiable notion obvious opinion overstate overstating perhaps possibly presumably pretend probably
    provisional provisionally qualification qualifier question questioned reckon reflection refute reservation
    reservations seem seems self-evident speaking speculate speculating speculation speculative spitballing suggest
    suppose supposition surer surmise suspect suspicion tentative tentatively theory thinking thought truth unarguable
    unassailable unclear undeniable unequivocal unproven unquestionable unsure venture wondering
""")
"""These mark a stance even with no speaker in the clause."""

SOFTENERS = _words("""
    pretty fairly reasonably almost nearly somewhat half mostly moderately relatively kind sort kinda sorta may might
    could vaguely slightly roughly loosely cautiously
""")

NEGATIONS = _words("""
    ain't aren't barely beyond can't cannot cant couldn't difficult doesn't don't dont far hard hardly hasn't haven't
    impossible isn't less little low neither never no nobody none nor not nothing refuse scarcely shouldn't unable
    wasn't without won't wouldn't zero
""")

ADVERBS = _words("""
    100 100% 110 110% 90 90% 99 99% absolutely abundantly actually admittedly all already also altogether always
    awfully basically blindingly bluntly broadly candidly categorically certainly clearly completely conclusively
    confidently correctly crystal damn darn dead deeply definitely definitively downright easily emphatically entirely
    especially essentially even ever exactly extremely firmly flat-out flatly frankly freely fully fundamentally
    generally genuinely gladly glaringly happily highly honestly humbly increasingly incredibly just lightly literally
    loud loudly merely necessarily objectively obviously only openly outright overly painfully particularly patently
    percent perfectly personally plainly positively properly purely quietly quite rather realistically really remotely
    resolutely rightly safely seriously simply sincerely so still strictly strongly super surely terribly thoroughly
    too totally truly truthfully ultimately undoubtedly unequivocally unreservedly utterly very well wholeheartedly
    wholly
""")

FORCEFUL = _words("""
    firmly strongly absolutely clearly plainly positively categorically unequivocally emphatically wholeheartedly
    confidently flatly utterly definitely certainly firm conviction
""")
"""These make even "I believe" decisive."""

FILLERS = _words("""
    50 50% 60 60% 70 70% 80 80% 95 95% a able about absolute accept add adding admitted after again against
    alternative alternatives although always am amount an and angle angles answer any anybody anyhow anymore anyone
    anyone's anything anyway anyways anywhere apologies are around as ask asked asking assuming at aware basic be bear
    bearing because been before begin beginning behind being best better beyond big bit bone both bottom bound but by
    call came can carry carved case casual cause caution cent certainly change clearest close come comes comfortable
    coming complete concerned concerning consider considered considering context contrary convinced count counts
    crucial currently dare deal decent deep deepest degree detail details different differently dim disclaimer do does
    due earth earthly educated either else else's end ending enough entire er ever everybody everyone evidence
    exception exceptions experience extent face faint faintest fair fairly familiar far feel fifty final find firmer
    first flat fleeting foggiest footing for forced forever forgive frank from full fullest fully further gave general
    get give given giving go goes going goodness got grain great greatest ground grounds gut had half happy has have
    having hazy head hear heard hearing heart held here here's high highest hint hm hmm hold holding
    honest-to-goodness how however huge humble hundred if imperfect important imprecise in inasmuch inch incomplete
    information initial insofar intend intending into iota is it it's its itself jot keep keeping key kind least
    leaves left less let let's level like limited line lingering listen literally little longer look loose lot low
    made make making many matter matters mean meaning means measure mere merest million mind mine missing modest
    modicum moment more most much must myself nagging near necessary need needed never ninety note noting now nuance
    nuances oath obliged observer obvious of off offer offhand oh ok okay on once one one's open opposite or other
    others otherwise ounce ours out outright outset outside over overall overlooked overlooking own part partial parts
    passing past people per percent person personal perspectives phrase phrasing picture piece place places plain
    plainest please point position possibilities possible preface prepared present pure put putting qualified
    qualifier quarter question quick rather rational ready real really reason reasonable reasonably reconsider
    reconsidering record reflection regard regarded regarding regardless remain remaining remains remotely remotest
    required respect rethink revise revising revision room rough safe sake sane scintilla score second seems sensible
    serious seriously set settled shadow shall sheer shortage should shred side simple since single sit sits situation
    slight slightest slim sliver small smallest smidge sneaking some somebody someone something sort sound sounding
    space stage stand stands start stay stays stock stone stood straight stress strike strikes strong strongest
    strongly subject such sufficiently supposed table tad take taken taking tempted ten tend terms territory than that
    that's the then there there's these thing things this those though thousand three through times tiniest tiny to
    top topic total touch tough toward towards trace treat treated tricky truly try trying twice two type uh um unable
    under uneducated unless until up upfront upon us utmost utter vague value vital want wanting was way we weigh
    weighed weight were what what's whatever whatsoever when where whether which while whilst whit who whoever whole
    why wiggle wild will willing with within word wording words worth would written yeah yes yet you you'd you'll your
    yourself
""")
"""Words that carry no reason on their own."""

STANCE_WORDS = SPEAKER | CERTAINTY | DOUBT | OPINION | ASSERTION | SOFTENERS | NEGATIONS | ADVERBS | FILLERS

ASIDES = _words("""
    actually admittedly although anyway basically blunt candidly clearly er erm frank frankly granted hmm honest
    honestly however least likely listen look nevertheless nonetheless oh ok okay personally plainly positively really
    seriously still though truly truthfully uh um well
""")
"""Alone or with a few small words, each of these is a whole aside: "to be quite frank"."""

SUBJECTS = _words("""
    i i'm i'd i've i'll we we're we'd we've we'll you you're he he's she she's it it's its they they're there there's
    that's this everyone nobody
""")

FINITE_VERBS = _words("""
    allows are aren't beats becomes brings can can't cannot cause causes comes costs could couldn't creates depends
    deserve deserves deters did didn't do does doesn't don't encourages exists feels felt gets give gives goes had
    harms has hasn't have haven't help helps hurts improves increases is isn't keeps lasts leads lets looks make makes
    matter matters may means might must need needs offers ought pays prevents promotes protects provides puts reduces
    requires saves seems serves should shouldn't shows sounds suits takes tastes teaches violates wants was wasn't
    were weren't will won't works would wouldn't
""")

SUBORDINATORS = _words("because when if that who which since so as where while about after before until unless")
