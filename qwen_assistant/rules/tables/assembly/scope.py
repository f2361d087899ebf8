"""The tables that a question is about, and the conditions on their rows."""

from dataclasses import replace

from qwen_assistant.rules.tables.assembly import timing
from qwen_assistant.rules.tables.grammar.clauses import QuestionClauses
from qwen_assistant.rules.tables.plan import Aggregate, NeedsMeasure, PlanField, QueryPlan, RowCondition, Unplannable
from qwen_assistant.rules.tables.schema import PlannerSchema
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue, hints_in


class QuestionScope:
    """The tables, subject and aggregates of one question, from which its plan is assembled."""

    def __init__(self, said: QuestionClauses, schema: PlannerSchema) -> None:
        self.schema = schema
        self.words = said.words
        self.nouns = list(dict.fromkeys([*said.groups, *said.outputs]))
        self.subject = next(iter(said.outputs or said.groups), None)
        # The tables of which the question names a row.
        self.named_rows = [condition.field.table for condition in said.conditions if schema.names_a_row(condition)]
        named = [*(field.table for field in (*self.nouns, *(c.field for c in said.conditions))), *said.owners]
        if said.ranking and said.ranking.key is None and not said.measures:
            said = replace(said, ranking=replace(said.ranking, key=self._implied_key([*filter(None, named)])))
        self.said, self.aggregates = said, said.aggregates
        # Those of the measures first.
        self.tables = list(dict.fromkeys(filter(None, [*(a.field.table for a in self.aggregates), *named])))
        self.tables = self.tables or (schema.logs if self.aggregates and len(schema.logs) == 1 else [])
        if not self.tables or (said.ranking and not (self.subject and said.ranking.key)):
            raise Unplannable("it does not say what it is about")

    def _implied_key(self, tables: list[str]) -> Aggregate | PlanField:
        """What "busiest", "newest", "longest", the best day and the biggest record or customer are judged by."""
        schema, subject, words = self.schema, self.subject, self.words
        if subject is None:
            raise Unplannable("a ranking of what?")
        key: Aggregate | PlanField | None = None
        is_a_buyer = has_cue([subject.column or subject.table], "buyers") and not words & {"most", "best"}
        if "by crowd" in words:
            key = schema.crowd_of(tables)
        elif words & {"latest", "earliest"}:
            key = schema.start_of(subject.table) if subject.is_rows and subject.table else None
        elif "by length" in words:
            hints = hints_in(subject.table, schema.tables[subject.table]) if subject.is_rows and subject.table else ()
            lengths = {column for hint, column, _ in hints if hint in ("#duration", "#length")}
            key = Aggregate("", PlanField(subject.table, lengths.pop())) if len(lengths) == 1 else None
        elif (subject.grain and "best" in words) or is_a_buyer or subject == PlanField():
            revenue = schema.revenue_of(schema.logs_below(tables))
            key = Aggregate("", revenue) if revenue else None
        elif words & {"top", "best"}:
            # The one amount that there is goes without saying.
            amounts = schema.amounts_for(tables)
            key = Aggregate("", amounts[0]) if len(amounts) == 1 and schema.holds_amounts(amounts[0].table) else None
        if key is None:
            raise NeedsMeasure(tables or schema.logs)
        return key

    def settles_the_subject(self, condition: RowCondition) -> bool:
        """Whether its names leave no doubt which of the things asked for are meant."""
        table = self.subject.table if self.subject else ""
        is_a_row = table and self.schema.names_a_row(condition) and self.schema.determines(condition.field.table, table)
        return bool(is_a_row) or (condition.field == self.subject and not condition.negated)

    def placed(self, noun: PlanField, table: str = "") -> PlanField:
        """The noun with its table filled in, where that was left open. A timestamp stands for its day."""
        if not (noun.table or table) or noun == PlanField():
            # What "records" or 笔 counts.
            logs = self.schema.logs_below(self.tables)
            if len(named := [log for log in logs if log in self.tables] or logs) != 1:
                raise Unplannable("records of what?")
            table = named[0]
        if not noun.table:
            return timing.with_grain(self.schema, table, noun.grain) if noun.grain else PlanField(table)
        entry = self.schema.entry(noun)
        return replace(noun, grain="day") if entry.is_date and not noun.since and entry.type != "DATE" else noun

    def names_of(self, noun: PlanField) -> list[PlanField]:
        """The columns that identify the noun in a result: its label, or else its key."""
        label = self.schema.label(noun.table) if noun.is_rows else noun
        if not (names := [label] if label else list(self.schema.key(noun.table))):
            raise Unplannable(f"nothing names a row of {noun.table}")
        return names

    def cut(self, plan: QueryPlan) -> QueryPlan:
        """Limits the plan to its ranking's top rows: within each group, if it has both groups and a subject."""
        said, ranking = self.said, self.said.ranking
        if ranking is None:
            return plan
        if said.groups and not said.outputs and (said.groups[1:] or not said.is_chinese or ranking.count == 1):
            raise Unplannable("the highest of them, or the highest within each?")
        groups = [self.placed(group, self.tables[0]) for group in said.groups if said.outputs]
        partition = tuple(name for group in groups for name in self.names_of(group))
        return replace(plan, limit=ranking.count, is_nth=ranking.is_nth, partition=partition)

    def restricted(self, plan: QueryPlan, sources: list[str], more: list[RowCondition]) -> QueryPlan:
        """Adds to the plan the question's conditions and periods, on the rows of the tables in `sources`."""
        said, schema = self.said, self.schema
        self._refuse_doubtful(sources)
        conditions = [*said.conditions, *more]
        periods = tuple(dict.fromkeys((period.start, period.end) for period in said.periods))
        if said.periods[1:] and said.comparison != "periods":
            raise Unplannable("how the periods relate")
        if periods:
            tables = [said.lacking] if said.lacking else sources
            conditions += [timing.within(timing.time_field(schema, table), *periods) for table in tables]
        if len(said.weekdays) == 1:
            conditions.append(RowCondition(timing.with_grain(schema, sources[0], "weekday"), "in", said.weekdays[0]))
        if said.hour:
            conditions.append(RowCondition(timing.with_grain(schema, sources[0], "hour"), said.hour[0], said.hour[1:]))
        lacked = tuple(c for c in conditions if said.lacking and not schema.determines(sources[0], c.field.table))
        kept = tuple(dict.fromkeys(condition for condition in conditions if condition not in lacked))
        return replace(plan, conditions=kept, lacking=said.lacking, lacked=lacked, periods=periods)

    def _has_priced_lines(self, source: str, table: str) -> bool:
        """Whether money is added up, and the way to `table` leads through rows with money of their own."""
        schema = self.schema
        passed = [step.target.table for step in schema.path(source, table) if not step.is_up]
        is_priced = any(
            schema.is_money(PlanField(own, column)) for own in passed for column in schema.tables[own].columns
        )
        return is_priced and schema.is_log(source) and any(schema.is_money(a.field) for a in self.aggregates)

    def _refuse_doubtful(self, sources: list[str]) -> None:
        schema, said = self.schema, self.said
        is_of_rows = all(noun == PlanField(sources[0]) or schema.identifies(noun) for noun in said.outputs[:1])
        is_of_rows &= not any(aggregate.function == "distinct" for aggregate in self.aggregates)
        for condition in said.conditions:
            is_own = all(schema.determines(source, condition.field.table) for source in sources)
            if schema.is_filtered_on(condition.field) and not condition.negated:
                raise Unplannable(f"the catalog leaves rows out by {condition.field.column}")
            # "Shops that never sold tea" leaves out shops, not the rows for tea.
            if condition.negated and (not is_own or said.lacking or ("not" in self.words and not is_of_rows)):
                raise Unplannable("whether rows or their owners are left out")
            if not is_own and self._has_priced_lines(sources[0], condition.field.table):
                raise Unplannable("whether the lines' amounts are meant, or the whole of what they belong to")
            if condition.field == said.side_by_side and not is_own:
                raise Unplannable("whether both are wanted, or either")
