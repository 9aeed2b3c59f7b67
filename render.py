"""`python render.py ...` is `kmeans-clips ...` in a checkout."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent / "scenes"))
    from kmeans_clips.cli import main

    main()
