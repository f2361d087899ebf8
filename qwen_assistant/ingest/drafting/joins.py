"""Finds what each column refers to: by its declaration, or else by names that agree and values that bear them out."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from qwen_assistant.ingest.drafting.cues import NameWords, cues, ending, key_stem, mentions, spelled_words, words_of
from qwen_assistant.ingest.drafting.identity import closeness, name_column_of, name_stem
from qwen_assistant.ingest.drafting.table_draft import TableDraft

# Of the rows, whose value the target holds. Where an id names its table, the names leave less for the rows to show.
_MIN_SHARE_FOUND, _MIN_SHARE_OF_AN_ID = 0.9, 0.6
# A name that fits more columns than this equally well points to none of them.
_MAX_RIVALS = 8
# How well two names agree, from the best.
_NAMES_THE_TABLE, _NAMES_PART_OF_IT, _SAME_NAME = range(3)


@dataclass(frozen=True)
class DraftedJoin:
    table: str
    column: str
    target_table: str
    target_column: str

    def __str__(self) -> str:
        return f"{self.table}.{self.column} -> {self.target_table}.{self.target_column}"


@dataclass(frozen=True)
class _JoinTarget:
    table: TableDraft
    column: str
    agreement: int


def declared_joins(tables: list[TableDraft]) -> Iterator[DraftedJoin]:
    """The declared foreign keys. A composite key is left out, since joining on one of its columns would fan out."""
    by_name = {table.name.lower(): table for table in tables}
    for table in tables:
        for key in table.source.foreign_keys:
            target = by_name.get(key.target_table.lower())
            if target is None or len(key.columns) != 1:
                continue
            named = key.target_columns or target.entry.primary_key
            column = _spelled(table, key.columns[0])
            target_column = _spelled(target, named[0]) if len(named) == 1 else None
            if column and target_column and (target, target_column) != (table, column):
                yield DraftedJoin(table.name, column, target.name, target_column)


def _spelled(table: TableDraft, column: str) -> str | None:
    return next((name for name in table.entry.columns if name.lower() == column.lower()), None)


def inferred_joins(tables: list[TableDraft], declared: list[DraftedJoin]) -> list[DraftedJoin]:
    index = _index_targets(tables)
    links = {(join.table, join.column): (join.target_table, join.target_column) for join in declared}
    found = []
    for table in tables:
        in_declared_key = {column.lower() for key in table.source.foreign_keys for column in key.columns}
        for column in table.entry.columns:
            if (table.name, column) in links or column.lower() in in_declared_key or not _can_join(table, column):
                continue
            target = _best_target(table, column, index)
            if target and not _leads_to(links, (target.table.name, target.column), (table.name, column)):
                links[table.name, column] = target.table.name, target.column
                found.append(DraftedJoin(table.name, column, target.table.name, target.column))
    return found


def _leads_to(links: dict[tuple[str, str], tuple[str, str]], start: tuple[str, str], end: tuple[str, str]) -> bool:
    for _ in links:
        if start not in links or (start := links[start]) == end:
            break
    return start == end


def _can_join(table: TableDraft, column: str) -> bool:
    entry = table.entry.columns[column]
    return (entry.is_text or entry.is_number or entry.type == "UUID") and not entry.is_date


def _index_targets(tables: list[TableDraft]) -> dict[str, list[_JoinTarget]]:
    """Each column that could be referred to, under every name that a column referring to it might have."""
    index = defaultdict(list)
    for table in tables:
        name_column = name_column_of(table)
        for column in table.entry.columns:
            is_key = table.entry.primary_key == [column]
            is_code = any(key_stem(words) is not None for words in table.wordings_of(column))
            if _can_join(table, column) and (is_key or is_code or column == name_column):
                for words, agreement in _referring_names(table, column, is_key, column == name_column):
                    index["".join(words)].append(_JoinTarget(table, column, agreement))
    return index


def _referring_names(table: TableDraft, column: str, is_key: bool, is_name: bool) -> Iterator[tuple[NameWords, int]]:
    table_names = [name[start:] for name in table.wordings for start in _word_starts(name)]
    for words in table.wordings_of(column):
        stem = name_stem(words) if is_name else key_stem(words)
        stem = words if stem is None else stem
        nearness = closeness(stem, table)
        if stem:
            yield words, _NAMES_THE_TABLE if nearness > 1 else _NAMES_PART_OF_IT if nearness else _SAME_NAME
        if stem and is_key:
            # keeper, for KeeperID
            yield stem, _NAMES_PART_OF_IT
        if stem and not nearness and not is_name and not is_key:
            continue
        endings = {(), words[len(stem) :], *(cues("head", "key") if is_key else cues("name") if is_name else ())}
        # crmCustId is referred to as invoiceCustId, and cost_centre_name as cost_name.
        shortened = [stem[start:] for start in _word_starts(stem)] if nearness else []
        for name in (*table_names, *shortened):
            agreement = _NAMES_THE_TABLE if name in table.wordings else _NAMES_PART_OF_IT
            yield from ((name + end, agreement) for end in endings)
        if is_name and nearness and len(stem) > 1:
            yield (stem[0], *words[len(stem) :]), _SAME_NAME


def _word_starts(words: NameWords) -> range:
    """Where a shorter name may begin. One Chinese character is too little to go by."""
    return range(len(words) if not words or words[-1].isascii() else max(1, len(words) - 1))


def _best_target(table: TableDraft, column: str, index: dict[str, list[_JoinTarget]]) -> _JoinTarget | None:
    """The column that this one most likely refers to. None where two tables fit equally well."""
    by_rank: dict[tuple[int, ...], dict[tuple[str, str], _JoinTarget]] = defaultdict(dict)
    for start, target in _candidates(table, column, index):
        is_key = target.table.entry.primary_key == [target.column]
        by_rank[start, target.agreement, not is_key][target.table.name, target.column] = target
    for rank in sorted(by_rank):
        targets = by_rank[rank].values()
        if len(targets) > _MAX_RIVALS:
            return None
        if fitting := [target for target in targets if _fits(table, column, target, start=rank[0])]:
            return fitting[0] if len({target.table.name for target in fitting}) == 1 else None
    return None


def _candidates(
    table: TableDraft, column: str, index: dict[str, list[_JoinTarget]]
) -> Iterator[tuple[int, _JoinTarget]]:
    is_own_key = table.entry.primary_key == [column]
    for words in table.wordings_of(column):
        stem = key_stem(words)
        if stem == () or words in cues("name"):
            continue
        if stem in cues("parent") and len(table.entry.primary_key) == 1 and not is_own_key:
            yield len(words), _JoinTarget(table, table.entry.primary_key[0], _NAMES_PART_OF_IT)
        for start in _word_starts(stem or words):
            yield from ((start, target) for target in index.get("".join(words[start:]), ()))


def _fits(table: TableDraft, column: str, target: _JoinTarget, start: int) -> bool:
    """`start` is how many words of the column's name come before those that agree."""
    is_plausible = _is_plausible(table, column, target, start) and not _is_at_home(table, column, target)
    return is_plausible and _values_agree(table, column, target)


