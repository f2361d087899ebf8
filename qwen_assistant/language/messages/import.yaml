# Why an import is refused. The terminal adds the flags that settle it, and the app its own choices.
import_file_is_empty:
  zh: "文件里没有数据行，替换会删掉 {table} 的全部 {rows} 行。"
  en: "The file has no rows, so replacing {table} would lose all of its rows ({rows})."
import_day_lost:
  zh: "文件里没有 {first} 的数据，替换会删掉 {table} 的 {rows} 行。"
  en: "Replacing {table} would lose its rows for {first} ({rows}), which the file lacks."
import_days_lost:
  zh: "替换会删掉 {table} 在 {first} 至 {last} 之间的 {rows} 行，文件里没有这些日期。"
  en: "Replacing {table} would lose {rows} rows from {first} to {last}, whose dates the file lacks."
import_table_holds_group:
  zh: "文件里没有“{column}”为 {values} 的数据，替换会删掉 {table} 的 {rows} 行。"
  en: "Replacing {table} would lose its rows whose {column} is {values} ({rows}), which the file lacks."
import_day_shrinks:
  zh: "{table} 在 {day} 有 {old} 行，文件里只有 {new} 行，其余的会被删掉。"
  en: "{table} has {old} rows for {day} and the file only {new}, so the rest would be lost."
import_day_shares_nothing:
  zh: "文件里 {day} 的 {new} 行与 {table} 这一天的 {old} 行毫无相同之处，可能是补录的，而原有的行会被删掉。"
  en: "The file's rows for {day} ({new}) have nothing in common with those of {table} ({old}). They may be late additions, and the table's would be lost."
import_column_is_blank:
  zh: "对上的行在文件里的“{column}”全是空的，{table} 的 {rows} 行会丢掉这一列的值。"
  en: "The file's {column} is empty in every matched row, so {rows} rows of {table} would lose theirs."
import_days_hold_group:
  zh: "在要替换的日期里，{table} 有 {rows} 行的“{column}”是 {values}，文件里没有，这些行会被删掉。"
  en: "On the days to be replaced, {table} has rows whose {column} is {values} ({rows}). The file lacks them, so they would be lost."
import_days_hold_column:
  zh: "文件里没有“{column}”列，{table} 中被替换的 {rows} 行会丢掉这一列的值。"
  en: "The file has no column '{column}', so its values would be lost from the replaced rows of {table} ({rows})."
import_no_date_column:
  zh: "文件里没有 {table} 的“{column}”列，无法知道要替换哪些日期。"
  en: "The file lacks the column '{column}' of {table}, so it does not say which days to replace."
import_no_key_or_dates:
  zh: "{table} 既没有编号也没有日期，无法判断文件里缺少的 {rows} 行是更早的数据，还是被改过了。"
  en: "{table} has neither a key nor dates, so its rows that the file lacks ({rows}) may be earlier ones or corrected ones."
import_key_is_empty:
  zh: "文件里有 {rows} 行的“{key}”是空的，无法与 {table} 的行对应。"
  en: "The file has rows with no {key} ({rows}), which cannot be matched to those of {table}."
import_key_repeats_in_file:
  zh: "文件里有多行的“{key}”都是 {value}，不能用它对应 {table} 的行。"
  en: "The file has the {key} {value} more than once, so it cannot identify a row of {table}."
import_key_repeats_in_table:
  zh: "{table} 里有多行的“{key}”都是 {value}，不知道该更正哪一行。"
  en: "{table} has the {key} {value} more than once, so it does not say which row to correct."
import_key_changes_dates:
  zh: "按“{key}”对上的 {matched} 行里，有 {rows} 行的日期或时间会改变。它可能每次导出都重新编号，{table} 以前的数据会被覆盖。"
  en: "Of the {matched} rows of {table} that match by {key}, {rows} would change their date or time. It may start again in each export, and earlier rows would be lost."
import_key_is_reused:
  zh: "“{key}”为 {value} 的行在文件里日期不同，内容也不同，不像是更正，可能是退款或另一笔记录。{table} 原有的那一行会被覆盖。"
  en: "The file's row with the {key} {value} has another date and other values, so it looks like a refund or another entry, not a correction. The row of {table} would be lost."
import_key_has_snapshots:
  zh: "文件是同一批“{key}”在另一个日期的快照，按它更新会覆盖 {table} 以前的快照。"
  en: "The file is a snapshot of each {key} on another date. The matched rows would change their date, and the earlier snapshot in {table} would be lost."
