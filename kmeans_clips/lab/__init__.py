"""The step lab: one offline page on which a student drives the loop."""
