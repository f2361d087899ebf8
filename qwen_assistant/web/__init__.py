"""The Streamlit app: it shows what the service gives, and decides no figure itself."""
