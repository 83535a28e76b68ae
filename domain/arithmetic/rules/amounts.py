"""Noun phrases with an amount: counts, money, measures, fractions of a whole and the rest."""

from fractions import Fraction

from msgspec.structs import replace

from ..chart import Construction
from ..lexer import Token
from ..numerals import PARTS
from ..refusals import Place
from ..syntax import Amount, Number, Part, Thing

rule = Construction("amounts")


def counted(number: Token, thing: Thing | None = None) -> Thing:
    return replace(thing or Thing(), amount=Amount("number", number.number))


@rule("Stuff -> Noun Content?", "boxes of pens")
def stuff(thing: Thing, content: Thing | None) -> Thing:
    return replace(thing, content=content) if content else thing


@rule("Stuff -> Noun and Noun", "boys and girls", cost=1)
def mixed_stuff(first: Thing, second: Thing) -> Thing | None:
    return Thing(kind="group", plural=True, members=(first, second)) if first.plural and second.plural else None


@rule("Stuff -> <noun> 's Noun", "children's tickets", cost=1)
def classifying_owner(owner: Token, thing: Thing) -> Thing | None:
    """ "A child's ticket" is a kind of ticket. "An hour's pay" is a rate."""
    return None if owner.is_a("time") or owner.is_a("unit") else replace(thing, words=(owner.noun, *thing.words))


@rule("Stuff -> <count> -? [pack|packs] of Noun", "6-pack of sodas")
@rule("Stuff -> <count> -? count Head of Noun", "12-count boxes of pens", cost=-1)
def pack_of(number: Token, pack: Token, thing: Thing) -> Thing:
    return Thing(pack.noun, plural=pack.plural, content=thing, size=counted(number, replace(thing, plural=True)))


@rule("Stuff -> Size Stuff", "20-page books")
def sized(size: Thing, thing: Thing) -> Thing | None:
    return None if thing.size else replace(thing, size=size)


@rule("Size -> <count> - Head Extent?", "20-page")
@rule("Size -> <count>|<fraction> <unit> Extent?", "5 gallon", cost=1)
@rule("Size -> <count> Head Extent?", "500 page", cost=2)
def size(number: Token, unit: Token, _: Token | None) -> Thing | None:
    return None if unit.plural else counted(number, Thing(unit.noun))


@rule("Extent -> -? [long|tall]", "-long")
def extent(word: Token) -> Token:
    return word


@rule("Size -> <money>", "$5")
@rule("Measure -> <money> dollars?", "$5")
def money(number: Token) -> Thing:
    return counted(number, Thing(number.value, plural=True))


@rule("Measure -> <money> worth? of Single", "$5 worth of pens")
def money_worth(number: Token, thing: Thing) -> Thing:
    return replace(money(number), content=thing)


@rule("Measure -> <money> <charge>", "$5 admission", cost=1)
def money_for(number: Token, charge: Token) -> Thing:
    return replace(money(number), content=Thing(charge.noun))


@rule("Measure -> <money> [change] @", "$5 change", cost=1)
def change(number: Token, word: Token, place: Place) -> Thing:
    return replace(money(number), parts=(Part("phrase", "in", Thing(word.text), place=place),))


@rule("Measure -> <money> cash", "$5 cash", cost=-1)
def cash(number: Token) -> Thing:
    return money(number)


@rule("Measure -> <count> dollars 's? worth of Single", "5 dollars' worth of pens")
def dollars_worth(number: Token, thing: Thing) -> Thing:
    return counted(number, Thing("dollar", plural=True, content=thing))


@rule("Measure -> <count> Stuff", "3 red apples")
@rule("Measure -> <fraction> Stuff", "1/2 cup of milk", cost=1)
@rule("Measure -> <fraction> of? a Stuff", "half an hour")
def count(number: Token, thing: Thing) -> Thing | None:
    return None if thing.words and not thing.head and thing.words[-1] in PARTS else counted(number, thing)


@rule("Measure -> <count>|<fraction> <unit> <substance>", "3 cups flour", cost=-1)
def measure_without_of(number: Token, unit: Token, substance: Token) -> Thing:
    return counted(number, Thing(unit.noun, plural=True, content=Thing(substance.noun)))


@rule("Measure -> <count> others", "3 others")
def so_many_others(number: Token) -> Thing:
    return counted(number, Thing(plural=True, marks=frozenset(("other",))))


@rule("Measure -> <count>", "3", cost=1)
def bare_count(number: Token) -> Thing | None:
    """A lone "0.25" may be a share or a measure."""
    return None if number.number and 0 < number.number.value < 1 else counted(number)


