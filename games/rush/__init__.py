"""Christmas Rush, played live."""
