"""One small file per format, each with a function write(production, path)."""

# Extension to module.
FORMATS = {
    ".mp4": "mp4",
    ".gif": "gif",
    ".png": "png",
    ".pdf": "handout",
    ".pptx": "slides",
    ".vtt": "subtitles",
    ".srt": "subtitles",
    ".txt": "script",
    ".json": "storyboard",
}
HEARD = (".mp4", ".vtt", ".srt", ".txt", ".json")  # those that a voice makes a difference to
