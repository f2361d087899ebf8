"""Text-to-SQL with several writers: models write candidate queries, and agreement or a judge picks one."""
