# Sending by email and to webhooks. Only the owner reads the failures.
delivery_unset:
  zh: 未设置 {variable}。请在环境变量或项目的 .env 中设置。
  en: "{variable} is not set. Set it in the environment, or in the project's .env."
delivery_bad_address:
  zh: "{variable} 须为以 https:// 开头的完整 Webhook 地址。"
  en: "{variable} must be the webhook's whole address, beginning with https://."
delivery_not_ascii:
  zh: smtp.user 和 {variable} 只能包含 ASCII 字符。
  en: smtp.user and {variable} can hold only ASCII characters.
delivery_unreachable:
  zh: 无法连接 {where}：{detail}
  en: "{where} cannot be reached: {detail}"
delivery_no_connection:
  zh: 无法连接 {where}。请检查地址和网络。
  en: "{where} cannot be reached. Check the address and the network."
delivery_refused:
  zh: "{where} 拒收：{detail}"
  en: "{where} refused it: {detail}"
delivery_no_reply:
  zh: "{where} 没有回应，消息可能已送达：{detail}"
  en: "{where} did not reply, so the message may have arrived: {detail}"
delivery_strange_reply:
  zh: "{where} 的回应不是该服务的格式，消息可能已送达。请核对 by 与 Webhook 地址是否相符。"
  en: "{where} replied in a form that is not that service's, so the message may have arrived. Check that `by` matches the webhook's address."
delivery_partial:
  zh: 共 {total} 条消息，只发出了 {sent} 条。{detail}
  en: Only {sent} of its {total} messages were sent. {detail}
delivery_some_refused:
  zh: "{where} 拒收了这些地址，其余已发出：{detail}"
  en: "{where} took it for the others, but refused these addresses: {detail}"
delivery_cut:
  zh: ……其余内容超出消息长度，已省略。
  en: … The rest is too long for a message, and is left out.
