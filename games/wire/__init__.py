"""The shape of every socket message and JSON answer. The frontend's types are generated from it."""

from games.wire.boards import *
from games.wire.coaching import *
from games.wire.games import *
from games.wire.groups import *
from games.wire.inbox import *
from games.wire.offline import *
from games.wire.players import *
from games.wire.races import *
from games.wire.table import *
