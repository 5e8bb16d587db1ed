"""Match cards whose text was edited to their previous versions."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Protocol

lazy from rapidfuzz.distance import Indel, Postfix, Prefix

from quizapp.study.wording_edits import AnswerKind, classify_answer, compare_wording

_MAX_EXHAUSTIVE_PAIRS = 2500
_MAX_EXHAUSTIVE_COST = 10**9  # The product of the two sides' character counts.
_MAX_POSTINGS = 8
_CANDIDATE_COUNT = 3
_INDEXED_CHARACTERS = 300  # At each end of a text.
_INDEX_BUDGET = 6_000_000  # Characters, over all cards.
_END_CHARACTERS = 40
_COMPARED_CHARACTERS = 1000


class CardText(Protocol):
    """The attributes of a card that similarity depends on."""

    @property
    def deck(self) -> object: ...
    @property
    def id(self) -> str: ...
    @property
    def side(self) -> str: ...
    @property
    def front(self) -> str: ...
    @property
    def back(self) -> str: ...


def match_edited_cards(new: Mapping[int, CardText], old: Mapping[int, CardText]) -> dict[int, int]:
    """Map each key of `new` whose card is an edit of a card in `old` to that card's key, one to one."""
    if not new or not old:
        return {}
    answer_counts = Counter(card.back for card in new.values()) | Counter(card.back for card in old.values())
    scored_pairs = []
    for new_key, old_key in _find_candidates(new, old):
        is_shared_answer = answer_counts[new[new_key].back] > 1
        if score := _score_edit(new[new_key], old[old_key], is_shared_answer):
            scored_pairs.append((-score, new_key, old_key))  # in a tie, the earlier cards win
    pairs: dict[int, int] = {}
    unmatched = set(old)
    for _, new_key, old_key in sorted(scored_pairs):
        if new_key not in pairs and old_key in unmatched:
            unmatched.remove(old_key)
            pairs[new_key] = old_key
    return pairs


def _find_candidates(new: Mapping[int, CardText], old: Mapping[int, CardText]) -> Iterator[tuple[int, int]]:
    """Yield every pair if that is cheap, or else those that share most rare terms, in linear time."""
    new_size, old_size = (
        sum(len(card.front) + len(card.back) for card in side.values()) for side in (new, old)
    )
    if len(new) * len(old) <= _MAX_EXHAUSTIVE_PAIRS and new_size * old_size <= _MAX_EXHAUSTIVE_COST:
        yield from ((new_key, old_key) for new_key in new for old_key in old)
        return
    character_count = min(_INDEXED_CHARACTERS, _INDEX_BUDGET // (4 * max(len(new), len(old))))
    postings: dict[int, tuple[int, ...]] = {}
    for old_key, card in old.items():
        for term in _hash_terms(card, character_count):
            if len(keys := postings.get(term, ())) <= _MAX_POSTINGS:
                postings[term] = (*keys, old_key)
    for new_key, card in new.items():
        found = filter(None, map(postings.get, _hash_terms(card, character_count)))
        if rare_postings := [keys for keys in found if len(keys) <= _MAX_POSTINGS]:
            shared_counts = Counter(chain.from_iterable(rare_postings))
            ranked = sorted(shared_counts, key=lambda key: (-shared_counts[key], key))
            yield from ((new_key, old_key) for old_key in ranked[:_CANDIDATE_COUNT])


def _hash_terms(card: CardText, character_count: int) -> set[int]:
    """Hash both ends of each side, and the words within `character_count` of an end."""
    terms = [card.id]
    for text in (card.front, card.back):
        terms += text[:_END_CHARACTERS], text[-_END_CHARACTERS:]
        if len(text) > 2 * character_count:
            text = f"{text[:character_count]} {text[len(text) - character_count :]}"
        terms += text.casefold().split()
    return set(map(hash, filter(None, terms)))


def _score_edit(new: CardText, old: CardText, is_shared_answer: bool) -> float:
    """Return a score above 0 if `new` is an edit of `old`. A higher score is a closer match."""
    if new.side != old.side:
        return 0
    has_same_id = bool(new.id) and new.id == old.id and not new.id.isdecimal()
    has_same_back = new.back == old.back
    back_similarity = _compute_similarity(new.back, old.back)
    if back_similarity < 0.75 and not has_same_id:
        return 0
    front_similarity = _compute_similarity(new.front, old.front)
    score = front_similarity + back_similarity
    is_similar = front_similarity >= (0.5 if new.deck == old.deck else 0.65)
    if has_same_id and is_similar:
        return score + 1
    if back_similarity < 0.75 or (not has_same_back and front_similarity < 0.7):
        return 0
    answer_kind = classify_answer(new.back, is_shared_answer)
    # A thorough rewording shares few characters, so only the answer and the deck can vouch for it.
    if not is_similar and (new.deck != old.deck or answer_kind is AnswerKind.GENERIC):
        return 0
    edit = compare_wording(old.front, new.front, answer_kind)
    if not has_same_back and not edit.is_cosmetic:
        if compare_wording(old.back, new.back, answer_kind).changes_number:
            return 0
        answer_kind = min(answer_kind, AnswerKind.SHORT)
    return score if edit.keeps_question(answer_kind) else 0


def _compute_similarity(first: str, second: str) -> float:
    """Return a ratio from 0 to 1. Of two long texts, the part between their common ends is sampled."""
    if first == second:
        return 1
    total_length = len(first) + len(second)
    if total_length <= 2 * _COMPARED_CHARACTERS:
        return Indel.normalized_similarity(first.casefold(), second.casefold())
    prefix_length = Prefix.similarity(first, second)
    first, second = first[prefix_length:], second[prefix_length:]
    suffix_length = Postfix.similarity(first, second)
    lengths = [len(text) - suffix_length for text in (first, second)]
    samples = [text[: min(*lengths, _COMPARED_CHARACTERS)].casefold() for text in (first, second)]
    matching_length = prefix_length + suffix_length + min(lengths) * Indel.normalized_similarity(*samples)
    return 2 * matching_length / total_length
