"""Tables, charts and files made from evidence as `to_dict` gives it, so that a stored answer shows like a new one."""
