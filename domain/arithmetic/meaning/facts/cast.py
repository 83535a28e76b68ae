"""Who and what the story is about, and what its pronouns can mean."""

from itertools import takewhile

from msgspec.structs import replace

from ...refusals import Place, RefusedError, ambiguous, unsupported
from ...syntax import Thing
from ..keys import NO_WORDS, Sort, Tag
from ..story import Story

THEY = ("they", "them", "their", "themselves")
EVERYONE = Tag("group", NO_WORDS, "they", plural=True)
"""All the owners that the story gives such an amount for."""

_GENDERS: dict[str, str] = {
    **dict.fromkeys(("he", "him", "his", "himself"), "male"),
    **dict.fromkeys(("she", "her", "hers", "herself"), "female"),
}
_SPEAKERS = {"i": "I", "me": "I", "my": "I", "we": "we", "us": "we", "our": "we", "you": "you", "your": "you"}
_DIMENSION_NOUNS = {"money": "money", "cash": "money", "weight": "weight", "distance": "length"}


class Cast:
    """`subjects` are those who have led a clause, and `things` the nouns mentioned, each latest last."""

    def __init__(self, story: Story) -> None:
        self.story = story
        self.lexicon = story.lexicon
        self.people: dict[str, Tag] = {}
        self.subjects: list[Tag] = []
        self.things: list[Thing] = []
        self.place: Place = (0, 0)
        self._genders: dict[str, str] = {}
        self._aliases: dict[str, str] = {}
        self._owned: list[Tag] = []
        self._seen: list[Tag] = []
        self._series: Thing | None = None
        self._leader: tuple[Tag, Place] | None = None
        self._bound: dict[str, tuple[Tag, int]] = {}

    def is_person(self, thing: Thing) -> bool:
        if thing.kind == "pronoun":
            return thing.head in _GENDERS or thing.head in _SPEAKERS
        role = self.is_role(thing.head) and not thing.plural and thing.determiner not in ("", "each")
        return thing.kind == "name" or role

    def is_role(self, noun: str) -> bool:
        return not self.lexicon.classes.get(noun, NO_WORDS).isdisjoint(("male", "female", "role"))

    def lead(self, tag: Tag) -> None:
        self.subjects += [*tag.members, tag]
        self._leader = (tag, self.place)

    def note(self, thing: Thing) -> None:
        if thing.kind == "noun" and thing.head and not self.is_person(thing) and not self.lexicon.dimension(thing.head):
            self.things.append(thing)

    def tag(self, thing: Thing, other_than: Tag | None = None) -> Tag:
        """The person, group or thing that a noun phrase names. A pronoun never means `other_than`."""
        if thing.members:
            return _group(tuple(self.tag(member, other_than) for member in thing.members))
        if thing.kind == "pronoun":
            return self._pronoun(thing.head, None if thing.head == "hers" else other_than)
        if thing.kind == "name":
            return self._named(thing, other_than)
        thing = self._in_series(thing)
        if known := self._only_such(thing):
            return known
        possessor = self._whose_relative(thing, other_than) or (
            thing.possessor and self.tag(thing.possessor, other_than)
        )
        text = f"{_possessive(possessor)} {self.surface(thing)}"
        if self.is_person(thing):
            return self._relative(thing, possessor, text)
        return self._thing(thing, possessor, text)

    def _in_series(self, thing: Thing) -> Thing:
        """After "the first pumpkin", "the second" is a pumpkin."""
        if not thing.words or not self.lexicon.is_a(thing.words[0], "ordinal") or thing.words[0] in ("last", "next"):
            return thing
        if thing.head:
            self._series = thing
        elif self._series and len(thing.words) == 1:
            return replace(self._series, words=(*thing.words, *self._series.words[1:]), parts=thing.parts)
        return thing

    def _only_such(self, thing: Thing) -> Tag | None:
        """A bare "grandfather" is the one grandfather that has been met."""
        bare = thing == Thing(thing.head) and self.is_role(thing.head)
        known = [tag for name, tag in self.people.items() if bare and name.endswith(f"'s {thing.head}")]
        return known[0] if len(known) == 1 else None

    def _whose_relative(self, thing: Thing, other_than: Tag | None) -> Tag | None:
        """ "His father" is Tom's, if Tom spoke last and Tom's father has been met."""
        word = thing.possessor.head if thing.possessor and thing.possessor.kind == "pronoun" else ""
        if word not in _GENDERS or not self.people:
            return None
        latest = next((tag for tag in reversed(self.subjects) if tag.family == "person" and tag != other_than), None)
        if latest and latest.head.endswith(f"'s {thing.head}"):
            latest = self.people.get(latest.head.removesuffix(f"'s {thing.head}"))
        fits = latest and self._genders.get(latest.head, _GENDERS[word]) == _GENDERS[word]
        return latest if fits and _role_name(thing, latest) in {*self.people, *self._aliases} else None

    def surface(self, thing: Thing) -> str:
        head = self.lexicon.plural(thing.head) if thing.plural and thing.head else thing.head
        if thing.kind == "name" or self.lexicon.is_a(thing.head, "calendar"):
            head = head.title()
        of = ["of", self.surface(thing.content)] if thing.content else []
        return " and ".join(map(self.surface, thing.members)) or " ".join([*thing.words, head, *of]).strip()

    def _thing(self, thing: Thing, possessor: Tag | None, text: str) -> Tag:
        words = content_words(thing) | (possessor.words if possessor and possessor.family == "thing" else NO_WORDS)
        if thing.determiner == "another" or "other" in thing.marks:
            words |= {f"other {self.place[0]}"}
        owner = possessor.head if possessor and possessor.family == "person" else ""
        tag = Tag("thing", words, text, thing.head, owner, thing.plural)
        tag = self._named_in_full(tag) if thing.determiner == "the" and not thing.plural else tag
        self._seen.append(tag)
        earlier = list(dict.fromkeys(known for known in self._owned if known.words == words))
        if owner:
            self._owned.append(tag)
        return earlier[0] if len(earlier) == 1 and not owner and thing.determiner == "the" else tag

    def _named_in_full(self, tag: Tag) -> Tag:
        """ "The club" is the computer club met earlier, if the story has no other club."""
        alike = {known.words: known for known in self._seen if known.head == tag.head and not known.plural}
        if len(alike) != 1 or len(tag.words) != 1 or self.lexicon.is_a(tag.head, "time"):
            return tag
        known = next(iter(alike.values()))
        picking = any(self.lexicon.classes.get(word, NO_WORDS) & {"contrast", "ordinal"} for word in known.words)
        return tag if picking or known.possessor != tag.possessor != "" else replace(tag, words=known.words)

    def _person(self, name: str, text: str, gender: str = "") -> Tag:
        if gender:
            self._genders.setdefault(name, gender)
        return self.people.setdefault(name, Tag("person", frozenset((name,)), text, name))

    def _named(self, thing: Thing, other_than: Tag | None) -> Tag:
        longer = [name for name in self.people if _short_for(thing.head, name)]
        name = longer[0] if len(longer) == 1 and thing.head not in self.people else thing.head
        gender = (self._gender(thing.alias.head) if thing.alias else "") or self._gender(thing.head.split()[0])
        if thing.alias:
            owner = self.tag(thing.alias.possessor, other_than) if thing.alias.possessor else None
            self._aliases[_role_name(thing.alias, owner)] = name
        return self._person(name, name.title(), gender)

    def _gender(self, word: str) -> str:
        listed = self.lexicon.classes.get(word, NO_WORDS) & {"male", "female"}
        return min(listed) if listed else self.lexicon.genders.get(word, "")

    def _relative(self, thing: Thing, possessor: Tag | None, text: str) -> Tag:
        """A "brother" is the "Tom's older brother" met earlier, if there is just one such."""
        name = _role_name(thing, possessor)
        known = [*self._aliases, *self.people]
        fitting = [one for one in known if one.endswith(f" {thing.head}") and {*name.split()} - {"'"} <= {*one.split()}]
        if name not in known and len(fitting) == 1 and thing.determiner == "the":
            name = fitting[0]
        if thing.determiner == "another" or "other" in thing.marks:
            name += f" {self.place[0]}"
        return self._person(self._aliases.get(name, name), text, self._gender(thing.head))

    def _pronoun(self, word: str, other_than: Tag | None) -> Tag:
        if word in _SPEAKERS:
            return self._person(_SPEAKERS[word].lower(), _SPEAKERS[word], "neither")
        if word in THEY:
            return self._they()
        if word == "everything" or (word == "that" and self.place == self.story.question):
            return EVERYONE
        if word not in _GENDERS:
            return self._it()
        gender = _GENDERS[word]
        options = self._candidates(gender, other_than)
        leader = self._leader[0] if self._leader and self._leader[1] == self.place else None
        leads = leader and (leader == options[0] or self._genders.get(leader.head) == gender)
        if word in ("his", "her", "hers") and other_than is None and leader and leads:
            options = [leader]
        elif word in ("his", "her"):
            options = [option for option in options if "'s" not in option.head] or options
        person = self.story.choose(options, [option.text for option in options], self.place)
        self._genders.setdefault(person.head, gender)
        self._bound[gender] = (person, len(self.subjects))
        return person

    def _candidates(self, gender: str, other_than: Tag | None) -> list[Tag]:
        """A pronoun keeps its meaning until someone else that it could mean leads a clause."""

        def fitting(tags: list[Tag]) -> list[Tag]:
            people = [tag for tag in reversed(tags) if tag.family == "person" and tag != other_than]
            return list(dict.fromkeys(tag for tag in people if self._genders.get(tag.head, gender) == gender))

        kept, since = self._bound.get(gender, (None, 0))
        options = fitting([kept, *self.subjects[since:]] if kept else self.subjects)
        options = options or fitting(self.subjects) or fitting(list(self.people.values()))
        only = [tag for tag in dict.fromkeys(self.subjects) if tag != other_than and not tag.plural]
        unlisted = len(only) == 1 and len(only[0].words) == 1 and self._genders.get(only[0].head) != "neither"
        if not options and unlisted and (not self._bound or kept == only[0]):
            return only
        return options or [self._person(gender, "he" if gender == "male" else "she", gender)]

    def _they(self) -> Tag:
        people = [tag for tag in self.subjects if tag.family == "person"]
        groups = [tag for tag in self.subjects if tag.members]
        if groups and all(person in groups[-1].members for person in people):
            return groups[-1]
        things = [tag for tag in self.subjects if tag.family == "thing"]
        if not people and len({tag.words for tag in things}) == 1:
            return things[0]
        met = tuple(self.people.values())
        if len(met) == 2 and self._is_someone_still_to_come():
            return _group(met)
        return EVERYONE

    def _is_someone_still_to_come(self) -> bool:
        met = {word for name in self.people for word in name.split()}
        return any(
            token.is_a("name") and token.text not in met for token in self.story.tokens if token.start > self.place[0]
        )

    def _it(self) -> Tag:
        """The thing that last led a clause goes on being "it", unless "a" has brought in another since."""
        things = [thing for thing in self.things if not thing.plural and not self.lexicon.is_a(thing.head, "time")]
        leader = self.subjects[-1] if self.subjects else None
        if leader and leader.family == "person" and leader.head not in self._genders and not things:
            return leader
        if leader and leader.family == "thing" and not leader.plural:
            since = list(takewhile(lambda thing: thing.head != leader.head, reversed(things)))
            if all(thing.determiner != "a" for thing in since):
                return leader
        tags = (self.tag(replace(thing, possessor=None)) for thing in reversed(things[-2:]))
        options = list({tag.words: tag for tag in tags}.values())
        if not options:
            raise RefusedError("no_reference", "pronoun", 'Nothing earlier says what "it" is.', self.place)
        return self.story.choose(options, [option.text for option in options], self.place)

    def sort(self, thing: Thing) -> Sort:
        """What a noun phrase counts. A noun that was left out stays open."""
        if thing.kind == "pronoun":
            return Sort()
        if thing.members:
            raise ambiguous("one amount of several things", "One amount is given for several things.", self.place)
        if thing.whole is not None and not thing.head:
            return self.sort(thing.whole)
        head = self.lexicon.singular(thing.head) if thing.kind == "name" else thing.head
        content = content_words(thing.content) if thing.content else NO_WORDS
        if thing.content and thing.content.members:
            if any(member.determiner for member in thing.content.members):
                raise unsupported("list inside a noun phrase", self.place)
            content = frozenset((" and ".join(sorted(content)),))
        text = self.surface(thing.content) if thing.content else ""
        mass = bool(thing.amount and thing.amount.mass)
        if head in _DIMENSION_NOUNS or (head == "time" and (mass or not (thing.plural or thing.determiner == "each"))):
            return Sort("", NO_WORDS, content, _DIMENSION_NOUNS.get(head, "time"), mass=True, text=text)
        dimension = self.lexicon.dimension(head)
        words = frozenset(thing.words) - ({"new"} if "further" in thing.marks else NO_WORDS)
        if len(words) == 1 and min(words) in self.lexicon.opposites and head in self.lexicon.kinds.get(min(words), ()):
            head, words = min(words), NO_WORDS
        head = "occasion" if head == "time" else head
        return Sort(head, words, content, dimension, mass=mass and not dimension, text=text)


def _group(members: tuple[Tag, ...]) -> Tag:
    words = NO_WORDS.union(*(member.words for member in members))
    return Tag("group", words, " and ".join(member.text for member in members), plural=True, members=members)


def content_words(thing: Thing) -> frozenset[str]:
    inner = [other for other in (thing.content, *thing.members) if other]
    if any(other.determiner == "each" for other in inner):
        raise unsupported('"each" inside a noun phrase')
    own = () if thing.kind == "pronoun" else (thing.head, *thing.words)
    return frozenset(own).union(*map(content_words, inner)) - {""}


def _possessive(owner: Tag | None) -> str:
    if owner is None:
        return "the"
    return {"they": "their", "he": "his", "she": "her", "I": "my", "you": "your", "we": "our"}.get(
        owner.text, f"{owner.text}'s"
    )


def _role_name(thing: Thing, possessor: Tag | None) -> str:
    return " ".join([f"{possessor.head}'s" if possessor and possessor.head else "'", *thing.words, thing.head])


def _short_for(word: str, name: str) -> bool:
    words = name.split()
    return "'" not in name and len(words) > 1 and word in words and len(words[-1]) > 1 and not words[-1].isdigit()
