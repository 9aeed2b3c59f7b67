"""Speech for the narration: a neural voice, or the lecturer's own recordings."""
