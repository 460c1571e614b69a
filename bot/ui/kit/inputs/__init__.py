"""What people type into a command: its options, their limits and their suggestions."""
