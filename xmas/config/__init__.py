"""Reading the environment and the data folder, before Django is set up."""
