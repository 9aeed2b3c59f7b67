"""The languages in which students can be taught: ours, or a lecturer's own `.po` file."""
