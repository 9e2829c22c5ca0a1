import sys

from sfcore.cli import main

sys.exit(main())
