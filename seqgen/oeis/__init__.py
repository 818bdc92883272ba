"""B-files, entries, the client and its cache, the bundled references and the catalogue."""
