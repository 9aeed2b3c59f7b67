"""A course: one file of clips and lectures, kept up to date in a folder.

course_file -> Course -> plan (what is stale) -> item_renderer (stories and scratch files)
-> build (course.lock, the manifest, the files, the page)
"""
