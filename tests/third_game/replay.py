from games.replays.frames import Frame, Replay, piece


class PiesReplay(Replay):
    template = "pies/replay.html"

    def frames(self, first, count):
        record, frames = self.source.record, []
        for number, position in enumerate(record.rules.positions(record.start(), record.moves)):
            pieces = {"caption": piece("pies/replay.html#caption", left=len(position.stack))}
            for sitter, vp in zip(self.source.sitters, position.vp, strict=True):
                pieces[f"seat{sitter.number}"] = piece(
                    "pies/replay.html#seat", name=sitter.name, vp=vp
                )
            frames.append(Frame(ms=1000 * number, pieces=pieces))
        return frames[first : first + count]
