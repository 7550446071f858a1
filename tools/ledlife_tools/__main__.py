import sys

from ledlife_tools.cli import main

sys.exit(main())
