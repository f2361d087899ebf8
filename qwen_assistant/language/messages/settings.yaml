# The Settings page, and the checks that it shares with the Status page. None names a flag or a variable.

web_page_settings: {zh: 设置, en: Settings}
web_settings_help: {zh: 保存之后立即对所有人生效，不必重启。, en: "What you save applies at once, for everyone."}
web_settings_beside_sample:
  zh: 保存之后立即对所有人生效。模型和天气服务同时用于示例和“我的数据”。
  en: What you save applies at once, for everyone. The model and the weather service serve both the sample and “My data”.
web_tab_model: {zh: 模型, en: Model}
web_tab_weather: {zh: 天气, en: Weather}
web_tab_calendar: {zh: 国家和时区, en: Country and time}
web_save_setting: {zh: 保存, en: Save}
web_setting_saved: {zh: 已保存，从下一个问题起生效。, en: Saved. It applies from the next question.}
web_test_setting: {zh: 测试, en: Test}
web_testing: {zh: 正在测试…, en: Testing…}
web_test_failed: {zh: 测试没有通过, en: The test failed}
web_test_passed: {zh: "测试通过。{outcome}", en: "The test passed. {outcome}"}
web_region_of_sample:
  zh: "示例固定使用 {country} 和 {time_zone}。下面的设置用于“我的数据”。"
  en: "The sample keeps its own: {country} and {time_zone}. These are for “My data”."

web_model_in_use: {zh: "正在使用：{model}", en: "In use: {model}"}
web_several_models:
  zh: 这个项目给不同的任务设了不同的模型。在这里保存之后，所有任务都用同一个。
  en: This project has different models for different jobs. Once you save here, one model does them all.
web_provider: {zh: 模型来源, en: Provider}
web_provider_dashscope: {zh: 阿里云百炼（DashScope）, en: DashScope (Alibaba Cloud)}
web_provider_openai: {zh: 兼容 OpenAI 的服务器, en: An OpenAI-compatible server}
web_provider_local: {zh: 内置模型, en: The embedded model}
web_provider_none: {zh: 不用模型, en: No model}
web_about_provider_dashscope:
  zh: 问题、表结构和查询结果会发给阿里云。一个密钥只在一个地域有效。
  en: Questions, the tables' layout and results are sent to Alibaba Cloud. A key works in one region only.
web_about_provider_openai:
  zh: 如 Ollama、vLLM 或其他云服务。问题、表结构和查询结果会发到这个地址。
  en: Such as Ollama, vLLM or another hosted service. Questions, the tables' layout and results are sent to its address.
web_about_provider_local:
  zh: 在本机运行，不需要密钥。第一次需要下载约 3 GB；它是小模型，较慢，能答的问题也较少。
  en: It runs on this machine and needs no key. The first time, it downloads about 3 GB. It is small and slow, and answers fewer questions.
web_about_provider_none:
  zh: 只回答核准过的查询和句式简单的问题，回答由程序生成。
  en: Only approved queries and plainly worded questions are answered, with replies written by code.
web_address: {zh: 地址, en: Address}
web_dashscope_region: {zh: 地域, en: Region}
web_region_beijing: {zh: 北京, en: Beijing}
web_region_singapore: {zh: 新加坡, en: Singapore}
web_region_us: {zh: 美国, en: United States}
web_region_other: {zh: 其他地址, en: Another address}
web_model_name: {zh: 模型名称, en: Model name}
web_model_file: {zh: 模型文件或仓库（留空则用默认的）, en: Model file or repository (blank for the usual one)}

