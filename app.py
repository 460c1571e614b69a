"""For hosting panels, which run `python app.py`. It is `elobot run`, in this folder."""

import os
from pathlib import Path

from bot.__main__ import main

if __name__ == "__main__":
    os.chdir(Path(__file__).resolve().parent)  # where .env is
    main()
