"""What a question asks for, and which variable that is."""
