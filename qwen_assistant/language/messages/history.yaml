# Past conversations, and a store that fails. Those that stand on a button or a field are read as Markdown.

turn_not_kept: {zh: 存储无法写入，这一轮对话没有保存。, en: "This turn was not kept, because the store cannot be written."}
turn_not_kept_nor_read:
  zh: 存储无法读取，这一轮对话没有保存。回答可能没有用到其中的历史对话和已审核的查询。
  en: This turn was not kept, because the store cannot be read. Earlier turns and approved queries in it may not have been used.

web_history_search: {zh: 搜索对话, en: Search conversations}
web_history_no_match: {zh: 没有找到对话。, en: No conversation matches.}
web_history_more: {zh: 显示更多, en: Show more}
web_history_earlier: {zh: 显示更早的问答, en: Show earlier turns}
web_history_rename: {zh: 重命名, en: Rename}
web_history_title: {zh: 对话标题, en: Conversation title}
web_history_save: {zh: 保存, en: Save}
web_history_cancel: {zh: 取消, en: Cancel}
web_history_no_title: {zh: 请输入标题。, en: Give it a title.}
web_history_stays: {zh: 在这里进行的对话会一直保留，直到你删除。, en: What you ask here stays until you delete it.}
web_history_expires:
  zh: "对话在最后一次提问的 {days} 天后删除。"
  en: "A conversation is deleted {days} days after its last question."
web_history_unreadable: {zh: 无法读取历史对话, en: Past conversations cannot be read}
web_history_unchanged: {zh: 改动没有保存, en: The change was not saved}
