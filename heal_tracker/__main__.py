import sys

from heal_tracker.cli import main

sys.exit(main())
