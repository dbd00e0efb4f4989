"""Ranks passages against a question with BM25, on stems and pairs of stems, forgiving slips in spelling."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import Generic, TypeVar

from fairladder.curriculum import Curriculum
from fairladder.curriculum.lesson import TRACKS, Track
from fairladder.services.mentor.passages import Passage, all_passages
from fairladder.services.mentor.words import course_word, stem, subject_words, words

MOST_FOUND = 3
_K1, _B = 1.2, 0.6
_PAIR_WEIGHT = 0.5
_LEAST_COVERAGE = {2: 0.4, 3: 0.3, 4: 0.25}
"""By how many of a question’s words a section holds: the share of it that they must be. Rare words weigh more."""
_LEAST_OF_BEST = 0.4
_ONLY_MENTIONING = ("introduction", "sources")

_Key = TypeVar("_Key", bound=Hashable)


class _Bm25(Generic[_Key]):
    def __init__(self, documents: Mapping[_Key, list[str]]) -> None:
        self._size = len(documents)
        self.postings: dict[str, dict[_Key, float]] = {}
        mean_length = sum(map(len, documents.values())) / self._size
        for key, terms in documents.items():
            damping = _K1 * (1 - _B + _B * len(terms) / mean_length)
            for term, count in Counter(terms).items():
                self.postings.setdefault(term, {})[key] = count * (_K1 + 1) / (count + damping)

    def rarity(self, term: str) -> float:
        holders = len(self.postings.get(term, ()))
        return math.log(1 + (self._size - holders + 0.5) / (holders + 0.5))

    def scores(self, query: Mapping[str, float]) -> dict[_Key, float]:
        found: dict[_Key, float] = defaultdict(float)
        for term, weight in query.items():
            for key, strength in self.postings.get(term, {}).items():
                found[key] += weight * self.rarity(term) * strength
        return found


class Index:
    def __init__(self, passages: Iterable[Passage]) -> None:
        terms = {each: 2 * _terms(f"{each.title} {each.heading}") + _terms(each.text) for each in passages}
        wholes: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for passage, own in terms.items():
            wholes[passage.whole] += own
        self.passages = list(terms)
        self._passages, self._wholes = _Bm25(terms), _Bm25(wholes)
        counts = Counter(word for each in terms for word in words(f"{each.title} {each.heading} {each.text}"))
        self.vocabulary = [word for word, _ in counts.most_common()]

    def search(self, question: str, weigh: Callable[[Passage], float]) -> list[Passage]:
        """The best passage of each of the best few sections. `weigh` scales a score, and 0 rules a passage out."""
        typed = (word for word in subject_words(question) if word == "0" or not word.isdigit())
        asked = subject_words(" ".join(map(self._respelled, typed)))
        senses = [{stem(word), course_word(word) or stem(word)} for word in asked]
        query = {term: 1.0 for sense in senses for term in sense}
        query |= {f"{a} {b}": _PAIR_WEIGHT for first, second in pairwise(senses) for a in first for b in second}
        around = self._wholes.scores(query)
        scores = {each: weigh(each) * (own + around[each.whole]) for each, own in self._passages.scores(query).items()}
        best: dict[tuple[str, ...], Passage] = {}
        for passage in sorted(scores, key=scores.__getitem__, reverse=True):
            best.setdefault(passage.whole, passage)
        found = [each for each in best.values() if scores[each] > 0][:MOST_FOUND]
        if not any(self._answers(senses, each) for each in found):
            return []
        return [each for each in found if scores[each] >= _LEAST_OF_BEST * scores[found[0]]]

    def _respelled(self, word: str) -> str:
        if len(word) < 4 or stem(word) in self._passages.postings or course_word(word):
            return word
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        near = process.extractOne(word, self.vocabulary, scorer=OSA.distance, score_cutoff=1 if len(word) < 8 else 2)
        return near[0] if near and near[0][0] == word[0] else word

    def _answers(self, senses: list[set[str]], passage: Passage) -> bool:
        def weight(some: list[set[str]]) -> float:
            return sum(min(map(self._passages.rarity, sense)) for sense in some)

        held = [sense for sense in senses if any(passage.whole in self._wholes.postings.get(t, ()) for t in sense)]
        if len(held) == 1:  # One word in common is chance, unless it is all that they asked or is the subject.
            return len(senses) == 1 or (len(senses) == 2 and bool(held[0] & {*_terms(passage.name)}))
        return weight(held) >= weight(senses) * _LEAST_COVERAGE[min(len(held), 4)]


def _terms(text: str) -> list[str]:
    stems = [stem(word) for word in subject_words(text)]
    return stems + [" ".join(pair) for pair in pairwise(stems)]


@lru_cache(8)
def index_of(curriculum: Curriculum, track: Track) -> Index:
    return Index(all_passages(curriculum, track))


def build_indexes(curriculum: Curriculum) -> None:
    for track in TRACKS:
        index_of(curriculum, track)


def search(
    curriculum: Curriculum, question: str, track: Track, weigh: Callable[[Passage], float]
) -> tuple[list[Passage], Track]:
    """The passages, and the track that has them: the learner's own, unless only another covers the question."""
    for each in dict.fromkeys([track, *TRACKS]):
        if found := index_of(curriculum, each).search(question, weigh):
            return found, each
    return [], track


def nearness(passage: Passage, module: str | None, rung: str | None) -> float:
    """Prefers the page that the learner is on, then lessons. Another rung's hints are never offered."""
    if passage.place in _ONLY_MENTIONING:
        return 0.5
    if passage.is_in_lesson:
        return 1.0 if module in (None, passage.module) else 0.8
    if passage.place == rung:
        return 1.2
    return 0.0 if passage.kind == "hint" else 0.7
