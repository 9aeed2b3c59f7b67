"""Speech for the captions: a neural voice, or the lecturer's own recordings."""
