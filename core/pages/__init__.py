"""What the pages of any game are made of: live forms, their controls, and addresses."""
