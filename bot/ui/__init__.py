"""What people see in Discord: cards, buttons, forms and charts."""