def _is_plausible(table: TableDraft, column: str, target: _JoinTarget, start: int) -> bool:
    words = words_of(column)
    # Each customer may have a postal code of their own, which is still no customer's key.
    if (
        mentions(words, "postal")
        and target.table.entry.primary_key != [target.column]
        and target.agreement == _SAME_NAME
    ):
        return False
    if target.table is table:
        return start > 0 and table.entry.primary_key == [target.column] != [column] and key_stem(words) is not None
    is_code = any(key_stem(wording) is not None for wording in table.wordings_of(column))
    if not is_code and table.rows.all_match(column, r"-?\d+"):
        # Whole numbers are found in any key, so the name must be a thing's and no quantity's: "team", not "teams".
        is_plural = spelled_words(column) != words
        return start == 0 and not is_plural and ending(words)[1] in (None, "label")
    if target.agreement == _SAME_NAME and target.table.rows.all_match(target.column, r"-?\d+"):
        # Numbers that happen to be unique in a short table are no key, and two tables' row numbers are no link.
        return target.table.entry.primary_key == [target.column] and not table.rows.is_unique(column)
    return True


def _is_at_home(table: TableDraft, column: str, target: _JoinTarget) -> bool:
    """Whether the column is its own table's key or name, which others refer to. It settles a one-to-one link."""
    stems = [key_stem(words) or name_stem(words) or words for words in table.wordings_of(column)]
    own, theirs = (max(closeness(stem, candidate) for stem in stems) for candidate in (table, target.table))
    return own >= max(1, theirs) and (table.entry.primary_key == [column] or table.rows.is_unique(column))


def _values_agree(table: TableDraft, column: str, target: _JoinTarget) -> bool:
    rows, theirs = table.rows, target.table.rows
    if not rows.count:
        # With no rows to go by, only the plainest case.
        is_declared = target.table.source.primary_key == [target.column]
        return is_declared and target.agreement != _SAME_NAME and bool(key_stem(words_of(column)))
    if not rows.examples(column) or not theirs.is_unique(target.column):
        return False
    is_its_id = target.agreement == _NAMES_THE_TABLE and bool(key_stem(words_of(column)))
    least = _MIN_SHARE_OF_AN_ID if is_its_id and target.table.entry.primary_key == [target.column] else _MIN_SHARE_FOUND
    return rows.share_found_in(column, theirs, target.column) >= least
