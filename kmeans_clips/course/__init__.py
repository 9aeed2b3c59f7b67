"""A course: one file of clips and lectures, kept up to date in a folder.

course_file -> Course -> plan (what is stale) -> making (stories and scratch files)
-> build (course.lock, the ledger, the files, the page)
"""