web_key: {zh: 密钥, en: Key}
web_key_if_any: {zh: 密钥（如果需要）, en: "Key, if it needs one"}
web_weather_key: {zh: OpenWeather 密钥, en: OpenWeather key}
web_open_meteo_key: {zh: Open-Meteo 密钥（仅付费服务需要）, en: "Open-Meteo key, for the paid service only"}
web_key_none: {zh: 保存之后不再显示, en: "Once saved, it is never shown again"}
web_key_saved: {zh: 已保存。留空则不变, en: Saved. Leave blank to keep it}
web_key_given: {zh: 本机已设有密钥。留空则用它, en: This machine has one. Leave blank to use it}
web_remove_key: {zh: 删除密钥, en: Remove the key}
web_key_removed: {zh: 密钥已删除。, en: The key is removed.}
web_key_removed_and_off: {zh: 密钥已删除，需要它的服务已停用。, en: "The key is removed, and the service that needed it is switched off."}

web_overridden_by_flag: {zh: 启动本应用的命令, en: the command that started the app}
web_overridden_by_variable: {zh: 本机的环境变量, en: an environment variable on this machine}
web_overridden_model:
  zh: "模型由{by}指定，优先于这里保存的。去掉它并重新启动之后，才会用这里的设置。"
  en: "The model is set by {by}, which wins over what you save here until the app is started without it."
web_overridden_address:
  zh: "地址由{by}指定（{value}），优先于这里保存的。去掉它并重新启动之后，才会用这里的设置。"
  en: "The address is set by {by} ({value}), which wins over what you save here until the app is started without it."
web_overridden_key:
  zh: "密钥由{by}指定，优先于这里保存的。去掉它并重新启动之后，才会用这里的设置。"
  en: "The key is set by {by}, which wins over what you save here until the app is started without it."
web_overridden_weather:
  zh: "天气服务由{by}指定（{value}），优先于这里保存的。去掉它并重新启动之后，才会用这里的设置。"
  en: "The service is set by {by} ({value}), which wins over what you save here until the app is started without it."
web_saved_but_overridden:
  zh: 已保存，但还没有全部生效：下面注明的设置优先。
  en: Saved, but not all of it is in use. A note below says what wins over it.

web_service_openweather: {zh: OpenWeather, en: OpenWeather}
web_service_open-meteo: {zh: Open-Meteo, en: Open-Meteo}
web_service_offline: {zh: 不用天气服务, en: No service}
web_about_service_openweather: {zh: 免费的密钥即可查询当前天气和 5 天预报。, en: A free key gives the present weather and 5 days ahead.}
web_about_service_open-meteo:
  zh: 有 16 天预报和过去的天气。不填密钥即为免费服务，仅限非商业用途。
  en: It gives 16 days ahead and past days. With no key it is free, and for non-commercial use only.
web_about_service_offline: {zh: 不发出请求。项目如有往年平均值，就用平均值回答。, en: "No request is made. Replies give the averages of past years, if the project has them."}
web_place: {zh: 地点, en: Place}
web_place_help:
  zh: 你所在的城市，可以写中英文两个名称，如“杭州, Hangzhou”。有同名的城市时，在后面加上省份，如“苏州, 江苏”。
  en: Your town, in one language or both, as in “Hangzhou, 杭州”. Where towns share a name, add the region, as in “Paris, Texas”.
