"""What each command does, as a function that returns data. Importing it registers the built-in games."""

from seqgen import games as _built_in_games  # noqa: F401
from seqgen.oeis.catalogue import attach_entries

attach_entries()