@rule("Measure -> <rough> Measure", "about 3 apples")
def roughly(_: Token, thing: Thing) -> Thing:
    return thing


@rule("Quantity -> Measure", "3 apples")
@rule("Quantity -> Share", "half of them")
@rule("Quantity -> Comparison", "twice as many")
@rule("Quantity -> Counted", "the 3 boys")
@rule("Quantity -> Indefinite", "a pen")
@rule("Quantity -> a|the average? average|rate|speed|distance|cost|price of Measure", "a rate of 3 miles")
def unchanged(thing: Thing) -> Thing:
    return thing


@rule("Quantity -> Measure <adjective>", "5 feet tall")
def measured(thing: Thing, word: Token) -> Thing | None:
    if not thing.amount or not word.adjective or word.adjective.direction < 0 or thing.content:
        return None
    return replace(thing, amount=replace(thing.amount, attribute=word.adjective.attribute))


@rule("Quantity -> a Noun of Measure", "an area of 50 acres", cost=-1)
def property_of(named: Thing, thing: Thing) -> Thing | None:
    if (
        named.head not in ("length", "width", "height", "depth", "weight", "area", "perimeter")
        or named.words
        or not thing.amount
    ):
        return None
    return replace(thing, amount=replace(thing.amount, attribute=named.head))


@rule("Quantity -> a combined|grand? total of? Quantity", "a total of 9 pens")
def total_of(thing: Thing) -> Thing:
    return replace(thing, marks=thing.marks | {"total"})


@rule("Quantity -> another Measure", "another 3 pens")
@rule("Quantity -> a additional|extra|further|farther Measure", "an additional $4")
def further(thing: Thing) -> Thing:
    return replace(thing, marks=thing.marks | {"further"})


@rule("Indefinite -> a Stuff @", "a pen")
def indefinite(thing: Thing, place: Place) -> Thing | None:
    if thing.members or (thing.plural and thing.head.endswith("s") and not thing.head.endswith("ies")):
        return None
    one = Number(Fraction(1), place[0], place[1], "implied")
    return replace(thing, determiner="a", plural=False, amount=Amount("number", one))


@rule("Counted -> [the|these|those|his|their|its|my|your]? Before? <count> Stuff", "the first 3 days")
@rule("Counted -> [her] Before? <count> Stuff", "her 3 sons", cost=1)
def definite_count(determiner: Token | None, before: Token | None, number: Token, thing: Thing) -> Thing | None:
    if determiner is None and before is None:
        return None
    owned = determiner and determiner.text not in ("the", "these", "those")
    thing = replace(
        thing, determiner="the", possessor=Thing(determiner.text, kind="pronoun") if owned and determiner else None
    )
    if before and (before.is_a("ordinal") or before.text == "past"):
        return counted(number, replace(thing, words=(before.text, *thing.words)))
    return counted(number, replace(thing, marks=thing.marks | {"remaining"}) if before else thing)


@rule("Before -> [first|last|next|past|remaining|other]", "first")
def before_count(word: Token) -> Token:
    return word


@rule("Counted -> the|his|their original|initial? <money>", "the $50", cost=1)
def definite_money(number: Token) -> Thing:
    return replace(money(number), determiner="the")


@rule("Single -> [the|his|her|their] <ordinal>|<contrast>|<colouring>|usual? Size Stuff", "his new 500-page book")
def definite_sized(word: Token, which: Token | None, size: Thing, thing: Thing) -> Thing:
    if which and not which.is_a("colouring"):
        thing = replace(thing, words=(which.noun, *thing.words))
    owner = Thing(word.text, kind="pronoun") if word.text != "the" else None
    return replace(thing, determiner="the", possessor=owner, size=size)


@rule("Owned -> 's Size Stuff", "'s 15-meter ribbon")
def owned_sized(size: Thing, thing: Thing) -> Thing:
    return replace(thing, size=size)


@rule("Whole -> a|the|his|her|their Size Noun", "a 500-page book", cost=-1)
def size_as_whole(size: Thing, thing: Thing) -> Thing | None:
    """Half of "a 500-page book" is half of its 500 pages."""
    return None if thing.plural or size.head == "dollar" else replace(size, plural=True, determiner="the")


@rule("Phrase -> Size Stuff", "2-foot sections", cost=2)
def sized_plural(size: Thing, thing: Thing) -> Thing | None:
    return replace(thing, size=size) if thing.plural and not thing.size and not thing.members else None


@rule("Counted -> Base 's <count> Stuff", "Tom's 3 sons")
def possessed_count(owner: Thing, number: Token, thing: Thing) -> Thing:
    return counted(number, replace(thing, determiner="the", possessor=owner))


