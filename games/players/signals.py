from django.dispatch import Signal

# Sent with `player` once their new name is stored.
player_renamed = Signal()

# Sent with `player` once their new time zone, or their new quiet hours, are stored.
player_hours_changed = Signal()

# Sent with `player` once they have typed the code that was mailed to their address.
address_confirmed = Signal()

# Sent with `player` once the links in their e-mails and pushes have stopped working.
personal_links_revoked = Signal()

# Sent with `device` and a game's `slug` once someone on a shared device has chosen only to watch.
watching_chosen = Signal()

# Sent with `player` as they are banned or deleted, before they leave their tables.
player_going = Signal()

# Sent with `player` once a device has switched from them to someone else, or signed them out.
player_left_device = Signal()
