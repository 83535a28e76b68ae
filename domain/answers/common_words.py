"""Ordinary words that may open a sentence. Those that are mostly first names, such as "mark", are left out."""

_FUNCTION = """
a about above according across after afterwards again against all almost along already also although always am among
an and another any anybody anyone anything apart are aren around as at because been before behind being below
besides between beyond both but by can cannot could couldn despite did didn do does doesn during each eight either
eleven else enough even ever every everybody everyone everything except few fewer fifteen fifty five for forty four
from further had half has have he hence her here hers him his how however hundred if in indeed inside instead into
is isn it its just later least less let like many maybe me meanwhile might mine more moreover most much must my near
neither never nevertheless next nine no nobody none nor not nothing now of off often on once one only or other
others otherwise our ours out outside over overall per perhaps please quite rather seven several shall she should
since six so some somebody someone something sometimes soon still such ten than that the their theirs them then
there therefore these they thirty this those though thousand three through throughout thus to today together
tomorrow tonight too toward towards twelve twenty twice two under unless unlike until up upon us very was we were
what whatever when whenever where whereas whether which while who whoever whom whose why with within without would
yes yesterday yet you your yours αἱ εἰς καί καὶ οἱ οὐ οὐκ οὗτος τά τό τὰ τὸ ἐγώ ἐγὼ ἐκ ἐν ἡ ὁ
"""

