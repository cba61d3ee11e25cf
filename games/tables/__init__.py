"""Games, seats and moves; lobbies, invitations and chat."""
