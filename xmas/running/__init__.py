"""Starting and stopping the site."""
