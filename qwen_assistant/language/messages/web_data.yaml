# Upload: what to do with a table that is there
web_mode_question: {zh: 如果已经有这张表, en: If the table is there already}
web_mode_update: {zh: 更新, en: Update}
web_mode_update_help:
  zh: 加入新的行，更正有改动的行。文件涉及的那些天，文件里没有的行可能被删除；其他日期的行不会删除。
  en: Add new rows and correct changed ones. On the file's days, rows that it lacks may be removed; on other days, none is.
web_mode_replace: {zh: 替换, en: Replace}
web_mode_replace_help: {zh: 表里只留下这个文件的行。, en: Keep only this file's rows.}
web_mode_append: {zh: 追加, en: Append}
web_mode_append_help: {zh: 加入所有的行，不更正任何行。, en: Add every row and correct none.}
web_choices_are_above: {zh: 引号里的选项在上方，或在“读取选项”里。, en: "The choices in quotation marks are above, or under Reading options."}
web_choice_keep: {zh: 保持原样, en: Keep as they are}
web_choice_drop: {zh: 去掉, en: Drop}
web_choice_fill: {zh: 同上一行, en: Fill from the row above}
web_choice_reshape: {zh: 整理成明细, en: Reshape}
web_choose: {zh: 请选择, en: Choose}
web_will_updated:
  zh: "{name}：将新增 {added} 行、更正 {changed} 行，{unchanged} 行不变，之后共 {rows} 行。"
  en: "{name}: {added} added, {changed} changed, {unchanged} unchanged. Rows afterwards: {rows}."
web_will_updated_with_removals:
  zh: "{name}：将新增 {added} 行、更正 {changed} 行、删除 {removed} 行，{unchanged} 行不变，之后共 {rows} 行。"
  en: "{name}: {added} added, {changed} changed, {unchanged} unchanged, {removed} removed. Rows afterwards: {rows}."
web_done_updated:
  zh: "已更新 {name}：新增 {added} 行、更正 {changed} 行，{unchanged} 行不变，共 {rows} 行。"
  en: "Updated {name}: {added} added, {changed} changed, {unchanged} unchanged. Rows: {rows}."
web_done_updated_with_removals:
  zh: "已更新 {name}：新增 {added} 行、更正 {changed} 行、删除 {removed} 行，{unchanged} 行不变，共 {rows} 行。"
  en: "Updated {name}: {added} added, {changed} changed, {unchanged} unchanged, {removed} removed. Rows: {rows}."
web_first_rows: {zh: "{name}：预览", en: "{name}: a preview"}
web_matched_by: {zh: "按“{key}”对应新旧数据。", en: "Rows are matched by {key}."}
web_target_question: {zh: "{file} 的列与已有的表很像。它属于哪张表？", en: "{file} has much the same columns as another table. Where do its rows go?"}
web_target_table: {zh: "放进 {name}", en: "Into {name}"}
web_target_new: {zh: 单独建一张新表, en: Into a new table}
web_match_question: {zh: "文件里的“{column}”是 {table} 的哪一列？", en: "Which column of {table} is the file's “{column}”?"}
web_match_new: {zh: 都不是，是新的一列, en: "None: it is a new column"}
web_key_question: {zh: "{table} 的每一行靠哪些列来识别", en: "The columns that identify a row of {table}"}
web_key_help:
  zh: 比如订单号。选日期列，会替换文件涉及的那些天；再加上一个分组列，就只替换文件里这些组的那些天。下次导入沿用。
  en: An order number, say. The date column replaces the file's days; with a group's too, only those groups' days. It is remembered.
web_drop_missing: {zh: "{table} 的这些行确实应当删除", en: "Those rows of {table} are meant to go"}
web_agree_to_loss: {zh: 仍要替换，删除这些行, en: Replace it and lose those rows}
web_remedy_update: {zh: 要保留它们，请在上面选“更新”。, en: "To keep them, choose Update above."}
web_remedy_match: {zh: 请在下面指明哪一列对应哪一列。原有的查询和指标不用改。, en: Say below which column is which. Queries and metrics then work as before.}
web_remedy_column: {zh: 请给文件补上这一列，或先修改用到它的地方。, en: "Give the file that column, or first change what uses it."}
web_remedy_key:
  zh: 请在下面选出能识别一行的列（选日期列，会替换文件涉及的那些天），或在上面选“替换”或“追加”。
  en: Choose below the columns that identify a row (the date column, to replace the file's days), or choose Replace or Append above.
web_remedy_rows:
  zh: 要保留它们，请在下面选出能识别一行的列，或者同时选日期列和一个分组列。
  en: To keep them, choose below the columns that identify a row, or both the date column and one that groups the rows.
web_step_index_documents: {zh: 正在为文档建立索引…, en: Indexing the documents…}

# Data
web_page_data: {zh: 数据, en: Data}
web_data_help: {zh: 每张表更新到了哪一天。传错的可以删除或撤销。, en: "How fresh each table is. What is wrong can be removed, or taken back."}
web_data_of_sample: {zh: 示例的数据是固定的。你自己的文件请到“上传”里导入。, en: The sample's data is fixed. Add your own files under Upload.}
web_data_no_tables: {zh: 还没有表。, en: There are no tables.}
web_data_table: {zh: 表, en: Table}
web_data_rows: {zh: 行数, en: Rows}
web_data_days: {zh: 日期范围, en: Dates}
web_data_age: {zh: 最新一行, en: Latest row}
web_data_imported: {zh: 上次导入, en: Last import}
web_data_file: {zh: 来源文件, en: From}
web_age_today: {zh: 今天或以后, en: Today or later}
web_age_yesterday: {zh: 昨天, en: Yesterday}
web_age_days: {zh: "{days} 天前", en: "{days} days ago"}
web_sources_unchanged: {zh: 来源文件在上次导入之后没有变化。, en: No source file has changed since it was imported.}
web_sources_changed: {zh: "这些来源文件有了变化：{files}", en: "These source files have changed: {files}"}
web_source_missing: {zh: "找不到 {path}。它的数据仍然保留。", en: "{path} is gone. Its rows stay."}
web_take_in_changes: {zh: 导入这些变化, en: Take in the changes}
web_upload_it_instead: {zh: 请在“上传”里导入这个文件，并做出选择。, en: "Upload the file, and you will be asked what to do."}
web_not_changed: {zh: 没有改动, en: Nothing was changed}
web_remove_heading: {zh: 删除, en: Remove}
web_remove_which: {zh: 要删除的表或文档, en: The table or document to remove}
web_kind_table: {zh: "表：{name}", en: "Table: {name}"}
web_kind_document: {zh: "文档：{name}", en: "Document: {name}"}
web_remove: {zh: 确认删除, en: Remove it}
web_removed: {zh: "已删除 {name}。可以在下面撤销。", en: "Removed {name}. You can take that back below."}
web_undo_heading: {zh: 撤销, en: Undo}
web_undo: {zh: 撤销这一步, en: Take it back}
web_undone: {zh: "已撤销：{step}。", en: "Took back {step}."}
undo_and_more: {zh: "{names} 和另外 {more} 个", en: "{names} and {more} more"}
undo_rows_added: {zh: "{name}：新增的 {rows} 行将被移除。", en: "{name}: the rows that were added go ({rows})."}
undo_rows_changed: {zh: "{name}：更正过的 {rows} 行将改回原来的值。", en: "{name}: the rows that were corrected get their earlier values back ({rows})."}
undo_rows_removed: {zh: "{name}：删除的 {rows} 行将恢复。", en: "{name}: the rows that were removed come back ({rows})."}
undo_rows_replaced: {zh: "{name}：所有的行都将换回替换之前的。", en: "{name}: all of its rows give way to those that it had before it was replaced."}
undo_rows_same: {zh: "{name}：那次导入没有改动任何行。", en: "{name}: that import changed no row."}
web_undo_further: {zh: 之后还可以依次撤销：, en: "After that, you can take back in turn:"}
