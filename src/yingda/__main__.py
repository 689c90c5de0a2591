import sys

from yingda.cli import main

sys.exit(main())
