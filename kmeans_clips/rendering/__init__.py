"""From a story to files, for the commands, the Python call, lectures and courses alike.

A `job` times its scene (`timing`), picks beats (`selection`) and divides their frames into segments
(`segmenting`). Those that the `cache` lacks, the `scheduler` hands to the `pool`, where each
`worker` plays the scene and draws them.
"""
