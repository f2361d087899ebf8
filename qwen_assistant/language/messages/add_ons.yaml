# What is said when an added tool gives no result. {name} is filled in.

add_on_failed: {zh: "工具“{server}”没能给出结果：{cause}。", en: "The tool “{server}” gave no result: {cause}."}
add_on_found_nothing: {zh: "工具“{server}”没有查到结果。", en: "The tool “{server}” found nothing."}
add_on_not_understood:
  zh: 没能从问题中看出工具“{server}”需要的信息，请换个说法。
  en: I could not tell from the question what the tool “{server}” needs. Please put it another way.
add_on_cut: {zh: （内容过长，以上只是开头部分。）, en: (This is only the beginning of a longer result.)}

# The causes.
add_on_no_variable: {zh: "没有设置环境变量 {detail}", en: "the variable {detail} is not set"}
add_on_no_command: {zh: "无法运行命令 {detail}", en: "the command {detail} cannot be run"}
add_on_unreachable: {zh: 无法连接它的服务器, en: its server cannot be reached}
add_on_http_status: {zh: "它的服务器返回了 HTTP {detail}", en: "its server replied with HTTP {detail}"}
add_on_slow_start: {zh: "它在 {detail} 秒内没有启动", en: "it did not start within {detail} s"}
add_on_slow_call: {zh: "它在 {detail} 秒内没有响应", en: "it did not reply within {detail} s"}
add_on_stopped: {zh: 它意外停止了, en: it stopped unexpectedly}
add_on_forgot_us: {zh: 它的服务器返回了 HTTP 404, en: its server replied with HTTP 404}
add_on_too_large: {zh: "它的回复超过了 {detail} 字节的上限", en: "its reply is over the limit of {detail} bytes"}
add_on_bad_reply: {zh: 它的回复不符合 MCP 协议, en: its reply does not follow the MCP protocol}
add_on_no_tool: {zh: "它没有提供 {detail}", en: "it does not offer {detail}"}
add_on_bad_arguments: {zh: "参数不符合要求（{detail}）", en: "the arguments are not valid ({detail})"}
add_on_error: {zh: "它报告了错误（{detail}）", en: "it reported an error ({detail})"}
