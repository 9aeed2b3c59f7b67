"""The pieces that clips are made of. Positions and sizes are pixels of a 1920 x 1080 frame."""