@rule("Single -> the|all <count> of them", "the three of them")
@rule("Single -> the|all <count>", "all three", cost=2)
def counted_pronoun(number: Token) -> Thing:
    return counted(number, Thing("they", kind="pronoun", plural=True, determiner="the"))


@rule("Single -> all|both <count> Stuff", "all 3 boys")
def all_counted(number: Token, thing: Thing) -> Thing:
    return counted(number, replace(thing, determiner="the"))


@rule("Quantity -> <vague> more? Stuff?", "some pens")
def vague(_: Token, thing: Thing | None) -> Thing:
    return replace(thing or Thing(), amount=Amount("vague"))


@rule("Whole -> Single", "the pens")
@rule("Whole -> Counted", "the 40 pens")
@rule("Whole -> Rest", "the rest")
@rule("Whole -> Group", "the cats and dogs", cost=1)
@rule("Whole -> Nominal", "the number of pens he has")
@rule("Whole -> Measure", "40 pens", cost=1)
@rule("Share -> Rest", "the rest")
def whole(thing: Thing) -> Thing:
    return thing


@rule("Share -> another? <count> of Whole", "3 of the pens")
def some_of(number: Token, thing: Thing) -> Thing | None:
    """ "1.5 of the money" may be a measure of it or a multiple."""
    broken = number.number is not None and number.number.value.denominator > 1
    return None if broken and not thing.amount else counted(number, Thing(whole=thing))


@rule("Share -> <count> out_of_every <count> Stuff", "1 out of every 4 pens")
def so_many_in_every(above: Token, below: Token, thing: Thing) -> Thing | None:
    if above.number is None or not thing.plural:
        return None
    share = Amount("scale", replace(above.number, form="fraction"), divisor=below.number)
    return Thing(amount=share, whole=replace(thing, determiner="the"))


@rule("Counted -> all <count> of Single", "all 6 of her pens")
def all_of(number: Token, thing: Thing) -> Thing | None:
    return counted(number, thing) if thing.kind == "noun" and thing.determiner == "the" and thing.plural else None


@rule("Group -> Name and <count> of Single", "Zoe and 3 of her friends", cost=-1)
def with_some_of(first: Thing, number: Token, others: Thing) -> Thing | None:
    if not others.possessor or not others.plural:
        return None
    return Thing(kind="group", plural=True, members=(first, counted(number, others)))


@rule("Share -> <vague> of Whole", "some of them")
def vague_share(_: Token, thing: Thing) -> Thing:
    return Thing(amount=Amount("vague"), whole=thing)


@rule("Share -> another? <fraction>|<percent> of Whole", "20% of the pens")
@rule("Share -> another? <fraction>|<percent> Nothing?", "half", cost=1)
def share(number: Token, thing: Thing | None) -> Thing | None:
    if thing and thing.kind == "noun" and not thing.determiner and not thing.amount and not thing.plural:
        return None
    return Thing(amount=Amount("scale", number.number), whole=thing or Thing("them", kind="pronoun"))


@rule("Share -> <fraction> Whole", "half the pens")
def share_without_of(number: Token, thing: Thing) -> Thing | None:
    """In "3/4 cups" the fraction is a count."""
    return None if thing.kind == "noun" and not (thing.determiner or thing.amount) else share(number, thing)


@rule("Nothing -> of which|whom", "of which")
def of_which() -> Thing:
    return Thing("them", kind="pronoun")


@rule("Share -> <count> of which|whom", "3 of which")
def count_of_which(number: Token) -> Thing:
    return counted(number, Thing(whole=of_which()))


@rule("Rest -> the other half Content?", "the other half", cost=-1)
@rule("Rest -> the rest|remainder|others Content?", "the rest of the pens")
@rule("Rest -> all the? rest|others Content?", "all the others")
@rule("Rest -> everyone|everybody else Content?", "everyone else")
@rule("Rest -> the remaining Content?", "the remaining", cost=1)
@rule("Rest -> what is|was|'s left Content?", "what is left")
@rule("Rest -> what remains|remained Content?", "what remains")
def rest(of: Thing | None) -> Thing:
    return Thing(amount=Amount("rest"), whole=of)


@rule("Asked -> how many dozen|dozens Stuff?", "how many dozen eggs")
def how_many_dozen(thing: Thing | None) -> Thing:
    return replace(thing or Thing(), amount=Amount("asked"), marks=frozenset(("dozens",)))


@rule("Quantity -> the same number|amount Content?", "the same number of pens")
@rule("Quantity -> a? equal number|amount|numbers|amounts Content?", "an equal number of pens")
def same_number(thing: Thing | None) -> Thing:
    return replace(thing or Thing(), amount=Amount("even"))
