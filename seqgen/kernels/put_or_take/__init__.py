"""The kernel for put-or-take games."""
