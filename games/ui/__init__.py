"""What the pages of every feature share: art, QR codes, addresses and sockets."""
