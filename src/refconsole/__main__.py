"""`python -m refconsole`."""

import sys

from refconsole.cli.main import main

sys.exit(main())
