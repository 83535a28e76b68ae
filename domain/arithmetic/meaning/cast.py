"""Who and what the story is about, and what its pronouns can mean."""

from msgspec.structs import replace

from ..refusals import Place, RefusedError, ambiguous
from ..syntax import Thing
from .keys import NO_WORDS, Sort, Tag
from .story import Story

_GENDERS = dict.fromkeys(("he", "him", "his", "himself"), "male")
_GENDERS |= dict.fromkeys(("she", "her", "hers", "herself"), "female")
_SPEAKERS = {"i": "I", "me": "I", "my": "I", "we": "we", "us": "we", "our": "we", "you": "you", "your": "you"}
THEY = ("they", "them", "their", "themselves")
EVERYONE = Tag("group", NO_WORDS, "they")
"""All the owners that the story gives such an amount for."""


class Cast:
    """`subjects` are those who have led a clause, and `things` the nouns mentioned, each latest last."""

    def __init__(self, story: Story) -> None:
        self.story = story
        self.lexicon = story.lexicon
        self.people: dict[str, Tag] = {}
        self.genders: dict[str, str] = {}
        self.aliases: dict[str, str] = {}
        self.subjects: list[Tag] = []
        self.things: list[Thing] = []
        self.bound: dict[str, tuple[Tag, int]] = {}
        self.place: Place = (0, 0)

    def is_person(self, thing: Thing) -> bool:
        if thing.kind == "pronoun":
            return thing.head in _GENDERS or thing.head in _SPEAKERS
        roles = self.lexicon.classes.get(thing.head, NO_WORDS) & {"male", "female", "role"}
        return thing.kind == "name" or (bool(roles) and not thing.plural and thing.determiner not in ("", "each"))

    def lead(self, tag: Tag) -> None:
        self.subjects += tag.members
        self.subjects.append(tag)

    def tag(self, thing: Thing, other_than: Tag | None = None) -> Tag:
        """The person, group or thing that a noun phrase names. A pronoun never means `other_than`."""
        if thing.members:
            members = tuple(self.tag(member, other_than) for member in thing.members)
            words = NO_WORDS.union(*(member.words for member in members))
            return Tag("group", words, " and ".join(member.text for member in members), members=members)
        if thing.kind == "pronoun":
            return self._pronoun(thing.head, other_than)
        if thing.kind == "name":
            return self._named(thing, other_than)
        possessor = self.tag(thing.possessor, other_than) if thing.possessor else None
        text = " ".join([f"{possessor.text}'s" if possessor else "the", *thing.words, self._surface(thing)]).strip()
        if self.is_person(thing):
            return self._relative(thing, possessor, text)
        if thing.content and not thing.content.members:
            text += " of " + " ".join([*thing.content.words, self._surface(thing.content)])
        owner = possessor.head if possessor and possessor.family == "person" else ""
        words = content_words(thing) | (possessor.words if possessor and not owner else NO_WORDS)
        return Tag("thing", words, text.replace("they's", "their"), thing.head, owner)

    def _surface(self, thing: Thing) -> str:
        if thing.kind == "name" or (
            self.lexicon.is_a(thing.head, "time") and thing.head.endswith("day") and len(thing.head) > 5
        ):
            return thing.head.title()
        return self.lexicon.plural(thing.head) if thing.plural and thing.head else thing.head

    def _person(self, name: str, text: str, gender: str = "") -> Tag:
        if gender:
            self.genders.setdefault(name, gender)
        return self.people.setdefault(name, Tag("person", frozenset((name,)), text, name))

    def _named(self, thing: Thing, other_than: Tag | None) -> Tag:
        words = thing.head.split()
        longer = [name for name in self.people if " " in name and len(words) == 1 and _short_for(words[0], name)]
        name = longer[0] if len(longer) == 1 and thing.head not in self.people else thing.head
        gender = self._gender(words[0]) or (self._gender(thing.alias.head) if thing.alias else "")
        if thing.alias:
            owner = self.tag(thing.alias.possessor, other_than) if thing.alias.possessor else None
            self.aliases[_role_name(thing.alias, owner)] = name
        return self._person(name, name.title(), gender)

    def _gender(self, word: str) -> str:
        listed = self.lexicon.classes.get(word, NO_WORDS) & {"male", "female"}
        return min(listed) if listed else self.lexicon.genders.get(word, "")

    def _relative(self, thing: Thing, possessor: Tag | None, text: str) -> Tag:
        """ "His brother" is the "Tom's older brother" met earlier, if there is just one such."""
        name = _role_name(thing, possessor)
        fitting = [
            known
            for known in (*self.aliases, *self.people)
            if "'" in known and set(name.split()) - {"'"} <= set(known.split())
        ]
        if name not in self.aliases and name not in self.people and len(fitting) == 1 and thing.determiner == "the":
            name = fitting[0]
        if thing.determiner == "another" or "other" in thing.marks:
            name += f" {self.place[0]}"
        return self._person(self.aliases.get(name, name), text, self._gender(thing.head))

    def _pronoun(self, word: str, other_than: Tag | None) -> Tag:
        if word in _SPEAKERS:
            return self._person(_SPEAKERS[word].lower(), _SPEAKERS[word], "neither")
        if word in THEY:
            return self._they()
        if word not in _GENDERS:
            return self._it()
        gender = _GENDERS[word]
        options = self._candidates(gender, other_than)
        person = self.story.choose(options, [option.text for option in options], self.place)
        self.genders.setdefault(person.head, gender)
        self.bound[gender] = (person, len(self.subjects))
        return person

    def _candidates(self, gender: str, other_than: Tag | None) -> list[Tag]:
        """A pronoun keeps its meaning until someone else that it could mean leads a clause."""

        def fitting(tags: list[Tag]) -> list[Tag]:
            people = [tag for tag in tags if tag.family == "person" and tag != other_than]
            return list(dict.fromkeys(tag for tag in reversed(people) if self.genders.get(tag.head, gender) == gender))

        kept, since = self.bound.get(gender, (None, 0))
        options = fitting([kept, *self.subjects[since:]] if kept else self.subjects)
        options = options or fitting(self.subjects) or fitting(list(self.people.values()))
        lone = [tag for tag in self.subjects if tag.family == "thing" and tag != other_than][:1]
        return options or lone or [self._person(gender, "he" if gender == "male" else "she", gender)]

    def _they(self) -> Tag:
        people = list(dict.fromkeys(tag for tag in self.subjects if tag.family == "person"))
        groups = [tag for tag in self.subjects if tag.members]
        if groups and all(person in groups[-1].members for person in people):
            return groups[-1]
        things = list(dict.fromkeys(tag.words for tag in self.subjects if tag.family == "thing"))
        if not people and len(things) == 1:
            return next(tag for tag in self.subjects if tag.family == "thing")
        return EVERYONE

    def _it(self) -> Tag:
        things = [thing for thing in self.things if not thing.plural and not self.lexicon.dimension(thing.head)]
        options = list({self.tag(replace(thing, possessor=None)): None for thing in reversed(things[-2:])})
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
        mass = bool(thing.amount and thing.amount.mass)
        if head in _DIMENSION_NOUNS or (head == "time" and (mass or not thing.plural)):
            return Sort("", NO_WORDS, content, _DIMENSION_NOUNS.get(head, "time"), mass=True)
        dimension = self.lexicon.dimension(head)
        words = frozenset(thing.words) - ({"new"} if "further" in thing.marks else set[str]())
        return Sort("occasion" if head == "time" else head, words, content, dimension, mass=mass and not dimension)


_DIMENSION_NOUNS = {"money": "money", "cash": "money", "weight": "weight", "distance": "length"}


def content_words(thing: Thing) -> frozenset[str]:
    inner = [other for other in (thing.content, *thing.members) if other]
    own = () if thing.kind == "pronoun" else (thing.head, *thing.words)
    return frozenset(own).union(*map(content_words, inner)) - {""}


def _role_name(thing: Thing, possessor: Tag | None) -> str:
    return " ".join([*([possessor.head + "'s"] if possessor and possessor.head else ["'"]), *thing.words, thing.head])


def _short_for(word: str, name: str) -> bool:
    return "'" not in name and word in name.split() and len(name.split()[-1]) > 1
