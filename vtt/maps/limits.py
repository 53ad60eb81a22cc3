SIDE = 500  # squares
WALLS = 20_000  # segments, doors included
SEARCHED = 40_000  # squares, in looking for a way for one move
TOKENS = 500
TOKEN_SIZE = 6
DRAWINGS = 300
STROKE_POINTS = 400
