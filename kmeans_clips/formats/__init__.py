"""One file for each format, listed in `registry`. Each declares these, the first two as literals:

SUFFIXES          its file endings
HAS_SOUND         whether its times wait for a voice, as the video's and its subtitles' do
write(job, path)
"""