_CONTENT = """
able absence absolute abstract accept access accident account accuracy accurate acid act active actual add address
admit adult adventure advice afternoon age agent agree aim air alarm algae algebra algorithm allow alone amount
analogy analysis ancestor ancient anger angry animal answer ant antibiotic anxiety apparent apple apply approach
approval area argue arm army arrive art article artist ask assume atom attack attempt attitude audience audit aunt
author automatic autonomy autumn average avoid aware axiom baby back backup bacteria bad bag bake balance ball
banana band bank bar base basic basket bat battery battle beach bean bear beauty bed bee beer beetle begin behavior
behaviour belief believe benefit best bet better bias bicycle big bike billing bird birth black blame block blood
blue board boat body boil bold bond bone bonus book border boss bottle bottom boundary bowl box boy brain branch
brand brave bread break breakfast bridge brief bright bring broad broken brother budget bug build burn bus business
busy butter butterfly buy buyer cache caffeine cake calcium calculate call calm camel camera cancer candidate candy
capital car carbon card care career carrot carry case cash cat catch category cattle cause cell center central
centre certain certainty chain chair challenge change chaos chapter character charge chart chat cheap check cheese
chemical chemistry chicken child children chocolate choice choose church churn circle citizen city claim class
classifier clean clear client climate clock close clothes cloud club coach code coffee coherence coherent coin cold
colleague collect college color colour come comet comfort command comment commit committee common company compare
competitor complaint complete complex compute concept concern confidence confident confirm conflict connect
conscience consensus consent consequence consider consistent constant consume contact content context contract
contrast control cook cookie cool copy coral core corn correct cost count country couple courage course court cousin
cover cow cream create credit crime crisis critic crop cross crow crowd culture cup cure current custom cut cycle
dad daily damage dance danger dark data database date daughter day dead deadline deal death debate debt decide deep
deer default define degree delay deliver delivery demand democracy deny depend deploy depth describe desert design
desire desk detail determine develop device dialogue diamond diet difference different difficult digital dinner
dinosaur direct disagree discount discover discovery disease divide doctor document dog dollar dolphin domain door
double doubt draft draw dream dress drink drive drop drug dry duck due duty eagle early earn earthquake ease easily
easy eat economic economy edge edit effect effort egg elder electric electron elephant email emotion empathy employ
employee empty end enemy energy engine engineer enjoy enter entire entropy entry enzyme equal error essay estimate
ethics evening event evidence evil exact exam example exercise exist existence expect expense experience expert
explain export express extra eye face fact factor factory fail failure fair faith fall fallacy fallback false fame
familiar family fan farm fast faster fat father fault favorite favourite fear feature fee feed feedback feel feet
field fight figure file fill film final finance find fine finish fire firm first fish fit fix flat flight flip floor
flour flow flower fly focus follow food foot football force forecast foreign forest forget form formal fortune
forward fossil fraud free freedom frequent fresh friend frog front fruit fuel full fun fund fungi future gain galaxy
gamble game gap garden garlic gas gene general generous get gift giraffe girl give given glacier glass global go
goal goat gold good goods govern grade grain grammar grandchild grandfather grandmother grandparent grass gratitude
gravity great greed green ground group grow growth guess guest guide guilt habit hair hand happen happy hard
hardware harm harmony hat hate head health healthy hear heart heat heavy hedge height helium help hidden hide high
higher hiking hire historical history hit hold holiday home honest honesty honey honor honour hope hormone horse
hospital hot hotel hour house huge human humor humour hunger hurt husband hydrogen hypothesis ice idea ideal
identify ignore illness image imagine impact import important improve impulse include income increase independence
independent index individual industry infant inference influence inform initial innocent input inquiry insect
insight instinct intellect intelligence intent interest internal internet invest invoice iron island issue item job
join joke journey judge juice jump justice keep key keyword kid kin kind kitchen kitten know knowledge known lab
label labor labour lack lake land language large larger last late lately laugh laughter launch law lawyer lead
leader leaf learn learning leave lecture ledger left leg legal lemon length lesson letter level liberty library lie
life light likely limit line link lion liquid list listen literature little live lizard load loan local lock log
logic long longer look lose loss lost lot lottery loud love low lower loyal loyalty luck lucky lunch machine magic
magnet mail main major make male mammal man manage manual map margin market marriage mass match material math
mathematics matter meal mean measure meat media medical medicine meet member memory men mental mercy message metal
metaphor method metric mice middle milk mind minor minute mirror missing mistake mix mobile mode model modern
molecule mom money monkey month mood moon moral morning mosquito mostly mother motive mountain mouse mouth move
movie multiple mushroom music mystery myth name narrative narrow national native natural nature need negative
neighbor neighbour nephew network neuron neutral new newer news nice niece night nitrogen noise noisy normal note
notice novel novelty number nurse object observe obvious ocean octopus odd odds offer office official oil old older
onion online open opinion option orange order ordinary organic origin original outcome output owl own owner oxygen
pack package pain paint pair panic paper paradox parcel parent park parrot part partial participant particular
partner party pass password past path patience patient pattern pay peace pen pencil penguin people pepper percent
perfect perform period person personal pet philosophy phone photo photon phrase physics pick picture pie piece pig
pizza place plain plan plane planet planning plant plastic play player pleasure plenty poem poetry point police
policy politics pool poor popular positive possibly post potato potential poverty power practice praise pray precise
predict prefer preference premise prepare presence present press pressure pretty prevent previous price pride
primary principle print prior privacy private prize probably problem procedure process produce product professor
profile profit program progress project promise prompt proof proper property proposal protect protein proton prove
provide prudence public pull pupil puppy purchase pure purpose push put puzzle query question queue quick quiet
quote rabbit race radar radio rain raise random range rank rapid rare rarely rat rate rational raw reach read reader
ready real reason reasoning recall receive recent recipe record recovery red reduce reference reflect refund refuse
regard regret regular reject relate release relevant religion rely remain remember remove rent repair repeat replay
reply report reptile request require research resource respect respond response rest restaurant result return reveal
revenue reverence review reward rice rich ride right rigor rigour rise risk risky rival river road robot rock role
room root rough round routine rule rumor rumour run running rural sad sadly safe safety salary sale salt same sample
sand save say scale scenario schedule scholar school science scientific scientist scope score screen sea search
season seat second secret secure see seed seek seem select self sell seller send senior sense sentence separate
sequence series serve service set shadow shame shape share shark sharp sheep shift ship shirt shoe shop short show
sibling sick side sign signal silence silver similar simple simply sin sing single sister sit site size skill skin
sky sleep slow slower slowly small smart smile smoke snake snow social society soft software soil solar soldier
solid solve son song sorry sort soul sound soup source space speak special species specific speech speed spend
spider spirit split sport spouse spread spring square squirrel staff stage stake stand standard star start state
statistic status stay steady steam steel step stock stop storage store storm story strange strategy street strength
stress strict strong structure student study style subject success sudden suffer sugar suggest sum summary sun
sunlight supply support suppose sure surely surface surprise survey survival sweet swimming switch symbol symptom
syntax system table take talent talk tall target task taste tax tea teach teaching team technique teeth tell
temperature tend term test testimony testing text thank theory thesis thin thing think third thought threat
threshold throw ticket tide tiger time tiny tip tired title token tomato tone tool top topic total touch tough
tourist town toy track trade traditional traffic train transfer transport travel treat tree trend trial triangle
trigger trip trouble truck true truly trust truth try turn turtle twin type ultimate uncertain uncertainty uncle
unclear understand unfortunate union unique unit universal universe unknown unusual update upgrade urban urgent use
user usual vaccine valid value variable variety vegetable vehicle vendor verdict verify victory video view village
violence virtue virus visit visitor vitamin voice volcano volume vote wage wait walk wall want war warm warn wash
wasp waste watch water wave way weak wealth wear weather website week weekend weight welcome well wet whale wheat
wheel white whole wide wife wild win wind window wine winner winning winter wisdom wise wish wolf wolves woman women
wonder wood word work worker world worry worse worst worth write writer written wrong year yellow yield yoga young
youth zebra zero ζωή ζωὴ λόγος σοφία φῶς ἀλήθεια
"""

FUNCTION_WORDS = frozenset(_FUNCTION.split())
CONTENT_WORDS = frozenset(_CONTENT.split())
