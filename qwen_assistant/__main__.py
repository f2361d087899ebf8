from qwen_assistant.cli.main import main

main()
