"""streamlit run streamlit_app.py -- --project highway"""

from qwen_assistant.web.app import main

main()
