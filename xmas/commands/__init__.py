"""Commands that need no database, and so run without setting Django up."""
