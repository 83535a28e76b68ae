"""The steps of the lexer: pieces of text, names, and the sense that each word has where it stands."""
