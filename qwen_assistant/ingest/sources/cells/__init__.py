"""Makes a typed table of rows of text, whichever kind of file they came from."""
