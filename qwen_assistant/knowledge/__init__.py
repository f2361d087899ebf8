"""Answering from documents: reading, chunking, indexing and search."""
