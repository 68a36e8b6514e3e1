"""Opening a saved maze. Everything is checked, since a file may be damaged or edited."""
