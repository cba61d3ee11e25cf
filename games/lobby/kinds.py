from games.rush.kind import KIND as RUSH
from games.tables.kinds import GameKind
from games.tables.models import Kind
from games.tree.kind import KIND as TREE

KINDS: dict[str, GameKind] = {Kind.TREE: TREE, Kind.RUSH: RUSH}
