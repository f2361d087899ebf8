"""Times this assistant beside Vanna and a stock qwen-agent Assistant, on one database and one scripted model."""
