"""Teaching the referee an unusual deck, from cards that the user lays down one by one."""
