"""What any request or answer may pass through, whichever app it is for."""
