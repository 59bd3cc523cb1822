"""What the teams of every game share: storage, share links, the file of “Download all”, and the base views."""
