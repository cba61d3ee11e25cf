"""Running live tables: which process owns each, storing its hands, and relaying its sockets."""
