"""Result files to matches, and back."""
