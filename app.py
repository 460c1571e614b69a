"""For hosting panels, which run `python app.py`. It is `elobot run`, in this folder."""

import os
from pathlib import Path

from bot.__main__ import main

if __name__ == "__main__":
    os.chdir(Path(__file__).resolve().parent)  # where .env is
    # A panel shows "Starting" until it sees its template's words, which few hosts change.
    print('The panel waits for these words: "change this part", "change this text 1"', flush=True)
    main()
