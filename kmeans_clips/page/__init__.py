"""The page that shows a course's clips, and the snippets that embed them elsewhere."""
