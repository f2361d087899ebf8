# The choice of model on the first run, in the app and in a terminal.

first_run_title: {zh: 还没有选择模型。用哪一个来回答？, en: No model is chosen yet. Which should answer?}
first_run_dashscope: {zh: 阿里云百炼（DashScope）的密钥：效果最好，不用下载, en: "A DashScope key: the best answers, and no download"}
first_run_openai: {zh: 一台服务器：Ollama、vLLM 或其他兼容 OpenAI 的服务, en: "A server: Ollama, vLLM or any OpenAI-compatible service"}
first_run_local: {zh: 下载内置模型（2.5 至 6.2 GB）：在本机运行，较小、较慢, en: "Download the embedded model (2.5 to 6.2 GB): small, slow and on this machine"}
first_run_none: {zh: 不用模型：只回答句式简单的问题, en: "No model: only plainly worded questions are answered"}
first_run_prompt: {zh: "{what}：", en: "{what}: "}
first_run_pick_or_skip: {zh: 输入序号（直接回车则这次不用模型）, en: Its number (or Enter for no model this time)}
first_run_not_a_number: {zh: "请输入 1 到 {count} 之间的序号。", en: "Give a number from 1 to {count}."}
first_run_address: {zh: "地址（如 http://localhost:11434）", en: "Address (such as http://localhost:11434)"}
first_run_name: {zh: 模型名称（直接回车则返回）, en: Model name (or Enter to go back)}
first_run_save_anyway: {zh: "仍然保存吗？[y/N]", en: "Save it anyway? [y/N]"}
first_run_saved:
  zh: "已保存到 {file}。以后可以在那里或应用的“设置”里更改。"
  en: "Saved in {file}. You can change it there, or under Settings in the app."

web_no_model_meanwhile:
  zh: 选择之前不会下载语言模型，句式简单的问题现在就可以问。以后可以在“设置”里更改。
  en: No language model is downloaded until you choose, and you can ask plain questions meanwhile. You can change it later under Settings.
web_list_models: {zh: 列出它的模型, en: List its models}
web_models_not_listed: {zh: 无法列出模型, en: Its models could not be listed}
web_models_found: {zh: "这台服务器有 {count} 个模型。", en: "Models on this server: {count}."}
web_no_models_found:
  zh: 这台服务器上还没有模型。如果是 Ollama，请先运行 ollama pull。
  en: This server has no model yet. For Ollama, run ollama pull first.
