"""The models that label text, one file each."""
