"""Imports that would lose or double rows. Each says why in either language, and a front end adds its own remedy."""

from collections.abc import Sequence

from qwen_assistant.ingest.description import SourceError
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language


class ImportRefused(SourceError):
    """An import was refused.

    `cause` is a key of import.yaml; the message adds the flags that fix it, and a `likely_key`.
    """

    flags = ""

    def __init__(
        self, table: str, columns: Sequence[str], cause: str, likely_key: Sequence[str] = (), /, **values: object
    ) -> None:
        self.table = table
        self.columns = list(columns)
        self._cause, self._values = cause, values
        key = " ".join(f'--key "{column}"' if " " in column else f"--key {column}" for column in likely_key)
        super().__init__(f"{self.cause('en')} {self.flags}" + f" The key may be: {key}" * bool(key))

    def name_followed_file(self, file: str) -> None:
        """Adds the file and the command to the message, since the flags need an explicit import into the same table."""
        self.args = (f'{file}: {self}\nGive these flags after: import FILE --table "{self.table}" --update',)

    def cause(self, language: Language) -> str:
        return say(f"import_{self._cause}", language, table=self.table, **self._values)


class PeriodsWouldBeLost(ImportRefused):
    flags = "Add the file's rows with --update, or replace the table all the same with --replace."


class KeyNeeded(ImportRefused):
    flags = (
        "Name with --key each column that identifies a row, add every row with --append, "
        "or replace the whole table with --replace."
    )


class KeyIsReused(KeyNeeded):
    flags = (
        "If it is a correction, name the same key with --key. To keep both rows, name the date column too. "
        "--replace keeps only the file's rows."
    )


class RowsWouldBeLost(ImportRefused):
    flags = (
        "To keep them, name with --key each column that identifies a row, or the date column and the group's; "
        "or use --append if all the file's rows are new. "
        "To delete them, add --drop-missing, or replace the whole table with --replace."
    )


class ValuesWouldBeLost(RowsWouldBeLost):
    flags = "To keep them, fill in the file's column or take it out. To erase them, add --drop-missing."


class UnrelatedFile(ImportRefused):
    flags = "Import it by name: with --update if it corrects those rows, or else with --table and a new name."


class CorrectionWouldBeLost(ImportRefused):
    flags = "Make the two files agree on those rows, or import this one by name with --update to overwrite them."


class ColumnsDiffer(ImportRefused):
    """`columns` are the table's that the file lacks, and `new` the file's that the table lacks."""

    flags = (
        "Say which is which with --match FILE_COLUMN=TABLE_COLUMN (or FILE_COLUMN= for a new one), "
        "or import the file under another name with --table."
    )

    def __init__(self, table: str, lost: Sequence[str], new: Sequence[str], cause: str, /, **values: object) -> None:
        super().__init__(table, lost, cause, **values)
        self.new = list(new)
