"""The lab: one offline page on which a student places the centroids and drives the loop."""
