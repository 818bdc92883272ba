"""What each command does, as a function that returns data. Importing it registers the built-in games."""

import seqgen.games  # noqa: F401
from seqgen.oeis.catalogue import attach_entries

attach_entries()