web_place_of_sample: {zh: 示例的地点不能更改。下面的地点用于“我的数据”。, en: The sample's place does not change. This one is for “My data”.}
web_latitude: {zh: 纬度, en: Latitude}
web_longitude: {zh: 经度, en: Longitude}
web_looked_up: {zh: 留空则按名称查找, en: Leave blank to look it up}
web_place_found: {zh: "找到的地点：{name}。", en: " The place found: {name}."}
web_averages_switched_off: {zh: 原来地点的往年平均值已停用。, en: " The averages of the earlier place are no longer used."}

settings_needs_model: {zh: 请填写模型名称。, en: Give the model's name.}
settings_needs_key: {zh: 这个服务需要密钥，请填写。, en: This service needs a key.}
settings_bad_key: {zh: 密钥里有空格或不该有的字符，请重新复制。, en: The key holds a space or a character that no key has. Copy it again.}
settings_bad_text: {zh: "每一项最多 {limit} 个字符，且不能含控制字符。", en: "A field takes at most {limit} characters, and no control character."}
settings_bad_address:
  zh: "地址应以 http:// 或 https:// 开头，如 http://localhost:11434/v1，且不含密码、空格、? 和 #。"
  en: "An address starts with http:// or https://, as in http://localhost:11434/v1, and has no password, space, ? or #."
settings_bad_model_file: {zh: "“{name}”既不是本机的模型文件，也不是“作者/名称”形式的仓库。", en: "“{name}” is neither a model file on this machine nor a repository such as author/name."}
settings_saved_key_is_for_another:
  zh: 已保存的密钥是给另一个地址的，不会发到这个地址。请重新输入密钥；如果不需要密钥，请先删除它。
  en: The saved key is for another address, and is not sent to this one. Type the key again, or remove it if none is needed.
settings_given_key_is_for_another:
  zh: 本机已设的密钥是给另一个地址的，不会发到这个地址。请在这里输入同一个密钥，或者去掉本机的那个之后重新启动。
  en: The key that this machine has is for another address, and is not sent to this one. Type that same key here, or start the app without it.
settings_unusable:
  zh: 这样保存之后，启动时或项目文件里指定的服务会缺少密钥或地址。
  en: A service that was named at the start, or in the project's file, would then lack its key or its address.
settings_key_is_needed:
  zh: 启动本应用时指定的服务需要这个密钥。请去掉那项指定并重新启动，再删除密钥。
  en: The service that was named when the app started needs this key. Start the app without naming it, and then remove the key.
settings_wrong_weather_key:
  zh: 天气服务不接受这个密钥。请检查是否复制完整；新申请的密钥可能要过一段时间才生效。
  en: The weather service does not accept the key. Check that it was copied whole. A new key may take a while to work.
settings_place_needs_name: {zh: 请填写地点的名称。, en: Give the place's name.}
settings_place_needs_service: {zh: 没有天气服务就无法查找地点。请选择一个服务，或填写经纬度。, en: "A place cannot be looked up with no service. Choose one, or give the latitude and longitude."}
settings_place_not_found: {zh: "没有找到“{name}”。请换一种写法，或填写经纬度。", en: "“{name}” was not found. Try another spelling, or give the latitude and longitude."}
settings_bad_coordinates:
  zh: 请同时填写纬度（-90 到 90）和经度（-180 到 180），或者都留空。
  en: Give both a latitude from -90 to 90 and a longitude from -180 to 180, or neither.

model_failure_wrong_key:
  zh: 模型服务不接受这个密钥。请检查是否复制完整，以及它是否属于这个地址或地域。
  en: The model's service does not accept the key. Check that it was copied whole, and that it belongs to this address or region.
model_failure_forbidden:
  zh: "这个账号不能使用该模型，或者余额不足。服务的说明：{detail}"
  en: "The account may not use this model, or is out of credit. The service says: {detail}"
model_failure_not_found:
  zh: "这个地址上没有该模型。请检查模型名称和地址（通常以 /v1 结尾）。服务的说明：{detail}"
  en: "There is no such model at this address. Check the name, and the address, which usually ends in /v1. The service says: {detail}"
model_failure_limited: {zh: "请求太多或额度已用完，请稍后再试。服务的说明：{detail}", en: "There are too many requests, or the quota is used up. The service says: {detail}"}
model_failure_refused: {zh: "模型服务返回了错误（{status}）：{detail}", en: "The model's service answered with an error ({status}): {detail}"}
model_failure_unreachable: {zh: 无法连接模型服务。请检查地址和网络，以及服务是否在运行。, en: "The model's service cannot be reached. Check the address and the network, and that it is running."}
model_failure_network: {zh: "无法连接模型服务。{fault}", en: "The model's service cannot be reached. {fault}"}
model_failure_broke_off:
  zh: 回复中途断开，所以没有采用。请再试一次；如果经常如此，请检查服务的日志，以及中间的代理或网关的超时设置。
  en: The reply broke off before its end, so it was not used. Try again; if it recurs, check the server's log, and the timeout of any proxy or gateway on the way.
model_failure_only_thought:
  zh: 模型把回复的全部额度都用在了思考上，而且它的思考无法关闭。请在服务端关闭思考，或者换一个不思考的模型。
  en: The model spent its whole reply on thinking, which could not be turned off. Turn it off on the server, or choose a model that does not think.
model_failure_too_slow: {zh: "模型在 {seconds} 秒内没有回答。", en: "The model did not answer within {seconds} s."}
model_failure_garbled:
  zh: 这个地址有回应，但不是模型的回答。请检查地址（通常以 /v1 结尾）。
  en: Something answers at this address, but not as a model does. Check the address, which usually ends in /v1.
model_failure_no_reply: {zh: 模型收到工具的结果之后没有回答。, en: The model gave no reply to a tool's result.}
model_failure_not_fetched: {zh: "无法下载模型 {name}（{detail}）。请检查网络，或改用其他模型来源。", en: "The model {name} cannot be downloaded ({detail}). Check the network, or choose another provider."}
model_failure_none_set: {zh: 这需要模型。请先在“设置”里连接一个。, en: This needs a model. Connect one under Settings.}
model_failure_unreadable: {zh: 模型的回复不完整或无法读取，请再试一次。, en: "The model's reply was cut short, or could not be read. Try again."}

check_project: {zh: "{name}；角色 {role}；今天是 {today}（{zone}）", en: "{name}; role {role}; today is {today} in {zone}"}
check_none_set: {zh: 没有, en: None}
check_tables: {zh: "{count} 张表；已运行 {queries} 条核准的查询", en: "Tables: {count}; verified queries run: {queries}"}
check_documents:
  zh: "{documents} 个文档，{passages} 段；跳过 {skipped} 个"
  en: "Documents: {documents}; passages: {passages}; skipped: {skipped}"
check_documents_by_keywords:
  zh: "{documents} 个文档，{passages} 段；跳过 {skipped} 个；只按关键词检索"
  en: "Documents: {documents}; passages: {passages}; skipped: {skipped}; searched by keywords only"
check_no_place: {zh: 没有设置地点, en: No place is set}
check_change_waits:
  zh: "有一项更改在等待 {file}，它正被其他程序打开。请在那里关闭它；在此之前用的是更改前的数据。"
  en: "A change is waiting for {file}, which is open in another program. Close it there; until then the earlier data is used."
check_averages_only: {zh: 只有往年平均值。要查实时天气，请在“设置”里选择天气服务。, en: "Averages of past years only. For live weather, choose a service under Settings."}
check_no_weather: {zh: 没有天气服务。请在“设置”里选择一个。, en: There is no weather service. Choose one under Settings.}
check_weather: {zh: "{service} 可用，也能查过去的天气。", en: "{service} answers, with past days too."}
check_weather_without_past: {zh: "{service} 可用，但不能查过去的天气。", en: "{service} answers, but has no past days."}
check_no_model: {zh: 没有模型；核准的查询、文档检索和天气仍然可用。可在“设置”里连接一个。, en: "None. Verified queries, search and weather still answer. Connect one under Settings."}
check_model: {zh: "{name} 能调用工具，也能读懂结果。", en: "{name} called a tool and read its result."}
check_small_model: {zh: "{name} 能调用工具，但它是小模型，能答的问题较少。", en: "{name} called a tool and read its result, but it is small, and answers fewer questions."}
check_mcp_server: {zh: "{name} 有回应。", en: "{name} answers."}
check_thinking_off: {zh: 已关闭它的思考。, en: Its thinking is turned off.}
check_refused_parameters: {zh: "它不接受 {names}，请求已相应调整，无需处理。", en: "It refuses {names}, so requests are adapted; there is nothing to do."}
check_model_without_tools: {zh: "{name} 有回答，但不会调用工具，所以查不了你的数据。请换一个模型。", en: "{name} answers, but calls no tools, so it cannot look up your data. Try another model."}
