"""Use cases' results as plain text, for any front end. It is neither escaped nor marked up."""
