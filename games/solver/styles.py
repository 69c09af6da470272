"""The weights, in the order of the fields of `Weights`.

An evolution strategy found most of them, on deals that the benchmarks do not use. They work as
sets: a weight that looks odd alone, a negative one too, is offset by its neighbours.
"""

from games.solver.cost import Weights
from games.solver.stages import Style

WINNING = (
    Style(
        early=Weights(23, 233, 105, 39, 8, -5, 93, 76, 29, 55, 46, 11, 0, 8, -3, 26, 170),
        late=Weights(43, 258, 183, 53, 1, 8, 67, 129, -48, 34, 38, -5, 12, 100, 24, 14, 170),
        ending=Weights(5, 357, 157, 36, 7, 2, 78, 48, -45, 88, 54, -2, 5, 18, 0, 0),
        patience=13,
        ending_patience=25,
    ),
    Style(
        early=Weights(36, 321, 184, 25, 18, -14, 113, 122, -27, -15, 139, 0, 8, 72, 39, 56, 170),
        late=Weights(7, 339, 194, 87, -12, 8, 51, 133, 66, -16, 14, -2, 20, 333, 52, 74, 170),
        ending=Weights(13, 417, 110, 24, 10, 2, 93, 88, -55, 47, 36, -2, 3, 182, 0, 0),
        patience=18,
        ending_patience=35,
    ),
    Style(
        early=Weights(4, 260, 110, 70, 5, 0, 90, 80, 0, 50, 40, 0, 0, 0, 0, 0, 170),
        late=Weights(4, 260, 110, 70, 5, 0, 90, 80, 0, 50, 40, 0, 0, 0, 0, 0, 170),
        ending=Weights(4, 260, 110, 70, 5, 0, 90, 80, 0, 50, 40, 0, 0, 0, 0, 0),
        patience=15,
        ending_patience=45,
    ),
)
"""For a first win in few scored positions."""

BRISK = {
    1: Style(
        early=Weights(219, 217, 189, 41, -2, -4, 8, 25, 122, 131, -24, -1, 4, -96, 33, 108),
        late=Weights(175, 144, 163, 20, -3, 5, 5, -9, 237, 150, 44, 5, 13, -138, 43, 74),
        ending=Weights(146, 152, 154, -13, -2, 6, 39, 2, 210, 167, 19, 1, 12, -38, 0, 0),
        patience=6,
        ending_patience=20,
        level_share=17,
        starter_share=18,
    ),
    2: Style(
        early=Weights(166, 202, 234, 31, -3, -3, 17, 1, 146, 109, -27, 2, 4, -23, 28, 59),
        late=Weights(160, 168, 155, 34, 0, 6, 13, 2, 206, 137, -9, -1, 13, -56, 49, 62),
        ending=Weights(127, 210, 127, 9, -1, 6, 59, 38, 155, 134, 13, 0, 5, -22, 0, 0),
        patience=5,
        ending_patience=20,
        level_share=27,
        starter_share=21,
    ),
    4: Style(
        early=Weights(114, 277, 244, 13, -1, -10, 58, 17, 62, 19, -37, -2, 9, 107, 8, 96),
        late=Weights(164, 224, 184, 75, 1, 11, -19, -5, 213, 157, 74, 3, 14, 17, 48, 88),
        ending=Weights(164, 199, 159, 16, -2, 3, -6, 101, 102, 159, -2, 4, 11, -41, 0, 0),
        patience=6,
        ending_patience=20,
        level_share=9,
        starter_share=34,
    ),
}
"""For a win in few moves, by the number of suits."""

HINTS = Weights(5, 117, 95, 13, -7, -10, 92, 127, 0, 89, 10, -7, 12, 199, 0, 0)
LAST_HINTS = Weights(6, 139, 84, -8, -1, -1, 74, 109, 0, 175, -8, 1, 7, 94, 0, 0)
"""For hints once the stock is gone."""
