"""From evidence to a reply: the summarizer, the check on its draft, and the plain rendering."""
