# Faults that are mended outside the app: in the environment, the network or a model server's own flags.

model_failure_prompt_cut:
  zh: "服务只保留 {context} 个 token，截断了提示词，所以没有采用它的回复。请加大它的上下文：Ollama 请用 OLLAMA_CONTEXT_LENGTH={wanted} 重新启动。"
  en: "The prompt was cut to fit a context of only {context} tokens, so the reply was not used. Give the server a longer context: restart Ollama with OLLAMA_CONTEXT_LENGTH={wanted}."
dashscope_unknown_region:
  zh: "DashScope 没有“{region}”这个地域。请把 DASHSCOPE_REGION 设为以下之一：{regions}；或者同时设置 DASHSCOPE_WORKSPACE。"
  en: "DashScope has no region '{region}'. Set DASHSCOPE_REGION to one of {regions}, or set DASHSCOPE_WORKSPACE as well."
dashscope_bad_workspace:
  zh: "DASHSCOPE_WORKSPACE（{workspace}）和 DASHSCOPE_REGION（{region}）只能包含字母、数字和连字符。"
  en: "DASHSCOPE_WORKSPACE ({workspace}) and DASHSCOPE_REGION ({region}) may hold only letters, digits and hyphens."
network_certificate:
  zh: "它的证书不受信任（{reason}）。如果是公司的证书，请把它的根证书加入系统，或者用 SSL_CERT_FILE 指定；也请核对地址和本机时间。"
  en: "Its certificate is not trusted ({reason}). If it is your company's, add its root to the system's certificates or name it in SSL_CERT_FILE; also check the address and this machine's clock."
network_not_tls: {zh: "它不使用 TLS。地址也许应以 http:// 开头。", en: "It does not speak TLS. Its address may have to start with http://."}
network_proxy:
  zh: "代理 {proxy} 无法连接，或者不肯转发。请检查 HTTPS_PROXY、HTTP_PROXY、ALL_PROXY 或系统的代理设置，或者把这个主机加入 NO_PROXY。"
  en: "The proxy at {proxy} is down, or would not pass the request on. Check HTTPS_PROXY, HTTP_PROXY, ALL_PROXY or the system's proxy settings, or add the host to NO_PROXY."
network_proxy_login:
  zh: "代理 {proxy} 需要正确的用户名和密码。请写在 HTTPS_PROXY、HTTP_PROXY 或 ALL_PROXY 里，例如 http://用户名:密码@{proxy}。"
  en: "The proxy at {proxy} wants a valid user name and password. Give them in HTTPS_PROXY, HTTP_PROXY or ALL_PROXY, as in http://USER:PASSWORD@{proxy}."
network_proxy_address:
  zh: "代理的地址无效。HTTPS_PROXY、HTTP_PROXY 和 ALL_PROXY 应写成 http://主机:端口 或 socks5://主机:端口。"
  en: "The proxy's address is not valid. HTTPS_PROXY, HTTP_PROXY and ALL_PROXY take http://HOST:PORT or socks5://HOST:PORT."
check_keeps_thinking:
  zh: 它的思考无法关闭，所以为思考预留了额度，回答会更慢、更贵。如果超时，请调大 QWEN_ASSISTANT_MODEL_TIMEOUT，或者换一个不思考的模型。
  en: Its thinking cannot be turned off, so room is left for it, and replies are slower and cost more. If they time out, raise QWEN_ASSISTANT_MODEL_TIMEOUT, or choose a model that does not think.
check_refuses_tools:
  zh: 服务不接受 tools，所以改用 JSON 来选工具。要使用原生的工具调用，vLLM 请加上 --enable-auto-tool-choice 和 --tool-call-parser 启动，Ollama 请选支持工具的模型。
  en: The server refuses tools, so they are picked as JSON. For native calls, start vLLM with --enable-auto-tool-choice and --tool-call-parser, or choose an Ollama model that has tools.
check_small_context:
  zh: "服务只保留 {context} 个 token，所以提示词会被缩短，放不下的问题会失败。请加大它的上下文：Ollama 用 OLLAMA_CONTEXT_LENGTH={wanted}，vLLM 用 --max-model-len。"
  en: "The server keeps only {context} tokens, so prompts are shortened, and a question that does not fit fails. Give it a longer context: OLLAMA_CONTEXT_LENGTH={wanted} for Ollama, --max-model-len for vLLM."
