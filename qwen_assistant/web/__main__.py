from qwen_assistant.web.app import main

main()