import_key_is_rounded:
  zh: "文件里的“{key}”像是被电子表格舍入成了 {value} 这样的数，无法与 {table} 的行对应。请把这一列设为文本后重新导出。"
  en: "A spreadsheet seems to have rounded the file's {key} to numbers such as {value}, which cannot identify a row of {table}. Export it again with that column as text."
import_key_changes_group:
  zh: "按“{key}”对上的行大多会换成另一个“{column}”。它可能每次导出都重新编号，{table} 原有的数据会被覆盖。"
  en: "Most rows of {table} that match by {key} would change their {column}. It may start again in each export, and those rows would be lost."
import_key_is_renumbered:
  zh: "同样的行在文件里换了“{key}”，按它更新会让 {table} 的一些行重复。"
  en: "The same rows have another {key} in the file, so matching by it would double some rows of {table}."
import_another_file:
  zh: "{file} 会改写 {table} 的 {rows} 行，它可能是另一份数据。"
  en: "{file} would overwrite rows of {table} ({rows}), and may be an export of something else."
import_undoes_correction:
  zh: "{other} 更正过 {table}，而这个文件中 {rows} 的行与表中不同，可能会覆盖那些更正。"
  en: "{other} has corrected {table}, and this file could undo that: its rows for {rows} differ from the table's."
import_columns_differ:
  zh: "{file} 的列与 {table} 不同：多了 {new_names}，少了 {lost_names}。"
  en: "{file} cannot be added to {table}: it has {new_names} and lacks {lost_names}."
import_column_in_use:
  zh: "{table} 会失去“{column}”列，而{users_zh}用到了它。"
  en: "{table} would lose its column '{column}', which {users_en} names."

# What depends on a table or a column.
dependent_role: {zh: "角色 {name}", en: "the role {name}"}
dependent_filter: {zh: "{name} 的固定筛选", en: "the standing filter of {name}"}
dependent_join: {zh: "来自 {name} 的关联", en: "the join from {name}"}
dependent_metric: {zh: "指标 {name}", en: "the metric {name}"}
dependent_verified: {zh: "已核实的查询“{name}”", en: "the verified query '{name}'"}
dependent_approved: {zh: "已批准的查询“{name}”", en: "the approved query '{name}'"}

# What an import or a removal did, for `undo` to name.
undo_import: {zh: "{at} 导入 {names}", en: "the import of {names} ({at})"}
undo_remove: {zh: "{at} 删除 {names}", en: "the removal of {names} ({at})"}
undo_heading: {zh: "将撤销：{step}。", en: "This takes back {step}."}
undo_table_goes: {zh: "{name} 表及其 {now} 行将被移除。", en: "The table {name} goes. Rows: {now}."}
undo_table_returns: {zh: "{name} 表及其 {then} 行将恢复。", en: "The table {name} comes back. Rows: {then}."}
undo_table_changes: {zh: "{name} 恢复原样：现在 {now} 行，撤销后 {then} 行。", en: "{name} goes back to its earlier rows: {then}, from {now} now."}
undo_column_goes: {zh: "{name} 的“{column}”列将被移除。", en: "{name} loses the column '{column}'."}
undo_document_goes: {zh: "文档 {name} 将被移除。", en: "The document {name} goes."}
undo_document_returns: {zh: "文档 {name} 将恢复原样。", en: "The document {name} comes back as it was."}
remove_table: {zh: "将删除 {name} 表，共 {rows} 行。", en: "This removes the table {name}. Rows: {rows}."}
remove_document: {zh: "将删除文档 {name}，回答不再引用它。", en: "This removes the document {name}. Replies will no longer cite it."}
remove_own_document:
  zh: "回答将不再引用文档 {name}。文件仍留在你的文件夹里。"
  en: "Replies will no longer cite the document {name}. Its file stays in your folder."
remove_nothing_depends: {zh: 没有别的内容依赖它。, en: Nothing else depends on it.}
remove_takes: {zh: "一并移除：{dependent}", en: "Goes with it: {dependent}"}
remove_suspends: {zh: "不再生效：{dependent}", en: "No longer applies: {dependent}"}
remove_blocked_by: {zh: "必须先修改：{dependent}", en: "Must be edited first: {dependent}"}
remove_from_role: {zh: "不再能看到它：{dependent}", en: "No longer sees it: {dependent}"}
